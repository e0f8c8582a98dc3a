"""The stack that the program runs for."""

from . import _session
from ._frames import caller
from ._output import Output
from ._shapes import SCALARS
from ._wire import encode


def project() -> str:
    """The project's name."""
    return _session.current().project


def stack() -> str:
    """The stack's name."""
    return _session.current().stack


def output(name: str, value: object, /) -> None:
    """Declares an output of the stack, which `pentaform output` shows."""
    message = {"type": "output", "name": text("name", name), "value": encode(value)}
    _session.current().send({**message, "at": caller()})


def env(name: str, /) -> Output[str | None]:
    """A variable of the engine's environment, absent if it is unset."""
    return Output(_session.current().node("env", name=text("name", name)), SCALARS[str])


def text(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"the {what} must be a string, not {type(value).__name__}")
    return value
