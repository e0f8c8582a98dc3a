"""Reads the engine's values as the Python types that the program expects.

A value that does not have the expected shape is read as it is, with nothing lost.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, IntEnum
from typing import Any

from ._assets import BY_TAG_AND_FIELD
from ._wire import Reference, Sendable, is_list


class Fit(IntEnum):
    """How well a value suits a shape. A union reads it as the first variant that suits best."""

    NONE = 0
    KIND = 1
    REQUIRED = 2
    EXACT = 3


def kind_of(wire: object) -> str:
    """The tag of a tagged value, and otherwise the name of its Python type."""
    return str(next(iter(wire))) if isinstance(wire, dict) else type(wire).__name__


class Shape:
    """Any value. Subclasses know more."""

    def fit(self, wire: Any) -> Fit:
        return Fit.EXACT

    def read(self, wire: Any) -> Any:
        if wire is None or self.fit_of_kind(wire) is Fit.NONE:
            return _read_untyped(wire)
        return self.convert(wire)

    def fit_of_kind(self, wire: Any) -> Fit:
        """Like `fit`, without looking inside."""
        return self.fit(wire)

    def convert(self, wire: Any) -> Any:
        return _read_untyped(wire)

    def member(self, key: str | int) -> Shape:
        """The shape of an element or entry."""
        return ANY


ANY = Shape()


def _read_untyped(wire: Any) -> Any:
    if isinstance(wire, list):
        return [_read_untyped(element) for element in wire]
    if not isinstance(wire, dict):
        return wire
    ((tag, body),) = wire.items()
    if tag == "int":
        return int(body)
    fields = {name: _read_untyped(field) for name, field in body.items()}
    if tag == "reference":
        return Reference(fields["urn"], fields["type"], fields.get("id"))
    for name, field in fields.items():
        if field is not None and (tag, name) in BY_TAG_AND_FIELD:
            return BY_TAG_AND_FIELD[tag, name](field)
    return fields


class Kind(Shape):
    """A value of one kind that needs no conversion."""

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def fit(self, wire: Any) -> Fit:
        return Fit.EXACT if kind_of(wire) == self._kind else Fit.NONE


class _Integer(Shape):
    def fit(self, wire: Any) -> Fit:
        if isinstance(wire, float) and wire.is_integer():
            return Fit.KIND
        return Fit.EXACT if kind_of(wire) == "int" else Fit.NONE

    def convert(self, wire: Any) -> int:
        return int(_read_untyped(wire))


class _Number(Shape):
    def fit(self, wire: Any) -> Fit:
        return {"float": Fit.EXACT, "int": Fit.KIND}.get(kind_of(wire), Fit.NONE)

    def convert(self, wire: Any) -> float:
        number: float = _read_untyped(wire)
        return float(number) if float(number) == number else number


SCALARS: dict[object, Shape] = {
    type(None): Kind("NoneType"),
    bool: Kind("bool"),
    int: _Integer(),
    float: _Number(),
    str: Kind("str"),
}


class Constant(Shape):
    """A property that has one possible value."""

    def __init__(self, value: object) -> None:
        self._value = value

    def fit(self, wire: Any) -> Fit:
        return Fit.EXACT if _read_untyped(wire) == self._value else Fit.NONE


class Same(Shape):
    """An object that stands for itself however it travels: a resource."""

    def __init__(self, value: object) -> None:
        self._value = value

    def convert(self, wire: Any) -> object:
        return self._value


class EnumShape(Shape):
    """An enum, which is open: a provider may be newer than its SDK."""

    def __init__(self, cls: type[Enum]) -> None:
        self._cls = cls
        self._base = next((base for base in (str, int, float) if issubclass(cls, base)), object)
        self._scalar = SCALARS.get(self._base, ANY)

    def fit(self, wire: Any) -> Fit:
        if self._scalar.fit(wire) is Fit.NONE:
            return Fit.NONE
        return Fit.KIND if self._known(self._scalar.read(wire)) is None else Fit.EXACT

    def convert(self, wire: Any) -> Enum:
        value = self._scalar.read(wire)
        known = self._known(value)
        if known is not None:
            return known
        make: Callable[..., Any] = self._base.__new__
        member: Enum = make(self._cls) if self._base is object else make(self._cls, value)
        member._name_, member._value_ = str(value), value
        return member

    def _known(self, value: object) -> Enum | None:
        try:
            return self._cls(value)
        except ValueError:
            return None


class ListShape(Shape):
    """A list whose elements have one shape."""

    def __init__(self, element: Shape) -> None:
        self._element = element

    def fit_of_kind(self, wire: Any) -> Fit:
        return Fit.KIND if isinstance(wire, list) else Fit.NONE

    def fit(self, wire: Any) -> Fit:
        return _fit_of_members(self, enumerate(wire)) if self.fit_of_kind(wire) else Fit.NONE

    def convert(self, wire: Any) -> Sequence[Any]:
        return [self.member(index).read(element) for index, element in enumerate(wire)]

    def member(self, key: str | int) -> Shape:
        return self._element


class MapShape(Shape):
    """A dictionary whose entries have one shape."""

    def __init__(self, entry: Shape) -> None:
        self._entry = entry

    def fit_of_kind(self, wire: Any) -> Fit:
        return Fit.KIND if kind_of(wire) == "object" else Fit.NONE

    def fit(self, wire: Any) -> Fit:
        if not self.fit_of_kind(wire):
            return Fit.NONE
        return _fit_of_members(self, wire["object"].items())

    def convert(self, wire: Any) -> dict[str, Any]:
        return {key: self.member(key).read(entry) for key, entry in wire["object"].items()}

    def member(self, key: str | int) -> Shape:
        return self._entry


def _fit_of_members(shape: Shape, members: Iterable[tuple[Any, object]]) -> Fit:
    worst = min((shape.member(key).fit(member) for key, member in members), default=Fit.EXACT)
    return max(worst, Fit.KIND)


class _SentList(ListShape):
    def __init__(self, elements: Sequence[object]) -> None:
        self._elements: dict[str | int, Shape] = dict(enumerate(map(shape_of_sent, elements)))
        self._is_tuple = isinstance(elements, tuple)

    def convert(self, wire: Any) -> Sequence[Any]:
        elements = super().convert(wire)
        return tuple(elements) if self._is_tuple else elements

    def member(self, key: str | int) -> Shape:
        return self._elements.get(key, ANY)


class _SentMap(MapShape):
    def __init__(self, entries: Mapping[Any, object]) -> None:
        self._entries = {key: shape_of_sent(entry) for key, entry in entries.items()}

    def member(self, key: str | int) -> Shape:
        return self._entries.get(key, ANY)


class UnionShape(Shape):
    """One of several shapes."""

    def __init__(self, variants: Sequence[Shape]) -> None:
        self._variants = variants

    def fit(self, wire: Any) -> Fit:
        return max(variant.fit(wire) for variant in self._variants)

    def fit_of_kind(self, wire: Any) -> Fit:
        return max(variant.fit_of_kind(wire) for variant in self._variants)

    def read(self, wire: Any) -> Any:
        return max(self._variants, key=lambda variant: variant.fit(wire)).read(wire)

    def member(self, key: str | int) -> Shape:
        known = [shape for variant in self._variants if (shape := variant.member(key)) is not ANY]
        return UnionShape(known) if known else ANY


class TaggedShape(Shape):
    """A union whose objects are told apart by the value of one property."""

    def __init__(self, union: Shape, tag: str, by_tag: Mapping[str, Shape]) -> None:
        self._union = union
        self._tag = tag
        self._by_tag = by_tag

    def fit(self, wire: Any) -> Fit:
        return self._union.fit(wire)

    def fit_of_kind(self, wire: Any) -> Fit:
        return self._union.fit_of_kind(wire)

    def read(self, wire: Any) -> Any:
        tag = wire["object"].get(self._tag) if kind_of(wire) == "object" else None
        if not isinstance(tag, str):
            return self._union.read(wire)
        return self._by_tag.get(tag, ANY).read(wire)


class LateShape(Shape):
    """The shape of a callback's result, which is known before anything reads it."""

    def __init__(self, resolve: Callable[[], Shape]) -> None:
        self._resolve = resolve

    def fit(self, wire: Any) -> Fit:
        return self._resolve().fit(wire)

    def read(self, wire: Any) -> Any:
        return self._resolve().read(wire)

    def member(self, key: str | int) -> Shape:
        return LateShape(lambda: self._resolve().member(key))


def shape_of_sent(value: object) -> Shape:
    """The shape that gives a value its Python types again when the engine sends it back."""
    if isinstance(value, Sendable):
        return value._read_as() or ANY
    if isinstance(value, Enum):
        return EnumShape(type(value))
    if isinstance(value, Mapping):
        return _SentMap(value)
    if is_list(value):
        return _SentList(value)
    return SCALARS.get(type(value), ANY)
