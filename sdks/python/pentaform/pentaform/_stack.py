"""The stack that the program runs for, and others."""

from typing import Any, TypeVar, overload

from . import _session
from ._frames import caller
from ._output import Output, output_of
from ._shapes import SCALARS
from ._typed import shape_of
from ._wire import encode

T = TypeVar("T")


def project() -> str:
    """The project's name."""
    return _session.current().project


def stack() -> str:
    """The stack's name."""
    return _session.current().stack


def output(name: str, value: object, /) -> None:
    """Declares an output of the stack, which `pentaform output` shows."""
    declare_output(name, value)


def declare_output(name: str, value: object, **owner: int) -> None:
    message = {"type": "output", "name": text("name", name), "value": encode(value)}
    _session.current().send({**message, **owner, "at": caller()})


class StackReference:
    """Another stack, whose outputs can be read.

    Args:
        stack: Its name.
        project: Its project's folder, from this project's, if that is another.
    """

    def __init__(self, stack: str, project: str | None = None) -> None:
        self._where = {"stack": text("stack", stack)}
        if project is not None:
            self._where["project"] = text("project", project)

    @overload
    def output(self, name: str, /) -> Output[Any]: ...
    @overload
    def output(self, name: str, type: type[T], /) -> Output[T | None]: ...
    def output(self, name: str, type: object = Any, /) -> Output[Any]:
        """One of its outputs, read as `type`; absent if it has none of that name."""
        node = _session.current().node("stackOutput", name=text("name", name), **self._where)
        return output_of(node, shape_of(type))


def env(name: str, /) -> Output[str | None]:
    """A variable of the engine's environment, absent if it is unset."""
    return Output(_session.current().node("env", name=text("name", name)), SCALARS[str])


def text(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"the {what} must be a string, not {type(value).__name__}")
    return value
