"""The response reader: HTTP headers and a body, as `curl -i`, `curl -v` or a log prints them.

Headers show where a body starts, so the body is read as sent. What curl, a terminal or a quote
added to it is taken off first, since none of that is the sender's doing. Text after the body is
read as a paste of its own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from streamref.capture.http.status import content_type_faults, read_response, with_last_words
from streamref.capture.lines import CapturedResponse, Head, Lines, as_bytes
from streamref.capture.marks import (
    MAX_MARGIN,
    PLAIN_MARGIN,
    SPACES,
    Marks,
    after_margin,
    is_elision,
    marks_of,
)
from streamref.capture.paste.choose import is_better, is_whole, read_paste, settled
from streamref.capture.paste.wrap import unwrapped
from streamref.capture.unreadable import holds_events
from streamref.stream.events import ENDINGS, Event, Gap, Item, Notice
from streamref.stream.schema import Spec

# A backslash before it means that it is the model's own text, in a wrapped line.
_STATUS = re.compile(
    r"""([^\\]*?)(?<![A-Za-z"'])HTTP/\d(?:\.\d)?[ \xa0](\d{3})"""
    r"(?:[ \xa0][A-Za-z \xa0'-]*[A-Za-z])?[ \t\xa0]*$",
    re.ASCII,
)
_HEADER = re.compile(r"(?:< )?([\w-]+):[ \t]*(.*)", re.ASCII)
_BODY_STARTS = re.compile(r"[ \t]*(?:(?:event|data):|\{(?! \[))")
_OF_AN_EVENT = re.compile(r'[ \t]*(?:(?:event|data) ?:|\{ ?"(?:type|error)")', re.IGNORECASE)
_OF_A_FRAME = re.compile(r"[ \t]*(?:event|data) ?:|(?:id|retry|):", re.IGNORECASE)
_LAST_EVENT = re.compile(rf'(?:data: ?)?\{{ ?"type": ?"(?:{"|".join(ENDINGS)})".*\}}\s*$')
_CURL_LINE = re.compile(r"\* |[{}] \[\d+ bytes data\]$|> |>$| +(?:% Total|Dload) ", re.ASCII)
_CURL_METER = re.compile(
    r"^(?: +[\d.]+[kMG]?|100)(?: +[\d.]+[kMG]?){7} +(?:[-\d:]{7,8} +){3}[\d.]+[kMG]?", re.ASCII
)
_CHUNK_SIZE = re.compile(r"[0-9a-fA-F]{1,8}")


@dataclass(frozen=True)
class _Found:
    head: Head
    margin: str
    # All that follows the head, as it stands in the input.
    written: Lines
    # The same without what curl and the margin added, and the row at which the body ends in it.
    cleaned: Lines
    end: int

    @property
    def body(self) -> Lines:
        return self.cleaned.part(0, self.end)


def status_lines(lines: Lines) -> list[int]:
    return [
        at
        for at, text in enumerate(lines.texts)
        if "HTTP/" in text and len(text) < MAX_MARGIN and _STATUS.match(text)
    ]


def read_http(
    lines: Lines, starts: list[int], capture: str | bytes, spec: Spec, wire: bool
) -> Iterator[CapturedResponse]:
    marks = marks_of(spec)
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        found = _find(lines.part(start, end), wire, marks)
        # `curl -iv` prints each head twice.
        is_echo = end is not None and lines.texts[start] == f"< {lines.texts[end]}"
        if end is None or not (
            _is_interim(found, marks) or (is_echo and not any(found.body.texts))
        ):
            yield from _read(found, capture, spec, wire)


def other_lines(lines: Lines) -> frozenset[int]:
    """The numbers of the lines that are neither blank nor curl's own."""
    texts = ((number, _without_margin(text, "")) for number, text in lines.pairs())
    return frozenset(n for n, text in texts if text.strip(SPACES) and not _CURL_LINE.match(text))


def _is_interim(found: _Found, marks: Marks) -> bool:
    """`100 Continue`, a redirect, or a proxy's answer to CONNECT: the real response follows."""
    is_stream = found.head.says_stream or holds_events(found.cleaned, marks)
    return (found.head.status < 400 or found.head.status == 407) and not is_stream


def _find(lines: Lines, wire: bool, marks: Marks) -> _Found:
    status = _STATUS.match(lines.texts[0])
    assert status
    margin = _CURL_METER.sub("", status[1]).removesuffix("< ")
    texts = [_without_margin(text, margin) for text in lines.texts]
    in_head = list(takewhile(lambda t: t.strip(" \t<") and not _BODY_STARTS.match(t), texts[1:]))
    headers = {h[1].lower(): h[2].rstrip(" \t") for h in map(_HEADER.match, in_head) if h}
    has_all = wire or (bool(headers) and not any(map(is_elision, in_head)))
    head = Head(lines.numbers[0], int(status[2]), headers, has_all)
    if not wire and in_head and all(text.endswith(" ") for text in in_head):
        texts = [text.rstrip(SPACES) for text in texts]  # The terminal padded every line.
    start = min(len(in_head) + 1, len(texts) - 1)
    start += start + 1 < len(texts) and not texts[start].strip(" \t<")
    *pairs, last = zip(lines.numbers[start:], texts[start:], strict=True)
    pairs = [(n, text) for n, text in pairs if not _is_curls(text, marks)]
    pairs.append(last if wire or not _is_curls(last[1], marks) else (last[0], ""))
    if "chunked" in headers.get("transfer-encoding", "") and _CHUNK_SIZE.fullmatch(pairs[0][1]):
        pairs = _without_chunk_sizes(pairs)
    cleaned = lines.renumbered(pairs)
    end = len(pairs) if wire else _body_end(cleaned.texts, head, marks)
    return _Found(head, margin, lines.part(start), cleaned, end)


def _is_curls(text: str, marks: Marks) -> bool:
    """`> ` is also how a person quotes a second stream."""
    return bool(_CURL_LINE.match(text)) and not marks.event.search(text)


def _body_end(texts: list[str], head: Head, marks: Marks) -> int:
    """The row of the first line that is not the body's, since a person may paste more after it."""
    has_ended = has_text = False
    # The row after the blank line that ends the last frame so far.
    after_frames, is_in_frame = None, False
    for row, text in enumerate(texts):
        if text.startswith("```"):
            return after_frames or row
        if has_ended and text.strip(SPACES) and not _OF_A_FRAME.match(text):
            return after_frames or row
        # An HTTP error's body has no end of its own, but a stream is no part of it.
        if head.status >= 300 and has_text and marks.type_in(text) == "message_start":
            return row
        if _OF_AN_EVENT.match(text):
            after_frames, is_in_frame = None, True
            has_ended = has_ended or _LAST_EVENT.match(text) is not None
        elif is_in_frame and not text:
            after_frames, is_in_frame = row + 1, False
        has_text = has_text or bool(text)
    return after_frames or len(texts)


def _without_margin(text: str, margin: str) -> str:
    text = _CURL_METER.sub("", text, count=1) if text.startswith((" ", "100")) else text
    # An editor or a mail program trims the margin of an empty line.
    if PLAIN_MARGIN.fullmatch(margin):
        return "" if text == margin.rstrip(" \t") else text.removeprefix(margin)
    return text[after_margin(text, margin) :].lstrip(SPACES)


def _without_chunk_sizes(pairs: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """`curl --raw` shows each chunk's size on a line of its own, even in the middle of a line."""
    joined, goes_on = [(pairs[0][0], "")], True
    for number, text in pairs:
        if _CHUNK_SIZE.fullmatch(text):
            goes_on = True
        elif goes_on:
            before_number, before = joined[-1]
            joined[-1], goes_on = (before_number if before else number, before + text), False
        else:
            joined.append((number, text))
    return joined


def _read(
    found: _Found, capture: str | bytes, spec: Spec, wire: bool
) -> Iterator[CapturedResponse]:
    head, body, following = found.head, found.body, None
    if wire:
        response = CapturedResponse(read_response(head, body, spec, False), reader="response")
    else:
        items = list(read_response(head, body, spec, copied=True))
        # A log drops blank lines and adds its own, so it does not show the framing. Nor does a
        # program that prints the headers, and then each event as an object.
        is_log = not PLAIN_MARGIN.fullmatch(found.margin) or all(isinstance(i, Gap) for i in items)
        if is_log and not head.has_failed and (log := read_paste(found.written, spec)):
            yield replace(log, items=[*content_type_faults(head), *log.items], head=head)
            return
        if not is_whole(items) and (wrap := unwrapped(body, is_framed=True)):
            more = list(read_response(head, wrap[0], spec, copied=True))
            if is_better(more, items):
                body, items = wrap[0], [*wrap[1], *more]
        rest = found.cleaned.part(found.end)
        following = _stream_in(rest, spec)
        if not following and any(isinstance(item, Event) for item in items):
            items = list(with_last_words(items, found.cleaned, spec))
        response = settled("response", [*items, *([] if following else _gaps(rest, spec))], body)

    def body_bytes() -> bytes:
        # PowerShell saves a program's output as UTF-16, so those bytes are not the ones sent.
        if body.texts != found.written.texts or b"HTTP/" not in as_bytes(capture):
            return as_bytes("\n".join(body.texts))
        raw_lines = as_bytes(capture).splitlines(keepends=True)
        return b"".join(raw_lines[body.numbers[0] - 1 :][: len(body.texts) - (not body.texts[-1])])

    yield replace(response, head=head, body=body_bytes)
    if following:
        yield following


def _stream_in(rest: Lines, spec: Spec) -> CapturedResponse | None:
    """A sentence that quotes one event, such as `{"type":"message_stop"}`, is no second stream."""
    found = read_paste(rest, spec) if any(rest.texts) else None
    events = [item for item in found.items if isinstance(item, Event)] if found else []
    is_quote = len(events) == 1 and len(events[0].data) == 1
    return None if is_quote else found


def _gaps(rest: Lines, spec: Spec) -> Iterator[Item]:
    for number, text in rest.pairs():
        if marks_of(spec).fragment.search(text):
            yield Notice(number, "text-skipped")
        if text.strip(SPACES):
            yield Gap(number, "no event")
