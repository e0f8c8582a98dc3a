"""The stack operations. An operation is in progress until its stack has been asked about once."""

import json
import re
import uuid
from dataclasses import dataclass, field
from typing import Any

from evaluation import Refusal, evaluate, invalid, resources_of

QUOTA = 200
Parameters = dict[str, str]
Answer = dict[str, Any]


@dataclass
class Stack:
    id: str
    name: str
    region: str
    status: str = ""
    reason: str = ""
    body: str = "{}"
    # By logical id: `Type`, `Properties` and `PhysicalId`.
    resources: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The operation in progress: its script, and what it brings about.
    pending: dict[str, Any] | None = None


def required(parameters: Parameters, name: str) -> str:
    if not parameters.get(name):
        raise Refusal(400, "MissingParameter", f"{name} is mandatory.")
    return parameters[name]


class Service:
    def __init__(self) -> None:
        self.types: dict[str, Any] = {}
        self.stacks: dict[str, Stack] = {}
        self.script: list[dict[str, Any]] = []
        self.tokens: dict[str, tuple[Parameters, Answer]] = {}
        self.made = 0

    def live(self) -> list[Stack]:
        return [it for it in self.stacks.values() if it.status != "DELETE_COMPLETE"]

    def follow(self, steps: list[dict[str, Any]]) -> None:
        self.script += steps
        if self.scripted("release", True):
            for stack in self.live():
                self.finish(stack)

    def scripted(self, key: str, value: object) -> dict[str, Any]:
        for position, step in enumerate(self.script):
            if step.get(key) == value:
                return self.script.pop(position)
        return {}

    def serve(self, action: str, parameters: Parameters) -> Answer:
        handlers = {
            "CreateStack": self.create,
            "DeleteStack": self.delete,
            "GetStack": self.get,
            "GetTemplate": lambda it: {"TemplateBody": self.stack(it).body},
            "ListStacks": self.page,
            "UpdateStack": self.update,
        }
        if action not in handlers:
            raise Refusal(404, "InvalidAction.NotFound", f"No action {action}.")
        required(parameters, "RegionId")
        token = parameters.get("ClientToken")
        if token is None:
            return handlers[action](parameters)
        if not re.fullmatch("[A-Za-z0-9_-]{1,64}", token):
            raise Refusal(400, "InvalidParameter", "ClientToken is not valid.")
        if token not in self.tokens:
            self.tokens[token] = parameters, handlers[action](parameters)
        first, answer = self.tokens[token]
        if first != parameters:
            raise Refusal(400, "InvalidIdempotenceParameter", "The token had other parameters.")
        return answer

    def stack(self, parameters: Parameters) -> Stack:
        wanted = required(parameters, "StackId"), parameters["RegionId"]
        for stack in self.live():
            if (stack.id, stack.region) == wanted:
                return stack
        raise Refusal(404, "StackNotFound", "The stack could not be found.")

    def idle_stack(self, parameters: Parameters) -> Stack:
        stack = self.stack(parameters)
        if stack.pending:
            self.advance(stack)
            raise Refusal(409, "ActionInProgress", "The stack has an action in progress.")
        return stack

    def wanted(self, parameters: Parameters) -> dict[str, Any]:
        if not 10 <= int(parameters.get("TimeoutInMinutes", 60)) <= 1440:
            raise Refusal(400, "InvalidParameter", "TimeoutInMinutes is out of range.")
        body = required(parameters, "TemplateBody")
        given: Parameters = {}
        while key := parameters.get(f"Parameters.{len(given) + 1}.ParameterKey"):
            given[key] = parameters[f"Parameters.{len(given) + 1}.ParameterValue"]
        return {"body": body, "resources": resources_of(json.loads(body), given, self.types)}

    def create(self, parameters: Parameters) -> Answer:
        name, region = required(parameters, "StackName"), parameters["RegionId"]
        if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]{0,254}", name):
            raise Refusal(400, "InvalidParameter", "StackName is not valid.")
        if any((it.name, it.region) == (name, region) for it in self.live()):
            raise Refusal(409, "StackExists", f"The stack {name} already exists.")
        if len(self.live()) >= QUOTA:
            raise Refusal(400, "QuotaExceeded", f"An account has at most {QUOTA} stacks.")
        wanted = self.wanted(parameters)
        stack = Stack(str(uuid.uuid4()), name, region, body=wanted["body"])
        self.stacks[stack.id] = stack
        self.begin(stack, "CREATE", wanted)
        return {"StackId": stack.id}

    def update(self, parameters: Parameters) -> Answer:
        stack, wanted = self.idle_stack(parameters), self.wanted(parameters)
        for name in wanted["resources"].keys() & stack.resources.keys():
            old, new = stack.resources[name], wanted["resources"][name]
            new["PhysicalId"] = old["PhysicalId"]
            for key, schema in self.types[old["Type"]]["Properties"].items():
                is_changed = old["Properties"].get(key) != new["Properties"].get(key)
                if is_changed and not schema.get("UpdateAllowed"):
                    raise invalid(f"The property {key} of {name} cannot be updated.")
        is_same = wanted == {"body": stack.body, "resources": stack.resources}
        if is_same and not stack.status.endswith("_FAILED"):
            message = "Update the completely same stack is not supported."
            raise Refusal(400, "NotSupported", message)
        self.begin(stack, "UPDATE", wanted)
        return {"StackId": stack.id}

    def delete(self, parameters: Parameters) -> Answer:
        stack = self.idle_stack(parameters)
        self.begin(stack, "DELETE", {"body": stack.body, "resources": {}})
        return {}

    def get(self, parameters: Parameters) -> Answer:
        stack = self.stack(parameters)
        answer = summary(stack)
        has_outputs = stack.resources and stack.status.endswith("_COMPLETE")
        if has_outputs and parameters.get("OutputOption") != "Disabled":
            answer["Outputs"] = self.outputs(stack)
        self.advance(stack)
        return answer

    def page(self, parameters: Parameters) -> Answer:
        number, size = int(parameters.get("PageNumber", 1)), int(parameters.get("PageSize", 10))
        if size > 50:
            raise Refusal(400, "InvalidParameter", "PageSize is at most 50.")
        stacks = [summary(it) for it in self.live() if it.region == parameters["RegionId"]]
        return {"Stacks": stacks[(number - 1) * size :][:size], "TotalCount": len(stacks)}

    def outputs(self, stack: Stack) -> list[Answer]:
        def look_up(name: str, attribute: str | None) -> Any:
            resource = stack.resources[name]
            schema = self.types[resource["Type"]]
            if attribute is None:
                return resource["PhysicalId"]
            if attribute not in schema["Attributes"]:
                raise invalid(f"{name} has no attribute {attribute}.")
            if attribute in schema["Properties"]:
                return resource["Properties"].get(attribute)
            return f"{attribute} of {resource['PhysicalId']}"

        return [
            {"OutputKey": key, "OutputValue": evaluate(output["Value"], look_up)}
            for key, output in json.loads(stack.body).get("Outputs", {}).items()
        ]

    def begin(self, stack: Stack, operation: str, wanted: dict[str, Any]) -> None:
        stack.status, stack.reason = f"{operation}_IN_PROGRESS", ""
        script = self.scripted("operation", operation)
        stack.pending = {"ends": f"{operation}_COMPLETE", **script, **wanted}

    def advance(self, stack: Stack) -> None:
        if stack.pending and not stack.pending.get("hold"):
            self.finish(stack)

    def finish(self, stack: Stack) -> None:
        pending, stack.pending = stack.pending, None
        if not pending:
            return
        stack.status, stack.reason = pending["ends"], pending.get("reason", "")
        if re.fullmatch("(CREATE|UPDATE|DELETE)_COMPLETE|UPDATE_FAILED", stack.status):
            stack.body, stack.resources = pending["body"], pending["resources"]
        for resource in stack.resources.values():
            if "PhysicalId" not in resource:
                self.made += 1
                resource["PhysicalId"] = f"{resource['Type'].split('::')[-1].lower()}-{self.made}"


def summary(stack: Stack) -> Answer:
    return {
        "StackId": stack.id,
        "StackName": stack.name,
        "RegionId": stack.region,
        "Status": stack.status,
        "StatusReason": stack.reason,
    }
