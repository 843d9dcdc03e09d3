"""Picks the Messages API's streams out of a HAR file or a VCR cassette, and reads each as sent.

An entry is judged if its body is a Messages stream, whatever its path. It is also judged if its
request asked the API for a stream, whatever came back, or if `streamref watch` saved a message
in it. Other traffic is passed over.
"""

import json
import re
from dataclasses import replace
from functools import partial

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
        body_line = line + (text.count("\n", start, body.start()) if body else 0)
        request, response = as_dict(entry.get("request")), as_dict(entry["response"])
        times = as_dict(entry["_streamref"]) if "_streamref" in entry else None
        exchanges.append(Exchange(number, request, response, line, body_line, times=times))
    return exchanges


def read_archive(exchanges: list[Exchange], spec: Spec) -> list[CapturedResponse]:
    """Raises UnreadableError if no entry is to be judged."""
    responses, cause, room = [], "not-a-stream", MAX_BYTES
    for exchange in exchanges:
        head = exchange.head()
        is_of_interest = exchange.calls_the_api() or head.says_stream
        try:
            body = exchange.body(room)
        except UnreadableError as error:
            if is_of_interest or error.rule == "too-large":
                raise
            continue
        room -= len(body or "")
        is_awaited = _awaits_a_stream(exchange, head, body)
        if isinstance(body, bytes) and bedrock.is_framed(body) and not head.has_failed:
            try:
                responses.append(_read_frames(exchange, head, body, spec))
            except UnreadableError as error:
                if is_awaited:
                    raise UnreadableError(error.rule, head.line, **error.values) from error
                cause = error.rule
        elif (items := _unstreamed(exchange, head, sent := as_bytes(body or ""))) is not None:
            response = CapturedResponse(items, head, partial(bytes, sent), exchange.label)
            responses.append(waits.with_times(response, exchange, [len(sent)], len(sent)))
        elif is_awaited or _is_a_stream(body or "", head, spec):
            responses.append(_read(exchange, head, body, spec))
        elif body and is_of_interest:
            cause = name_the_cause(split_lines(body))
    if not responses:
        raise UnreadableError(cause)
    return responses


def _awaits_a_stream(exchange: Exchange, head: Head, body: str | bytes | None) -> bool:
    if not exchange.calls_the_api():
        return False
    asked = exchange.asks_for_stream()
    has_no_answer = head.has_failed or (exchange.times is not None and not body)
    return head.says_stream or bool(asked) or (asked is None and has_no_answer)


def _is_a_stream(body: str | bytes, head: Head, spec: Spec) -> bool:
    """Whether it holds an event that only the Messages API has: any stream may have a `ping`.

    An event that is only quoted, in a script or a page, or inside an app's own event, is none.
    """
    own = {name for name, event in spec["events"].items() if not event["anywhere"]}
    texts = split_lines(body[:_OPENING]).texts
    if not (head.says_stream or _OPENS_AS_STREAM.match("\n".join(texts))):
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
    sent, lines = as_bytes(body or ""), split_lines(body or "")
    response = CapturedResponse((), head, lambda: sent, exchange.label)
    if exchange.times is not None:
        # A gateway may send comments while it waits. If nothing else came, the stream never began.
        lines = split_lines("") if _ONLY_COMMENTS.fullmatch(sent) else lines
        response = replace(response, items=read_response(head, lines, spec, copied=False))
        ends = waits.frame_ends(sent, len(lines.texts))
        return waits.with_times(response, exchange, ends, len(sent))
    if is_unsaved and not head.has_failed:
        unsaved = Notice(head.line, "body-not-saved"), Gap(head.line, "damaged")
        return replace(response, items=unsaved, body=None)
    placed = replace(lines, numbers=exchange.place(lines.texts))
    return replace(response, items=read_response(head, placed, spec, copied=False))


def _unstreamed(exchange: Exchange, head: Head, body: bytes) -> list[Item] | None:
    """The JSON that `watch` saved for a call without streaming, as the events of its message."""
    if exchange.times is None or exchange.times.get("asked_for_stream") or head.has_failed:
        return None
    text, note = body.decode(errors="replace"), Notice(1, "not-streamed")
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


def _read_frames(exchange: Exchange, head: Head, body: bytes, spec: Spec) -> CapturedResponse:
    items, ends = bedrock.read_frames(body, spec)
    # It stands as the stream that the SDK makes of it, for `streamref replay` to serve.
    head = replace(head, headers=head.headers | {"content-type": "text/event-stream"})
    response = CapturedResponse(items, head, lambda: bedrock.as_sse(items), exchange.label)
    return waits.with_times(response, exchange, ends, len(body))
