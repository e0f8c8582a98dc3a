"""Describes infrastructure to the Pentaform engine.

A program declares resources with a generated SDK and joins their outputs with what is here.
"""

from . import config
from ._assets import (
    Archive,
    Asset,
    AssetArchive,
    FileArchive,
    FileAsset,
    RemoteArchive,
    RemoteAsset,
    StringAsset,
)
from ._combine import all, concat, format, json, literal, secret, unsecret, untyped
from ._inputs import Input, InputList, InputMap, InputStrings
from ._options import Alias, InvokeOptions, ResourceOptions
from ._output import ListOutput, MapOutput, Output
from ._resource import CustomResource, ProviderResource, Resource
from ._stack import env, output, project, stack
from ._typed import ReferenceOutput
from ._wire import Reference

__all__ = [
    "Alias",
    "Archive",
    "Asset",
    "AssetArchive",
    "CustomResource",
    "FileArchive",
    "FileAsset",
    "Input",
    "InputList",
    "InputMap",
    "InputStrings",
    "InvokeOptions",
    "ListOutput",
    "MapOutput",
    "Output",
    "ProviderResource",
    "Reference",
    "ReferenceOutput",
    "RemoteArchive",
    "RemoteAsset",
    "Resource",
    "ResourceOptions",
    "StringAsset",
    "all",
    "concat",
    "config",
    "env",
    "format",
    "json",
    "literal",
    "output",
    "project",
    "secret",
    "stack",
    "unsecret",
    "untyped",
]
