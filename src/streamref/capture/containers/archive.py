"""Picks the Messages API's streams out of a HAR file or a VCR cassette, and reads each as sent.

An entry is judged if its body is a Messages stream, whatever its path. It is also judged if its
request asked the API for a stream, whatever came back, or if `streamref watch` saved a message
in it. Other traffic is passed over.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from streamref.capture.containers import bedrock
from streamref.capture.containers.exchange import (
    MAX_BYTES,
    Exchange,
    entries_of,
)
from streamref.capture.http.status import read_response
from streamref.capture.lines import CapturedResponse, Head, Lines, as_bytes, split_lines
from streamref.capture.timing import waits
from streamref.capture.unreadable import name_the_cause
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.events import Event, Gap, Item, Notice
from streamref.stream.jsontext import Json, UnreadableError, parse_object
from streamref.stream.schema import Spec

_RESPONSE_KEY = re.compile(r'(?<!\\)"response"\s*:', re.ASCII)
_BODY_KEY = re.compile(r'(?<!\\)"(?:text|string|base64_string|body|content)"\s*:\s*"', re.ASCII)
# A body shows whether it is a stream within this many characters.
_OPENING = 20_000
_OPENS_AS_STREAM = re.compile(r'[\s\ufeff]*(?:event:|data:|id:|retry:|:|\{"type")', re.ASCII)
_FIELD = re.compile(r"[ \t\ufeff]*(?:(event|data): ?)?(.*)", re.DOTALL)
_ONLY_COMMENTS = re.compile(rb"(?::[^\r\n]*+|[\r\n])*+")


def json_exchanges(lines: Lines) -> list[Exchange]:
    text = "\n".join(lines.texts).removeprefix("\ufeff")
    try:
        entries = entries_of(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise UnreadableError("archive-damaged") from error
    exchanges, position, line = [], 0, 1
    for number, entry in enumerate(entries, 1):
        if "response" not in entry:
            continue
        # The JSON parser gives no positions, so the keys are found again in the text.
        key = _RESPONSE_KEY.search(text, position)
        start = key.end() if key else len(text)
        line, position = line + text.count("\n", position, start), start
        following = _RESPONSE_KEY.search(text, start)
        body = _BODY_KEY.search(text, start, following.start() if following else len(text))
        place = _all_on(line + (text.count("\n", start, body.start()) if body else 0))
        request, response = as_dict(entry.get("request")), as_dict(entry["response"])
        times = as_dict(entry["_streamref"]) if "_streamref" in entry else None
        exchanges.append(Exchange(number, request, response, line, place, times))
    return exchanges


def _all_on(line: int) -> Callable[[list[str]], Sequence[int]]:
    return lambda texts: [line] * len(texts)


def read_archive(exchanges: list[Exchange], spec: Spec) -> list[CapturedResponse]:
    """Raises UnreadableError if no entry is to be judged."""
    responses, cause, room = [], "not-a-stream", MAX_BYTES
    for exchange in exchanges:
        head = exchange.head()
        is_of_interest = exchange.calls_the_api() or _says_stream(head)
        try:
            body = exchange.body(room)
        except UnreadableError as error:
            if is_of_interest or error.rule == "too-large":
                raise
            continue
        room -= len(body or "")
        is_awaited = _awaits_a_stream(exchange, head, body)
        if isinstance(body, bytes) and bedrock.is_framed(body) and not _has_failed(head):
            try:
                responses.append(_read_frames(exchange, head, body, spec))
            except UnreadableError as error:
                if is_awaited:
                    raise UnreadableError(error.rule, head.line, **error.values) from error
                cause = error.rule
        elif (items := _unstreamed(exchange, head, body or "")) is not None:
            responses.append(_with_items(exchange, head, as_bytes(body or ""), items))
        elif is_awaited or _is_a_stream(body or "", head, spec):
            responses.append(replace(_read(exchange, head, body, spec), request=exchange.label))
        elif body and is_of_interest:
            cause = name_the_cause(split_lines(body))
    if not responses:
        raise UnreadableError(cause)
    return responses


def _says_stream(head: Head) -> bool:
    return "event-stream" in head.headers.get("content-type", "")


def _has_failed(head: Head) -> bool:
    return not 200 <= head.status < 300


def _awaits_a_stream(exchange: Exchange, head: Head, body: str | bytes | None) -> bool:
    if not exchange.calls_the_api():
        return False
    asked = exchange.asks_for_stream()
    has_no_answer = _has_failed(head) or (exchange.times is not None and not body)
    return _says_stream(head) or bool(asked) or (asked is None and has_no_answer)


def _is_a_stream(body: str | bytes, head: Head, spec: Spec) -> bool:
    """Whether it holds an event that only the Messages API has: any stream may have a `ping`.

    An event that is only quoted, in a script or a page, or inside an app's own event, is none.
    """
    own = {name for name, event in spec["events"].items() if not event["anywhere"]}
    texts = split_lines(body[:_OPENING]).texts
    if not (_says_stream(head) or _OPENS_AS_STREAM.match("\n".join(texts))):
        return False
    return any(_event_name(text) in own for text in texts)


def _event_name(text: str) -> str:
    field = _FIELD.match(text)
    assert field
    if field[1] == "event":
        return field[2].strip(" \t")
    try:
        return type_of(parse_object(field[2], 1))
    except UnreadableError:
        return ""


def _read(exchange: Exchange, head: Head, body: str | bytes | None, spec: Spec) -> CapturedResponse:
    # A browser often leaves a streamed body out of its HAR file.
    is_unsaved = not body and (body is None or isinstance(exchange.response.get("content"), dict))
    if is_unsaved and not _has_failed(head) and exchange.times is None:
        return CapturedResponse(
            (Notice(head.line, "body-not-saved"), Gap(head.line, "damaged")), head
        )
    sent = as_bytes(body or "")
    lines = split_lines(body or "")
    if exchange.times is not None:
        return _read_timed(exchange, head, lines, sent, spec)
    placed = replace(lines, numbers=exchange.place(lines.texts))
    return CapturedResponse(read_response(head, placed, spec, copied=False), head, lambda: sent)


def _unstreamed(exchange: Exchange, head: Head, body: str | bytes) -> list[Item] | None:
    """The JSON that `watch` saved for a call without streaming, as the events of its message."""
    if exchange.times is None or exchange.times.get("asked_for_stream") or _has_failed(head):
        return None
    text, note = as_bytes(body).decode(errors="replace"), Notice(1, "not-streamed")
    if "json" not in head.headers.get("content-type", "") or not text.lstrip().startswith("{"):
        return None
    if (message := parse_object(text, head.line)) is None:
        return [note, Gap(1, "cut")]
    if type_of(message) != "message":
        return None
    # The start may hold the whole message. Only a `message_delta` makes the token count final.
    ending = {"stop_reason": message.get("stop_reason")}
    usage = {"output_tokens": as_dict(message.get("usage")).get("output_tokens")}
    events: list[Json] = [
        {"type": "message_start", "message": message},
        {"type": "message_delta", "delta": ending, "usage": usage},
        {"type": "message_stop"},
    ]
    return [note, *(Event(1, event["type"], event) for event in events)]


def _with_items(exchange: Exchange, head: Head, sent: bytes, items: list[Item]) -> CapturedResponse:
    response = CapturedResponse(items, head, lambda: sent, exchange.label)
    return waits.with_times(response, exchange, [len(sent)], len(sent))


def _read_frames(exchange: Exchange, head: Head, body: bytes, spec: Spec) -> CapturedResponse:
    items, ends = bedrock.read_frames(body, spec)
    # It stands as the stream that the SDK makes of it, for `streamref replay` to serve.
    head = replace(head, headers=head.headers | {"content-type": "text/event-stream"})
    response = CapturedResponse(items, head, lambda: bedrock.as_sse(items), exchange.label)
    return waits.with_times(response, exchange, ends, len(body))


def _read_timed(
    exchange: Exchange, head: Head, lines: Lines, sent: bytes, spec: Spec
) -> CapturedResponse:
    # A gateway may send comments while it waits. If nothing else came, the stream never began.
    if _ONLY_COMMENTS.fullmatch(sent):
        lines = split_lines("")
    items = read_response(head, lines, spec, copied=False)
    response = CapturedResponse(items, head, lambda: sent)
    return waits.with_times(response, exchange, waits.frame_ends(sent, len(lines.texts)), len(sent))
