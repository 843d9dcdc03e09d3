"""Tells which form a capture has, and hands it to the reader of that form."""

from dataclasses import replace

from streamref.capture.containers.exchange import MAX_BYTES, MAX_MEGABYTES
from streamref.capture.containers.recognise import read_container
from streamref.capture.http.headers import other_lines, read_http, status_lines
from streamref.capture.http.status import read_response
from streamref.capture.lines import CapturedResponse, Lines, as_bytes, split_lines
from streamref.capture.paste.choose import read_paste
from streamref.capture.unreadable import name_the_cause
from streamref.stream.jsontext import UnreadableError
from streamref.stream.schema import Spec

# The comment that stands before each response of a streamref recording.
TURN = ": streamref-turn"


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
    parts = _turns(before)
    if wire and not starts:
        responses = [_as_sent(part, capture if part is lines else None, spec) for part in parts]
    else:
        responses = [response for part in parts if (response := read_paste(part, spec))]
    if starts:
        passed_over = frozenset() if responses else other_lines(before)
        first, *others = read_http(lines, starts, capture, spec, wire)
        responses += [replace(first, passed_over=first.passed_over | passed_over), *others]
    if not responses:
        raise UnreadableError(name_the_cause(lines))
    return responses


def _turns(lines: Lines) -> list[Lines]:
    if TURN not in lines.texts:
        return [lines]
    starts = [0, *(at for at, text in enumerate(lines.texts) if text == TURN)]
    parts = (lines.part(a, b) for a, b in zip(starts, [*starts[1:], None], strict=True))
    return [part for part in parts if any(text and text[0] != ":" for text in part.texts)]


def _as_sent(lines: Lines, source: str | bytes | None, spec: Spec) -> CapturedResponse:
    def body() -> bytes:
        return as_bytes(source or "\n".join(lines.texts))

    items = read_response(None, lines, spec, copied=False)
    return CapturedResponse(items, None, body, reader="response")
