"""Turns a message into its events: assembly in reverse, by the same ways of merging deltas.

The events have the shape of live streams. A ping follows the first block's start, citations come
before their text, a signature comes last, and a tool's first fragment is empty.
"""

import json
from collections.abc import Iterator
from typing import Any

from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import UNKNOWN_BLOCK, UNKNOWN_STOP_REASON, DeltaSpec, Fields, Spec

PIECE_SIZE = 16
_DELTA_ORDER = ("add", "append", "parse", "replace")


def emit(message: Json, spec: Spec, size: int = PIECE_SIZE) -> list[Json]:
    """The events that assemble to `message`, with at most `size` characters in a delta.

    What the reference does not know arrives whole, in the start of its block or message.
    """
    content = message["content"]
    cuts = spec["stop_reasons"].get(str(message.get("stop_reason")), UNKNOWN_STOP_REASON)["cuts"]
    events: list[Json] = []
    for index, block in enumerate(content):
        events += _opened(block, index, spec, size)
        # A tool call that the token limit interrupted is never stopped.
        if not (cuts and "partial_json" in block and index == len(content) - 1):
            events.append({"type": "content_block_stop", "index": index})
    for item in message.get("incomplete_content") or []:
        events += _opened(_unfinished(item, spec), len(content), spec, size)
        events.append({"type": "content_block_stop", "index": len(content), "incomplete": True})
    if events:
        events.insert(1, {"type": "ping"})
    start, end = _ends(message, spec)
    return [start, *events, end, {"type": "message_stop"}]


def frame(event: Json) -> str:
    """One event as SSE."""
    data = json.dumps(event, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    # Half of a surrogate pair has no UTF-8, and its escape in Python is also its escape in JSON.
    return f"event: {event['type']}\ndata: {data.encode(errors='backslashreplace').decode()}\n\n"


def _ends(message: Json, spec: Spec) -> tuple[Json, Json]:
    """`message_start` with what is known at first, and `message_delta` with the rest."""

    def among(fields: Fields, values: Json) -> Json:
        return {name: value for name, value in values.items() if name in fields}

    usage = as_dict(message.get("usage"))
    totals = among(spec["types"]["MessageDeltaUsage"]["fields"], usage)
    delta = among(spec["types"]["Delta"]["fields"], message)
    beside = {
        name: value
        for name, value in among(spec["events"]["message_delta"]["fields"], message).items()
        if name not in ("type", "usage") and value is not None
    }
    # The breakdowns, such as `iterations`, are known only at the end.
    first_usage = {k: v for k, v in usage.items() if not isinstance(totals.get(k), dict | list)}
    if usage.get("output_tokens"):
        first_usage["output_tokens"] = 1
    start = {name: value for name, value in message.items() if name not in beside}
    if start.get("incomplete_content"):
        del start["incomplete_content"]
    start |= dict.fromkeys(delta) | {"content": [], "usage": first_usage}
    return (
        {"type": "message_start", "message": start},
        {"type": "message_delta", "delta": delta, "usage": totals, **beside},
    )


def _opened(block: Json, index: int, spec: Spec, size: int) -> Iterator[Json]:
    """A block's start and its deltas."""
    start, deltas = dict(block), []
    taken = [item for item in spec["deltas"].items() if type_of(block) in item[1]["blocks"]]
    filled = {target for _, delta_spec in taken for target in delta_spec["into"].values()}
    # A block that is signed from its start, as a compaction can be, has its content there too.
    if block.get("signature") and "signature" not in filled:
        taken = []
    for name, delta_spec in sorted(taken, key=lambda item: _DELTA_ORDER.index(item[1]["merge"])):
        deltas += [{"type": name, **fields} for fields in _take_out(start, delta_spec, spec, size)]
    yield {"type": "content_block_start", "index": index, "content_block": start}
    for delta in deltas:
        yield {"type": "content_block_delta", "index": index, "delta": delta}


def _take_out(start: Json, delta_spec: DeltaSpec, spec: Spec, size: int) -> Iterator[Json]:
    """Empties the fields of `start` that one kind of delta fills, and yields those deltas."""
    if delta_spec["merge"] == "replace":
        fields = spec["types"]["ContentBlock"]["variants"][start["type"]]
        given = {source: target for source, target in delta_spec["into"].items() if target in start}
        if any(start[target] for target in given.values()):
            yield {source: start[target] for source, target in given.items()}
            for target in given.values():
                start[target] = None if "None" in fields[target]["options"] else ""
        return
    for source, target in delta_spec["into"].items():
        value = start.get(target)
        pieces: list[Any] = []
        if delta_spec["merge"] == "add" and isinstance(value, list):
            start[target], pieces = [], value
        elif delta_spec["merge"] == "append" and isinstance(value, str):
            start[target], pieces = "", _split(value, size)
        elif delta_spec["merge"] == "parse":
            whole = json.dumps(value, ensure_ascii=False, allow_nan=False) if value else ""
            start[target], pieces = {}, ["", *_split(start.pop("partial_json", whole), size)]
        yield from ({source: piece} for piece in pieces)


def _unfinished(item: Json, spec: Spec) -> Json:
    """The block that an item of `incomplete_content` was kept from."""
    kind = type_of(item).removeprefix("incomplete_")
    keeps = spec["blocks"].get(kind, UNKNOWN_BLOCK)["incomplete_keeps"]
    return {"type": kind} | {source: item[name] for name, source in keeps.items() if name in item}


def _split(text: str, size: int) -> list[str]:
    return [text[at : at + size] for at in range(0, len(text), size)]
