"""Judges a response by its HTTP status and content type, before its body is read as a stream."""

import re
from collections.abc import Iterator

from streamref.capture.http.wire import read_wire
from streamref.capture.lines import Head, Lines
from streamref.capture.marks import marks_of
from streamref.capture.unreadable import holds_events, name_the_cause
from streamref.stream.assemble import type_of
from streamref.stream.events import Gap, Item, Notice
from streamref.stream.jsontext import Json, parse_object
from streamref.stream.naming import error_message, is_foreign_error
from streamref.stream.schema import Spec

_TAGS_AND_SPACE = re.compile(r"(?:<[^<>]*>|\s)+", re.ASCII)
_ERROR_LINES = 200


def read_response(head: Head | None, body: Lines, spec: Spec, copied: bool) -> Iterator[Item]:
    """Everything about one response that was captured from its start."""
    line = head.line if head else body.numbers[0]
    is_refused = head and not 200 <= head.status < 300
    text = "\n".join(body.texts[:_ERROR_LINES]).strip(" \t\n")
    data = (parse_object(text, line) if text.startswith("{") else None) or {}
    if head and is_refused:
        retry_after = head.headers.get("retry-after", "")
        yield from http_error(line, str(head.status), retry_after, data or _error_in(text), text)
    elif not head and (type_of(data) == "error" or is_foreign_error(data)):
        yield from http_error(line, "?", "", data, text)
    elif head and not any(body.texts):
        yield Gap(line, "cut")
    elif holds_events(body, marks_of(spec)) or is_foreign_error(data):
        yield from content_type_faults(head)
        yield from read_wire(body, spec, copied)
    else:
        yield Notice(body.numbers[0], name_the_cause(body))
        yield Gap(line, "damaged")


def content_type_faults(head: Head | None) -> Iterator[Notice]:
    if head and (head.is_whole or "content-type" in head.headers):
        found = head.headers.get("content-type", "")
        if found.partition(";")[0].strip(" \t").lower() != "text/event-stream":
            yield Notice(head.line, "content-type-wrong", {"found": found or "(none)"})


def http_error(line: int, status: str, retry_after: str, data: Json, text: str) -> Iterator[Item]:
    said = error_message(data) or _TAGS_AND_SPACE.sub(" ", text[:2000]).strip(" ")
    kind = type_of(data.get("error"))
    values: dict[str, object] = {
        "status": f"{status} (retry-after: {retry_after})" if retry_after else status,
        "message": f"{kind}: {said}" if kind else said,
    }
    yield Notice(line, "http-error", values)
    yield Gap(line, "damaged")


def _error_in(text: str) -> Json:
    """The error's JSON, where a prompt follows it or a gateway sent it as an event."""
    return parse_object(text[text.find("{") : text.rfind("}") + 1], 1) or {}
