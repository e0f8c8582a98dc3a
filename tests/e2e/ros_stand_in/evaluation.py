"""Evaluates a template, and holds its resources to their types."""

import json
from collections.abc import Callable
from typing import Any

KINDS: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "list": (list,),
    "map": (dict,),
}


class Refusal(Exception):
    """Its arguments are the HTTP status, the code and the message."""


def invalid(message: str) -> Refusal:
    return Refusal(400, "StackValidationFailed", message)


def evaluate(value: Any, look_up: Callable[[str, str | None], Any]) -> Any:
    """`look_up` gives a name's value, or an attribute of it."""
    match value:
        case {"Ref": str(name)} if len(value) == 1:
            return look_up(name, None)
        case {"Fn::GetAtt": [name, attribute]} if len(value) == 1:
            return look_up(name, attribute)
        case dict() if any(key.startswith("Fn::") for key in value):
            raise invalid(f"Unsupported function in {list(value)}.")
        case dict():
            return {key: evaluate(field, look_up) for key, field in value.items()}
        case list():
            return [evaluate(item, look_up) for item in value]
    return value


def resources_of(
    template: dict[str, Any], given: dict[str, str], types: dict[str, Any]
) -> dict[str, dict[str, Any]]:
    """The `Type` and evaluated `Properties` of each resource, by its logical id."""
    declared = template.get("Parameters", {})
    if template.get("ROSTemplateFormatVersion") != "2015-09-01" or set(given) - set(declared):
        raise invalid("The version or a parameter is unknown.")

    def parameter(name: str, attribute: str | None) -> Any:
        if attribute or name not in declared:
            raise invalid(f"The reference {name} is incorrect.")
        if name in given:
            return given[name] if declared[name]["Type"] == "String" else json.loads(given[name])
        if "Default" not in declared[name]:
            raise invalid(f"The parameter {name} has no value.")
        return declared[name]["Default"]

    resources = {}
    for name, resource in template["Resources"].items():
        if resource["Type"] not in types:
            raise invalid(f"Unknown resource type {resource['Type']}.")
        properties = evaluate(resource.get("Properties", {}), parameter)
        check({"Type": "map", "Schema": types[resource["Type"]]["Properties"]}, properties, name)
        resources[name] = {"Type": resource["Type"], "Properties": properties}
    return resources


def check(schema: dict[str, Any], value: Any, path: str) -> None:
    if type(value) not in KINDS[schema["Type"]]:
        raise invalid(f"{path} is not a {schema['Type']}.")
    for constraint in schema.get("Constraints", []):
        size = len(value) if "Length" in constraint else value
        bounds = constraint.get("Length") or constraint.get("Range")
        if bounds and not bounds.get("Min", size) <= size <= bounds.get("Max", size):
            raise invalid(f"{path} is out of range.")
        if value not in constraint.get("AllowedValues", [value]):
            raise invalid(f"{path} is not an allowed value.")
    fields = schema.get("Schema", {})
    if "*" in fields:
        for index, item in enumerate(value):
            check(fields["*"], item, f"{path}[{index}]")
    elif fields:
        for name in {*value, *fields}:
            if name not in fields:
                raise invalid(f"Unknown property {path}.{name}.")
            if name in value:
                check(fields[name], value[name], f"{path}.{name}")
            elif fields[name].get("Required") and "Default" not in fields[name]:
                raise invalid(f"{path}.{name} is required.")
