"""What generated SDKs are built on. Programs do not use this module."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from . import _session
from ._options import InvokeOptions, encode_options
from ._output import output_of
from ._typed import Absent, Object, ObjectOutput, Tagged, field_of, shape_of
from ._wire import encode_set

__all__ = [
    "Absent",
    "Object",
    "ObjectOutput",
    "PackageConfig",
    "Tagged",
    "call",
    "call_output",
    "deprecated",
    "load_lazily",
]

T = TypeVar("T")

if TYPE_CHECKING:
    from typing_extensions import deprecated
else:

    def deprecated(_message: str) -> Callable[[T], T]:
        """Only for editors and type checkers."""
        return lambda declaration: declaration


def _invoke(token: str, opts: InvokeOptions | None, args: Mapping[str, object]) -> int:
    return _session.current().node(
        "invoke", token=token, args=encode_set(args), options=encode_options(opts, InvokeOptions)
    )


# `result` is any type expression. `T` in its annotation lets the caller's return type decide `T`.
def call(
    token: str, result: T | object, opts: InvokeOptions | None, args: Mapping[str, object]
) -> T:
    """Calls a function and waits for its value."""
    wire = _session.current().wait(_invoke(token, opts, args))
    return cast("T", shape_of(result).read(wire))


def call_output(
    token: str, result: T | object, opts: InvokeOptions | None, args: Mapping[str, object]
) -> T:
    """The output of a function or method."""
    return cast("T", output_of(_invoke(token, opts, args), shape_of(result)))


class PackageConfig:
    """A package's settings in the stack's configuration, as outputs."""

    _package: ClassVar[str]
    _wire: ClassVar[tuple[str, ...]] = ()

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            field = field_of(type(self), name)
            node = _session.current().node("config", package=self._package, key=field.wire_name)
            return output_of(node, field.shape)


def load_lazily(package: str, modules: str, files: Mapping[str, str]) -> None:
    """Makes a package import a nested module, or the file that defines a name, on first use.

    `modules` and each file's names are separated by spaces.
    """
    namespace = vars(sys.modules[package])
    nested = modules.split()
    homes = {name: file for file, names in files.items() for name in names.split()}

    def load(name: str) -> Any:
        if name in homes:
            namespace[name] = getattr(import_module(f"{package}.{homes[name]}"), name)
            return namespace[name]
        if name in nested:
            return import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    public = sorted([*nested, *homes])
    namespace.update(__getattr__=load, __dir__=lambda: public, __all__=public)
