"""A Pulumi plugin for the tests, on Pulumi's own library. Its objects are files in `depot/`.

A crate is named by the plugin unless the program names it, and the plugin compares it. A parcel
leaves comparing to the engine. Every change is logged to `calls.jsonl` as it came over the wire.
A word in the file `trouble` makes changes go wrong.
"""

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import Any

import grpc  # type: ignore[import-untyped]
from google.protobuf.json_format import MessageToDict  # type: ignore[import-untyped]
from pulumi.provider.experimental import provider as api
from pulumi.provider.experimental.property_value import PropertyValue
from pulumi.provider.experimental.server import ProviderServicer
from pulumi.runtime.proto import (
    engine_pb2,
    engine_pb2_grpc,
    provider_pb2,
    provider_pb2_grpc,
    status_pb2,
)

Values = dict[str, PropertyValue]

CRATE = "depot:index:Crate"
DEPOT = Path("depot")
ENGINE = sys.argv[1]


def plain(values: Values, name: str) -> Any:
    return values[name].value if name in values else None


def is_generated(inputs: Values, name: str) -> bool:
    return any(item.value == name for item in plain(inputs, "__defaults") or [])


async def log(severity: Any, message: str, urn: str) -> None:
    async with grpc.aio.insecure_channel(ENGINE, [("grpc.enable_http_proxy", 0)]) as channel:
        entry = engine_pb2.LogRequest(severity=severity, message=message, urn=urn)
        engine: Any = engine_pb2_grpc.EngineStub(channel)
        await engine.Log(entry)


class Depot(api.Provider):
    def __init__(self) -> None:
        self.region = ""
        self.cancelled = asyncio.Event()

    async def get_schema(self, request: api.GetSchemaRequest) -> api.GetSchemaResponse:
        return api.GetSchemaResponse(Path(__file__).with_suffix(".json").read_text())

    async def check_config(self, request: api.CheckRequest) -> api.CheckResponse:
        if plain(request.new_inputs, "region") == "moon":
            return api.CheckResponse(failures=[api.CheckFailure("region", "it is too far")])
        return api.CheckResponse({"region": PropertyValue("home"), **request.new_inputs})

    async def configure(self, request: api.ConfigureRequest) -> api.ConfigureResponse:
        self.region = plain(request.args, "region")
        modern = request.variables.get("depot:config:old") != "true"
        return api.ConfigureResponse(modern, modern, modern)

    async def cancel(self) -> None:
        self.cancelled.set()

    async def check(self, request: api.CheckRequest) -> api.CheckResponse:
        inputs, old = dict(request.new_inputs), request.old_inputs
        if plain(inputs, "label") == "sealed":
            inputs["__seal"] = PropertyValue("wax-and-string", is_secret=True)
        if request.type != CRATE:
            return api.CheckResponse(inputs)
        if (plain(inputs, "netWeight") or 0) < 0:
            return api.CheckResponse(failures=[api.CheckFailure("netWeight", "it is negative")])
        if "name" not in inputs:
            made_up = PropertyValue(f"{request.name}-{request.random_seed.hex()[:7]}")
            inputs["name"] = old["name"] if is_generated(old, "name") else made_up
            inputs["__defaults"] = PropertyValue([PropertyValue("name")])
        if "note" in inputs:
            await log(engine_pb2.WARNING, f"noted {plain(inputs, 'note')}", request.urn)
        return api.CheckResponse({"netWeight": PropertyValue(1.0), **inputs})

    async def diff(self, request: api.DiffRequest) -> api.DiffResponse:
        if request.type != CRATE:
            return api.DiffResponse()
        kinds = api.PropertyDiffKind
        details = {
            name: api.PropertyDiff(kinds.UPDATE_REPLACE if replaces else kinds.UPDATE, False)
            for name, replaces in {"name": 1, "zone": 1, "netWeight": 0, "note": 0}.items()
            if plain(request.old_state, name) != plain(request.new_inputs, name)
        }
        return api.DiffResponse(
            changes=bool(details),
            detailed_diff=details,
            delete_before_replace=not is_generated(request.new_inputs, "name"),
        )

    def store(self, token: str, key: str, inputs: Values, preview: bool) -> Values:
        state = {name: value for name, value in inputs.items() if not name.startswith("__")}
        if token == CRATE:
            state["url"] = PropertyValue(f"depot://{self.region}/{plain(inputs, 'name')}")
            state["grams"] = PropertyValue(plain(inputs, "netWeight") * 1000)
        if not preview:
            state["__receipt"] = PropertyValue("kept")
            if token == CRATE:
                state["combination"] = PropertyValue("left-right-left", is_secret=True)
            DEPOT.mkdir(exist_ok=True)
            (DEPOT / key).write_text(str(plain(inputs, "netWeight")))
        return state

    async def create(self, request: api.CreateRequest) -> api.CreateResponse:
        key = plain(request.properties, "name") or request.name
        if not request.preview and (DEPOT / key).exists():
            raise ValueError(f"{key} is taken")
        state = self.store(request.type, key, request.properties, request.preview)
        return api.CreateResponse("" if request.preview else key, state)

    async def update(self, request: api.UpdateRequest) -> api.UpdateResponse:
        state = self.store(request.type, request.resource_id, request.news, request.preview)
        return api.UpdateResponse(state)

    async def delete(self, request: api.DeleteRequest) -> None:
        if plain(request.properties, "__receipt") != "kept":
            raise ValueError("the state has lost its receipt")
        (DEPOT / request.resource_id).unlink()

    async def read(self, request: api.ReadRequest) -> api.ReadResponse:
        key = request.resource_id
        if not (DEPOT / key).exists():
            return api.ReadResponse()
        state = {"__receipt": PropertyValue("kept"), **request.properties}
        if request.type == CRATE:
            state["name"] = PropertyValue(key)
            state["netWeight"] = PropertyValue(float((DEPOT / key).read_text()))
        return api.ReadResponse(key, state)

    async def invoke(self, request: api.InvokeRequest) -> api.InvokeResponse:
        goal = plain(request.args, "goalName")
        if not goal:
            return api.InvokeResponse(failures=[api.CheckFailure("goalName", "it is empty")])
        return api.InvokeResponse({"route": PropertyValue(f"{self.region} to {goal}")})


