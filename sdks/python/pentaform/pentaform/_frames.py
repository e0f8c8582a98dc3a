"""Finds the user's code on the stack."""

import os
import sys
from types import FrameType

_CORE = os.path.dirname(__file__) + os.sep


def is_ours(frame: FrameType) -> bool:
    """Whether a frame is in the core or in a generated SDK, whose modules all import `_rt`."""
    base = frame.f_globals.get("_rt")
    is_generated = getattr(base, "__name__", None) == "pentaform.internal"
    return is_generated or frame.f_code.co_filename.startswith(_CORE)


def caller() -> dict[str, object]:
    """The place in the user's code that led here."""
    frame = sys._getframe(1)
    while frame.f_back is not None and is_ours(frame):
        frame = frame.f_back
    return {"file": frame.f_code.co_filename, "line": frame.f_lineno}
