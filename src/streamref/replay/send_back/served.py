"""Compares what a request sends back with the responses that were served."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from streamref.errors import shortened
from streamref.replay.send_back.history import (
    Found,
    SentTurn,
    blocks_of,
    call_ids,
    kind_of,
    open_calls,
)
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec


class Served(NamedTuple):
    request: Json
    # The request's turns, and the response's blocks.
    turns: list[SentTurn]
    blocks: list[Json]


def changed_blocks(
    request: Json, turns: list[SentTurn], served: list[Served], spec: Spec
) -> list[Found]:
    """Only the latest assistant turn of a tool loop is held to what was served.

    Thinking may be left out once the request changes the model or the kind of thinking.
    """
    calls = open_calls(turns[-2], spec) if len(turns) > 1 else []
    # Recordings can share an id, so the turn may be any response that had its last call.
    changes = [
        list(_changes(request, one.blocks, turns[-2], spec))
        for one in served
        if calls
        and calls[-1] in call_ids(one.blocks, spec)
        and _model_and_thinking(one.request) == _model_and_thinking(request)
    ]
    return min(changes, key=len, default=[])


def changed_prefix(
    request: Json, turns: list[SentTurn], served: list[Served], spec: Spec
) -> Iterator[Found]:
    """A thinking block's prefix is the `system`, `tools` and messages that it was written for.

    The newest block that was served has the longest prefix, so only that one is compared.
    """
    for place, block in reversed([sent for turn in turns for sent in turn.blocks]):
        if kind_of(block, spec) != "thinking":
            continue
        origins = [one for one in served if any(_same(b, block, spec) for b in one.blocks)]
        if changes := [_change_since(origin, request, turns, spec) for origin in origins]:
            if all(changes):
                yield Found("prefix-changed", place, f"{changes[-1]} changed since it was served")
            return


def _changes(request: Json, blocks: list[Json], turn: SentTurn, spec: Spec) -> Iterator[Found]:
    # A fault may have cut the response after the last call that the client has.
    calls = open_calls(turn, spec)
    last = max(n for n, block in enumerate(blocks) if block.get("id") in calls)
    blocks = blocks[: last + 1]
    sent_types = {type_of(block) for _, block in turn.blocks}
    for block in blocks:
        if kind_of(block, spec) == "tool" and type_of(block) not in sent_types:
            yield Found("server-blocks-left-out", turn.place, f"`{block['type']}` was dropped")
    mode = type_of(request.get("thinking"))
    if mode == "disabled" or drops_blocks(request):
        return
    # Under a thinking budget, the API wants the turn to start with its thinking.
    if mode == "enabled" or any(kind_of(block, spec) == "thinking" for _, block in turn.blocks):
        ordered = [block for block in blocks if kind_of(block, spec) in ("thinking", "call")]
        yield from _modified_thinking(ordered, turn, spec)
    elif any(kind_of(block, spec) == "thinking" for block in blocks):
        yield Found("thinking-left-out", turn.place, "the thinking that was served was dropped")


def _modified_thinking(served: list[Json], turn: SentTurn, spec: Spec) -> Iterator[Found]:
    """Each way in which `turn` drops, alters, repeats or reorders the served thinking."""
    # For each served block, the indexes at which the turn has it.
    found = [
        [at for at, sent in enumerate(turn.blocks) if _same(block, sent.block, spec)]
        for block in served
    ]
    strangers = [sent for at, sent in enumerate(turn.blocks) if not any(at in ats for ats in found)]
    for number, (block, places) in enumerate(zip(served, found, strict=True)):
        if kind_of(block, spec) == "call":
            continue
        altered = next((sent for sent in strangers if type_of(sent.block) == block["type"]), None)
        if not places and altered:
            field = _differences(block, altered.block, spec)[0]
            instead = "another" if altered.block.get(field) else "no"
            place, how = altered.place, f"came back with {instead} `{field}`"
        elif not places:
            place, how = turn.place, "was dropped"
        elif len(places) > served.count(block):
            place, how = turn.blocks[places[-1]].place, "is repeated"
        elif any(later and later[-1] < places[0] for later in found[number + 1 :]):
            place, how = turn.blocks[places[0]].place, "is out of order"
        else:
            continue
        quoted = f' ("{shortened(block["thinking"], 40)}")' if block.get("thinking") else ""
        name = f"The `{block['type']}` block that was served{quoted}"
        yield Found("thinking-modified", place, f"{name} {how}")


def _same(served: Json, sent: Json, spec: Spec) -> bool:
    if type_of(sent) != type_of(served):
        return False
    if kind_of(sent, spec) == "call":
        return sent.get("id") == served.get("id")
    return not _differences(served, sent, spec)


def _differences(served: Json, sent: Json, spec: Spec) -> list[str]:
    """The API ignores text that is put in a block whose thinking it omitted."""
    return [
        field
        for field in spec["types"]["ContentBlock"]["variants"][served["type"]]
        if field in served
        and sent.get(field) != served[field]
        and not (field == "thinking" and not served[field] and field in sent)
    ]


def _change_since(then: Served, request: Json, turns: list[SentTurn], spec: Spec) -> str:
    """Names the first part of the prefix that differs, if one does."""
    if _plain(blocks_of(then.request.get("system"))) != _plain(blocks_of(request.get("system"))):
        return "`system`"
    if _tools(then.request) != _tools(request):
        return "`tools`"
    # A summary replaces earlier messages, under conditions that are not checked here.
    if any(type_of(block) == "compaction" for turn in turns for _, block in turn.blocks):
        return ""
    # A turn that was paused or resumed has grown since.
    earlier = then.turns[:-1] if then.turns and then.turns[-1].role == "assistant" else then.turns
    for old, new in zip(earlier, turns, strict=False):
        if _without_thinking(old, spec) != _without_thinking(new, spec):
            return new.place
    return ""


def _without_thinking(turn: SentTurn, spec: Spec) -> Any:
    return _plain([block for _, block in turn.blocks if kind_of(block, spec) != "thinking"])


def _tools(request: Json) -> Json:
    """A deferred tool does not count until something refers to it."""
    tools = [tool for tool in blocks_of(request.get("tools")) if not tool.get("defer_loading")]
    return {str(tool.get("name") or tool.get("type")): _plain(tool) for tool in tools}


def _plain(value: object) -> Any:
    """Without what the model never reads, so that moving a cache marker is no change."""
    if isinstance(value, list):
        return list(map(_plain, value))
    if not isinstance(value, dict):
        return value
    return {
        name: _plain(blocks_of(inner) if name == "content" and isinstance(inner, str) else inner)
        for name, inner in value.items()
        if name != "cache_control" and inner is not None
    }


def drops_blocks(request: Json) -> bool:
    """Whether the request asks the API to drop invalid thinking, and not to refuse it."""
    binding = as_dict(as_dict(request.get("thinking")).get("block_binding"))
    return binding.get("prefix_mismatch_behavior") == "drop_block"


def _model_and_thinking(request: Json) -> tuple[Any, str]:
    """Leaving `thinking` out counts as a change from any type of thinking."""
    return request.get("model"), type_of(request.get("thinking"))
