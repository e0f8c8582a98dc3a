"""Unit tests of programs: the real engine resolves, and the test stands in for every provider.

Inputs and outputs are plain dictionaries and lists, with properties in Python's spelling.
"""

import os
import subprocess
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from . import _failure, _session
from ._shapes import ANY
from ._wire import encode

__all__ = ["Call", "Created", "Mocks", "ResourceState", "Run", "RunError", "run"]

_Outputs = Mapping[str, object]

# A process has one session at a time.
_turn = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Call:
    """What a provider is asked. A resource has a `name`, and a look-up has an `id`."""

    type: str
    inputs: dict[str, Any]
    name: str | None = None
    id: str | None = None


@dataclass(frozen=True)
class Created:
    """A resource mock's answer, for choosing the id too."""

    id: str
    outputs: _Outputs = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Mocks:
    """Functions that give outputs in a provider's place. One that raises fails the call.

    An output that is left out repeats the input of its name, and a resource's id is its logical
    name with `-id` after it.
    """

    resource: Callable[[Call], _Outputs | Created | None] | None = None
    lookup: Callable[[Call], _Outputs | None] | None = None
    function: Callable[[Call], object] | None = None


@dataclass(frozen=True, kw_only=True)
class ResourceState:
    """A resource that the run made. `parent` and `dependencies` are URNs."""

    urn: str
    type: str
    name: str
    id: str | None
    parent: str | None
    inputs: dict[str, Any]
    outputs: dict[str, Any]
    secrets: list[str]
    dependencies: list[str]


@dataclass(frozen=True, kw_only=True)
class Run:
    """What a run made. `secret_outputs` names those of the stack's `outputs` that are secret."""

    resources: list[ResourceState]
    outputs: dict[str, Any]
    secret_outputs: list[str]

    def resource(self, name: str) -> ResourceState:
        """The one resource with this logical name."""
        found = [resource for resource in self.resources if resource.name == name]
        if len(found) != 1:
            raise LookupError(f"the run has {len(found)} resources named {name!r}")
        return found[0]


class RunError(Exception):
    """The run failed. What the program or a mock raised, if anything, is the cause."""


def run(
    program: Callable[[], object],
    mocks: Mocks | None = None,
    *,
    config: Mapping[str, str] | None = None,
) -> Run:
    """Runs `program` as `pentaform up` would on an empty stack, with these settings.

    Call it in the project's folder or below. `PENTAFORM_BIN` names the `pentaform` binary if that
    is not on `PATH`.
    """
    command = [os.environ.get("PENTAFORM_BIN") or "pentaform", "mock"]
    command += [f"--config={key}={value}" for key, value in (config or {}).items()]
    raised: list[BaseException] = []
    with _turn, _start(command) as engine:
        try:
            address = engine.stdout.readline().strip() if engine.stdout else ""
            report = _serve(address, program, mocks or Mocks(), raised) if address else None
        except BaseException:
            engine.kill()
            raise
    if report is None:
        raise RunError("`pentaform mock` ended with no report; its standard error says why")
    if report["errors"]:
        raise RunError("\n".join(report["errors"])) from (raised[0] if raised else None)
    resources = [_resource_state(resource) for resource in report["resources"]]
    return Run(
        resources=resources,
        outputs=ANY.read(report["outputs"]),
        secret_outputs=report["secretOutputs"],
    )


def _start(command: list[str]) -> subprocess.Popen[str]:
    try:
        return subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8"
        )
    except FileNotFoundError:
        raise RunError(f"cannot find {command[0]}; put it on PATH or set PENTAFORM_BIN") from None


def _serve(
    address: str, program: Callable[[], object], mocks: Mocks, raised: list[BaseException]
) -> _session.Message | None:
    def mock(request: _session.Message) -> dict[str, object]:
        try:
            return _answer(mocks, request)
        except Exception as error:
            raised.append(error)
            return {"error": f"{type(error).__name__}: {error}"}

    with _session.connect(address, mock) as session, suppress(_session.EngineGoneError):
        try:
            session.run(program)
        except (Exception, SystemExit) as error:
            raised.append(error)
            session.send(_failure.describe(error, os.getcwd()))
        while True:
            session.receive()
    return session.ending


def _answer(mocks: Mocks, request: _session.Message) -> dict[str, object]:
    mock = getattr(mocks, request["kind"])
    call = Call(
        type=request["token"],
        inputs=ANY.read(request["inputs"]),
        name=request.get("name"),
        id=request.get("id"),
    )
    answer = None if mock is None else mock(call)
    if isinstance(answer, Created):
        return {"id": answer.id, "outputs": encode(answer.outputs)}
    return {} if answer is None else {"outputs": encode(answer)}


def _resource_state(resource: _session.Message) -> ResourceState:
    return ResourceState(
        urn=resource["urn"],
        type=resource["token"],
        name=resource["name"],
        id=resource.get("id"),
        parent=resource.get("parent"),
        inputs=ANY.read(resource["inputs"]),
        outputs=ANY.read(resource["outputs"]),
        secrets=resource["secrets"],
        dependencies=resource["dependencies"],
    )
