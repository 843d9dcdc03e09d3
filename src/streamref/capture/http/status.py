"""Judges a response's status and content type, and quotes what a server says instead of events."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, takewhile

from streamref.capture.http.wire import read_wire
from streamref.capture.lines import Head, Lines
from streamref.capture.marks import GLANCE, is_elision, marks_of
from streamref.capture.unreadable import holds_events, name_the_cause
from streamref.stream.assemble import type_of
from streamref.stream.events import DONE, ENDINGS, Event, Gap, Item, Notice
from streamref.stream.jsontext import Json, parse_object
from streamref.stream.naming import error_message, is_foreign_error
from streamref.stream.schema import Spec

_TAGS_AND_SPACE = re.compile(r"(?:<[^<>]*>|\s)+", re.ASCII)
_ERROR_LINES = 200
_FIELD = re.compile(r"[ \t\ufeff]*(event|data|id|retry|):")


def read_response(head: Head | None, body: Lines, spec: Spec, copied: bool) -> Iterator[Item]:
    """Everything about one response that was captured from its start."""
    line = head.line if head else body.numbers[0]
    text = "\n".join(body.texts[:_ERROR_LINES]).strip(" \t\n")
    data = (parse_object(text, line) if text.startswith("{") else None) or {}
    if head and head.has_failed:
        retry_after = head.headers.get("retry-after", "")
        # A prompt may follow the error's JSON, or a gateway may have sent it as an event.
        data = parse_object(text[text.find("{") : text.rfind("}") + 1], line) or {}
        yield from http_error(line, str(head.status), retry_after, data, text)
    elif not head and (type_of(data) == "error" or is_foreign_error(data)):
        yield from http_error(line, "?", "", data, text)
    elif head and not any(body.texts):
        yield Gap(line, "cut")
    elif holds_events(body, marks_of(spec)) or is_foreign_error(data):
        yield from content_type_faults(head)
        items = read_wire(body, spec, copied)
        has_frames = any(map(_FIELD.match, body.texts))
        yield from items if copied or not has_frames else with_last_words(items, body, spec)
    else:
        yield Notice(body.numbers[0], cause := name_the_cause(body))
        if head and cause == "not-a-stream":
            yield from with_last_words([], body, spec)
        yield Gap(line, "damaged")


def with_last_words(
    items: Iterable[Item], body: Lines, spec: Spec, is_open: bool = True
) -> Iterable[Item]:
    """Quotes the text that follows the last frame, if the stream had not ended by then.

    `is_open` is False for a paste, where a stream is known to have begun only by its start.
    """
    if not (words := _last_words(body, spec)):
        return items
    items = list(items)
    for item in items:
        if isinstance(item, Event) and item.raw != DONE:
            name = item.name or type_of(item.data)
            has_ended = name in ENDINGS or is_foreign_error(item.data)
            is_open = (is_open or name == "message_start") and not has_ended
        elif isinstance(item, Notice) and item.rule in ("error-event", "http-error"):
            is_open = False
    return [*items, words] if is_open else items


def _last_words(body: Lines, spec: Spec) -> Notice | None:
    texts = body.texts
    last = next((row for row in reversed(range(len(texts))) if _FIELD.match(texts[row])), -1)
    after: Iterable[tuple[int, str]] = body.part(last + 1).pairs()
    after = takewhile(lambda pair: not pair[1].startswith("```"), after)
    key, _, value = texts[last].partition(":")
    if key == "data" and parse_object(value, 1) is None:
        # The rest of that JSON may stand on the lines below.
        after = dropwhile(lambda pair: '"' in pair[1] or pair[1].strip()[:1] in tuple("}]"), after)
    said = [(number, text[:GLANCE]) for number, text in after if text.strip()][:_ERROR_LINES]
    words = _TAGS_AND_SPACE.sub(" ", " ".join(text for _, text in said)).strip(" ")
    # A shell's prompt, or the first letters of a field at which the body was cut.
    is_trifle = len(words) < 3 or any(name.startswith(words) for name in ("event", "data", "retry"))
    if is_trifle or marks_of(spec).fragment.search(words) or is_elision(words):
        return None
    return Notice(said[0][0], "ends-in-text", {"text": words})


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
