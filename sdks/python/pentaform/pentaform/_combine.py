"""Makes outputs from other inputs."""

from __future__ import annotations

import builtins
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar, overload

from . import _session
from ._inputs import InputStrings
from ._output import Output
from ._shapes import SCALARS, shape_of_sent
from ._wire import encode, is_list

if TYPE_CHECKING:
    from string import Formatter

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
AnyOutput = TypeVar("AnyOutput", bound=Output[object])


def _wrap(op: str, value: object) -> Output[Any]:
    """A node with the same value, so with the same type."""
    cls = type(value) if isinstance(value, Output) else Output
    return cls(_session.current().node(op, of=encode(value)), shape_of_sent(value))


@overload
def literal(value: AnyOutput, /) -> AnyOutput: ...
@overload
def literal(value: A, /) -> Output[A]: ...
def literal(value: object, /) -> Output[Any]:
    """Any input as an output."""
    return value if isinstance(value, Output) else _wrap("value", value)


@overload
def secret(value: AnyOutput, /) -> AnyOutput: ...
@overload
def secret(value: A, /) -> Output[A]: ...
def secret(value: object, /) -> Output[Any]:
    """The value, marked so that it is sealed in state and masked when shown."""
    return _wrap("secret", value)


def unsecret(value: AnyOutput, /) -> AnyOutput:
    """The value without its secret mark."""
    return _wrap("unsecret", value)  # type: ignore[return-value]


def untyped(value: object, /) -> Any:
    """Lets any value be an input of any type. The engine still checks it against the schema."""
    return value


@overload
def all(values: Iterable[Output[A]], /) -> Output[list[A]]: ...
@overload
def all(values: Iterable[object], /) -> Output[list[Any]]: ...
@overload
def all(a: Output[A], b: Output[B], /) -> Output[tuple[A, B]]: ...
@overload
def all(a: Output[A], b: Output[B], c: Output[C], /) -> Output[tuple[A, B, C]]: ...
@overload
def all(a: Output[A], b: Output[B], c: Output[C], d: Output[D], /) -> Output[tuple[A, B, C, D]]: ...
@overload
def all(
    a: Output[A], b: Output[B], c: Output[C], d: Output[D], e: Output[E], /
) -> Output[tuple[A, B, C, D, E]]: ...
@overload
def all(
    a: Output[A], b: Output[B], c: Output[C], d: Output[D], e: Output[E], f: Output[F], /
) -> Output[tuple[A, B, C, D, E, F]]: ...
@overload
def all(a: object, b: object, /, *more: object) -> Output[tuple[Any, ...]]: ...
def all(*values: Any) -> Output[Any]:
    """Several inputs as one output: a tuple of the arguments, or a list of one iterable.

    An absent one is `None`. Up to six outputs keep their types.
    """
    joined: Iterable[object] = values
    if len(values) == 1:
        (only,) = values
        if isinstance(only, (Output, str, dict)):
            raise TypeError("pentaform.all takes two or more inputs, or one list of inputs")
        joined = list(only)
    return Output(_session.current().node("all", of=encode(joined)), shape_of_sent(joined))


def concat(*parts: object) -> Output[str]:
    """Strings, numbers, booleans and outputs of them, joined as text."""
    return Output(_session.current().node("concat", of=encode(parts)), SCALARS[str])


def format(template: str, /, *args: object, **kwargs: object) -> Output[str]:
    """`str.format` for arguments that may be outputs.

    With no conversion or format specification, booleans are written `true` and `false` and numbers
    as in JSON, as in every other language.
    """
    # The module is slow to import, and many programs never get here.
    from string import Formatter

    formatter = Formatter()
    parts: list[object] = []
    position = 0
    for text, field, spec, conversion in formatter.parse(template):
        parts.append(text)
        if field is None:
            continue
        if field[:1] in ("", ".", "["):
            field = f"{position}{field}"
            position += 1
        value, _ = formatter.get_field(field, args, kwargs)
        parts.append(_format_field(formatter, value, spec or "", conversion))
    return concat(*parts)


def _format_field(formatter: Formatter, value: object, spec: str, conversion: str | None) -> object:
    def as_text(known: object) -> str:
        return builtins.format(formatter.convert_field(known, conversion), spec)

    if isinstance(value, Output):
        return value.apply(as_text) if spec or conversion else value
    if spec or conversion:
        return as_text(value)
    if value is None or isinstance(value, dict) or is_list(value):
        raise TypeError(
            f"pentaform.format cannot write {type(value).__name__} as text: use pentaform.json"
        )
    return value if isinstance(value, (str, int, float)) else as_text(value)


def join(separator: str, items: InputStrings, /) -> Output[str]:
    """The strings of a list, with `separator` between them."""
    node = _session.current().node("join", of=encode(items), separator=separator)
    return Output(node, SCALARS[str])


def json(value: object, /) -> Output[str]:
    """Compact JSON text, with sorted keys, of a value that may hold outputs at any depth."""
    return Output(_session.current().node("json", of=encode(value)), SCALARS[str])
