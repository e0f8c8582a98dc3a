"""Gives meaning to the annotations of generated classes.

A generated class has an annotation per property, and the schema's names for them, in the same
order, in `_wire`. An annotation is evaluated when its property is first used.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping
from enum import Enum
from functools import cached_property
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Generic,
    Literal,
    Never,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

from ._assets import Archive, Asset
from ._output import OUTPUT_CLASSES, Output, member
from ._shapes import (
    ANY,
    SCALARS,
    Constant,
    EnumShape,
    Fit,
    Kind,
    ListShape,
    MapShape,
    Shape,
    TaggedShape,
    UnionShape,
    kind_of,
)
from ._wire import Reference, Sendable, encode_set

V_co = TypeVar("V_co", covariant=True)

if TYPE_CHECKING:
    import typing_extensions

    Absent = typing_extensions.TypeVar("Absent", bound=None, covariant=True, default=Never)
    """`None` for an object that may be absent, so that its fields may be too."""
else:
    Absent = TypeVar("Absent", covariant=True)


class Field:
    """A property of a generated class."""

    def __init__(self, owner: type, wire_name: str, annotation: str) -> None:
        self._owner = owner
        self._annotation = annotation
        self.wire_name = wire_name

    @cached_property
    def _type(self) -> object:
        return eval(self._annotation, vars(sys.modules[self._owner.__module__]))

    @cached_property
    def shape(self) -> Shape:
        return shape_of(self._type)

    @cached_property
    def required(self) -> bool:
        return self._type is not Any and NoneType not in get_args(self._type)


_FIELDS: dict[type, dict[str, Field]] = {}


def fields_of(cls: type) -> dict[str, Field]:
    """The properties of a generated class, or of the one that `cls` extends, by Python name."""
    if cls not in _FIELDS:
        owner = next(base for base in cls.__mro__ if "_wire" in vars(base))
        pairs = zip(owner.__annotations__.items(), vars(owner)["_wire"], strict=False)
        _FIELDS[cls] = {name: Field(owner, wire, annotation) for (name, annotation), wire in pairs}
    return _FIELDS[cls]


def field_of(cls: type, name: str) -> Field:
    if name not in fields_of(cls):
        raise AttributeError(f"{cls.__name__!r} object has no attribute {name!r}")
    return fields_of(cls)[name]


class Object(Sendable):
    """A known value of one of a schema's object types. It is an input of that type too."""

    _wire: ClassVar[tuple[str, ...]] = ()

    def _expression(self) -> object:
        fields = fields_of(type(self)).items()
        return {"object": encode_set({f.wire_name: getattr(self, name) for name, f in fields})}

    def _read_as(self) -> Shape:
        return shape_of_object(type(self))

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        fields = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"{type(self).__name__}({', '.join(fields)})"


class ObjectShape(Shape):
    """One of a schema's object types."""

    def __init__(self, cls: type[Object]) -> None:
        self.cls = cls

    def fit_of_kind(self, wire: Any) -> Fit:
        return Fit.KIND if kind_of(wire) == "object" else Fit.NONE

    def fit(self, wire: Any) -> Fit:
        if not self.fit_of_kind(wire):
            return Fit.NONE
        given = self._by_python_name(wire["object"])
        for name, field in fields_of(self.cls).items():
            suits = field.shape.fit_of_kind(given[name]) if name in given else not field.required
            if not suits:
                return Fit.KIND
        return Fit.EXACT if len(given) == len(wire["object"]) else Fit.REQUIRED

    def convert(self, wire: Any) -> Object:
        given = self._by_python_name(wire["object"])
        value = self.cls()
        for name, field in fields_of(self.cls).items():
            vars(value)[name] = field.shape.read(given[name]) if name in given else None
        return value

    def _by_python_name(self, properties: Mapping[str, object]) -> dict[str, object]:
        # A default given to `or_else` comes back as the program spelled it.
        return {
            name: properties[key]
            for key, name in self._python_names.items()
            if properties.get(key) is not None
        }

    @cached_property
    def _python_names(self) -> dict[str, str]:
        fields = fields_of(self.cls)
        return {name: name for name in fields} | {f.wire_name: name for name, f in fields.items()}


_SHAPES: dict[type[Object], ObjectShape] = {}


def shape_of_object(cls: type[Object]) -> ObjectShape:
    return _SHAPES.get(cls) or _SHAPES.setdefault(cls, ObjectShape(cls))


class ObjectOutput(Output[V_co | Absent], Generic[V_co, Absent]):
    """An output of one of a schema's object types, with an output for each field."""

    if not TYPE_CHECKING:

        def __init_subclass__(cls):
            cls._value_class = get_args(cls.__orig_bases__[0])[0]
            OUTPUT_CLASSES[shape_of_object(cls._value_class)] = cls

        def __getattr__(self, name):
            field = field_of(self._value_class, name)
            vars(self)[name] = output = member(self._node, field.wire_name, field.shape)
            return output

        def __dir__(self):
            return [*super().__dir__(), *fields_of(self._value_class)]


class ReferenceOutput(Output[Reference[V_co] | Absent], Generic[V_co, Absent]):
    """An output of a reference to a resource."""

    @property
    def urn(self) -> Output[str | Absent]:
        return member(self._node, "urn", SCALARS[str])

    @property
    def id(self) -> Output[str | None]:
        """Absent for a component."""
        return member(self._node, "id", SCALARS[str])


_REFERENCE = Kind("reference")
OUTPUT_CLASSES[_REFERENCE] = ReferenceOutput


class Tagged:
    """Annotates a union whose objects are told apart by the value of one property."""

    def __init__(self, tag: str, variants: Mapping[str, object]) -> None:
        self.tag = tag
        self.variants = variants


_LEAVES: dict[object, Shape] = {
    **SCALARS,
    Asset: Kind("asset"),
    Archive: Kind("archive"),
    Reference: _REFERENCE,
    ReferenceOutput: _REFERENCE,
}


def shape_of(annotation: object) -> Shape:
    """The shape of a value's type, or of the value in an output's type."""
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if origin in _LEAVES:
        return _LEAVES[origin]
    if origin is list and arguments:
        return ListShape(shape_of(arguments[0]))
    if origin is dict and arguments:
        return MapShape(shape_of(arguments[1]))
    if origin is Literal:
        return Constant(arguments[0])
    if origin is Union or origin is UnionType:
        variants = [shape_of(variant) for variant in arguments if variant is not NoneType]
        return variants[0] if len(variants) == 1 else UnionShape(variants)
    if origin is Annotated:
        union, tagged = arguments
        by_tag = {tag: shape_of(variant) for tag, variant in tagged.variants.items()}
        return TaggedShape(shape_of(union), tagged.tag, by_tag)
    if isinstance(origin, type):
        if issubclass(origin, Object):
            return shape_of_object(origin)
        if issubclass(origin, Enum):
            return EnumShape(origin)
        if issubclass(origin, ObjectOutput):
            return shape_of(vars(origin)["_value_class"])
        if issubclass(origin, Output):
            return shape_of(arguments[0])
    return ANY
