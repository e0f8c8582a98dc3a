"""What is particular to Python's core, against the real engine."""

import asyncio
import json
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, assert_type

import pentaform as pf
from pentaform import testing
from pentaform_probe import net

MOCKS = testing.Mocks(resource=lambda _: {"address": "here", "zones": ["z0", "z1"]})


def firewall() -> net.Firewall:
    return net.Firewall(
        "a",
        display_name="a",
        ratio=2,
        primary={"host_name": "h", "port": 80},
        rules=[{"port": 22, "cidr_blocks": ["10.0.0.0/8"]}],
    )


def seen(make: Callable[[net.Firewall], pf.Output[object]]) -> Any:
    """The value that a callback gets from an output."""
    values: list[object] = []
    testing.run(lambda: pf.output("done", make(firewall()).apply(values.append)), MOCKS)
    (value,) = values
    return value


class ValuesTest(unittest.TestCase):
    def test_outputs_are_typed_at_every_depth(self) -> None:
        def block(a: net.Firewall) -> pf.Output[str | None]:
            assert_type(a.zones[0], pf.Output[str])
            assert_type(a.comment.or_else(""), pf.Output[str])
            assert_type(pf.all(a.address, a.serial), pf.Output[tuple[str, int | None]])
            return assert_type(a.rules[0].cidr_blocks[0], pf.Output[str | None])

        self.assertEqual(seen(block), "10.0.0.0/8")

    def test_a_value_has_python_types(self) -> None:
        rule = seen(lambda a: a.rules[0])
        self.assertIsInstance(rule, net.Rule)
        self.assertIs(rule.protocol, net.Protocol.TCP)
        self.assertIs(type(seen(lambda a: a.ratio)), float)

    def test_types_survive_every_way_of_making_an_output(self) -> None:
        def chained(a: net.Firewall) -> pf.Output[object]:
            return a.address.apply(lambda _: {"to": [a.primary]})

        self.assertEqual(seen(chained)["to"][0].host_name, "h")
        self.assertEqual(seen(lambda a: a.rules.apply(lambda rules: rules or [])[0]).port, 22)
        self.assertEqual(seen(lambda a: pf.secret(a.primary).host_name), "h")
        self.assertEqual(seen(lambda a: pf.all(a.comment, a.primary.port)), (None, 80))
        self.assertEqual(seen(lambda a: pf.all([a.zones[1], a.address])), ["z1", "here"])
        self.assertEqual(seen(lambda _: pf.literal(pf.FileAsset(Path("x")))), pf.FileAsset("x"))

    def test_a_default_in_python_spelling_is_read_as_the_object(self) -> None:
        def primary(_: net.Firewall) -> pf.Output[object]:
            absent = net.Firewall("b", display_name="b").primary
            return absent.or_else(net.EndpointArgs(host_name="other", port=1))

        self.assertEqual(seen(primary).host_name, "other")

    def test_a_value_is_an_input(self) -> None:
        def program() -> None:
            firewall().primary.apply(lambda it: net.Firewall("b", display_name="b", primary=it))

        inputs = testing.run(program, MOCKS).resource("b").inputs
        self.assertEqual(inputs["primary"], {"host_name": "h", "port": 80})

    def test_an_enum_value_that_is_newer_than_the_sdk_is_kept(self) -> None:
        def program() -> None:
            protocol = firewall().rules[0].protocol
            pf.output("value", protocol.apply(lambda it: [it, isinstance(it, net.Protocol)]))

        mocks = testing.Mocks(resource=lambda _: {"rules": [{"port": 1, "protocol": "quic"}]})
        self.assertEqual(testing.run(program, mocks).outputs["value"], ["quic", True])

    def test_a_coroutine_is_awaited(self) -> None:
        async def shout(address: str) -> str:
            await asyncio.sleep(0)
            return address.upper()

        self.assertEqual(seen(lambda a: a.address.apply(shout)), "HERE")

    def test_format_follows_str_format(self) -> None:
        def text(a: net.Firewall) -> pf.Output[str]:
            return pf.format("{{{0.port:04}}} {at} {1:.1f} {at!r}", a.primary, 0.25, at=a.address)

        self.assertEqual(seen(text), "{0080} here 0.2 'here'")

    def test_runs_on_parallel_threads_stay_apart(self) -> None:
        def size(setting: int) -> object:
            def program() -> None:
                pf.output("size", pf.config.require_int("size"))

            return testing.run(program, config={"size": str(setting)}).outputs["size"]

        with ThreadPoolExecutor() as pool:
            self.assertEqual(list(pool.map(size, range(4))), [0, 1, 2, 3])

    def test_a_transform_leaves_shared_options_alone(self) -> None:
        def transform(draft: pf.Draft) -> None:
            draft.set("comment", draft.get("displayName"))
            draft.options.additional_secret_outputs = ["address"]

        opts = pf.ResourceOptions(transforms=[transform])
        run = testing.run(lambda: net.Firewall("a", display_name="A", opts=opts), MOCKS)
        self.assertEqual(run.resource("a").inputs["comment"], "A")
        self.assertEqual(run.resource("a").secrets, ["address"])
        self.assertIsNone(opts.additional_secret_outputs)


