"""Scenarios about values and how they pass between resources."""

import pentaform as pf
from pentaform_probe import net


def unknowns() -> None:
    a = net.Firewall("a", display_name="a")
    b = net.Firewall("b", display_name="b", comment=pf.format("at {}", a.address))
    pf.output("known", a.display_name)
    pf.output("id", a.id)
    pf.output("urn", a.urn)
    pf.output("comment", b.comment)
    pf.output("upper", a.address.apply(str.upper))


def values() -> None:
    a = net.Firewall(
        "a",
        display_name='é "q" \\ ${x} {y} 😀',
        serial=9007199254740993,
        ratio=1.5,
        enabled=False,
        labels={"camelKey": "1", "snake_key": "2"},
    )
    pf.output("name", a.display_name.apply(lambda name: name))
    pf.output("serial", a.serial.apply(lambda serial: serial))
    pf.output("ratio", a.ratio.apply(lambda ratio: ratio))
    pf.output("enabled", a.enabled.apply(lambda enabled: enabled))
    pf.output("labels", a.labels.apply(lambda labels: labels))
    pf.output("text", pf.format("{} {} {}", a.serial, a.ratio, a.enabled))
    pf.output("joined", pf.join(", ", ["at", a.address]))


def secrets() -> None:
    a = net.Firewall(
        "a", display_name="a", access_token="token-5ecret", comment=pf.secret("comment-5ecret")
    )
    length = a.comment.or_else("").apply(len)
    pf.output("token", a.access_token)
    pf.output("formatted", pf.format("is {}", a.comment))
    pf.output("length", length)
    pf.output("opened", pf.unsecret(length))
    pf.output("plain", a.display_name)


def config() -> None:
    pf.output("size", pf.config.require_int("size") + 1)
    pf.output("port", pf.config.require_object("ports")["web"][1])
    pf.output("fallback", pf.config.get("absent", "none"))
    pf.output("token", pf.config.require_secret("token"))
    pf.output("env", pf.env("PROBE_ENV"))
    pf.output("project", pf.project())
    pf.output("stack", pf.stack())


def nested() -> None:
    a = net.Firewall(
        "a",
        display_name="a",
        primary={"host_name": "h", "port": 80},
        rules=[
            {"port": 22, "cidr_blocks": ["10.0.0.0/8"]},
            {"port": 53, "protocol": net.Protocol.UDP},
        ],
        labels={"tier": "web"},
    )
    b = net.Firewall(
        "b", display_name="b", primary=a.primary, rules=[a.rules[1], {"port": a.primary.port}]
    )
    pf.output("host", b.primary.host_name)
    pf.output("cidr", a.rules[0].cidr_blocks[0])
    pf.output("tier", a.labels["tier"])
    pf.output("rules", b.rules)
    pf.output("viaApply", a.primary.apply(lambda p: f"{p.host_name}:{p.port}" if p else None))


def optional() -> None:
    a = net.Firewall("a", display_name="a", primary={"host_name": "h", "port": 80})
    b = net.Firewall(
        "b",
        display_name="b",
        comment=a.comment,
        labels={"kept": a.display_name, "dropped": a.comment},
    )
    pf.output("comment", b.comment.or_else("none"))
    pf.output("note", a.primary.note.or_else("no note"))
    pf.output("labels", b.labels)
    pf.output("seen", a.comment.apply(lambda comment: "absent" if comment is None else "present"))


def json() -> None:
    a = net.Firewall("a", display_name="a")
    statement = {
        "Resource": [a.address, pf.format("{}/*", a.address)],
        "Port": 443,
        "Allow": True,
        "Note": None,
    }
    policy = pf.json({"Version": "1", "Statement": [statement]})
    b = net.Firewall("b", display_name="b", policy=policy)
    pf.output("policy", b.policy)


def assets() -> None:
    bundle = {"a.txt": pf.StringAsset("A"), "b.txt": pf.FileAsset("pentaform.toml")}
    a = net.Firewall(
        "a", display_name="a", attachment=pf.StringAsset("hello"), bundle=pf.AssetArchive(bundle)
    )
    pf.output("attachment", a.attachment)
    pf.output("bundle", a.bundle)


def stack_reference() -> None:
    other = pf.StackReference("other")
    pf.output("known", other.output("known", str))
    pf.output("missing", other.output("missing", str).or_else("none"))


def logging() -> None:
    a = net.Firewall("a", display_name="a")
    pf.log.info("plain note")
    pf.log.warning(pf.format("at {}", a.address))
