"""How the engine treats a resource or a call, apart from its inputs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from ._wire import encode, is_list

if TYPE_CHECKING:
    from datetime import timedelta

    from ._resource import ProviderResource, Resource
    from ._transforms import Draft


class Alias:
    """What a resource was known as before. What is left out is as it is now.

    Args:
        name: Its earlier logical name.
        type: Its earlier type token.
        parent: Its earlier parent.
        no_parent: It had no parent.
        urn: Its whole earlier URN, in place of the rest.
    """

    def __init__(
        self,
        *,
        name: str | None = None,
        type: str | None = None,
        parent: Resource | None = None,
        no_parent: bool = False,
        urn: str | None = None,
    ) -> None:
        self.name = name
        self.type = type
        self.parent = parent
        self.no_parent = no_parent
        self.urn = urn


class Timeouts:
    """How long each operation may take, as a `timedelta` or in seconds."""

    def __init__(
        self,
        *,
        create: timedelta | float | None = None,
        update: timedelta | float | None = None,
        delete: timedelta | float | None = None,
    ) -> None:
        self.create = _seconds(create)
        self.update = _seconds(update)
        self.delete = _seconds(delete)


def _seconds(duration: timedelta | float | None) -> float | None:
    if duration is None or isinstance(duration, (int, float)):
        return duration
    if not hasattr(duration, "total_seconds"):
        raise TypeError(f"a timeout is a timedelta or seconds, not {type(duration).__name__}")
    return duration.total_seconds()


class ResourceOptions:
    """How the engine manages a resource.

    A path is text such as `tags.Name` or `rules[*].port`.

    Args:
        parent: The resource that it belongs to.
        provider: An explicit provider, in place of the default one.
        depends_on: Resources that come first, beyond those whose outputs it uses.
        protect: Refuse to delete it. When unset, it is the parent's.
        create_before_delete: When it is replaced, make the new one first.
        retain_on_delete: When it is deleted, only forget it.
        deleted_with: A resource whose deletion deletes this one too.
        import_: The id of an existing resource to adopt.
        ignore_changes: Paths whose changes are ignored.
        replace_on_changes: Paths whose changes replace it.
        additional_secret_outputs: Paths of outputs that are secret.
        aliases: What it was known as before.
        providers: Explicit providers for its descendants, each of its own package.
        timeouts: How long its operations may take.
        transforms: Functions that may change it, and each descendant, before that is declared.
    """

    def __init__(
        self,
        *,
        parent: Resource | None = None,
        provider: ProviderResource | None = None,
        depends_on: Sequence[Resource] | None = None,
        protect: bool | None = None,
        create_before_delete: bool | None = None,
        retain_on_delete: bool | None = None,
        deleted_with: Resource | None = None,
        import_: str | None = None,
        ignore_changes: list[str] | tuple[str, ...] | None = None,
        replace_on_changes: list[str] | tuple[str, ...] | None = None,
        additional_secret_outputs: list[str] | tuple[str, ...] | None = None,
        aliases: Sequence[Alias] | None = None,
        providers: Sequence[ProviderResource] | None = None,
        timeouts: Timeouts | None = None,
        transforms: Sequence[Callable[[Draft], None]] | None = None,
    ) -> None:
        self.parent = parent
        self.provider = provider
        self.depends_on = depends_on
        self.protect = protect
        self.create_before_delete = create_before_delete
        self.retain_on_delete = retain_on_delete
        self.deleted_with = deleted_with
        self.import_ = import_
        self.ignore_changes = ignore_changes
        self.replace_on_changes = replace_on_changes
        self.additional_secret_outputs = additional_secret_outputs
        self.aliases = aliases
        self.providers = providers
        self.timeouts = timeouts
        self.transforms = transforms


class InvokeOptions:
    """How the engine calls a function.

    Args:
        parent: A resource whose provider it uses.
        provider: An explicit provider, in place of the default one.
        depends_on: Resources that come first, beyond those whose outputs it uses.
    """

    def __init__(
        self,
        *,
        parent: Resource | None = None,
        provider: ProviderResource | None = None,
        depends_on: Sequence[Resource] | None = None,
    ) -> None:
        self.parent = parent
        self.provider = provider
        self.depends_on = depends_on


class Declared:
    """What options need of a resource."""

    _node: int


# Each option's name on the wire and its type; a list of one type stands for any number of them.
_OPTIONS: Mapping[str, tuple[str, type | list[type]]] = {
    "additional_secret_outputs": ("additionalSecretOutputs", [str]),
    "aliases": ("aliases", [Alias]),
    "create": ("create", object),
    "create_before_delete": ("createBeforeDelete", bool),
    "delete": ("delete", object),
    "deleted_with": ("deletedWith", Declared),
    "depends_on": ("dependsOn", [Declared]),
    "ignore_changes": ("ignoreChanges", [str]),
    "import_": ("import", str),
    "name": ("name", str),
    "no_parent": ("noParent", bool),
    "parent": ("parent", Declared),
    "protect": ("protect", bool),
    "provider": ("provider", Declared),
    "providers": ("providers", [Declared]),
    "replace_on_changes": ("replaceOnChanges", [str]),
    "retain_on_delete": ("retainOnDelete", bool),
    "timeouts": ("timeouts", Timeouts),
    "type": ("type", str),
    "update": ("update", object),
    "urn": ("urn", str),
}


def encode_options(opts: object, cls: type[ResourceOptions | InvokeOptions]) -> object:
    """The wire form of options, checked, since a program need not have been type-checked."""
    return {} if opts is None else _encode("opts", opts, cls)


def _encode(name: str, value: object, expected: type | list[type]) -> object:
    if isinstance(expected, list):
        if not is_list(value):
            raise TypeError(f"{name} takes a list, not {type(value).__name__}")
        return [_encode(f"each of {name}", element, expected[0]) for element in value]
    if not isinstance(value, expected):
        wanted = "Resource" if expected is Declared else expected.__name__
        raise TypeError(f"{name} must be of type {wanted}, not {type(value).__name__}")
    if isinstance(value, Declared):
        if not hasattr(value, "_node"):
            raise TypeError(f"{name} is not declared yet: call super().__init__ first")
        return value._node
    if isinstance(value, (ResourceOptions, InvokeOptions, Alias, Timeouts)):
        return {
            _OPTIONS[option][0]: _encode(option, setting, _OPTIONS[option][1])
            for option, setting in vars(value).items()
            if setting is not None and option in _OPTIONS
        }
    return encode(value)
