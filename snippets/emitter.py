"""Turn another model's chunks into a Messages stream."""

import json
import logging
import uuid
from collections.abc import Iterable, Iterator
from typing import Any

Json = dict[str, Any]
EMPTY = {"thinking": {"thinking": "", "signature": ""}, "text": {"text": ""}}


def event(name: str, **fields: Any) -> str:
    return f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n"


class Blocks:
    """Numbers the blocks from 0, and keeps at most one open."""

    def __init__(self) -> None:
        self.index = -1
        self.open_type: str | None = None

    def start(self, kind: str, **fields: Any) -> Iterator[str]:
        yield from self.stop()
        self.index, self.open_type = self.index + 1, kind
        yield event("content_block_start", index=self.index, content_block={"type": kind, **fields})

    def delta(self, kind: str, **fields: Any) -> str:
        return event("content_block_delta", index=self.index, delta={"type": kind, **fields})

    def stop(self) -> Iterator[str]:
        if self.open_type:
            self.open_type = None
            yield event("content_block_stop", index=self.index)


def translate(chunks: Iterable[Json]) -> Iterator[str]:
    blocks = Blocks()
    calls: dict[str, tuple[str, list[str]]] = {}
    for chunk in chunks:
        for key, kind in (("thinking", "thinking"), ("signature", "thinking"), ("text", "text")):
            if chunk.get(key):
                if blocks.open_type != kind:
                    yield from blocks.start(kind, **EMPTY[kind])
                yield blocks.delta(f"{key}_delta", **{key: chunk[key]})
                if key == "signature":  # Always the last delta of its block.
                    yield from blocks.stop()
        for call in chunk.get("calls", []):  # Calls can interleave, so hold them until the end.
            if call["id"] not in calls:
                calls[call["id"]] = call["name"], []
            calls[call["id"]][1].append(call["json"])
            yield event("ping")
        if reason := chunk.get("stop_reason"):
            for call_id, (name, fragments) in calls.items():
                yield from blocks.start("tool_use", id=call_id, name=name, input={})
                yield blocks.delta("input_json_delta", partial_json="".join(fragments))
            yield from blocks.stop()
            if reason in ("end_turn", "tool_use"):
                reason = "tool_use" if calls else "end_turn"
            delta = {"stop_reason": reason, "stop_sequence": chunk.get("stop_sequence")}
            yield event("message_delta", delta=delta, usage=chunk["usage"])
            yield event("message_stop")
            return
    raise EOFError("the upstream ended with no stop reason")


def emit(model: str, chunks: Iterable[Json]) -> Iterator[str]:
    """Send each string at once, in a response of type text/event-stream."""
    message: Json = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant"}
    message |= {"model": model, "content": [], "stop_reason": None, "stop_sequence": None}
    usage = {"input_tokens": 0, "output_tokens": 0}  # message_delta replaces both.
    yield event("message_start", message=message | {"usage": usage})
    try:
        yield from translate(chunks)
    except Exception:  # Never make up an ending.
        logging.exception("The upstream failed")
        yield event("error", error={"type": "api_error", "message": "The upstream failed."})


if __name__ == "__main__":
    upstream: list[Json] = [
        {"thinking": "I need both tides."},
        {"signature": "c2lnbmF0dXJl", "text": "I'll check"},
        {"text": " both ports."},
        {"calls": [{"id": "call_a", "name": "get_tide", "json": '{"port": "Na'}]},
        {"calls": [{"id": "call_b", "name": "get_tide", "json": '{"port": "Recife"}'}]},
        {"calls": [{"id": "call_a", "json": 'tal"}'}]},
        {"stop_reason": "end_turn", "usage": {"input_tokens": 420, "output_tokens": 88}},
    ]
    for frame in emit("my-model", upstream):
        print(frame, end="", flush=True)
