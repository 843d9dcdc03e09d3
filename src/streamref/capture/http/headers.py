"""The response reader: HTTP headers and a body, as `curl -i`, `curl -v` or a log prints them.

Headers show where a body starts, so the body is read as sent. What curl, a terminal or a quote
added to it is taken off first, since none of that is the sender's doing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from streamref.capture.http.status import content_type_faults, read_response
from streamref.capture.lines import CapturedResponse, Head, Lines, as_bytes
from streamref.capture.margin import MAX_MARGIN, PLAIN_MARGIN, after_margin
from streamref.capture.marks import SPACES, Marks, is_elision, marks_of
from streamref.capture.paste.choose import is_better, is_whole, read_paste, settled
from streamref.capture.paste.wrap import unwrapped
from streamref.capture.unreadable import holds_events
from streamref.stream.events import Gap, Notice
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
_CURL_LINE = re.compile(r"\* |[{}] \[\d+ bytes data\]$|> |>$|curl: \(\d+\)", re.ASCII)
_CURL_METER = re.compile(
    r"^(?: +[\d.]+[kMG]?|100)(?: +[\d.]+[kMG]?){7} +(?:[-\d:]{7,8} +){3}[\d.]+[kMG]?", re.ASCII
)
_CHUNK_SIZE = re.compile(r"[0-9a-fA-F]{1,8}")


@dataclass(frozen=True)
class _Found:
    head: Head
    margin: str
    # The body as it stands in the input, and without what curl and the margin added.
    written: Lines
    body: Lines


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
        found = _find(lines.part(start, end), wire)
        # `curl -iv` prints each head twice.
        is_echo = end is not None and lines.texts[start] == f"< {lines.texts[end]}"
        if end is None or not (
            _is_interim(found, marks) or (is_echo and not any(found.body.texts))
        ):
            yield _read(found, capture, spec, wire)


def _is_interim(found: _Found, marks: Marks) -> bool:
    """`100 Continue`, a redirect, or a proxy's answer to CONNECT: the real response follows."""
    status, headers = found.head.status, found.head.headers
    is_stream = "event-stream" in headers.get("content-type", "")
    return (status < 400 or status == 407) and not (is_stream or holds_events(found.body, marks))


def _find(lines: Lines, wire: bool) -> _Found:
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
    pairs = list(zip(lines.numbers[start:], texts[start:], strict=True))
    if not wire and (end := _prose_start(texts[start:])) is not None:
        pairs = [*pairs[:end], (pairs[end][0], "")]
    pairs = [pair for pair in pairs[:-1] if not _CURL_LINE.match(pair[1])] + pairs[-1:]
    if "chunked" in headers.get("transfer-encoding", "") and _CHUNK_SIZE.fullmatch(pairs[0][1]):
        pairs = _without_chunk_sizes(pairs)
    return _Found(head, margin, lines.part(start), lines.renumbered(pairs))


def _prose_start(texts: list[str]) -> int | None:
    """A person's own text follows a code fence, or the blank line that ends the last event."""
    fence = next((at for at, text in enumerate(texts) if text.startswith("```")), None)
    body = texts[:fence]
    last = next((at for at in reversed(range(len(body))) if _OF_AN_EVENT.match(body[at])), None)
    if last is None or "" not in body[last:-1]:
        return fence
    return body.index("", last) + 1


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


def _read(found: _Found, capture: str | bytes, spec: Spec, wire: bool) -> CapturedResponse:
    head, body = found.head, found.body
    if wire:
        response = CapturedResponse(read_response(head, body, spec, False), reader="response")
    else:
        items = list(read_response(head, body, spec, copied=True))
        # A log drops blank lines and adds its own, so it does not show the framing. Nor does a
        # program that prints the headers, and then each event as an object.
        is_log = not PLAIN_MARGIN.fullmatch(found.margin) or all(isinstance(i, Gap) for i in items)
        if is_log and 200 <= head.status < 300 and (log := read_paste(found.written, spec)):
            return replace(log, items=[*content_type_faults(head), *log.items], head=head)
        if not is_whole(items) and (wrap := unwrapped(body, is_framed=True)):
            more = list(read_response(head, wrap[0], spec, copied=True))
            if is_better(more, items):
                body, items = wrap[0], [Notice(wrap[1], "lines-rejoined"), *more]
        response = settled("response", items, body)

    def body_bytes() -> bytes:
        # PowerShell saves a program's output as UTF-16, so those bytes are not the ones sent.
        if body.texts != found.written.texts or b"HTTP/" not in as_bytes(capture):
            return as_bytes("\n".join(body.texts))
        raw_lines = as_bytes(capture).splitlines(keepends=True)
        return b"".join(raw_lines[body.numbers[0] - 1 :][: len(body.texts) - (not body.texts[-1])])

    return replace(response, head=head, body=body_bytes)
