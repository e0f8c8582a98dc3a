"""What every generated resource class is made of."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from . import _session
from ._inputs import Input
from ._options import Declared, ResourceOptions, encode_options
from ._output import Output, member
from ._shapes import SCALARS, Same, Shape
from ._stack import declare_output, text
from ._transforms import Transform, transformed, transforms_of
from ._typed import field_of, fields_of
from ._wire import Sendable, encode, encode_set

T = TypeVar("T")


def _checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(
            f"a resource's name must be a string, not {type(name).__name__}; "
            "to name one after an output, declare it inside apply"
        )
    return name


class Resource(Declared, Sendable):
    """A declared resource. Its attributes are outputs."""

    _token: ClassVar[str]
    _wire: ClassVar[tuple[str, ...]] = ()
    _transforms: Sequence[Transform]

    def _declare(
        self,
        name: str,
        opts: ResourceOptions | None,
        inputs: Mapping[str, object],
        **lookup: object,
    ) -> None:
        self._logical_name = _checked_name(name)
        options = encode_options(opts, ResourceOptions)
        self._transforms = transforms_of(opts)
        if opts is not None and self._transforms:
            inputs, opts = transformed(self._token, name, inputs, opts)
            options = encode_options(opts, ResourceOptions)
        self._node = _session.current().node(
            "resource",
            token=self._token,
            name=name,
            inputs=encode_set(inputs),
            options=options,
            **lookup,
        )

    @cached_property
    def urn(self) -> Output[str]:
        """Its identity in the stack: its type, its parents and its logical name."""
        return Output(_session.current().node("urn", resource=self._node), SCALARS[str])

    def _expression(self) -> object:
        return {"node": _session.current().node("reference", resource=self._node)}

    def _read_as(self) -> Shape:
        return Same(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._logical_name!r})"

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            field = field_of(type(self), name)
            vars(self)[name] = output = member(self._node, field.wire_name, field.shape)
            return output

        def __dir__(self):
            return [*super().__dir__(), *fields_of(type(self))]


class CustomResource(Resource):
    """A resource that a provider manages."""

    @cached_property
    def id(self) -> Output[str]:
        """What its provider knows it by."""
        return Output(_session.current().node("id", resource=self._node), SCALARS[str])

    @classmethod
    def get(cls, name: str, id: Input[str], *, opts: ResourceOptions | None = None) -> Self:
        """Reads an existing resource by its id, without managing it."""
        return cls._look_up(name, id, {}, opts)

    @classmethod
    def _look_up(
        cls, name: str, id: Input[str], state: Mapping[str, object], opts: ResourceOptions | None
    ) -> Self:
        if id is None:
            raise TypeError(f"{cls.__name__}.get needs an id, not None")
        resource = cls.__new__(cls)
        resource._declare(name, opts, state, lookup=encode(id))
        return resource


class ProviderResource(Resource):
    """An explicit instance of a provider, for the `provider` option."""


class Component(Resource):
    """A group of resources. Extend it, and declare each member with the option `parent=self`.

    Args:
        type_token: Your own name for this kind of component, such as `shop:net:Network`.
        name: Its logical name.
    """

    def __init__(self, type_token: str, name: str, opts: ResourceOptions | None = None) -> None:
        self._logical_name = _checked_name(name)
        self._node = _session.current().node(
            "component",
            token=text("type token", type_token),
            name=name,
            options=encode_options(opts, ResourceOptions),
        )
        self._transforms = transforms_of(opts)

    def output(self, name: str, value: T, /) -> T:
        """Registers an output of the component, and gives the value back."""
        declare_output(name, value, of=self._node)
        return value
