"""Turns an answer of the API into the one that Bedrock's InvokeModel gives.

Bedrock sends each event as base64 inside a binary frame, sends no pings, and has errors of its
own. Their names and statuses are those of `bedrock-runtime` in botocore.
"""

import base64
import json
import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace

from streamref.replay.delivery import Delivery
from streamref.replay.queued import Response, json_object
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

EVENT_STREAM = "application/vnd.amazon.eventstream"
HTTP_ERRORS = {
    400: "ValidationException",
    403: "AccessDeniedException",
    404: "ResourceNotFoundException",
    408: "ModelTimeoutException",
    424: "ModelErrorException",
    429: "ThrottlingException",
    500: "InternalServerException",
    503: "ServiceUnavailableException",
}
# The error that stands inside a stream for each status of the API's own error types.
STREAM_ERRORS = {
    400: "validationException",
    429: "throttlingException",
    500: "internalServerException",
    504: "modelTimeoutException",
    529: "serviceUnavailableException",
}
_STRING_HEADER = 7


def as_bedrock(answer: Delivery, spec: Spec) -> Delivery:
    """What is neither a stream nor an error of the API, such as a whole message, stays as it is."""
    headers = {name.lower(): value for name, value in answer.headers}
    body = "".join(answer.frames)
    if "request-id" in headers:
        headers["x-amzn-requestid"] = headers.pop("request-id")
    if answer.status == 200 and "text/event-stream" in headers.get("content-type", ""):
        headers["content-type"] = EVENT_STREAM
        binary = _frames(Response(answer.frames).read_events(spec), spec)
        frames = tuple(frame.decode(errors="surrogateescape") for frame in binary)
        fault = None if answer.fault and answer.fault.effect.pings else answer.fault
        answer = replace(answer, frames=frames, fault=fault, pace=None)
    elif answer.status and (error := as_dict(as_dict(json_object(body)).get("error"))):
        nearest = 400 if answer.status < 500 else 503 if answer.status == 529 else 500
        headers.setdefault("x-amzn-errortype", HTTP_ERRORS.get(answer.status, HTTP_ERRORS[nearest]))
        answer = replace(answer, frames=(json.dumps({"message": error.get("message")}),))
    return replace(answer, headers=tuple(headers.items()))


def asked_to_count(request: Json) -> Json:
    """The request for a message that a request to count tokens carries, in base64."""
    try:
        return as_dict(json.loads(base64.b64decode(request["input"]["invokeModel"]["body"])))
    except (LookupError, TypeError, ValueError, RecursionError):
        return {}


def _frames(events: list[Json], spec: Spec) -> Iterator[bytes]:
    usage: Json = {}
    for event in events:
        kind = type_of(event)
        usage |= as_dict(as_dict(event.get("message", event)).get("usage"))
        if kind == "error":
            status = spec["error_statuses"].get(type_of(event.get("error")), 500)
            name = STREAM_ERRORS.get(status, STREAM_ERRORS[500])
            yield _frame("exception", name, {"message": as_dict(event.get("error")).get("message")})
        elif kind != "ping":
            if kind == "message_stop":
                event = {"type": kind, "amazon-bedrock-invocationMetrics": _metrics(usage)} | event
            data = json.dumps(event, separators=(",", ":")).encode()
            yield _frame("event", "chunk", {"bytes": base64.b64encode(data).decode()})


def _metrics(usage: Json) -> Json:
    return {
        "inputTokenCount": usage.get("input_tokens") or 0,
        "outputTokenCount": usage.get("output_tokens") or 0,
        "invocationLatency": 0,
        "firstByteLatency": 0,
    }


def _frame(kind: str, name: str, payload: Json) -> bytes:
    """Two lengths and their checksum, the headers, the payload, and a checksum of all that."""
    fields = {f":{kind}-type": name, ":content-type": "application/json", ":message-type": kind}
    headers = b"".join(
        struct.pack(f">B{len(key)}sBH", len(key), key.encode(), _STRING_HEADER, len(value))
        + value.encode()
        for key, value in fields.items()
    )
    body = json.dumps(payload, separators=(",", ":")).encode()
    lengths = struct.pack(">II", 12 + len(headers) + len(body) + 4, len(headers))
    return _checksummed(_checksummed(lengths) + headers + body)


def _checksummed(data: bytes) -> bytes:
    return data + struct.pack(">I", zlib.crc32(data))
