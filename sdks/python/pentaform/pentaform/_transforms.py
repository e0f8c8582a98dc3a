"""The option `transforms`, which is made of functions and so never reaches the engine."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ._combine import literal
from ._options import ResourceOptions
from ._output import Output
from ._wire import is_list


class Draft:
    """A resource that is about to be declared, for a transform to change.

    Properties go by their names in the schema, such as `displayName`.
    """

    def __init__(
        self, type: str, name: str, inputs: Mapping[str, object], options: ResourceOptions
    ) -> None:
        self._type = type
        self._name = name
        self._inputs = dict(inputs)
        # Other resources may share the options that were given.
        self.options = ResourceOptions()
        """Its options, all of which but `parent` may be changed."""
        for option, setting in vars(options).items():
            setattr(self.options, option, list(setting) if is_list(setting) else setting)

    @property
    def type(self) -> str:
        """Its type token."""
        return self._type

    @property
    def name(self) -> str:
        """Its logical name."""
        return self._name

    def get(self, property: str) -> Output[Any] | None:
        """An input, or `None` if it is not set."""
        value = self._inputs.get(property)
        return None if value is None else literal(value)

    def set(self, property: str, value: object) -> None:
        """Sets an input; `None` unsets it."""
        self._inputs[property] = value


Transform = Callable[[Draft], None]


def transforms_of(opts: ResourceOptions | None) -> list[Transform]:
    """A resource's own transforms and then its ancestors', nearest first."""
    if opts is None:
        return []
    own = opts.transforms or ()
    if not is_list(own):
        raise TypeError(f"transforms takes a list, not {type(own).__name__}")
    return [*own, *(() if opts.parent is None else opts.parent._transforms)]


def transformed(
    token: str, name: str, inputs: Mapping[str, object], opts: ResourceOptions
) -> tuple[Mapping[str, object], ResourceOptions]:
    draft = Draft(token, name, inputs, opts)
    for transform in transforms_of(opts):
        transform(draft)
        if draft.options.parent is not opts.parent:
            raise ValueError(f"a transform cannot change the parent of {name!r}")
    return draft._inputs, draft.options
