"""The responses that a capture holds, ready to be served. The playground runs this too."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NoReturn

from streamref.capture.containers.exchange import GZIP, MAX_BYTES
from streamref.capture.containers.recognise import watched_responses
from streamref.capture.forms import lines_of, read
from streamref.capture.judge import judge
from streamref.capture.lines import CapturedResponse, Head
from streamref.capture.timing.clock import Clock
from streamref.errors import StreamrefError
from streamref.replay.queued import STREAM_HEADERS, Headers, Pace, Response
from streamref.replay.sources.saved import (
    TURN_START,
    from_json,
    from_turn,
    replayed_ending,
    with_marks,
)
from streamref.stream.assemble import type_of
from streamref.stream.events import Event, Gap, Item, Notice, frame_of
from streamref.stream.jsontext import UnreadableError
from streamref.stream.schema import Spec

_HEADER_NAME = re.compile(r"[\w-]+", re.ASCII)


def responses_in(name: str, source: bytes, spec: Spec, wire: bool) -> list[Response]:
    """With `wire`, or where the capture has HTTP headers, nothing is mended."""
    if not wire and (saved := from_json(source, spec)):
        return [saved]
    # A file that is damaged or too large is refused below, with the checker's reason.
    with suppress(UnreadableError):
        if len(source) <= MAX_BYTES and (watched := watched_responses(source)):
            return [_as_watched(head, body, clock, wire) for head, body, clock in watched]
    responses: list[Response] = []
    for found in read_capture(name, source, spec, wire):
        if found.head and found.head.status < 200:
            raise StreamrefError(f"{name} has no response after its HTTP {found.head.status}.")
        if found.body and (wire or found.head):
            responses.append(_as_it_was(found.head, found.body(), wire))
        elif any(map(_is_left_out, found.items)):
            # The client would fail on what the paste left out, and the sender be blamed for it.
            raise StreamrefError(
                f"{name} cannot be served, since parts of its events were left out. "
                "Give a capture that has each event's whole JSON."
            )
        else:
            responses += map(Response, frames_by_response(found) or _refuse(name, source, spec))
    return with_marks(list(map(from_turn, responses)), source)


def _is_left_out(item: Item) -> bool:
    """Whether it stands for an event that was shortened, or for a line of a log that was cut."""
    if isinstance(item, Notice):
        return item.rule == "text-unread"
    return isinstance(item, Event) and item.has_holes


def read_capture(name: str, source: bytes, spec: Spec, wire: bool) -> list[CapturedResponse]:
    """`name` is for the message, if the capture cannot be read."""
    try:
        return [
            replace(found, items=list(found.items))
            for found in read(source, lines_of(source), spec, wire)
        ]
    except UnreadableError:
        _refuse(name, source, spec)


def frames_by_response(found: CapturedResponse) -> list[tuple[str, ...]]:
    """A paste may hold several responses. Damage from pasting is undone, and faults are kept."""
    responses: list[list[str]] = [[]]
    ended = False
    for item in found.items:
        if isinstance(item, Gap) and item.frame:
            responses[-1].append(item.frame)
        elif isinstance(item, Event):
            kind = type_of(item.data)
            if ended and kind == "message_start":
                responses.append([])
            ended = kind in ("message_stop", "error") or (ended and kind != "message_start")
            # A paste may have the JSON on many lines. The API sends it on one.
            data = item.raw if item.raw and "\n" not in item.raw else json.dumps(item.data)
            responses[-1].append(frame_of(item.name, data))
    return [tuple(frames) for frames in responses if frames]


def _refuse(name: str, source: bytes, spec: Spec) -> NoReturn:
    causes = " ".join(finding["text"] for finding in judge(source, spec).report["findings"])
    raise StreamrefError(f"{name} has no response to serve. {causes}")


def _as_it_was(head: Head | None, body: bytes, wire: bool) -> Response:
    """Without `wire`, a request that does not stream still gets the message of a stream."""
    if start := TURN_START.match(body):
        body = body[start.end() :]
    if not head:
        return Response.of_body(body)
    response = Response.of_body(body, head.status, _headers(head, body))
    is_stream = head.status == 200 and "event-stream" in dict(response.headers).get(
        "content-type", ""
    )
    return replace(response, exact=wire or not is_stream)


def _as_watched(head: Head, body: bytes, clock: Clock, wire: bool) -> Response:
    """A response that `streamref watch` saved, with its ending and its times."""
    response = _as_it_was(head, body, wire)
    if clock.headers_at is None:
        response = Response((), status=0, exact=True)
    start, end = clock.silences()[-1]
    ending = replayed_ending(body, clock.ending, end - start)
    sizes = (end - start for start, end in pairwise([0, *clock.chunk_ends]))
    chunks = tuple(zip(clock.chunk_times, sizes, strict=True))
    return replace(
        response, ending=ending, pace=Pace(clock.headers_at or 0, chunks, clock.ended_at)
    )


def _headers(head: Head, body: bytes) -> Headers:
    headers = dict(head.headers)
    if not head.is_whole and head.status == 200:
        headers = dict(STREAM_HEADERS) | headers
    # Most tools save the body decompressed, and keep the header that says otherwise.
    if not body.startswith(GZIP):
        headers.pop("content-encoding", None)
    # A header goes out as Latin-1, on one line. HTTP/2's own, such as `:status`, cannot.
    return tuple(
        (name, " ".join(value.splitlines()).encode(errors="replace").decode("latin-1"))
        for name, value in headers.items()
        if _HEADER_NAME.fullmatch(name)
    )
