"""The connection to the engine (docs/protocol.md)."""

import json
import socket
import sys
import threading
from collections.abc import Callable
from typing import Any

from ._frames import caller

PROTOCOL = 1

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class EngineGoneError(BaseException):
    """The engine hung up. A program's `except Exception` does not catch it."""


class Session:
    """One run of a program."""

    def __init__(self, address: str) -> None:
        scheme, _, path = address.partition(":")
        if scheme != "unix":
            raise ConnectionError(f"PENTAFORM_ENGINE is {address!r}; expected unix:PATH")
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.connect(path)
        self._incoming = self._socket.makefile("rb")
        self._outgoing = bytearray()
        self._lock = threading.RLock()
        self._last_node = 0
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
        if answer["type"] != "result":
            raise EngineGoneError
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
            try:
                self._socket.sendall(self._outgoing)
            except OSError as error:
                raise EngineGoneError from error
            self._outgoing.clear()

    def receive(self) -> dict[str, Any]:
        self.flush()
        try:
            line = self._incoming.readline()
        except OSError as error:
            raise EngineGoneError from error
        if not line.endswith(b"\n"):
            raise EngineGoneError
        message: dict[str, Any] = json.loads(line)
        return message

    def close(self) -> None:
        self._incoming.close()
        self._socket.close()


_current: Session | None = None


def start(address: str) -> Session:
    global _current
    _current = Session(address)
    return _current


def current() -> Session:
    if _current is None:
        raise RuntimeError("run this program with `pentaform preview` or `pentaform up`")
    return _current
