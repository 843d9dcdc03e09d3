"""The two mistakes of streaming code that the API refuses. Nothing else in a request is judged.

Each refusal starts with the API's own words, so that a search for it finds the same advice. The
sources are pages under https://platform.claude.com/docs/en/ and the SDK's types.
"""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

_MODIFIED = (
    "`thinking` or `redacted_thinking` blocks in the latest assistant message cannot be modified."
)


class Sent(NamedTuple):
    """A block of a request, and its place as the API names it."""

    place: str
    block: Json


class SentTurn(NamedTuple):
    place: str
    blocks: list[Sent]


class Served(NamedTuple):
    """The thinking blocks and tool calls of a response, and the model that its request named."""

    model: Any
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
        served = Served(request.get("model"), blocks)
        for block in blocks:
            if type_of(block) in self._calls and served not in self._served.get(_id(block), []):
                self._served.setdefault(_id(block), []).append(served)

    def mistake(self, request: Json) -> str | None:
        turns = _turns(request.get("messages"))
        # With a thread the server holds the history, so the request shows only a part of it.
        if request.get("thread"):
            return None
        return next(self._unmatched(turns), None) or self._changed_thinking(request, turns)

    def _unmatched(self, turns: list[SentTurn]) -> Iterator[str]:
        """Sources: agents-and-tools/tool-use/, handle-tool-calls and troubleshooting-tool-use."""
        nothing = SentTurn("", [])
        for before, turn in zip([nothing, *turns], [*turns, nothing], strict=True):
            calls = [_id(sent.block) for sent in before.blocks if self._is_call(sent.block)]
            answered = set()
            for place, block in filter(_is_result, turn.blocks):
                call = str(block.get("tool_use_id"))
                if call not in calls:
                    yield (
                        f"{place}: unexpected `tool_use_id` found in `tool_result` blocks: {call}. "
                        "The assistant message before it has no `tool_use` block with that id."
                    )
                if call in answered:
                    yield (
                        f"{place}: each tool_use must have a single result. "
                        f"This is a second `tool_result` for {call}."
                    )
                answered.add(call)
            first = {str(s.block.get("tool_use_id")) for s in takewhile(_is_result, turn.blocks)}
            if missing := [call for call in calls if call not in first]:
                yield (
                    f"{before.place}: `tool_use` ids were found without `tool_result` blocks "
                    f"immediately after: {', '.join(missing)}. The next message must start with "
                    "a result for each call, before any text."
                )

    def _changed_thinking(self, request: Json, turns: list[SentTurn]) -> str | None:
        """Sources: api/errors, and "Thinking with tool use" in build-with-claude/thinking.

        Only the latest assistant message of a tool loop is held to it. Thinking may be left out
        once it is turned off, or for another model.
        """
        if len(turns) < 2 or type_of(request.get("thinking")) == "disabled":
            return None
        turn = turns[-2]
        calls = [_id(sent.block) for sent in turn.blocks if self._is_call(sent.block)]
        # Recordings can share an id, so the turn may be any response that had this call.
        candidates = self._served.get(calls[-1], []) if calls else []
        changes = [
            next(self._changes(served.blocks, turn, calls), None)
            for served in candidates
            if served.model == request.get("model")
        ]
        return changes[-1] if changes and all(changes) else None

    def _changes(self, served: list[Json], turn: SentTurn, calls: list[str]) -> Iterator[str]:
        # A fault may have cut the response after the last call that the client has.
        last = max(n for n, b in enumerate(served) if self._is_call(b) and _id(b) in calls)
        served = served[: last + 1]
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


def _turns(messages: object) -> list[SentTurn]:
    """The API combines messages in a row that have one role (the SDK's `messages` parameter)."""
    spoken = [
        (f"messages.{number}", message)
        for number, message in enumerate(messages if isinstance(messages, list) else [])
        if as_dict(message).get("role") in ("user", "assistant")
    ]
    turns = []
    for _, group in groupby(spoken, key=lambda item: item[1]["role"]):
        run = list(group)
        blocks = [
            Sent(f"{place}.content.{index}", as_dict(block))
            for place, message in run
            for index, block in enumerate(_blocks(message.get("content")))
        ]
        turns.append(SentTurn(run[-1][0], blocks))
    return turns


def _blocks(content: object) -> list[object]:
    return content if isinstance(content, list) else [{"type": "text", "text": content}]


def _is_result(sent: Sent) -> bool:
    return type_of(sent.block) == "tool_result"


def _id(call: Json) -> str:
    return str(call.get("id"))


def _quoted(block: Json) -> str:
    text = str(block.get("thinking") or "")
    return f' ("{text[:40]}{"..." * (len(text) > 40)}")' if text else ""
