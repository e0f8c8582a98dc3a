"""The types of inputs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol, TypeAlias, TypeVar

from ._output import Output

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class _SequenceButNotStr(Protocol[T_co]):
    """A `str` is a `Sequence[str]`, but its `__contains__` is too narrow to be this."""

    def __contains__(self, value: object, /) -> bool: ...
    def __iter__(self) -> Iterator[T_co]: ...
    def __getitem__(self, index: int, /) -> T_co: ...


Input: TypeAlias = T | Output[T | None]
"""A value or an output of one. An output that turns out absent leaves the property unset."""

InputList: TypeAlias = Sequence[Input[T]] | Output[Sequence[Input[T]] | None]
"""A list of inputs, or an output of one."""

InputStrings: TypeAlias = (
    _SequenceButNotStr[Input[str]] | Output[_SequenceButNotStr[Input[str]] | None]
)
"""An `InputList[str]` that does not take one string for a list of its characters."""

InputMap: TypeAlias = Mapping[str, Input[T] | None] | Output[Mapping[str, Input[T] | None] | None]
"""A dictionary of inputs, or an output of one. An entry that is `None` is left out."""
