"""Works out the timeline of a response that has its times. timeline.js draws it."""

from bisect import bisect_left, bisect_right

from streamref.capture.lines import CapturedResponse
from streamref.capture.timing.clock import Clock
from streamref.capture.timing.waits import LONG_SILENCE, content_waits
from streamref.stream.assemble import Block
from streamref.stream.jsontext import Json
from streamref.stream.schema import UNKNOWN_BLOCK, Spec

MAX_BARS = 40
MAX_PAUSES = 5
# No screen can tell more marks apart on one row.
MAX_MARKS = 300
# A pause is drawn if it lasts this many seconds, and this share of the whole response.
_DRAWN_SECONDS, _DRAWN_SHARE = 1, 0.05

Stretch = tuple[float, float]


def chart_of(response: CapturedResponse, blocks: dict[int, Block], spec: Spec) -> Json:
    """`blocks` has the block of each event that is in one, by the event's `id`."""
    clock, arrivals = response.clock, list(response.arrivals)
    assert clock
    bars: dict[Block, Json] = {}
    for event, at in arrivals:
        if block := blocks.get(id(event)):
            bar = bars.setdefault(block, {"start": at, "stopped": block.stopped, "marks": []})
            bar["end"] = at if block.stopped else clock.ended_at
            bar["marks"] += [at] * (event.name == "content_block_delta")
    pings = [at for event, at in arrivals if event.name == "ping"]
    return {
        "timing": response.timing,
        "bars": [
            bar | name_of(block, spec) | _thinned(bar["marks"], clock)
            for block, bar in list(bars.items())[:MAX_BARS]
        ],
        "hidden_bars": max(0, len(bars) - MAX_BARS),
        "pings": _thinned(pings, clock),
        "pauses": _pauses(content_waits(arrivals, clock), pings, clock),
    }


def name_of(block: Block, spec: Spec) -> dict[str, str]:
    kind = spec["blocks"].get(block.type, UNKNOWN_BLOCK)["kind"]
    return {"label": f"[{block.index}] {block.type[:60]}", "kind": kind}


def _thinned(times: list[float], clock: Clock) -> Json:
    """The first time, and the last at each place on the axis."""
    places = {int(MAX_MARKS * at / (clock.ended_at or 1)): at for at in times}
    return {"count": len(times), "marks": sorted({*times[:1], *places.values()})}


def _pauses(waits: list[Stretch], pings: list[float], clock: Clock) -> list[Json]:
    """The longest waits for content, and the longest silences, in the order in which they began.

    A minute of pings is one wait. The silences between those pings are left out, unless long.
    """
    shortest = max(_DRAWN_SECONDS, min(_DRAWN_SHARE * clock.ended_at, LONG_SILENCE))
    # A wait in which no byte came is drawn as the silence that it is.
    filled = [wait for wait in _longest(waits, shortest) if _count(clock.chunk_times, *wait)]
    pauses = [{"start": a, "end": b, "pings": _count(pings, a, b)} for a, b in filled]
    # The first silence is the wait for the headers, which has a row of its own.
    for start, end in _longest(clock.silences()[1:], shortest):
        is_long = end - start >= LONG_SILENCE
        if is_long or not any(a <= start and end <= b for a, b in filled):
            pauses.append({"start": start, "end": end, "is_long": is_long})
    return sorted(pauses, key=lambda pause: pause["start"])


def _longest(stretches: list[Stretch], shortest: float) -> list[Stretch]:
    long_enough = ((start, end) for start, end in stretches if end - start >= shortest)
    return sorted(long_enough, key=lambda stretch: stretch[0] - stretch[1])[:MAX_PAUSES]


def _count(times: list[float], after: float, before: float) -> int:
    return bisect_left(times, before) - bisect_right(times, after)
