"""Judges when a response's events came and who ended it, and sums that up."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from streamref.capture.containers.exchange import Exchange
from streamref.capture.lines import CapturedResponse
from streamref.capture.timing.clock import Arrival, Clock, read_clock
from streamref.errors import printable
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.events import ENDINGS, Event, Gap, Item, Notice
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
# A client that leaves sooner than this has cancelled its request, and not timed out.
_SHORTEST_TIMEOUT = 0.3

_ENDED_BY = {
    "end": "ended by the server",
    "drop": "connection dropped",
    "client-left": "ended by the client",
    "interrupted": "watch stopped",
}
_RULE_FOR_LEAVING = {"client-left": "client-left", "interrupted": "watch-interrupted"}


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
    items = list(response.items)
    if exchange.times is not None:
        faults = [Notice(1, "times-unreadable")]
        if clock := read_clock(exchange.times, size):
            events = (item for item in items if isinstance(item, Event))
            arrivals = [Arrival(event, clock.time_of(ends[event.line - 1])) for event in events]
            faults = [*_long_waits(arrivals, clock), *_bursts(arrivals)]
            summary = {"request": exchange.label} | _summary(arrivals, clock)
            response = replace(response, timing=summary, clock=clock, arrivals=arrivals)
        items = [*faults, *_with_ending(items, exchange.times.get("ending"))]
    for item in items:
        item.line = exchange.body_line
    return replace(response, items=items)


def _with_ending(items: list[Item], ending: object) -> list[Item]:
    """Says who ended the response, unless it was the server."""
    if ending == "drop":
        return [*items, Notice(1, "connection-dropped")]
    if not (isinstance(ending, str) and ending in _RULE_FOR_LEAVING):
        return items
    names = {item.name for item in items if isinstance(item, Event)}
    rules = [item.rule if isinstance(item, Notice) else None for item in items]
    # Many clients hang up as soon as they have the last event.
    if names.intersection(ENDINGS) and "last-event-unfinished" not in rules:
        return items
    # The sender had no chance to finish, so the gap keeps the checker from blaming it.
    kept = (
        item for item, rule in zip(items, rules, strict=True) if rule != "last-event-unfinished"
    )
    return [*kept, Notice(1, _RULE_FOR_LEAVING[ending]), Gap(1, "damaged")]


def content_waits(arrivals: list[Arrival], clock: Clock) -> list[tuple[float, float]]:
    """The start and the end of each stretch in which the answer did not move on.

    A `ping`, a comment or an empty delta ends a silence, but no such wait.
    """
    steps = [at for event, at in arrivals if _is_progress(event)]
    ended_at = next((at for event, at in arrivals if event.name in ENDINGS), clock.ended_at)
    return list(pairwise([0, *(at for at in steps if at <= ended_at), ended_at]))


def _long_waits(arrivals: list[Arrival], clock: Clock) -> Iterator[Notice]:
    if clock.headers_at is None:
        if clock.ending == "client-left" and clock.ended_at >= _SHORTEST_TIMEOUT:
            yield Notice(1, "no-headers", {"seconds": f"{clock.ended_at:.1f}"})
        return
    # No ping can be sent before the headers, so the wait for them is left out.
    long = [silence for silence in clock.silences()[1:] if _length(silence) >= LONG_SILENCE]
    if long:
        yield Notice(1, "long-silence", {"seconds": math.floor(max(map(_length, long)))})
    # A wait that ends in more of the answer is no fault: the model may have been thinking.
    start, end = content_waits(arrivals, clock)[-1]
    is_finished = any(event.name == "message_stop" for event, _ in arrivals)
    is_reported = any(silent_from >= start for silent_from, _ in long)
    if end - max(start, clock.headers_at) >= LONG_SILENCE and not (is_finished or is_reported):
        yield Notice(1, "content-stalled", {"seconds": math.floor(end - start)})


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
    wait = max(content_waits(arrivals, clock), key=_length)
    pings = sum(event.name == "ping" and wait[0] < at <= wait[1] for event, at in arrivals)
    steps = [arrival for arrival in arrivals if _is_progress(arrival.event)]
    return {
        "headers_at": _rounded(clock.headers_at),
        "first_content_at": _rounded(next((at for e, at in arrivals if _is_content(e)), None)),
        "ended_at": _rounded(clock.ended_at),
        "ending": clock.ending,
        "longest_silence": _placed(max(clock.silences(), key=_length), arrivals, clock),
        "longest_wait": _placed(wait, steps, clock) | {"pings": pings},
    }


def _placed(stretch: tuple[float, float], arrivals: list[Arrival], clock: Clock) -> Json:
    """A stretch of time, with the last of these events before it and the block that is open."""
    start, end = stretch
    began = clock.headers_at is not None and start >= clock.headers_at
    before = [event for event, at in arrivals if at <= start]
    block = _open_block(before)
    return {
        "seconds": _rounded(end - start),
        "at": _rounded(start),
        "after": (before[-1].name or "?") if before else "headers" if began else "request",
        "block": block.get("index"),
        "block_type": type_of(block.get("content_block")) or None,
    }


def describe_timing(timing: Json) -> str:
    """A summary as one line for a terminal."""
    silence, wait = timing["longest_silence"], timing["longest_wait"]
    headers_at, content_at = timing["headers_at"], timing["first_content_at"]
    longest = f"longest silence {silence['seconds']:.2f} s"
    if wait["seconds"] > silence["seconds"] + _PAUSE:
        place = "from the start" if wait["after"] == "request" else _place(wait)
        longest = f"longest wait for content {wait['seconds']:.2f} s {place}, {longest}"
    else:
        longest += f" {_place(silence)}"
    parts = (
        "no headers" if headers_at is None else f"headers {headers_at:.2f} s",
        "no content" if content_at is None else f"first content {content_at:.2f} s",
        longest,
        f"{_ENDED_BY[timing['ending']]} at {timing['ended_at']:.2f} s",
    )
    return printable(", ".join(parts))


def _place(stretch: Json) -> str:
    places = {"request": "before the headers", "headers": "after the headers"}
    place = places.get(stretch["after"], f"after {stretch['after'][:60]}")
    if stretch["block_type"]:
        place += f" in block {stretch['block']} ({stretch['block_type'][:60]})"
    return place


def _length(silence: tuple[float, float]) -> float:
    return silence[1] - silence[0]


def _rounded(seconds: float | None) -> float | None:
    return None if seconds is None else round(float(seconds), 3)


def _is_progress(event: Event) -> bool:
    steps = ("content_block_start", "content_block_stop", "message_delta")
    return event.name in steps or _is_content(event)


def _is_content(event: Event) -> bool:
    """A delta that holds something. A tool call's first delta is often empty."""
    if event.name == "message_start":  # Of a call without streaming.
        return bool(as_dict(event.data.get("message")).get("content"))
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
