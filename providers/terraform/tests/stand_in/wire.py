"""Just enough Protocol Buffers, by field number, and Terraform's values as plain data."""

import json
from collections import defaultdict
from typing import Any

import msgpack

UNKNOWN = "?"

Fields = defaultdict[int, list[Any]]


def varint(number: int) -> bytes:
    rest, low = divmod(number, 128)
    return bytes([low + 128]) + varint(rest) if rest else bytes([low])


def message(fields: dict[int, Any]) -> bytes:
    """A list is a repeated field, and `None` an absent one."""
    encoded = b""
    for number, given in fields.items():
        for item in given if isinstance(given, list) else [given]:
            if isinstance(item, int):
                encoded += varint(number << 3) + varint(item)
            elif item is not None:
                data = message(item) if isinstance(item, dict) else item
                data = data.encode() if isinstance(data, str) else data
                encoded += varint(number << 3 | 2) + varint(len(data)) + data
    return encoded


def parse(data: bytes) -> Fields:
    fields: Fields = defaultdict(list)
    rest = iter(data)

    def number(first: int) -> int:
        return first if first < 128 else first - 128 + 128 * number(next(rest))

    for first in rest:
        tag, size = number(first), number(next(rest))
        fields[tag >> 3].append(bytes(next(rest) for _ in range(size)) if tag & 7 else size)
    return fields


def part(data: bytes, *numbers: int) -> Any:
    """The field at this path of numbers, or no bytes."""
    for number in numbers:
        data = (parse(data)[number] or [b""])[0]
    return data


def unpack(value: bytes) -> Any:
    packed = part(value, 1)
    return msgpack.unpackb(packed, ext_hook=lambda *_: UNKNOWN) if packed else None


def pack(value: Any) -> dict[int, bytes]:
    def with_extensions(it: Any) -> Any:
        if isinstance(it, dict):
            return {key: with_extensions(item) for key, item in it.items()}
        if isinstance(it, list):
            return [with_extensions(item) for item in it]
        return msgpack.ExtType(0, b"\0") if it == UNKNOWN else it

    return {1: msgpack.packb(with_extensions(value))}


def shown(value: Any) -> str:
    """As JSON. The only bytes in a value are the JSON type of a dynamic one."""
    return json.dumps(value, sort_keys=True, default=json.loads)
