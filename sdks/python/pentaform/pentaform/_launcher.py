"""Runs a program for the engine: `python -P -m pentaform._launcher PROJECT`."""

import os
import sys
from types import ModuleType

from . import _failure, _session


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
    try:
        session.run(lambda: _run_program(project))
    except (_session.EngineGoneError, KeyboardInterrupt):
        return 1 if session.ending is None else 0
    except BaseException as error:
        session.send(_failure.describe(error, project))
        session.flush()
        return 1


def main() -> int | str:
    try:
        with _session.connect(os.environ.get("PENTAFORM_ENGINE", "")) as session:
            return _run(session, os.path.abspath(sys.argv[1]))
    except OSError as error:
        return f"cannot reach the Pentaform engine: {error}"
    except (_session.EngineGoneError, KeyboardInterrupt):
        return 1


if __name__ == "__main__":
    sys.exit(main())
