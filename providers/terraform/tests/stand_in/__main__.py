"""A provider of protocol 6, for what no packaged provider can be made to show.

In its working folder, `objects/NAME` holds an object's note, `calls.jsonl` lists the calls, and
the words in `mishap` say how to go wrong. OpenTofu runs it too, which checks it.
"""

import json
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import grpc
from schemas import IDENTITIES, PROVIDER, THING, Message
from wire import UNKNOWN, message, pack, part, shown, unpack

stopped = threading.Event()


def has(mishap: str) -> bool:
    return Path("mishap").exists() and mishap in Path("mishap").read_text().split()


def log(call: str, **details: Any) -> None:
    for detail in details.values():
        if isinstance(detail, dict) and isinstance(detail.get("members"), list):
            detail["members"].sort(key=shown)
    with open("calls.jsonl", "a") as calls:
        calls.write(shown({"call": call, **details}) + "\n")


def diagnostic(severity: int, summary: str, *steps: str | int) -> Message:
    return {1: severity, 2: summary, 4: path(*steps)}


def path(*steps: str | int) -> Message:
    return {1: [{3: step} if isinstance(step, int) else {1: step} for step in steps]}


def deferral() -> Message | None:
    return {1: 1} if has("defer") else None


def identity(kind: str, state: Any) -> Message | None:
    is_keyed = kind == "standin_keyed" and state
    return {1: pack({"name": state["name"], "zone": "north"})} if is_keyed else None


def visit(value: Any, change: Callable[[dict[str, Any]], None]) -> None:
    """Calls `change` on each object in a value."""
    if isinstance(value, dict):
        change(value)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            visit(item, change)


def get_schema(_: bytes) -> Message:
    log("schema")
    return PROVIDER | ({} if "--no-capabilities" in sys.argv else {6: {1: 1, 2: 1}})


def validate_provider(request: bytes) -> Message:
    log("validate provider", config=unpack(part(request, 1)))
    return {}


def configure(request: bytes) -> Message:
    config, can = unpack(part(request, 2)), part(request, 3)
    version, defers, hides = part(request, 1).decode(), bool(part(can, 1)), bool(part(can, 2))
    log("configure", config=config, version=version, defers=defers, write_only=hides)
    return {}


def validate(request: bytes) -> Message:
    config = unpack(part(request, 2))
    log("validate", config=config)
    if has("invalid"):
        steps = ("given_text",) if "given_text" in config else ("rules", 0, "label_text")
        return {1: diagnostic(1, "not allowed", *steps)}
    return {1: diagnostic(2, "going away", "note")} if has("warn") else {}


def upgrade(request: bytes) -> Message:
    state, version = json.loads(part(request, 3, 1)), part(request, 2) or 0
    log("upgrade", state=state, version=version)
    return {1: {2: json.dumps(state)}}


def upgrade_identity(request: bytes) -> Message:
    old = json.loads(part(request, 3, 1))
    return {1: identity("standin_keyed", {"name": old["key"]})}


def read(request: bytes) -> Message:
    kind, state = part(request, 1).decode(), unpack(part(request, 2))
    private, known_as = part(request, 3), unpack(part(request, 6, 1))
    log("read", state=state, private=private.decode(), identity=known_as)
    file = Path("objects", state["name"])
    state = state | {"note": file.read_text() or None} if file.exists() else None
    if state and has("null-blocks"):
        state |= {"doors": None, "group": None}
    return {1: pack(state), 3: private + b"r", 4: deferral(), 5: identity(kind, state)}


def plan(request: bytes) -> Message:
    prior, planned, config = (unpack(part(request, number)) for number in (2, 3, 4))
    private, known_as = part(request, 5), unpack(part(request, 8, 1))
    values = {"prior": prior, "proposed": planned, "config": config}
    log("plan", **values, private=private.decode(), identity=known_as, meta=part(request, 6).hex())

    def complete(it: dict[str, Any]) -> None:
        it |= {key: UNKNOWN for key in ("id", "token", "etag") if it.get(key, "") is None}
        it |= {"pin": None} if "pin" in it and not has("plan-the-pin") else {}

    visit(planned, complete)
    if planned and has("plan-otherwise"):
        planned["note"] = "otherwise"
    if planned and "token" in planned and has("fickle"):
        planned["token"] = "early" if planned["note"] == UNKNOWN else "late"
    others = {"replace-pin": ["pin"], "replace-nowhere": ["tags", "none"], "replace-whole": []}
    forcing = [path("name"), *(path(*steps) for word, steps in others.items() if has(word))]
    reply = {1: pack(planned), 2: forcing if planned else [], 3: private + b"p"}
    return reply | {5: has("legacy"), 6: deferral(), 7: (part(request, 8) or None)}


