"""How an OpenAI upstream writes an answer, which is given as a message of the Messages API."""

import json
from collections.abc import Iterator
from itertools import chain, zip_longest

from streamref.probe.gateway.cases import UPSTREAMS, GatewayCase
from streamref.replay.delivery import Delivery, as_it_is
from streamref.replay.faults import Fault
from streamref.replay.queued import STREAM_HEADERS, Headers, Response
from streamref.stream.assemble import as_dict
from streamref.stream.jsontext import Json

# A test holds this to the `openai` keys of the reference.
FINISH_REASONS = {
    "end_turn": "stop",
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "refusal": "content_filter",
}
# OpenAI sends no thinking, but many servers that copy its API do, as `reasoning_content`.
_TEXT_FIELDS = {"reasoning_content": "thinking", "content": "text"}
_ERRORS = UPSTREAMS["openai"].errors


def answer(message: Json, request: Json, fault: Fault | None, case: GatewayCase) -> Delivery:
    reason = FINISH_REASONS[message["stop_reason"]]
    read, written = message["usage"]["input_tokens"], message["usage"]["output_tokens"]
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}

    def completion(kind: str, **choice: object) -> Json:
        head = {"id": "chatcmpl-probe", "object": kind, "created": 1767225600}
        return head | {"model": message["model"], "choices": [{"index": 0, **choice}]}

    if not request.get("stream"):
        if fault and fault.effect.unanswered:
            return Delivery(None, ending=fault.effect.unanswered)
        if fault and fault.breaks:
            return as_it_is(error(500))
        said: Json = {"role": "assistant", "content": _text(message, "text") or None}
        if calls := _calls(message):
            said["tool_calls"] = calls
        whole = completion("chat.completion", message=said, finish_reason=reason)
        return as_it_is(Response.of_json(whole | {"usage": usage}))
    chunks = [
        completion("chat.completion.chunk", delta=delta, finish_reason=None if delta else reason)
        for delta in [*_deltas(message, case), {}]
    ]
    # As with OpenAI, a stream has the counts only if the request asks for them.
    if as_dict(request.get("stream_options")).get("include_usage"):
        chunks.append(chunks[-1] | {"choices": [], "usage": usage})
    frames = (*map(_frame, chunks), "data: [DONE]\n\n")
    if fault and fault.effect.last_frame:
        kept = fault.frames(frames)[:-1]
        return Delivery(200, STREAM_HEADERS, (*kept, _frame({"error": _ERRORS[500]})))
    return as_it_is(Response(frames), fault)


def error(status: int, headers: Headers = ()) -> Response:
    return Response.of_json({"error": _ERRORS.get(status, _ERRORS[500])}, status, headers)


def text_in(frame: str) -> str:
    choices = (choice for data in Response((frame,)).events for choice in data.get("choices", []))
    return "".join(choice["delta"].get("content", "") for choice in choices)


def _deltas(message: Json, case: GatewayCase) -> Iterator[Json]:
    yield {"role": "assistant", "content": ""}
    for name, kind in _TEXT_FIELDS.items():
        yield from ({name: piece} for piece in _pieces(_text(message, kind), case.piece_size))
    calls = [list(_call_deltas(index, call, case)) for index, call in enumerate(_calls(message))]
    in_order = chain.from_iterable(zip_longest(*calls) if case.style == "interleaved" else calls)
    yield from ({"tool_calls": [delta]} for delta in in_order if delta)


def _call_deltas(index: int, call: Json, case: GatewayCase) -> Iterator[Json]:
    """Only the first has the id and the name."""
    pieces = _pieces(call["function"]["arguments"], case.piece_size)
    first = pieces.pop(0) if case.style == "eager" else ""
    yield {"index": index, **call, "function": call["function"] | {"arguments": first}}
    for piece in pieces:
        yield {"index": index, "function": {"arguments": piece}}


def _text(message: Json, kind: str) -> str:
    return "".join(block[kind] for block in message["content"] if block["type"] == kind)


def _calls(message: Json) -> list[Json]:
    calls = []
    for number, block in enumerate(b for b in message["content"] if b["type"] == "tool_use"):
        whole = json.dumps(block["input"], ensure_ascii=False) if block["input"] else ""
        function = {"name": block["name"], "arguments": block.get("partial_json", whole)}
        calls.append({"id": f"call_probe{number}", "type": "function", "function": function})
    return calls


def _pieces(text: str, size: int) -> list[str]:
    return [text[at : at + size] for at in range(0, len(text), size)]


def _frame(data: Json) -> str:
    return f"data: {json.dumps(data, separators=(',', ':'), ensure_ascii=False)}\n\n"
