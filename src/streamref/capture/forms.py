"""Tells which form a capture has, and hands it to the reader of that form."""

from collections.abc import Iterator

from streamref.capture.archive import MAX_BYTES, MAX_MEGABYTES
from streamref.capture.containers import read_container
from streamref.capture.http import read_http, status_lines
from streamref.capture.lines import CapturedResponse, Lines, as_bytes, split_lines
from streamref.capture.marks import marks_of
from streamref.capture.paste import read_paste
from streamref.capture.quoted import unquoted
from streamref.capture.status import read_response
from streamref.capture.unreadable import is_cut_at_once, name_the_cause
from streamref.stream.assemble import type_of
from streamref.stream.events import Event, Gap, Item, Notice
from streamref.stream.jsontext import UnreadableError
from streamref.stream.naming import is_foreign_error
from streamref.stream.schema import Spec

# The comment that stands before each response of a streamref recording.
TURN = ": streamref-turn"
# A log may quote a line that was already a printed string.
_MAX_QUOTING = 2


def lines_of(capture: str | bytes) -> Lines:
    if len(capture) > MAX_BYTES or len(as_bytes(capture)) > MAX_BYTES:
        raise UnreadableError("too-large", limit=MAX_MEGABYTES)
    return split_lines(capture)


def read(capture: str | bytes, lines: Lines, spec: Spec, wire: bool) -> list[CapturedResponse]:
    """The responses in a capture. Raises UnreadableError if it holds none."""
    if contained := read_container(capture, spec):
        return contained
    starts = status_lines(lines) if wire else []
    if starts or not wire:
        lines = lines.as_displayed()
        starts = status_lines(lines)
    before = lines.part(0, starts[0]) if starts else lines
    responses: list[CapturedResponse] = []
    if wire and not starts:
        responses += _bodies(before, capture, spec)
    else:
        responses += (r for part in _turns(before) for r in _pasted(part, spec, _MAX_QUOTING))
    responses += read_http(lines, starts, capture, spec, wire) if starts else ()
    if not responses:
        raise UnreadableError(name_the_cause(lines))
    return responses


def _turns(lines: Lines) -> list[Lines]:
    if TURN not in lines.texts:
        return [lines]
    starts = [0, *(at for at, text in enumerate(lines.texts) if text == TURN)]
    parts = (lines.part(a, b) for a, b in zip(starts, [*starts[1:], None], strict=True))
    return [part for part in parts if any(text and text[0] != ":" for text in part.texts)]


def _bodies(lines: Lines, capture: str | bytes, spec: Spec) -> Iterator[CapturedResponse]:
    for part in _turns(lines):
        yield _body(part, capture if part is lines else None, spec)


def _body(lines: Lines, source: str | bytes | None, spec: Spec) -> CapturedResponse:
    items = read_response(None, lines, spec, copied=False)
    return CapturedResponse(items, None, lambda: as_bytes(source or "\n".join(lines.texts)))


def _pasted(lines: Lines, spec: Spec, quoting: int) -> list[CapturedResponse]:
    if quoting and (inner := unquoted(lines, marks_of(spec))):
        if inner.is_exact:
            return [_body(part, None, spec) for part in _messages(inner.lines)]
        return _pasted(inner.lines.as_displayed(), spec, quoting - 1)
    items = read_paste(lines, spec)
    if any(_shows_a_stream(item, spec) for item in items):
        return [CapturedResponse(items)]
    if is_cut_at_once(lines):
        return [CapturedResponse([Gap(lines.numbers[0], "cut", "\n".join(lines.texts))])]
    return []


def _messages(lines: Lines) -> Iterator[Lines]:
    """A program may print the chunks of several responses. Each ends at its `message_stop`."""
    start, has_ended = 0, False
    for at, text in enumerate(lines.texts):
        if has_ended and text == "event: message_start":
            yield lines.part(start, at)
            start, has_ended = at, False
        has_ended = has_ended or text in ("event: message_stop", "event: error")
    yield lines.part(start)


def _shows_a_stream(item: Item, spec: Spec) -> bool:
    if isinstance(item, Event):
        is_known = item.name in spec["events"] or type_of(item.data) in spec["events"]
        return is_known or is_foreign_error(item.data)
    if isinstance(item, Notice):
        return item.rule == "http-error"
    return bool(marks_of(spec).event.search(item.frame))
