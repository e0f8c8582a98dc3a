"""Messages that the engine shows once a run, when their values are known."""

from . import _session
from ._inputs import Input
from ._wire import encode

__all__ = ["error", "info", "warning"]


def info(message: Input[str], /) -> None:
    """Shows a message."""
    _log("info", message)


def warning(message: Input[str], /) -> None:
    """Shows a warning."""
    _log("warning", message)


def error(message: Input[str], /) -> None:
    """Shows an error, and fails the run."""
    _log("error", message)


def _log(level: str, message: Input[str]) -> None:
    _session.current().send({"type": "log", "level": level, "message": encode(message)})
