"""Scenarios that must fail."""

import sys

import pentaform as pf
from pentaform_probe import net


def absent_required() -> None:
    a = net.Firewall("a", display_name="a")
    net.Firewall("b", display_name=a.comment)


def failing_callback() -> None:
    def broken(_address: str) -> str:
        raise RuntimeError("callback broke")

    a = net.Firewall("a", display_name="a")
    net.Firewall("b", display_name="b", comment=a.address.apply(broken))


def throws() -> None:
    net.Firewall("a", display_name="a")
    raise RuntimeError("program broke")


def exits_early() -> None:
    net.Firewall("a", display_name="a")
    sys.exit(0)


def wrong_property() -> None:
    net.Firewall("a", display_name="a")
    net.Firewall(  # reported here
        "b", display_name="b", rules=[{"port": 22, "cidr_blocks": pf.untyped(7)}]
    )


def missing_property() -> None:
    net.Firewall("a", display_name="a")
    net.Firewall("b", display_name="b", primary=pf.untyped({"port": 80}))  # reported here


def output_as_text() -> None:
    a = net.Firewall("a", display_name="a")
    net.Firewall("b", display_name="b", comment=f"at {a.address}")
