import unittest

from pentaform import testing

from logins import program


def resource(call: testing.Call) -> dict[str, object] | None:
    return {"result": "hunter2"} if call.name == "password" else None


class LoginTest(unittest.TestCase):
    def test_the_file_holds_the_password(self) -> None:
        run = testing.run(program, testing.Mocks(resource=resource), config={"user": "admin"})
        expected = {"path": "admin.txt", "content": "hunter2", "mode": "0640"}
        self.assertEqual(run.resource("file").inputs, expected)
