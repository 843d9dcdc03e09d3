"""The two mistakes of streaming code that the API refuses. Nothing else in a request is judged.

Each refusal starts with the API's own words, so that a search for it finds the same advice. The
sources are pages under https://platform.claude.com/docs/en/ and the SDK's types. Where they leave
doubt, a request passes.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from streamref.replay.history import (
    Sent,
    SentTurn,
    has_summary,
    since_compaction,
    since_fallback_or_summary,
    turns_of,
)
from streamref.replay.sources.resumption import token_of
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

_MODIFIED = (
    "`thinking` or `redacted_thinking` blocks in the latest assistant message cannot be modified."
)


class Served(NamedTuple):
    """The thinking blocks and tool calls of a response, and how its request was configured."""

    model_and_thinking: tuple[Any, str]
    blocks: list[Json]


class MistakeFinder:
    def __init__(self, spec: Spec) -> None:
        blocks = spec["blocks"]
        self._calls = {name for name in blocks if blocks[name]["client_runs"]}
        variants = spec["types"]["ContentBlock"]["variants"]
        self._thinking = {
            name: [field for field in variants[name] if field != "type"]
            for name in blocks
            if blocks[name]["kind"] == "thinking"
        }
        self._served: dict[str, list[Served]] = {}

    def remember(self, request: Json, message: Json) -> None:
        """Notes a response that was served, under the id of each of its tool calls."""
        blocks: list[Json] = []
        for block in message["content"]:
            # What another model wrote before a fallback may have to be left out
            # (the SDK's BetaFallbackBlockParam).
            if type_of(block) == "fallback":
                blocks = []
            elif type_of(block) in self._calls or type_of(block) in self._thinking:
                blocks.append(block)
        served = Served(_model_and_thinking(request), blocks)
        for block in blocks:
            if type_of(block) in self._calls and served not in self._served.get(_id(block), []):
                self._served.setdefault(_id(block), []).append(served)

    def mistake(self, request: Json) -> str | None:
        # The server holds the history of a thread, so only the request that creates it shows all.
        if request.get("thread") and type_of(request["thread"]) != "create":
            return None
        turns = since_compaction(turns_of(request.get("messages")))
        unmatched = self._unmatched(turns, _continues_last_turn(request))
        return next(unmatched, None) or self._changed_thinking(request, turns)

    def _unmatched(self, turns: list[SentTurn], may_end_in_calls: bool) -> Iterator[str]:
        """Sources: agents-and-tools/tool-use/, handle-tool-calls and troubleshooting-tool-use."""
        nothing = SentTurn("", [])
        # Calls whose last result has the status `running`. Any later message may send another.
        running: set[str] = set()
        is_summarized = any(map(has_summary, turns))
        for before, turn in zip([nothing, *turns], [*turns, nothing], strict=True):
            # A summary may stand for any call, so after one no result is known to be a stray.
            if not is_summarized:
                yield from self._stray_results(before, turn, running)
            owed = self._call_ids(since_fallback_or_summary(before))
            first = {_id_answered_by(sent.block) for sent in takewhile(_is_result, turn.blocks)}
            missing = [call for call in owed if call not in first]
            if missing and not (turn is nothing and may_end_in_calls):
                yield (
                    f"{before.place}: `tool_use` ids were found without `tool_result` blocks "
                    f"immediately after: {', '.join(missing)}. The next message must start with "
                    "a result for each call, before any text."
                )

    def _stray_results(self, before: SentTurn, turn: SentTurn, running: set[str]) -> Iterator[str]:
        """Results in `turn` that no call waits for. Keeps `running` up to date."""
        calls, ended = self._call_ids(before.blocks), set()
        for place, block in filter(_is_result, turn.blocks):
            call = _id_answered_by(block)
            if call in ended:
                yield (
                    f"{place}: each tool_use must have a single result. "
                    f"This is a second `tool_result` for {call}."
                )
            elif not (call in calls or call in running):
                yield (
                    f"{place}: unexpected `tool_use_id` found in `tool_result` blocks: {call}. "
                    "The assistant message before it has no `tool_use` block with that id."
                )
            if block.get("status") == "running":
                running.add(call)
            else:
                running.discard(call)
                ended.add(call)

    def _call_ids(self, blocks: list[Sent]) -> list[str]:
        return [_id(sent.block) for sent in blocks if self._is_call(sent.block)]

    def _changed_thinking(self, request: Json, turns: list[SentTurn]) -> str | None:
        """Sources: api/errors, and "Thinking with tool use" in build-with-claude/thinking.

        Only the latest assistant message of a tool loop is held to it. Thinking may be left out
        once the request changes the model or the kind of thinking, as by turning it off.
        """
        thinking = as_dict(request.get("thinking"))
        on_mismatch = as_dict(thinking.get("block_binding")).get("prefix_mismatch_behavior")
        if len(turns) < 2 or type_of(thinking) == "disabled" or on_mismatch == "drop_block":
            return None
        turn = turns[-2]
        calls = self._call_ids(since_fallback_or_summary(turn))
        # Recordings can share an id, so the turn may be any response that had this call.
        candidates = self._served.get(calls[-1], []) if calls else []
        changes = [
            next(self._changes(served.blocks, turn, calls), None)
            for served in candidates
            if served.model_and_thinking == _model_and_thinking(request)
        ]
        return changes[-1] if changes and all(changes) else None

    def _changes(self, served: list[Json], turn: SentTurn, calls: list[str]) -> Iterator[str]:
        """Each way in which `turn` drops, alters, repeats or reorders the served thinking."""
        # A fault may have cut the response after the last call that the client has.
        last = max(n for n, b in enumerate(served) if self._is_call(b) and _id(b) in calls)
        served = served[: last + 1]
        # For each served block, the indexes at which the turn has it.
        found = [
            [at for at, sent in enumerate(turn.blocks) if self._same(block, sent.block)]
            for block in served
        ]
        for number, (block, places) in enumerate(zip(served, found, strict=True)):
            if self._is_call(block):
                continue
            name = f"The `{block['type']}` block that was served{_quoted(block)}"
            if not places:
                yield self._loss(name, block, turn, {at for ats in found for at in ats})
            elif len(places) > served.count(block):
                yield f"{turn.blocks[places[-1]].place}: {_MODIFIED} {name} is repeated."
            elif any(later and later[-1] < places[0] for later in found[number + 1 :]):
                yield f"{turn.blocks[places[0]].place}: {_MODIFIED} {name} is out of order."

    def _loss(self, name: str, block: Json, turn: SentTurn, accounted_for: set[int]) -> str:
        """Says that `block` was altered if an unmatched one has its type, or else dropped."""
        for at, (place, sent) in enumerate(turn.blocks):
            if at not in accounted_for and type_of(sent) == block["type"]:
                field = self._differences(block, sent)[0]
                how = "another" if sent.get(field) else "no"
                return f"{place}: {_MODIFIED} {name} came back with {how} `{field}`."
        return f"{turn.place}: {_MODIFIED} {name} was dropped."

    def _same(self, served: Json, sent: Json) -> bool:
        if type_of(sent) != type_of(served):
            return False
        return (
            _id(sent) == _id(served) if self._is_call(sent) else not self._differences(served, sent)
        )

    def _differences(self, served: Json, sent: Json) -> list[str]:
        """The API ignores text that is put in a block whose thinking it omitted."""
        return [
            field
            for field in self._thinking[served["type"]]
            if field in served
            and sent.get(field) != served[field]
            and not (field == "thinking" and not served[field] and field in sent)
        ]

    def _is_call(self, block: Json) -> bool:
        return type_of(block) in self._calls


def _continues_last_turn(request: Json) -> bool:
    """Whether the request may end in an unfinished assistant turn, whose calls are not run yet.

    The SDK's two middlewares send such requests, to resume a turn and to fall back after a refusal.
    """
    return bool(
        token_of(request) or request.get("fallback_credit_token") or request.get("compaction")
    )


def _model_and_thinking(request: Json) -> tuple[Any, str]:
    """Leaving `thinking` out counts as a change from any type of thinking."""
    return request.get("model"), type_of(request.get("thinking"))


def _is_result(sent: Sent) -> bool:
    return type_of(sent.block) == "tool_result"


def _id_answered_by(result: Json) -> str:
    return str(result.get("tool_use_id"))


def _id(call: Json) -> str:
    return str(call.get("id"))


def _quoted(block: Json) -> str:
    text = str(block.get("thinking") or "")
    return f' ("{text[:40]}{"..." * (len(text) > 40)}")' if text else ""
