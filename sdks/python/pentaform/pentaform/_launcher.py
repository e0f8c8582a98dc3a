"""Runs a project's program for the engine."""

import os
import sys
from types import ModuleType

from . import _session


def _run_program(project: str) -> None:
    path = os.path.join(project, "__main__.py")
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    # Unlike runpy's, this `__main__` stays in place for the callbacks.
    program = sys.modules["__main__"] = ModuleType("__main__")
    program.__file__ = path
    sys.argv = [path]
    sys.path.insert(0, project)
    exec(code, vars(program))


def _run(session: _session.Session, project: str) -> int:
    search_path = list(sys.path)
    try:
        session.run(lambda: _run_program(project))
    except (_session.EngineGoneError, KeyboardInterrupt):
        return 1 if session.ending is None else 0
    except BaseException as error:
        # Only a run that fails pays for this, and the project's modules must not hide what it uses.
        sys.path[:] = search_path
        from . import _failure

        session.send(_failure.describe(error, project))
        session.flush()
        return 1


def main(project: str) -> int | str:
    try:
        with _session.connect(os.environ.get("PENTAFORM_ENGINE", "")) as session:
            return _run(session, project)
    except OSError as error:
        return f"cannot reach the Pentaform engine: {error}"
    except (_session.EngineGoneError, KeyboardInterrupt):
        return 1
