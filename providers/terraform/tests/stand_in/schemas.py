"""The stand-in's schemas, as messages of protocol 6."""

import json
from typing import Any

Message = dict[int, Any]

FLAGS = {"required": 4, "optional": 5, "computed": 6, "sensitive": 7, "write_only": 11}
NESTING = {"single": 1, "list": 2, "set": 3, "map": 4, "group": 5}


def attribute(name: str, flags: str, kind: Any = "string") -> Message:
    return {1: name, 2: json.dumps(kind)} | {FLAGS[flag]: 1 for flag in flags.split()}


def nested(name: str, flags: str, nesting: str) -> Message:
    return attribute(name, flags) | {2: None, 10: {1: ITEM, 3: NESTING[nesting]}}


def block(name: str, nesting: str, attributes: list[Message], most: int = 0) -> Message:
    return {1: name, 2: {2: attributes}, 3: NESTING[nesting], 5: most}


ITEM = [
    attribute("label_text", "optional"),
    attribute("etag", "computed"),
]
DYNAMIC = [attribute("data", "optional", "dynamic"), attribute("etag", "computed")]

THING = {
    2: [
        attribute("id", "computed"),
        attribute("name", "required"),
        attribute("note", "optional"),
        attribute("size", "optional", "number"),
        attribute("tags", "optional", ["map", "string"]),
        attribute("anything", "optional", "dynamic"),
        attribute("pin", "optional write_only"),
        attribute("token", "computed sensitive"),
        nested("setting", "optional computed", "single"),
        nested("rules", "optional", "list"),
        nested("members", "optional", "set"),
        nested("zones", "optional", "map"),
    ],
    3: [
        block("group", "group", ITEM),
        block("doors", "list", [*ITEM, attribute("pin", "optional write_only")], most=2),
        block("parts", "list", DYNAMIC),
        block("slots", "map", DYNAMIC),
    ],
}
NAMED = {2: [attribute("name", "required"), attribute("note", "optional")]}
ECHO = {2: [attribute("given_text", "required"), attribute("answer", "computed")]}

PROVIDER = {
    1: {2: {2: [attribute("region", "optional")]}},
    2: [
        {1: "standin_thing", 2: {1: 1, 2: THING}},
        {1: "standin_keyed", 2: {2: NAMED}},
        {1: "standin_bare", 2: {2: NAMED}},
    ],
    3: [{1: "standin_echo", 2: {2: ECHO}}],
    5: {2: {2: [attribute("module", "optional")]}},
}

KEYED_IDENTITY = [{1: "name", 2: '"string"', 3: 1}, {1: "zone", 2: '"string"', 4: 1}]
IDENTITIES = {1: [{1: "standin_keyed", 2: {1: 1, 2: KEYED_IDENTITY}}]}
