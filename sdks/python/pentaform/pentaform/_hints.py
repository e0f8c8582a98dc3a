"""What to do about the exceptions that a program's author meets most."""

import re
import sys
import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from types import ModuleType

from ._frames import is_generated
from ._output import AS_JSON, Output

_UNEXPECTED_KEYWORD = re.compile(r"([\w.]+)\(\) got an unexpected keyword argument '(\w+)'")


def hint(error: BaseException) -> str | None:
    if isinstance(error, ModuleNotFoundError) and error.name:
        return _for_module(error.name)
    if isinstance(error, AttributeError) and error.name:
        return _for_attribute(error, error.name)
    if isinstance(error, TypeError):
        if call := _UNEXPECTED_KEYWORD.match(str(error)):
            return _suggestion(error, call[2], _keywords_of(call[1]))
        if _is_output_given_to_json(error):
            return AS_JSON
    return None


def _for_module(name: str) -> str | None:
    package, _, inner = name.partition(".")
    if not package.startswith("pentaform_"):
        return f"The program ran with {sys.executable}."
    return _narrowed(package) if inner else "`pentaform add` gives the project a package."


def _for_attribute(error: AttributeError, name: str) -> str | None:
    suggestion = _suggestion(error, name, dir(error.obj))
    if isinstance(error.obj, ModuleType) and is_generated(vars(error.obj)):
        return f"{suggestion or ''} {_narrowed(error.obj.__name__.partition('.')[0])}".lstrip()
    return suggestion


def _narrowed(package: str) -> str:
    return f"If pentaform.toml gives {package} an `only` list, it has just what that names."


def _suggestion(error: BaseException, name: str, known: Iterable[str]) -> str | None:
    # Later versions of Python make some suggestions themselves.
    if "Did you mean" in "".join(traceback.TracebackException.from_exception(error).format()):
        return None
    close = get_close_matches(name, [it for it in known if not it.startswith("_")], n=1)
    return f"Did you mean: {close[0]!r}?" if close else None


def _keywords_of(qualified_name: str) -> Iterable[str]:
    """The exception has only the function's name, so this looks for it in what is loaded."""
    for name, module in list(sys.modules.items()):
        if name.startswith("pentaform"):
            owner, _, method = qualified_name.partition(".")
            function = vars(module).get(owner)
            code = getattr(getattr(function, method, function), "__code__", None)
            if code is not None:
                end = code.co_argcount + code.co_kwonlyargcount
                yield from code.co_varnames[code.co_posonlyargcount : end]


def _is_output_given_to_json(error: TypeError) -> bool:
    # The json module words its own error and offers its argument no hook.
    return any(
        frame.f_globals.get("__name__") == "json.encoder"
        and frame.f_code.co_name == "default"
        and any(isinstance(local, Output) for local in frame.f_locals.values())
        for frame, _ in traceback.walk_tb(error.__traceback__)
    )
