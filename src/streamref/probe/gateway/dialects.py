"""How each kind of upstream writes an answer, which is given as a message of the Messages API."""

import json
import sys
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Protocol

from streamref.probe.gateway.cases import Style, UpstreamName
from streamref.replay.delivery import Delivery, as_it_is, without_streaming
from streamref.replay.faults import Fault
from streamref.replay.queued import STREAM_HEADERS, Headers, Response
from streamref.stream.assemble import as_dict
from streamref.stream.emit import PIECE_SIZE, emit
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

# A test holds this to the `openai` keys of the reference.
FINISH_REASONS = {
    "end_turn": "stop",
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "refusal": "content_filter",
}
# OpenAI sends no thinking, but many servers that copy its API do, as `reasoning_content`.
_TEXT_FIELDS = {"reasoning_content": "thinking", "content": "text"}


class Dialect(Protocol):
    # What a gateway takes as this upstream's base URL, and what it then adds to that.
    base_path: str
    endpoint: str
    # The token counts that this API can state.
    usage: dict[str, int]

    def answer(
        self, message: Json, request: Json, fault: Fault | None, style: Style
    ) -> Delivery: ...

    def error(self, status: int, headers: Headers) -> Response: ...

    def text_in(self, event: Json) -> str:
        """The piece of the answer's text that one event of a stream carries."""


class Anthropic:
    base_path, endpoint = "", "/messages"

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.usage = {
            "input_tokens": 137,
            "output_tokens": 59,
            "cache_creation_input_tokens": 211,
            "cache_read_input_tokens": 1733,
        }

    def answer(self, message: Json, request: Json, fault: Fault | None, style: Style) -> Delivery:
        response = Response.of_events(emit(message, self.spec, _piece_size(style)), message)
        whole = None if request.get("stream") else without_streaming(response, fault, self.spec)
        return whole or as_it_is(response, fault)

    def error(self, status: int, headers: Headers) -> Response:
        return Response.of_error(status, self.spec, headers=headers)

    def text_in(self, event: Json) -> str:
        text = as_dict(event.get("delta") or event.get("content_block")).get("text")
        return text if isinstance(text, str) else ""


class OpenAi:
    """Chat Completions."""

    base_path, endpoint = "/v1", "/chat/completions"

    def __init__(self) -> None:
        self.usage = {"input_tokens": 137, "output_tokens": 59}

    def answer(self, message: Json, request: Json, fault: Fault | None, style: Style) -> Delivery:
        if not request.get("stream"):
            if fault and fault.effect.unanswered:
                return Delivery(None, ending=fault.effect.unanswered)
            fails = fault and fault.breaks
            return as_it_is(self.error(500, ()) if fails else Response.of_json(_whole(message)))
        chunks = [_chunk(message, delta) for delta in _deltas(message, style)]
        chunks.append(_chunk(message, {}, FINISH_REASONS[message["stop_reason"]]))
        # As with OpenAI, a stream has the counts only if the request asks for them.
        if as_dict(request.get("stream_options")).get("include_usage"):
            chunks.append(_chunk(message, {}) | {"choices": [], "usage": _usage(message)})
        frames = (*map(_frame, chunks), "data: [DONE]\n\n")
        if fault and fault.effect.last_frame:
            kept = fault.frames(frames)[:-1]
            return Delivery(200, STREAM_HEADERS, (*kept, _frame(_error_body(500))))
        return as_it_is(Response(frames), fault)

    def error(self, status: int, headers: Headers) -> Response:
        return Response.of_json(_error_body(status), status, headers)

    def text_in(self, event: Json) -> str:
        return "".join(choice["delta"].get("content", "") for choice in event.get("choices", []))


def dialect_of(name: UpstreamName, spec: Spec) -> Dialect:
    return Anthropic(spec) if name == "anthropic" else OpenAi()


def _deltas(message: Json, style: Style) -> Iterator[Json]:
    yield {"role": "assistant", "content": ""}
    for name, kind in _TEXT_FIELDS.items():
        yield from ({name: piece} for piece in _pieces(_text(message, kind), style))
    calls = [list(_call_deltas(index, call, style)) for index, call in enumerate(_calls(message))]
    in_order = chain.from_iterable(zip_longest(*calls) if style == "interleaved" else calls)
    yield from ({"tool_calls": [delta]} for delta in in_order if delta)


def _call_deltas(index: int, call: Json, style: Style) -> Iterator[Json]:
    """Only the first has the id and the name."""
    pieces = _pieces(call["function"]["arguments"], style)
    first = pieces.pop(0) if style == "eager" else ""
    yield {"index": index, **call, "function": call["function"] | {"arguments": first}}
    for piece in pieces:
        yield {"index": index, "function": {"arguments": piece}}


def _whole(message: Json) -> Json:
    said: Json = {"role": "assistant", "content": _text(message, "text") or None}
    if calls := _calls(message):
        said["tool_calls"] = calls
    choice = {"index": 0, "message": said, "finish_reason": FINISH_REASONS[message["stop_reason"]]}
    return _head(message, "chat.completion") | {"choices": [choice], "usage": _usage(message)}


def _chunk(message: Json, delta: Json, finish_reason: str | None = None) -> Json:
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return _head(message, "chat.completion.chunk") | {"choices": [choice]}


def _head(message: Json, kind: str) -> Json:
    return {
        "id": "chatcmpl-probe",
        "object": kind,
        "created": 1767225600,
        "model": message["model"],
    }


def _text(message: Json, kind: str) -> str:
    return "".join(block[kind] for block in message["content"] if block["type"] == kind)


def _calls(message: Json) -> list[Json]:
    calls: list[Json] = []
    for block in message["content"]:
        if block["type"] == "tool_use":
            whole = json.dumps(block["input"], ensure_ascii=False) if block["input"] else ""
            function = {"name": block["name"], "arguments": block.get("partial_json", whole)}
            calls.append(
                {"id": f"call_probe{len(calls)}", "type": "function", "function": function}
            )
    return calls


def _usage(message: Json) -> Json:
    read, written = message["usage"]["input_tokens"], message["usage"]["output_tokens"]
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}


def _error_body(status: int) -> Json:
    error: Json = {"message": "Server error", "type": "server_error", "code": None, "param": None}
    if status == 429:
        error |= {
            "message": "Rate limit reached",
            "type": "requests",
            "code": "rate_limit_exceeded",
        }
    elif status == 400:
        error |= {"message": "Invalid request", "type": "invalid_request_error"}
    return {"error": error}


def _piece_size(style: Style) -> int:
    return sys.maxsize if style == "large" else PIECE_SIZE


def _pieces(text: str, style: Style) -> list[str]:
    size = _piece_size(style)
    return [text[at : at + size] for at in range(0, len(text), size)]


def _frame(data: Json) -> str:
    return f"data: {json.dumps(data, separators=(',', ':'), ensure_ascii=False)}\n\n"
