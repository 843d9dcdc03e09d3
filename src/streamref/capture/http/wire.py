"""Reads a response body by the SSE standard, with no repair.

A frame is the lines up to an empty line. Where a client would lose or misread an event because of
how its frame is written, the cause is named and the frame becomes a gap.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from streamref.capture.lines import Lines
from streamref.capture.marks import GLANCE, SPACES, is_elision
from streamref.capture.paste.edits import read_edited
from streamref.stream.assemble import type_of
from streamref.stream.events import DONE, Cause, Event, Gap, Item, Notice, frame_of
from streamref.stream.jsontext import parse_object
from streamref.stream.naming import is_foreign_error
from streamref.stream.schema import Spec

# The standard ignores a line that is no known field. One like this was meant as part of an event.
_MEANT_AS_EVENT = re.compile(
    r"""[\s\ufeff]*(?:(?:event|data)\b[ \t]*[:={]|[{}\[]|b?["'])|.*["']type\\?["'] ?:""",
    re.ASCII | re.IGNORECASE,
)
_FIELD_OR_JSON = re.compile(r"""^\W*(?:event|data)[ \t]*[:={]|["'] ?:""", re.ASCII | re.IGNORECASE)
_INDENTED = re.compile(r"[ \t\xa0]+(?:event|data):")


@dataclass
class _Frame:
    line: int
    text: str
    # Each with its line.
    names: list[tuple[int, str]] = field(default_factory=list)
    data: list[tuple[int, str]] = field(default_factory=list)
    ignored: list[tuple[int, str]] = field(default_factory=list)

    @property
    def name(self) -> str | None:
        return self.names[-1][1] or None if self.names else None

    @property
    def raw(self) -> str:
        return "\n".join(value for _, value in self.data)


def read_wire(lines: Lines, spec: Spec, copied: bool = False) -> Iterator[Item]:
    """`copied` allows for what a person does to a body: dots, remarks, a lost last blank line."""
    texts, numbers, last = lines.texts, lines.numbers, len(lines.texts) - 1
    usual = {f"event: {name}": name for name in spec["events"]}
    if lines.undecodable and (bad := [n for n, t in lines.part(0, last).pairs() if "\ufffd" in t]):
        yield Notice(bad[0], "not-utf-8")
    start = 0
    while start <= last:
        end = _frame_end(texts, start)
        # This branch only saves time: it is how nearly every frame looks.
        if end == start + 2 < last and (name := usual.get(texts[start])):
            text, line = texts[start + 1], numbers[start]
            if text.startswith("data: ") and (data := parse_object(text[6:], line)) is not None:
                yield Event(line, name, data, text[6:])
                start = end + 1
                continue
        if end > start:
            frame = _frame(lines, start, end)
            if end >= last:
                yield from _unfinished(frame, spec, copied)
            elif (after := _data_after_blank(frame, lines, end, spec)) is not None:
                yield Notice(frame.line, "blank-line-inside-event", {"name": frame.name})
                yield Gap(frame.line, "damaged", frame.text + "\n\n")
                end = after
            else:
                yield from _finished(frame, spec, copied)
        start = end + 1


def _frame_end(texts: list[str], start: int) -> int:
    try:
        return texts.index("", start)
    except ValueError:
        return len(texts)


def _frame(lines: Lines, start: int, end: int) -> _Frame:
    texts = lines.texts[start:end]
    frame = _Frame(lines.numbers[start], "\n".join(texts))
    for number, text in zip(lines.numbers[start:end], texts, strict=True):
        key, _, value = text.partition(":")
        if key in ("event", "data"):
            (frame.names if key == "event" else frame.data).append(
                (number, value.removeprefix(" "))
            )
        elif key not in ("", "id", "retry"):
            frame.ignored.append((number, text[:GLANCE]))
    frame.line = min((n for n, _ in frame.names[:1] + frame.data[:1]), default=frame.line)
    return frame


def _data_after_blank(frame: _Frame, lines: Lines, end: int, spec: Spec) -> int | None:
    """If this frame is a name alone and the next is its data alone, where that one ends."""
    if frame.data or frame.name not in spec["events"]:
        return None
    start = next((at for at in range(end, len(lines.texts)) if lines.texts[at]), None)
    if start is None:
        return None
    following = _frame(lines, start, end := _frame_end(lines.texts, start))
    if following.names or not following.data:
        return None
    return end if type_of(parse_object(following.raw, following.line)) == frame.name else None


def _finished(frame: _Frame, spec: Spec, copied: bool) -> Iterator[Item]:
    remarks = dict(_remarks(frame)) if copied else {}
    dots = [line for line, cause in remarks.items() if cause == "hidden"]
    if dots and (len(frame.names) > 1 or not frame.data):
        yield Gap(dots[0], "hidden")
        return
    yield from (Gap(line, cause) for line, cause in remarks.items() if line < frame.line)
    yield from _contents(frame, spec, copied, [p for p in frame.ignored if p[0] not in remarks])
    yield from (Gap(line, cause) for line, cause in remarks.items() if line >= frame.line)


def _remarks(frame: _Frame) -> Iterator[tuple[int, Cause]]:
    """The lines that a person may have written into a frame, or in place of one."""
    is_broken = frame.data and parse_object(frame.raw, frame.line) is None
    for line, text in frame.ignored:
        if is_elision(text):
            yield line, "hidden"
        elif text.strip(SPACES) and not (is_broken or _FIELD_OR_JSON.search(text)):
            yield line, "other"


def _contents(
    frame: _Frame, spec: Spec, copied: bool, ignored: list[tuple[int, str]]
) -> Iterator[Item]:
    name, raw, line = frame.name, frame.raw, frame.line
    data = parse_object(raw, line)
    edited = read_edited(name, raw, line, spec) if copied and data is None else []
    # Headers show that the sender wrote this data, so a printed object is no mere mend.
    if edited and not isinstance(edited[0], Notice):
        yield from edited
    elif not frame.data and is_foreign_error(bare := parse_object(frame.text, line) or {}):
        yield Event(line, None, bare)
    elif fault := _framing_fault(frame, ignored, data is not None, spec):
        yield Notice(fault.line, fault.rule, fault.values)
        yield Gap(fault.line, "damaged", frame.text + "\n\n")
    elif data is not None:
        yield Event(line, name, data, raw)
    else:
        yield from read_odd_data(name, raw, line, spec)


def read_odd_data(name: str | None, raw: str, line: int, spec: Spec) -> Iterator[Item]:
    """What a client makes of a frame whose data is not a JSON object."""
    fault = Notice(line, "data-not-json" if raw else "data-missing", {"name": name})
    if raw == DONE and not name:
        yield Event(line, None, {}, raw)
    elif name == "error":
        # The SDK raises whatever the data is, so the request has failed.
        yield fault
        yield Event(line, name, {"type": name, "error": {"type": "api_error", "message": raw}})
    elif raw or (name in spec["events"] and name != "ping"):
        yield fault
        yield Gap(line, "damaged", frame_of(name, raw) if raw else f"event: {name}\n\n")


def _framing_fault(
    frame: _Frame, ignored: list[tuple[int, str]], parses: bool, spec: Spec
) -> Notice | None:
    for number, name in frame.names:
        if "data:" in name:
            return Notice(number, "lines-run-together")
    for number, text in ignored:
        if text.startswith("\ufeff") and _MEANT_AS_EVENT.match(text):
            return Notice(number, "byte-order-mark")
        if _INDENTED.match(text):
            return Notice(number, "line-indented")
    has_several = len(frame.data) > 1 and not parses
    if has_several and (frame.names[1:] or parse_object(frame.data[0][1], frame.line) is not None):
        spaces = (number for number, text in ignored if not text.strip(" \t\xa0"))
        if number := next(spaces, 0):
            return Notice(number, "blank-line-not-empty")
        second = frame.names[1] if frame.names[1:] else frame.data[1]
        return Notice(second[0], "events-not-separated")
    if not parses and frame.data and (rest := [n for n, _ in ignored if n > frame.data[0][0]]):
        return Notice(rest[0], "data-line-broken")
    if stray := [number for number, text in ignored if _MEANT_AS_EVENT.match(text)]:
        return Notice(stray[0], "stray-line")
    for number, name in frame.names[:-1]:
        if name in spec["events"] and name not in (frame.name, "ping"):
            return Notice(number, "data-missing", {"name": name})
    return None


def _unfinished(frame: _Frame, spec: Spec, copied: bool) -> Iterator[Item]:
    """The body ends before the blank line that would make a client deliver this frame."""
    items = list(_finished(frame, spec, copied))
    rules = {item.rule for item in items if isinstance(item, Notice)}
    events = [item for item in items if isinstance(item, Event)]
    # These are how any frame looks when the body ends in the middle of it.
    is_cut = rules & {"data-not-json", "data-missing"} or (copied and "data-line-broken" in rules)
    if is_cut or not (items or frame.name == "ping" or not frame.names):
        yield Gap(frame.line, "cut", frame.text)
        return
    yield from items
    if events and (name := events[-1].name) not in (None, "ping") and isinstance(items[-1], Event):
        rule = "last-blank-line-added" if copied else "last-event-unfinished"
        yield Notice(frame.line, rule, {"name": name})
