"""A request's messages as the API reads them: in turns, with each block's place."""

from itertools import groupby
from typing import NamedTuple

from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json


class Sent(NamedTuple):
    """A block of a request, and its place as the API names it."""

    place: str
    block: Json


class SentTurn(NamedTuple):
    place: str
    blocks: list[Sent]


def turns_of(messages: object) -> list[SentTurn]:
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


def since_compaction(turns: list[SentTurn]) -> list[SentTurn]:
    """The API ignores the turns before the last summary."""
    return turns[max((n for n, turn in enumerate(turns) if has_summary(turn)), default=0) :]


def has_summary(turn: SentTurn) -> bool:
    """A compaction block with no content is one that failed, and changes nothing."""
    return any(type_of(block) == "compaction" and block.get("content") for _, block in turn.blocks)


def since_fallback_or_summary(turn: SentTurn) -> list[Sent]:
    """The blocks after the last fallback or summary. A call before that is owed no result."""
    kinds = [type_of(sent.block) for sent in turn.blocks]
    marks = [n for n, kind in enumerate(kinds) if kind in ("fallback", "compaction")]
    return turn.blocks[max(marks, default=0) :]


def _blocks(content: object) -> list[object]:
    return content if isinstance(content, list) else [{"type": "text", "text": content}]
