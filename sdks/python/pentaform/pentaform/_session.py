"""The connection to the engine (docs/protocol.md)."""

import _socket
import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from ._frames import caller

PROTOCOL = 1

Message = dict[str, Any]
Mock = Callable[[Message], dict[str, object]]
"""Answers in a provider's place, in a unit test."""

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class EngineGoneError(BaseException):
    """The engine has ended the run. A program's `except Exception` does not catch it."""


class Session:
    """One run of a program."""

    def __init__(self, address: str, mock: Mock | None) -> None:
        scheme, _, path = address.partition(":")
        if scheme != "unix":
            raise ConnectionError(f"PENTAFORM_ENGINE is {address!r}; expected unix:PATH")
        # Importing `socket` would add a tenth to the start of every program.
        self._socket = _socket.socket(_socket.AF_UNIX)
        self._socket.connect(path)
        self._incoming = open(self._socket.fileno(), "rb", closefd=False)  # noqa: SIM115
        self._outgoing = bytearray()
        self._lock = threading.RLock()
        self._last_node = 0
        self._mock = mock
        self.ending: Message | None = None
        """The engine's `exit` or `report`, once it has come."""
        self.callbacks: dict[int, Callable[[object], object]] = {}

        hello = self.receive()
        if hello["protocol"] != PROTOCOL:
            raise ConnectionError(
                f"the engine speaks protocol {hello['protocol']} and this SDK speaks {PROTOCOL}; "
                "generate the SDKs again with the same pentaform that runs them"
            )
        self.project: str = hello["project"]
        self.stack: str = hello["stack"]
        self.config: dict[str, str] = hello["config"]
        self.secret_config: list[str] = hello["secretConfig"]
        self.send({"type": "hello", "protocol": PROTOCOL})

    def node(self, op: str, **fields: object) -> int:
        """Sends a node and returns its number."""
        with self._lock:
            self._last_node += 1
            node = self._last_node
            self.send({"type": "node", "id": node, "op": op, "at": caller(), **fields})
        return node

    def wait(self, node: int) -> object:
        """Blocks for the value of an `invoke` node."""
        with self._lock:
            self.send({"type": "wait", "node": node})
            answer = self.receive()
        if answer.get("error") is not None:
            raise RuntimeError(answer["error"])
        return answer.get("value")

    def send(self, message: dict[str, object]) -> None:
        line = (_to_json(message) + "\n").encode()
        with self._lock:
            self._outgoing += line
            if len(self._outgoing) >= 1 << 16:
                self.flush()

    def flush(self) -> None:
        # What the program has printed comes before what the engine prints in answer.
        for stream in (sys.stdout, sys.stderr):
            if not stream.closed:
                stream.flush()
        with self._lock:
            # An engine that has gone may have left a last message; the next read finds out.
            with suppress(OSError):
                self._socket.sendall(self._outgoing)
            self._outgoing.clear()

    def receive(self) -> Message:
        """The next message that needs the program."""
        while (message := self._read())["type"] == "mock" and self._mock is not None:
            self.send({"type": "mocked", "request": message["request"], **self._mock(message)})
        if message["type"] in ("exit", "report"):
            self.ending = message
            raise EngineGoneError
        return message

    def _read(self) -> Message:
        self.flush()
        try:
            line = self._incoming.readline()
        except OSError as error:
            raise EngineGoneError from error
        if not line.endswith(b"\n"):
            raise EngineGoneError
        message: Message = json.loads(line)
        return message

    def run(self, program: Callable[[], object]) -> NoReturn:
        """Runs the program and then its callbacks, until they fail or the engine ends the run."""
        program()
        self.send({"type": "done"})
        while True:
            call = self.receive()
            value = self.callbacks.pop(call["node"])(call.get("value"))
            self.send({"type": "return", "node": call["node"], "value": value})

    def close(self) -> None:
        self._incoming.close()
        self._socket.close()


_current: Session | None = None


@contextmanager
def connect(address: str, mock: Mock | None = None) -> Iterator[Session]:
    """Opens the session that everything is declared in."""
    global _current
    _current = session = Session(address, mock)
    try:
        yield session
    finally:
        _current = None
        session.close()


def current() -> Session:
    if _current is None:
        raise RuntimeError(
            "run this program with `pentaform preview` or `pentaform up`, "
            "or in a test with pentaform.testing.run"
        )
    return _current
