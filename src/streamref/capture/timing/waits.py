"""Judges when a response's events came and who ended it, and sums that up."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from streamref.capture.containers.exchange import Exchange
from streamref.capture.lines import CapturedResponse
from streamref.capture.timing.clock import Clock, read_clock
from streamref.errors import printable
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.events import Event, Gap, Item, Notice
from streamref.stream.jsontext import Json

# In seconds. Users report a ping about every 30 s from an API that is busy, so a healthy stream
# may be silent for that long.
LONG_SILENCE = 35

# A burst is the deltas that come right after a pause, faster than any model writes them: at least
# _BURST_SIZE characters of their JSON (some 22 short deltas, or a page of text in one delta),
# within _INSTANT seconds plus the time that a slow network needs to carry them.
_PAUSE = 0.2
_BURST_SIZE = 2000
# The JSON around the text of one delta.
_DELTA_SIZE = 80
_INSTANT = 0.02
_CHARACTERS_A_SECOND = 500_000
# Nobody waited for an answer that was over in less than this many seconds.
_NOTICEABLE_WAIT = 1

_ENDED_BY = {
    "end": "ended by the server",
    "drop": "connection dropped",
    "client-left": "ended by the client",
    "interrupted": "watch stopped",
}
_RULE_FOR_LEAVING = {"client-left": "client-left", "interrupted": "watch-interrupted"}


class Arrival(NamedTuple):
    event: Event
    # When its last byte came.
    at: float


def frame_ends(sent: bytes, line_count: int) -> list[int]:
    """For each line, the offset of the end of the next blank line: a client then has its event."""
    ends: list[int] = []
    offset = 0
    for count, line in enumerate(sent.splitlines(keepends=True), 1):
        offset += len(line)
        if line[0] in b"\r\n":
            ends += [offset] * (count - len(ends))
    return ends + [len(sent)] * (line_count - len(ends))


def with_times(
    response: CapturedResponse, exchange: Exchange, ends: list[int], size: int
) -> CapturedResponse:
    """Adds what the entry's times show, if it has any, and moves each item to the body's line.

    Until then, an event's line counts from the start of the body. An event on line 3 is whole
    once `ends[2]` of the body's `size` bytes have come.
    """
    items, summary = list(response.items), None
    if exchange.times is not None:
        faults = [Notice(1, "times-unreadable")]
        if clock := read_clock(exchange.times, size):
            events = (item for item in items if isinstance(item, Event))
            arrivals = [Arrival(event, clock.time_of(ends[event.line - 1])) for event in events]
            faults = [*_long_silence(clock), *_bursts(arrivals)]
            summary = {"request": exchange.label} | _summary(arrivals, clock)
        items = [*faults, *_with_ending(items, exchange.times.get("ending"))]
    line = exchange.place([""])[0]
    for item in items:
        item.line = line
    return replace(response, items=items, timing=summary)


def _with_ending(items: list[Item], ending: object) -> list[Item]:
    """Says who ended the response, unless it was the server."""
    if ending == "drop":
        return [*items, Notice(1, "connection-dropped")]
    if not (isinstance(ending, str) and ending in _RULE_FOR_LEAVING):
        return items
    names = {item.name for item in items if isinstance(item, Event)}
    rules = [item.rule if isinstance(item, Notice) else None for item in items]
    # Many clients hang up as soon as they have the last event.
    if names & {"message_stop", "error"} and "last-event-unfinished" not in rules:
        return items
    # The sender had no chance to finish, so the gap keeps the checker from blaming it.
    kept = (
        item for item, rule in zip(items, rules, strict=True) if rule != "last-event-unfinished"
    )
    return [*kept, Notice(1, _RULE_FOR_LEAVING[ending]), Gap(1, "damaged")]


def _long_silence(clock: Clock) -> Iterator[Notice]:
    # No ping can be sent before the headers, so the wait for them is left out.
    if silences := clock.silences()[1:]:
        start, end = max(silences, key=_length)
        if end - start >= LONG_SILENCE:
            yield Notice(1, "long-silence", {"seconds": math.floor(end - start)})


def _bursts(arrivals: list[Arrival]) -> Iterator[Notice]:
    total = in_bursts = 0
    for run in _runs(arrivals):
        size = _answer_size(run)
        total += size
        deadline = run[0].at + _INSTANT + size / _CHARACTERS_A_SECOND
        sudden = _answer_size([arrival for arrival in run if arrival.at <= deadline])
        if sudden >= _BURST_SIZE and run[0].at >= _NOTICEABLE_WAIT:
            in_bursts += sudden
    if in_bursts and 2 * in_bursts >= total:
        yield Notice(1, "answer-in-bursts", {"percent": 100 * in_bursts // total})


def _summary(arrivals: list[Arrival], clock: Clock) -> Json:
    """An item of a report's `timing`."""
    start, end = max(clock.silences(), key=_length)
    began = clock.headers_at is not None and start >= clock.headers_at
    before = [event for event, at in arrivals if at <= start]
    block = _open_block(before)
    return {
        "headers_at": _rounded(clock.headers_at),
        "first_content_at": _rounded(next((at for e, at in arrivals if _is_content(e)), None)),
        "ended_at": _rounded(clock.ended_at),
        "ending": clock.ending,
        "longest_silence": {
            "seconds": _rounded(end - start),
            "at": _rounded(start),
            "after": (before[-1].name or "?") if before else "headers" if began else "request",
            "block": block.get("index"),
            "block_type": type_of(block.get("content_block")) or None,
        },
    }