class Servicer(ProviderServicer):
    """Adds what the library's `Provider` cannot say: that an object is partly made."""

    def __init__(self, depot: Depot) -> None:
        super().__init__(sys.argv[1:], os.environ.get("DEPOT_VERSION", "1.2.0"), depot, ENGINE)
        self.depot = depot

    async def change(self, verb: str, request: Any, context: Any) -> Any:
        work = getattr(super(), verb)
        if getattr(request, "preview", False):
            return await work(request, context)
        with open("calls.jsonl", "a") as calls:
            print(json.dumps({"verb": verb, **MessageToDict(request)}), file=calls)
        trouble = Path("trouble").read_text() if Path("trouble").exists() else ""
        if trouble == "refuse":
            await context.abort(grpc.StatusCode.UNKNOWN, "the depot is closed")
        if trouble == "crash":
            await log(engine_pb2.INFO, "lifting", request.urn)
            print("the crane has fallen", file=sys.stderr, flush=True)
            os._exit(7)
        reply = await work(request, context)
        if trouble == "wait":
            await log(engine_pb2.WARNING, "waiting", request.urn)
            await self.depot.cancelled.wait()
        if trouble and verb != "Delete":
            key = request.id if verb == "Update" else reply.id
            status = status_pb2.Status(code=2, message="not ready")
            status.details.add().Pack(
                provider_pb2.ErrorResourceInitFailed(
                    id=key, properties=reply.properties, reasons=["the lid is open"]
                )
            )
            trailer = (("grpc-status-details-bin", status.SerializeToString()),)
            await context.abort(grpc.StatusCode.UNKNOWN, status.message, trailer)
        return reply

    async def Create(self, request: Any, context: Any) -> Any:
        return await self.change("Create", request, context)

    async def Update(self, request: Any, context: Any) -> Any:
        return await self.change("Update", request, context)

    async def Delete(self, request: Any, context: Any) -> Any:
        return await self.change("Delete", request, context)


async def serve() -> None:
    server = grpc.aio.server()
    servicer: Any = Servicer(Depot())
    provider_pb2_grpc.add_ResourceProviderServicer_to_server(servicer, server)
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    print(port, flush=True)
    await server.wait_for_termination()


asyncio.run(serve())
