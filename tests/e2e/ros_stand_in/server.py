"""A stand-in for Alibaba Cloud ROS on loopback: `python server.py PORT TYPES.json...`.

It serves the resource types in the files, to the key `test` with the secret `test`. A test reads
everything with `GET /state`, and sets what goes wrong next with `POST /script`:

    {"action": "CreateStack", "code": "Throttling", "status": 400}   refuse the next such call
    {"action": "CreateStack", "code": ..., "after": true}            carry it out, then fail
    {"action": "CreateStack", "after": true}                         carry it out, then hang up
    {"operation": "UPDATE", "ends": "ROLLBACK_COMPLETE", "reason": "..."}
    {"operation": "CREATE", "hold": true}                            in progress until `release`
    {"release": true}
"""

import hashlib
import hmac
import json
import re
import sys
import threading
import uuid
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlsplit

from evaluation import Refusal
from stacks import Service

ALGORITHM = "ACS3-HMAC-SHA256"
# Each key's secret, and the token that has to come with it.
KEYS = {"test": ("test", None), "STS.test": ("temporary", "session/token+=")}
REQUIRED_HEADERS = {"host", "x-acs-action", "x-acs-date", "x-acs-signature-nonce", "x-acs-version"}

lock = threading.Lock()
service = Service()
nonces: set[str] = set()
calls: list[dict[str, Any]] = []


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        with lock:
            self.answer(200, {"calls": calls, "stacks": [vars(it) for it in service.live()]})

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        with lock:
            if self.path == "/script":
                service.follow(json.loads(body))
                return self.answer(200, {})
            try:
                result = self.call(body)
            except Refusal as refusal:
                status, code, message = refusal.args
                return self.answer(status, {"Code": code, "Message": message})
            if result is not None:
                self.answer(200, result)

    def call(self, body: bytes) -> dict[str, Any] | None:
        query = parse_qsl(urlsplit(self.path).query, keep_blank_values=True)
        self.authenticate(query, body)
        action = self.headers["x-acs-action"]
        parameters = dict(query + parse_qsl(body.decode(), keep_blank_values=True))
        calls.append({"action": action, "parameters": parameters})
        fault = service.scripted("action", action)
        if not fault:
            return service.serve(action, parameters)
        if fault.get("after"):
            service.serve(action, parameters)
        if "code" in fault:
            raise Refusal(fault["status"], fault["code"], "The test asked for this.")
        return None

    def authenticate(self, query: list[tuple[str, str]], body: bytes) -> None:
        form = rf"{ALGORITHM} Credential=(.+),SignedHeaders=(.+),Signature=([0-9a-f]+)"
        parts = re.fullmatch(form, self.headers.get("authorization", ""))
        sent = {name.lower(): value.strip() for name, value in self.headers.items()}
        signed = sorted(parts[2].split(";")) if parts else []
        # Alibaba's Python SDK signs further headers too.
        needed = REQUIRED_HEADERS | {it for it in sent if re.match("content-type$|x-acs-", it)}
        if not parts or not needed <= set(signed) <= set(sent):
            raise Refusal(400, "IncompleteSignature", "The signature does not cover the request.")
        if parts[1] not in KEYS:
            raise Refusal(404, "InvalidAccessKeyId.NotFound", "No such access key.")
        secret, token = KEYS[parts[1]]
        body_hash = hashlib.sha256(body).hexdigest()
        request = [
            self.command,
            urlsplit(self.path).path,
            "&".join(f"{quote(name, '')}={quote(value, '')}" for name, value in sorted(query)),
            "".join(f"{name}:{sent[name]}\n" for name in signed),
            ";".join(signed),
            body_hash,
        ]
        canonical = "\n".join(request)
        text = f"{ALGORITHM}\n{hashlib.sha256(canonical.encode()).hexdigest()}"
        signature = hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()
        if parts[3] != signature or sent.get("x-acs-content-sha256") != body_hash:
            raise Refusal(400, "SignatureDoesNotMatch", f"The canonical request is {canonical}")
        if sent.get("x-acs-security-token") != token:
            raise Refusal(400, "InvalidSecurityToken.Malformed", "The token is not the key's.")
        date = datetime.strptime(sent["x-acs-date"], "%Y-%m-%dT%H:%M:%SZ").replace(tzinfo=UTC)
        if abs(datetime.now(UTC) - date) > timedelta(minutes=15):
            raise Refusal(400, "InvalidTimeStamp.Expired", "The date is too far from now.")
        if sent["x-acs-signature-nonce"] in nonces:
            raise Refusal(400, "SignatureNonceUsed", "The nonce has been used.")
        nonces.add(sent["x-acs-signature-nonce"])
        if sent["x-acs-version"] != "2019-09-10":
            raise Refusal(400, "InvalidVersion", "No such version of the API.")

    def answer(self, status: int, result: dict[str, Any]) -> None:
        body = json.dumps({**result, "RequestId": str(uuid.uuid4())}).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class Server(ThreadingHTTPServer):
    # The engine makes 64 calls at once.
    request_queue_size = 128


if __name__ == "__main__":
    for path in sys.argv[2:]:
        service.types |= json.loads(Path(path).read_bytes())["ResourceTypes"]
    server = Server(("127.0.0.1", int(sys.argv[1])), Handler)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
