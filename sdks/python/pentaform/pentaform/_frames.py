"""Finds the user's code on the stack."""

import os
import sys
from types import FrameType

_CORE = os.path.dirname(__file__) + os.sep

# Whether each file that has been seen is ours.
_files: dict[str, bool] = {}


def is_generated(namespace: dict[str, object]) -> bool:
    """Whether a module is in a generated SDK, whose modules all import `_rt`."""
    return getattr(namespace.get("_rt"), "__name__", None) == "pentaform.internal"


def is_ours(frame: FrameType) -> bool:
    """Whether a frame is in the core or in a generated SDK."""
    file = frame.f_code.co_filename
    if file not in _files:
        _files[file] = file.startswith(_CORE) or is_generated(frame.f_globals)
    return _files[file]


def caller() -> dict[str, object]:
    """The place in the user's code that led here."""
    frame = sys._getframe(1)
    while is_ours(frame) and frame.f_back is not None:
        frame = frame.f_back
    return {"file": frame.f_code.co_filename, "line": frame.f_lineno}