def apply(request: bytes) -> Message:
    kind, private = part(request, 1).decode(), part(request, 5)
    prior, state, config = (unpack(part(request, number)) for number in (2, 3, 4))
    values = {"prior": prior, "planned": state, "config": config}
    log("apply", **values, private=private.decode(), identity=unpack(part(request, 7, 1)))
    if has("panic"):
        print("panic: index out of range\n\ngoroutine 1 [running]:", file=sys.stderr, flush=True)
        os._exit(2)
    if has("refuse"):
        return {1: pack(None), 3: diagnostic(1, "refused")}
    if has("wait"):
        Path("waiting").touch()
        stopped.wait()
    fails = has("halfway") or has("wait")
    error = diagnostic(1, "got halfway") if fails else None

    def complete(it: dict[str, Any]) -> None:
        it |= {key: f"{key}-of-{state['name']}" for key in it if it[key] == UNKNOWN}

    visit(state, complete)
    file = Path("objects", (state or prior)["name"])
    file.parent.mkdir(exist_ok=True)
    if fails and prior:
        # As the legacy SDK does, a failed update reports what was asked for.
        state = state or prior
    elif state:
        file.write_text(state["note"] or "")
    else:
        file.unlink(missing_ok=True)
    for word, note in [("apply-otherwise", "otherwise"), ("leave-unknown", UNKNOWN)]:
        if state and has(word):
            state["note"] = note
    return {1: pack(state), 2: private + b"a", 3: error, 4: has("legacy"), 5: identity(kind, state)}


def import_(request: bytes) -> Message:
    kind, known_as = part(request, 1).decode(), unpack(part(request, 4, 1))
    log("import", id=part(request, 2).decode(), identity=known_as)
    stub: dict[str, Any] = {"name": known_as["name"] if known_as else part(request, 2).decode()}
    stub["note"] = None
    if kind == "standin_thing":
        stub = {field[1]: None for field in THING[2] + THING[3]} | stub | {"id": stub["name"]}
    return {1: {1: kind, 2: pack(stub), 3: b"i", 4: identity(kind, stub)}, 3: deferral()}


def read_data(request: bytes) -> Message:
    config = unpack(part(request, 2))
    log("read data", config=config)
    return {1: pack(config | {"answer": config["given_text"].upper()}), 3: deferral()}


def stop(_: bytes) -> Message:
    stopped.set()
    return {}


def serve() -> None:
    calls: dict[str, Callable[[bytes], Message]] = {
        "GetProviderSchema": get_schema,
        "GetResourceIdentitySchemas": lambda _: IDENTITIES,
        "ValidateProviderConfig": validate_provider,
        "ConfigureProvider": configure,
        "ValidateResourceConfig": validate,
        "ValidateDataResourceConfig": validate,
        "UpgradeResourceState": upgrade,
        "UpgradeResourceIdentity": upgrade_identity,
        "ReadResource": read,
        "PlanResourceChange": plan,
        "ApplyResourceChange": apply,
        "ImportResourceState": import_,
        "ReadDataSource": read_data,
        "StopProvider": stop,
    }

    def handler(call: Callable[[bytes], Message]) -> Any:
        return grpc.unary_unary_rpc_method_handler(lambda request, _: message(call(request)))

    def shut_down(_: bytes) -> Message:
        socket.unlink()
        os._exit(0)

    socket = Path(tempfile.gettempdir(), f"stand-in-{os.getpid()}")
    server = grpc.server(ThreadPoolExecutor())
    handlers = {name: handler(call) for name, call in calls.items()}
    server.add_registered_method_handlers("tfplugin6.Provider", handlers)
    shutdown = {"Shutdown": handler(shut_down)}
    server.add_registered_method_handlers("plugin.GRPCController", shutdown)
    server.add_insecure_port(f"unix:{socket}")
    server.start()
    print(f"1|6|unix|{socket}|grpc|", flush=True)
    server.wait_for_termination()


serve()
