"""Copies a schema without its descriptions."""

import json
import sys
from pathlib import Path


def stripped(fields: dict[str, object]) -> dict[str, object]:
    # A property that is named `description` is an object.
    if isinstance(fields.get("description"), str):
        del fields["description"]
    return fields


source, copy = map(Path, sys.argv[1:])
copy.write_text(json.dumps(json.loads(source.read_bytes(), object_hook=stripped)))