def describe_timing(timing: Json) -> str:
    """A summary as one line for a terminal."""
    silence, headers_at = timing["longest_silence"], timing["headers_at"]
    places = {"request": "before the headers", "headers": "after the headers"}
    place = places.get(silence["after"], f"after {silence['after'][:60]}")
    if silence["block_type"]:
        place += f" in block {silence['block']} ({silence['block_type'][:60]})"
    content_at = timing["first_content_at"]
    parts = (
        "no headers" if headers_at is None else f"headers {headers_at:.2f} s",
        "no content" if content_at is None else f"first content {content_at:.2f} s",
        f"longest silence {silence['seconds']:.2f} s {place}",
        f"{_ENDED_BY[timing['ending']]} at {timing['ended_at']:.2f} s",
    )
    return printable(", ".join(parts))


def _length(silence: tuple[float, float]) -> float:
    return silence[1] - silence[0]


def _rounded(seconds: float | None) -> float | None:
    """To the millisecond, with halves rounded up as in the browser."""
    return None if seconds is None else math.floor(seconds * 1000 + 0.5) / 1000


def _is_content(event: Event) -> bool:
    """A delta that holds something. A tool call's first delta is often empty."""
    delta = as_dict(event.data.get("delta")) if event.name == "content_block_delta" else {}
    return any(value not in ("", None) for key, value in delta.items() if key != "type")


def _open_block(events: list[Event]) -> Json:
    """The start of the block that is open after these events, or an empty object."""
    block: Json = {}
    for event in events:
        if event.name == "content_block_start" and type(event.data.get("index")) is int:
            block = event.data
        elif event.name in ("content_block_stop", "message_delta", "message_stop"):
            block = {}
    return block


def _runs(arrivals: list[Arrival]) -> list[list[Arrival]]:
    """The starts and the deltas of blocks, split at each pause."""
    runs: list[list[Arrival]] = []
    for arrival in arrivals:
        if arrival.event.name in ("content_block_start", "content_block_delta"):
            if not runs or arrival.at - runs[-1][-1].at >= _PAUSE:
                runs.append([])
            runs[-1].append(arrival)
    return runs


def _answer_size(run: list[Arrival]) -> int:
    """How much of the run should have come bit by bit.

    That is all text. Thinking may be summarised or hidden, so it does not count. The API itself
    holds back a tool's long argument, but only after it has started the block: tool input counts
    where that start came with it.
    """
    size, has_start = 0, False
    for event, _ in run:
        has_start = has_start or event.name == "content_block_start"
        delta = as_dict(event.data.get("delta"))
        piece = delta.get("text", delta.get("partial_json") if has_start else None)
        if isinstance(piece, str):
            size += _DELTA_SIZE + len(piece)
    return size
