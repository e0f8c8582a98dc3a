"""Scenarios about functions, look-ups, options and components."""

from datetime import timedelta

import pentaform as pf
import pentaform_probe as probe
from pentaform_probe import net


def functions() -> None:
    a = net.Firewall("a", display_name="a")
    pf.output("plain", net.get_zones(region="north").zone_names[0])
    pf.output("region", net.get_zones_output(region=a.address).region)


def get() -> None:
    found = net.Firewall.get("found", "fw-123")
    b = net.Firewall("b", display_name="b", comment=found.address)
    pf.output("id", found.id)
    pf.output("comment", b.comment)


def options() -> None:
    east = probe.Provider("east", region="east")
    a = net.Firewall("a", display_name="a", opts=pf.ResourceOptions(provider=east))
    b = net.Firewall(
        "b", display_name="b", opts=pf.ResourceOptions(parent=a, retain_on_delete=True)
    )
    c = net.Firewall(
        "c",
        display_name="c",
        opts=pf.ResourceOptions(
            depends_on=[b],
            deleted_with=a,
            create_before_delete=True,
            protect=False,
            ignore_changes=["display_name"],
            replace_on_changes=["comment"],
            additional_secret_outputs=["address"],
            aliases=[pf.Alias(name="old-c")],
        ),
    )
    d = net.Firewall("d", display_name="d", opts=pf.ResourceOptions(import_="fw-9"))
    pf.output("child", b.urn)
    pf.output("address", c.address)
    pf.output("imported", d.id)


def comment_on_firewalls(draft: pf.Draft) -> None:
    if draft.type == "probe:net:Firewall":
        draft.set("comment", f"of {draft.name}")


class Pair(pf.Component):
    def __init__(self, name: str, opts: pf.ResourceOptions) -> None:
        super().__init__("shop:net:Pair", name, opts)
        a = net.Firewall("a", display_name="a", opts=pf.ResourceOptions(parent=self))
        self.b = net.Firewall(
            "b",
            display_name="b",
            policy=a.address,
            opts=pf.ResourceOptions(parent=self, depends_on=[self]),
        )
        self.address = self.output("address", self.b.address)


def components() -> None:
    east = probe.Provider("east", region="east")
    pair = Pair("pair", pf.ResourceOptions(providers=[east], transforms=[comment_on_firewalls]))
    timeouts = pf.Timeouts(create=timedelta(minutes=1))
    net.Firewall(
        "c", display_name="c", opts=pf.ResourceOptions(depends_on=[pair], timeouts=timeouts)
    )
    pf.output("address", pair.address)
    pf.output("comment", pair.b.comment)
    pf.output("urn", pair.b.urn)
