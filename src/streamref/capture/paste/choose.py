"""Picks the reader for a text with no HTTP headers, and sees that nothing is lost in silence.

A frame's faults are the sender's only in a body that stands as it was pasted. A log, a decoded
string or a rejoined line shows what some program made of the stream, and so gives gaps instead.
"""

from collections import Counter
from dataclasses import replace

from streamref.capture.http.wire import read_wire
from streamref.capture.lines import CapturedResponse, Lines, Reader
from streamref.capture.marks import marks_of
from streamref.capture.paste.body import read_body
from streamref.capture.paste.order import in_order
from streamref.capture.paste.outline import read_outline
from streamref.capture.paste.strings import unquoted
from streamref.capture.paste.values import read_values
from streamref.capture.paste.wrap import unwrapped
from streamref.capture.unreadable import is_cut_at_once, is_text_completions
from streamref.stream.assemble import type_of
from streamref.stream.events import ENDINGS, Event, Gap, Item, Notice
from streamref.stream.naming import is_foreign_error
from streamref.stream.schema import Spec

# A log may quote a line that was already a printed string.
_MAX_QUOTING = 2

_Reading = tuple[Reader, list[Item]]


def read_paste(lines: Lines, spec: Spec) -> CapturedResponse | None:
    """None if the text shows no stream."""
    if is_text_completions(lines):
        return None
    reader, items = _read(lines, spec)
    if not is_whole(items) and (wrap := unwrapped(lines, is_framed=reader == "body")):
        rejoined, more = _read(wrap[0], spec)
        if rejoined == "body" and not is_whole(more):
            rejoined, more = _read_log(wrap[0], spec, _MAX_QUOTING)
        # The model's text may quote events, which a wrapped line lays open to `strings`.
        was_misread = (reader, rejoined) == ("strings", "values") and is_whole(more)
        if was_misread or is_better(more, items):
            reader, items = rejoined, [*wrap[1], *more]
    if any(_shows_a_stream(item, spec) for item in items):
        # Bare JSON, like a body, is what a program saves of one response.
        is_bare = any(isinstance(i, Notice) and i.rule == "framing-not-seen" for i in items)
        is_log = reader == "strings" or (reader == "values" and not is_bare)
        return settled(reader, in_order(items, is_log), lines)
    sketches, is_shortened = read_outline(lines, spec)
    if sketches:
        outline = settled("outline", in_order(sketches, is_log=False), lines)
        return replace(outline, is_shortened=is_shortened)
    if is_cut_at_once(lines):
        cut = Gap(lines.numbers[0], "cut", "\n".join(lines.texts))
        return CapturedResponse([cut], reader="body")
    return None


def _read(lines: Lines, spec: Spec) -> _Reading:
    items = read_body(lines, spec)
    return _read_log(lines, spec, _MAX_QUOTING) if items is None else ("body", items)


def _read_log(lines: Lines, spec: Spec, quoting: int) -> _Reading:
    items = read_values(lines, spec)
    if not is_whole(items) and quoting and (inner := unquoted(lines, spec)):
        decoded = _read_log(inner.lines.as_displayed(), spec, quoting - 1)[1]
        if inner.is_exact and is_whole(decoded) and inner.lines.texts[0] == "event: message_start":
            return "strings", list(read_wire(inner.lines, spec))
        if is_better(decoded, items):
            return "strings", decoded
    return "values", items


def _tally(items: list[Item]) -> tuple[int, int]:
    """How many events there are, and how many texts that look like one and gave none."""
    others = [item for item in items if not isinstance(item, Event)]
    causes = Counter(item.cause for item in others if isinstance(item, Gap))
    return len(items) - len(others), causes["unread"] + causes["damaged"]


def is_whole(items: list[Item]) -> bool:
    events, losses = _tally(items)
    return events > 0 and not losses


def is_better(items: list[Item], earlier: list[Item]) -> bool:
    """Compares two readings of one text, of which the earlier is not whole."""
    (events, losses), (earlier_events, earlier_losses) = _tally(items), _tally(earlier)
    return events > earlier_events and (losses <= earlier_losses or not earlier_events)


def _shows_a_stream(item: Item, spec: Spec) -> bool:
    if isinstance(item, Event):
        is_known = item.name in spec["events"] or type_of(item.data) in spec["events"]
        return is_known or is_foreign_error(item.data)
    if isinstance(item, Notice):
        return item.rule == "http-error"
    return bool(marks_of(spec).event.search(item.frame))


def settled(reader: Reader, found: list[Item], lines: Lines) -> CapturedResponse:
    """Counts the lines that gave no event, and reports those that stand inside a message."""
    items: list[Item] = []
    passed_over, is_open, is_shortened = set(), False, False
    rows = reversed(range(len(lines.texts)))
    last_line = next((lines.numbers[row] for row in rows if lines.texts[row].strip(" \t`")), 0)
    # Other text is reported only if the message turns out to go on after it.
    if_more_comes: list[Gap] = []
    for item in found:
        if isinstance(item, Event):
            if if_more_comes:
                items += (
                    Notice(g.line, "text-skipped") for g in if_more_comes if g.cause == "other"
                )
                is_shortened |= any(gap.cause == "hidden" for gap in if_more_comes)
                if_more_comes = []
            is_shortened |= item.has_holes
            is_open = item.name not in ENDINGS and (is_open or item.name != "ping")
        elif isinstance(item, Gap) and item.cause not in ("damaged", "cut"):
            passed_over.add(item.line)
            if item.cause == "unread":
                items += _unread(item.line, is_open, item is found[-1] and item.line == last_line)
                continue
            if item.cause == "no event":
                continue
            if is_open:
                if_more_comes.append(item)
        items.append(item)
    return CapturedResponse(
        items, reader=reader, passed_over=frozenset(passed_over), is_shortened=is_shortened
    )


def _unread(line: int, is_open: bool, is_last: bool) -> list[Item]:
    if not is_open:
        return [Notice(line, "text-skipped"), Gap(line, "other")]
    return [Gap(line, "cut")] if is_last else [Notice(line, "text-unread"), Gap(line, "damaged")]
