"""Python values as the protocol's expressions."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, TypeGuard, TypeVar

if TYPE_CHECKING:
    from ._shapes import Shape

_MAX_SAFE_INTEGER = 2**53 - 1

R_co = TypeVar("R_co", covariant=True)


class Sendable:
    """One of our own classes, which knows its form on the wire."""

    __slots__ = ()

    def _expression(self) -> object:
        raise NotImplementedError

    def _read_as(self) -> Shape | None:
        """How to read it when the engine sends it back, if its form alone does not say."""
        return None


class Reference(Sendable, Generic[R_co]):
    """A resource as a property holds it. It is an input wherever the resource is."""

    __slots__ = ("id", "type", "urn")

    def __init__(self, urn: str, type: str, id: str | None = None) -> None:
        self.urn = urn
        self.type = type
        self.id = id

    def _expression(self) -> object:
        return {"reference": {"urn": self.urn, "type": self.type, "id": self.id}}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reference) and self.urn == other.urn

    def __hash__(self) -> int:
        return hash(self.urn)

    def __repr__(self) -> str:
        return f"Reference(urn={self.urn!r}, type={self.type!r}, id={self.id!r})"


def is_list(value: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, Sequence) and not isinstance(
        value, (str, bytes, bytearray, memoryview)
    )


def encode(value: object) -> object:
    """The expression for a value, which may hold outputs at any depth."""
    if value is None or type(value) in (str, bool):
        return value
    if isinstance(value, Enum):
        return encode(value.value)
    if isinstance(value, str):
        return value
    if isinstance(value, Sendable):
        return value._expression()
    if isinstance(value, int):
        if not -(2**63) <= value < 2**63:
            raise OverflowError(f"the integer {value} does not fit in 64 bits")
        return value if abs(value) <= _MAX_SAFE_INTEGER else {"int": str(value)}
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"{value} cannot be an input: numbers must be finite")
        return value
    if isinstance(value, Mapping):
        return {"object": {_key(key): encode(entry) for key, entry in value.items()}}
    if is_list(value):
        return [encode(element) for element in value]
    raise TypeError(
        f"a value of type {type(value).__name__} cannot be an input: "
        "make it a string, number, boolean, list or dictionary"
    )


def encode_set(properties: Mapping[str, object]) -> dict[str, object]:
    """The expressions of those properties that are set."""
    return {name: encode(value) for name, value in properties.items() if value is not None}


def _key(key: object) -> str:
    if not isinstance(key, str):
        raise TypeError(
            f"a dictionary's keys must be strings, not {type(key).__name__}; "
            "to use an output as a key, build the dictionary inside apply"
        )
    return key
