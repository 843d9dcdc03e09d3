"""Each tool call has one result, at the start of the next turn."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from streamref.replay.send_back.history import (
    Found,
    Sent,
    SentTurn,
    call_ids,
    has_summary,
    open_calls,
)
from streamref.stream.assemble import type_of
from streamref.stream.schema import Spec


def unmatched(turns: list[SentTurn], may_end_in_calls: bool, spec: Spec) -> Iterator[Found]:
    nothing = SentTurn("", "", [])
    # Calls whose last result has the status `running`. Any later message may send another.
    running: set[str] = set()
    is_summarized = any(map(has_summary, turns))
    for before, turn in pairwise([nothing, *turns, nothing]):
        # A summary may stand for any call, so after one no result is known to be a stray.
        if not is_summarized:
            yield from _strays(turn, call_ids([block for _, block in before.blocks], spec), running)
        first = set(map(_id_answered_by, takewhile(_is_result, turn.blocks)))
        missing = [call for call in open_calls(before, spec) if call not in first]
        if missing and not (turn is nothing and may_end_in_calls):
            yield Found("result-missing", before.place, ", ".join(missing))


def _strays(turn: SentTurn, calls: list[str], running: set[str]) -> Iterator[Found]:
    """Results in `turn` that no call waits for. Keeps `running` up to date."""
    ended = set()
    for sent in filter(_is_result, turn.blocks):
        call = _id_answered_by(sent)
        if call in ended:
            yield Found("result-repeated", sent.place, call)
        elif not (call in calls or call in running):
            yield Found("result-unexpected", sent.place, call)
        if sent.block.get("status") == "running":
            running.add(call)
        else:
            running.discard(call)
            ended.add(call)


def _is_result(sent: Sent) -> bool:
    return type_of(sent.block) == "tool_result"


def _id_answered_by(result: Sent) -> str:
    return str(result.block.get("tool_use_id"))
