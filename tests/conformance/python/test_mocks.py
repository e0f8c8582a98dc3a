"""The suite's unit test with mocks (../README.md)."""

import unittest

from pentaform import testing

import failures
import resources
import values


class MocksTest(unittest.TestCase):
    def test_a_function_mock_serves_both_forms(self) -> None:
        mocks = testing.Mocks(
            resource=lambda _: {"address": "south", "zones": []},
            function=lambda _: {"zone_names": ["mock-a"]},
        )
        run = testing.run(resources.functions, mocks)
        self.assertEqual(run.outputs, {"plain": "mock-a", "region": "south"})

    def test_a_resource_mock_reaches_dependents(self) -> None:
        def resource(call: testing.Call) -> dict[str, object] | None:
            return {"address": "10.0.0.1"} if call.name == "a" else None

        run = testing.run(values.unknowns, testing.Mocks(resource=resource))
        self.assertEqual(run.outputs["id"], "a-id")
        self.assertEqual(run.outputs["comment"], "at 10.0.0.1")
        self.assertEqual(run.resource("b").inputs, {"display_name": "b", "comment": "at 10.0.0.1"})

    def test_a_wrong_property_fails_the_run(self) -> None:
        with self.assertRaisesRegex(testing.RunError, r"rules\[0\]\.cidr_blocks"):
            testing.run(failures.wrong_property)