# Each misuse, with what its error must say.
MISUSES: list[tuple[Callable[[Any], object], str]] = [
    (lambda a: str(a.address), "pentaform.format"),
    (lambda a: f"{a.address:>9}", "pentaform.format"),
    (lambda a: "at " + a.address, "pentaform.format"),
    (lambda a: json.dumps({"to": a.address}), "pentaform.json"),
    (lambda a: pf.output("text", str([a.address])), "format"),
    (lambda a: bool(a.enabled), "apply"),
    (lambda a: list(a.zones), "apply"),
    (lambda a: a.address == "here", "apply"),
    (lambda a: a.zones[-1], "apply"),
    (lambda a: pf.json({a.address: 1}), "apply"),
    (lambda a: net.Firewall(a.address, display_name="b"), "apply"),
    (lambda a: a.primary.hostName, "'host_name'?"),
    (lambda _: pf.untyped(net).Firewal, "'Firewall'?"),
    (lambda _: pf.untyped(net).Absent, "an `only` list"),
    (lambda _: __import__("pentaform_absent"), "`pentaform add`"),
    (lambda _: pf.untyped(pf.ResourceOptions)(protected=True), "'protect'?"),
    (lambda _: pf.untyped(net.Firewall)("b"), "display_name"),
    (lambda _: pf.untyped(net.Firewall)("b", displayName="b"), "'display_name'?"),
    (lambda _: net.Firewall("b", display_name="b", ratio=float("nan")), "finite"),
    (lambda _: net.Firewall("b", display_name="b", serial=2**63), "64 bits"),
    (lambda _: net.Firewall("b", display_name="\ud800"), "surrogates"),
    (lambda _: pf.json({"a", "b"}), "set cannot be an input"),
    (lambda a: pf.Component("a:b:C", "c", pf.ResourceOptions(depends_on=a)), "takes a list"),
    (lambda _: pf.config.require("size"), "pentaform.dev.toml"),
]


class MisuseTest(unittest.TestCase):
    def check(self, misuse: Callable[[Any], object], expected: str) -> None:
        with self.assertRaises(testing.RunError) as caught:
            testing.run(lambda: misuse(firewall()), MOCKS)
        message = str(caught.exception)
        self.assertIn(expected, message)
        self.assertIn(f"test_core.py:{misuse.__code__.co_firstlineno}", message)
        self.assertNotIn("sdks/python", message)

    def test_each_is_explained_at_its_own_line(self) -> None:
        for misuse, expected in MISUSES:
            with self.subTest(line=misuse.__code__.co_firstlineno):
                self.check(misuse, expected)
