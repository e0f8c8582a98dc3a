"""Describes infrastructure to the Pentaform engine.

A program declares resources with a generated SDK and joins their outputs with what is here.
"""

from . import config, log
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
from ._combine import all, concat, format, join, json, literal, secret, unsecret, untyped
from ._inputs import Input, InputList, InputMap, InputStrings
from ._options import Alias, InvokeOptions, ResourceOptions, Timeouts
from ._output import ListOutput, MapOutput, Output
from ._resource import Component, CustomResource, ProviderResource, Resource
from ._stack import StackReference, env, output, project, stack
from ._transforms import Draft
from ._typed import ReferenceOutput
from ._wire import Reference

__all__ = [
    "Alias",
    "Archive",
    "Asset",
    "AssetArchive",
    "Component",
    "CustomResource",
    "Draft",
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
    "StackReference",
    "StringAsset",
    "Timeouts",
    "all",
    "concat",
    "config",
    "env",
    "format",
    "join",
    "json",
    "literal",
    "log",
    "output",
    "project",
    "secret",
    "stack",
    "unsecret",
    "untyped",
]
