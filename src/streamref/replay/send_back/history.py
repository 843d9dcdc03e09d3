"""A request's messages as the API reads them: in turns, with each block's place."""

from itertools import groupby, pairwise
from typing import NamedTuple

from streamref.replay.sources.resumption import token_of
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import UNKNOWN_BLOCK, Spec


class Sent(NamedTuple):
    """A block of a request, and its place as the API names it."""

    place: str
    block: Json


class SentTurn(NamedTuple):
    place: str
    role: str
    blocks: list[Sent]


class Found(NamedTuple):
    """The name of a broken rule, where the request breaks it, and how."""

    rule: str
    place: str
    detail: str = ""


def messages_of(request: Json) -> list[SentTurn]:
    messages = request.get("messages")
    return [
        SentTurn(
            f"messages.{number}",
            message["role"],
            [
                Sent(f"messages.{number}.content.{index}", block)
                for index, block in enumerate(blocks_of(message.get("content")))
            ],
        )
        for number, message in enumerate(messages if isinstance(messages, list) else [])
        if as_dict(message).get("role") in ("user", "assistant", "system")
    ]


def turns_of(messages: list[SentTurn]) -> list[SentTurn]:
    """The API combines messages in a row that have one role (the SDK's `messages` parameter).

    A `system` message counts only after an assistant's, where it parts calls from their results.
    """
    spoken = [
        message
        for before, message in pairwise([SentTurn("", "", []), *messages])
        if message.role != "system" or before.role == "assistant"
    ]
    runs = [list(run) for _, run in groupby(spoken, key=lambda message: message.role)]
    return [run[-1]._replace(blocks=[sent for one in run for sent in one.blocks]) for run in runs]


def blocks_of(content: object) -> list[Json]:
    """A text is short for a list of one text block."""
    if isinstance(content, list):
        return list(map(as_dict, content))
    return [{"type": "text", "text": content}] if content else []


def since_compaction(turns: list[SentTurn]) -> list[SentTurn]:
    """The API ignores the turns before the last summary."""
    return turns[max((n for n, turn in enumerate(turns) if has_summary(turn)), default=0) :]


def has_summary(turn: SentTurn) -> bool:
    """A compaction block with no content is one that failed, and changes nothing."""
    return any(type_of(block) == "compaction" and block.get("content") for _, block in turn.blocks)


def open_calls(turn: SentTurn, spec: Spec) -> list[str]:
    """The ids of the calls that are owed a result: those after the last fallback or summary."""
    kinds = [type_of(sent.block) for sent in turn.blocks]
    marks = [n for n, kind in enumerate(kinds) if kind in ("fallback", "compaction")]
    return call_ids([block for _, block in turn.blocks[max(marks, default=0) :]], spec)


def call_ids(blocks: list[Json], spec: Spec) -> list[str]:
    return [str(block.get("id")) for block in blocks if kind_of(block, spec) == "call"]


def kind_of(block: Json, spec: Spec) -> str:
    """The block's `kind` in the reference, or "call" for a call that the client must run."""
    known = spec["blocks"].get(type_of(block), UNKNOWN_BLOCK)
    return "call" if known["client_runs"] else known["kind"]


def continues_thread(request: Json) -> bool:
    """The server holds the history of a thread, so only the request that creates it shows all."""
    return bool(request.get("thread")) and type_of(request["thread"]) != "create"


def continues_last_turn(request: Json) -> bool:
    """Whether the request may end in an unfinished assistant turn, whose calls are not run yet.

    The SDK's two middlewares send such requests, to resume a turn and to fall back after a refusal.
    """
    return bool(
        token_of(request) or request.get("fallback_credit_token") or request.get("compaction")
    )
