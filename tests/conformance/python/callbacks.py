"""Scenarios about `apply`."""

import pentaform as pf
from pentaform_probe import net


def list_of_args() -> None:
    a = net.Firewall("a", display_name="a")

    def rules(zones: list[str]) -> list[net.RuleArgs]:
        return [
            {"port": 1000 + position, "cidr_blocks": [zone, a.address]}
            for position, zone in enumerate(zones)
        ]

    b = net.Firewall("b", display_name="b", rules=a.zones.apply(rules))
    pf.output("rules", b.rules)


def apply() -> None:
    a = net.Firewall("a", display_name="a")
    b = net.Firewall("b", display_name="b")
    three = pf.all(a.address, b.display_name, a.zones)
    pf.output("chained", a.address.apply(len).apply(lambda length: length * 2))
    pf.output("all", three.apply(lambda known: f"{known[0]}+{known[1]}+{len(known[2])}"))
    pf.output("flattened", a.address.apply(lambda _: b.address))


def resource_in_apply() -> None:
    a = net.Firewall("a", display_name="a")
    ids = a.zones.apply(lambda zones: [net.Firewall(zone, display_name=zone).id for zone in zones])
    pf.output("ids", ids)
