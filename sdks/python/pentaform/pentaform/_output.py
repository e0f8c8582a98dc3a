"""Outputs: typed handles on values that the engine works out."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar, overload

from . import _session
from ._shapes import ANY, LateShape, ListShape, MapShape, Shape, UnionShape, shape_of_sent
from ._wire import Sendable, encode

if TYPE_CHECKING:
    from collections.abc import Mapping

T_co = TypeVar("T_co", covariant=True)
O_co = TypeVar("O_co", covariant=True)
U = TypeVar("U")
V = TypeVar("V")

AS_JSON = "an output cannot be given to the json module: use pentaform.json(value)"
_AS_TEXT = (
    'an output is not text yet: use pentaform.format("... {}", output), pentaform.json(value) '
    "or output.apply(callback)"
)


def _refusal(message: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise TypeError(message)

    return refuse


class Output(Sendable, Generic[T_co]):
    """A value that may not be known yet, and may be secret.

    Pass it as an input, take an element or a field of it, or compute with it in `apply`.
    """

    __slots__ = ("_node", "_shape")

    def __init__(self, node: int, shape: Shape) -> None:
        self._node = node
        self._shape = shape

    @overload
    def apply(self, callback: Callable[[T_co], Output[U]], /) -> Output[U]: ...
    @overload
    def apply(self, callback: Callable[[T_co], Awaitable[Output[U]]], /) -> Output[U]: ...
    @overload
    def apply(self, callback: Callable[[T_co], Awaitable[U]], /) -> Output[U]: ...
    @overload
    def apply(self, callback: Callable[[T_co], list[Output[U]]], /) -> Output[list[U]]: ...
    @overload
    def apply(self, callback: Callable[[T_co], Output[U] | U], /) -> Output[U]: ...
    def apply(self, callback: Callable[[T_co], object], /) -> Output[Any]:
        """Calls `callback` with the value once it is known, which in a preview may be never.

        The callback may be a coroutine function, may return any input, and may declare resources.
        """
        if not callable(callback):
            raise TypeError(f"apply takes a function, not {type(callback).__name__}")
        returned = ANY

        def answer(wire: object) -> object:
            nonlocal returned
            result = callback(self._shape.read(wire))
            if isinstance(result, Awaitable):
                # Most programs never pay for importing asyncio.
                from ._awaiting import complete

                result = complete(result)
            expression = encode(result)
            returned = shape_of_sent(result)
            return expression

        session = _session.current()
        node = session.node("apply", of=self._expression())
        session.callbacks[node] = answer
        return Output(node, LateShape(lambda: returned))

    @overload
    def or_else(self: Output[U | None], default: Output[V], /) -> Output[U | V]: ...
    @overload
    def or_else(self: Output[U | None], default: V, /) -> Output[U | V]: ...
    def or_else(self, default: object, /) -> Output[Any]:
        """This value, or `default` if it is absent."""
        node = _session.current().node("or", of=self._expression(), default=encode(default))
        return Output(node, UnionShape([self._shape, shape_of_sent(default)]))

    @overload
    def __getitem__(self: Output[list[U]], key: int, /) -> Output[U]: ...
    @overload
    def __getitem__(self: Output[list[U] | None], key: int, /) -> Output[U | None]: ...
    @overload
    def __getitem__(self: Output[Mapping[str, U] | None], key: str, /) -> Output[U | None]: ...
    def __getitem__(self, key: int | str, /) -> Output[Any]:
        """An element, which must exist, or an entry, which is absent if there is no such key."""
        if isinstance(key, bool) or not isinstance(key, (int, str)):
            raise TypeError(f"an output cannot be indexed by {type(key).__name__}: use apply")
        if isinstance(key, int) and key < 0:
            raise IndexError("an output cannot be indexed from its end: use apply")
        return member(self._node, key, self._shape.member(key))

    def _expression(self) -> object:
        return {"node": self._node}

    def _read_as(self) -> Shape:
        return self._shape

    def __repr__(self) -> str:
        # The engine refuses this text, so it cannot reach a provider through str([output]).
        return "<pentaform.Output: use format or json>"

    # A type checker that saw these would accept the very uses that they refuse.
    if not TYPE_CHECKING:
        # Quicker than Generic's, and without its cache, which confuses `A | B` with `B | A`.
        __class_getitem__ = classmethod(GenericAlias)
        __str__ = __format__ = _refusal(_AS_TEXT)
        __add__ = __radd__ = _refusal(
            "an output cannot be added to: use pentaform.format or output.apply(callback)"
        )
        __bool__ = _refusal(
            "an output is neither true nor false yet: test it inside output.apply(callback), "
            "or give it a default with output.or_else(default)"
        )
        __iter__ = __len__ = __contains__ = _refusal(
            "an output's elements are not known yet: use them inside output.apply(callback)"
        )
        __int__ = __float__ = _refusal("an output is not a number yet: use output.apply(callback)")
        __hash__ = object.__hash__

        def __eq__(self, other):
            if isinstance(other, (str, int, float, list, dict)):
                raise TypeError("an output cannot be compared yet: use output.apply(callback)")
            return NotImplemented


class ListOutput(Output[T_co], Generic[T_co, O_co]):
    """An output of a list, whose elements are outputs of the second type."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __getitem__(self, key: int, /) -> O_co: ...  # type: ignore[override]


class MapOutput(Output[T_co], Generic[T_co, O_co]):
    """An output of a dictionary, whose entries are outputs of the second type."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __getitem__(self, key: str, /) -> O_co: ...  # type: ignore[override]


OUTPUT_CLASSES: dict[object, type[Output[Any]]] = {ListShape: ListOutput, MapShape: MapOutput}
"""The class of an output by its shape, or else by its shape's class."""


def output_of(node: int, shape: Shape) -> Output[Any]:
    cls = OUTPUT_CLASSES.get(shape) or OUTPUT_CLASSES.get(type(shape), Output)
    return cls(node, shape)


def member(node: int, key: str | int, shape: Shape) -> Output[Any]:
    """The output of a property, entry or element of a node."""
    return output_of(_session.current().node("get", of={"node": node}, key=key), shape)
