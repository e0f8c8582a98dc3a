"""Files and collections of files as inputs."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from ._wire import Sendable, encode

if TYPE_CHECKING:
    from ._inputs import Input


class _Source(Sendable):
    _tag: ClassVar[str]

    def _expression(self) -> object:
        return {self._tag: {name: encode(value) for name, value in vars(self).items()}}

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


class Asset(_Source):
    """The content of one file."""

    _tag = "asset"


class Archive(_Source):
    """A collection of files."""

    _tag = "archive"


class StringAsset(Asset):
    """A file with this text."""

    def __init__(self, text: Input[str]) -> None:
        self.text = text


class FileAsset(Asset):
    """A file on this machine."""

    def __init__(self, path: Input[str] | os.PathLike[str]) -> None:
        self.path = os.fspath(path) if isinstance(path, os.PathLike) else path


class RemoteAsset(Asset):
    """A file at a URI."""

    def __init__(self, uri: Input[str]) -> None:
        self.uri = uri


class AssetArchive(Archive):
    """These assets and archives, by name."""

    def __init__(self, assets: Mapping[str, Input[Asset | Archive]]) -> None:
        self.assets = assets


class FileArchive(Archive):
    """A folder or an archive file on this machine."""

    def __init__(self, path: Input[str] | os.PathLike[str]) -> None:
        self.path = os.fspath(path) if isinstance(path, os.PathLike) else path


class RemoteArchive(Archive):
    """An archive file at a URI."""

    def __init__(self, uri: Input[str]) -> None:
        self.uri = uri


BY_TAG_AND_FIELD: dict[tuple[str, str], type] = {
    ("asset", "text"): StringAsset,
    ("asset", "path"): FileAsset,
    ("asset", "uri"): RemoteAsset,
    ("archive", "assets"): AssetArchive,
    ("archive", "path"): FileArchive,
    ("archive", "uri"): RemoteArchive,
}
