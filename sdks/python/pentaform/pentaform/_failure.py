"""Tells the engine why the user's code failed."""

import os
import traceback
from types import FrameType, TracebackType

from ._frames import is_ours
from ._hints import hint


def describe(error: BaseException, project: str) -> dict[str, object]:
    """The `fail` message for an exception, with a traceback of the user's frames alone."""
    if advice := hint(error):
        error.add_note(advice)
    _hide_our_frames(error, set())
    if isinstance(error, SystemExit):
        stack = "".join(traceback.format_tb(error.__traceback__))
        text = f"the program exited before it had finished, by sys.exit({error.code!r})\n{stack}"
    else:
        text = "".join(traceback.format_exception(error))
    message = text.rstrip().encode(errors="backslashreplace").decode()
    return {"type": "fail", "message": message, **_place(error, project)}


def _is_machinery(frame: FrameType) -> bool:
    return is_ours(frame) or frame.f_globals.get("__package__") in ("asyncio", "importlib")


def _hide_our_frames(error: BaseException | None, seen: set[int]) -> None:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    entries = []
    entry = error.__traceback__
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    kept = None
    for entry in reversed(entries):
        if not _is_machinery(entry.tb_frame):
            kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    error.__traceback__ = kept
    grouped = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for related in (error.__cause__, error.__context__, *grouped):
        _hide_our_frames(related, seen)


def _place(error: BaseException, project: str) -> dict[str, object]:
    """The innermost place that is in the project and not in its installed libraries."""
    stack = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in stack]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    for file, line in reversed(places):
        if file.startswith(project + os.sep) and "site-packages" not in file.split(os.sep):
            return {"at": {"file": file, "line": line}}
    return {}
