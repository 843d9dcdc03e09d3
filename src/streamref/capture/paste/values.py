"""The values reader: events among any other text.

It tries a literal at each `{` and each `word(`. A value whose `type` names an event is an event, at
any depth, and so is one that follows an event's name and has only that event's fields. All else is
other text, which `between` turns into gaps.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from streamref.capture.http.status import http_error
from streamref.capture.lines import Lines
from streamref.capture.marks import GLANCE, marks_of
from streamref.capture.paste.alike import parse_printed
from streamref.capture.paste.between import DELTA, Log, Text, key_of
from streamref.capture.paste.literal import Literal, string_end
from streamref.stream.assemble import type_of
from streamref.stream.events import DONE, Event, Gap, Item, Notice
from streamref.stream.jsontext import Json, parse_object
from streamref.stream.schema import EventSpec, Spec

_OPENER = re.compile(r"""[{("']""")
_WORD_END = re.compile(r"[\w\]\\]", re.ASCII)
_OPENS_AN_EVENT = re.compile(r"""[{(] ?\\?["']?(?:type|index|delta)\\?["']? ?[:=]""")
_BEFORE_DATA = re.compile(r"(?:^|stop|data)\W{0,9}$", re.ASCII)
# As in `Error code: 429 - {'type': 'error', ...`, but not in the time `9:15:00,429`.
_STATUS_BEFORE = re.compile(r"(?<![\w.,:])([45]\d\d)[ \t:-]+$", re.ASCII)
_OPENS_AN_ERROR = re.compile(r"""\{\W*(?:type\W+)?error\b""", re.ASCII)
# Whatever these hold is the model's own output, which may look like an event.
_WHOLE_MESSAGES = ("message", "assistant", "user")


class _Found(NamedTuple):
    # None if the text is no value.
    value: Any
    # Its source, if it is JSON on one line.
    source: str
    has_holes: bool
    # The row and the column at which it ends, or failed.
    end: tuple[int, int]
    cost: int


def _drop_the_loggers_keys(events: list[Event], entries: dict[str, EventSpec]) -> None:
    """Some loggers merge an event into their own record, and may overwrite one of its fields.

    A key is the logger's if every event has it, even one that has no such field. So with winston's
    `message`, a `message_start` that has no object there has a hole.
    """
    shared = set(events[0].data) if len(events) > 1 else set()
    for event in events:
        shared &= event.data.keys()
        if len(shared) < 2:
            return
    kinds = {event.name or "" for event in events}
    for key in {key for key in shared for kind in kinds if key not in entries[kind]["fields"]}:
        for event in events:
            field = entries[event.name or ""]["fields"].get(key)
            if not (field and isinstance(event.data[key], dict | int)):
                event.data = {name: value for name, value in event.data.items() if name != key}
                event.raw = ""
                event.has_holes |= bool(field and not field["optional"])


def read_values(lines: Lines, spec: Spec) -> list[Item]:
    return _Values(lines, spec).read()


class _Values:
    def __init__(self, lines: Lines, spec: Spec) -> None:
        self._lines, self._events, self._marks = lines, spec["events"], marks_of(spec)
        self._no_events = {*spec["helper_events"], *spec["blocks"], *_WHOLE_MESSAGES}
        self._log = Log(self._marks)
        # A value that is no event is searched again from inside, as long as the budget lasts.
        # After that the search goes on from its end, which keeps the time linear.
        self._budget = 8 * sum(map(len, lines.texts)) + 100_000
        self._searched = (0, 0)

    def read(self) -> list[Item]:
        row = last_event_row = -1
        while row + 1 < len(self._lines.texts):
            count = len(self._log.items)
            row = self._read_line(row + 1)
            if len(self._log.items) > count:
                row = last_event_row = self._read_repeats(row, row - last_event_row)
        items = self._log.finish()
        events = [item for item in items if isinstance(item, Event) and item.name in self._events]
        _drop_the_loggers_keys(events, self._events)
        return items

    def _read_line(self, row: int) -> int:
        """Returns the last row that it took."""
        log, text, line = self._log, self._lines.texts[row], self._lines.numbers[row]
        # Other text begins at `start`. It is damaged if it holds what looks like an event.
        start = position = 0
        last_lead, is_damaged, is_first = None, False, True
        while opener := _OPENER.search(text, position):
            at, position = opener.span()
            follows_word = at and _WORD_END.match(text, at - 1)
            if opener[0] in "\"'":
                if not follows_word or text[at - 1] == "b":
                    position, hides_event = self._after_quote(text, at)
                    is_damaged |= hides_event
                continue
            if (opener[0] == "(" and not follows_word) or (row, at) < self._searched:
                continue
            found, is_first = self._value_at(row, at, is_first), False
            if refusal := self._refusal(found.value, row, at):
                log.close("error")
                log.items += refusal
                return row if found.value is None else found.end[0]
            lead = log.look_at(text[max(start, at - GLANCE) : at])
            if (events := self._events_in(found, lead, line)) is None:
                is_damaged |= found.value is None and bool(_OPENS_AN_EVENT.match(text, at))
                self._budget -= found.cost
                self._searched = found.end if self._budget < 0 else self._searched
                continue
            last_lead = log.look_at(text[start:at]) if at - start > GLANCE else lead
            if is_damaged or last_lead.cause == "unread":
                log.add_unread(line)
            if events:
                log.add_events(last_lead, events)
                log.items += [Notice(line, "framing-not-seen")] if found.source and not at else []
            else:
                log.items.append(Gap(line, "no event"))
            (row, start), is_damaged = found.end, False
            text, line, position = self._lines.texts[row], self._lines.numbers[row], start
        if is_damaged:
            log.add_unread(line)
        elif last_lead:
            log.add_tail(line, last_lead, text[start:])
        elif text.endswith(f"data: {DONE}"):
            log.items.append(Event(line, None, {}, DONE))
        else:
            log.add_line(line, text)
        return row

    def _after_quote(self, text: str, at: int) -> tuple[int, bool]:
        """Where to go on, and whether the string holds an event, which only `strings` can read.

        The quote may be no string's start, so a value inside is still tried.
        """
        end = string_end(text, at + 1, text[at])
        if not text.startswith(text[at], end):
            return at + 1, False
        inside = text[at + 1 : end]
        if self._marks.fragment.search(inside):
            return end + 1, True
        return at + 1 if "{" in inside or "(" in inside else end + 1, False

    def _value_at(self, row: int, at: int, is_first: bool) -> _Found:
        """A line's first value nearly always reaches its last bracket, which is quick to read."""
        text = self._lines.texts[row]
        source = text[at : text.rfind("}" if text[at] == "{" else ")") + 1] if is_first else ""
        end = row, at + len(source)
        may_be_json = source[:1] == "{" and source[1] != "'"
        if may_be_json and (data := parse_object(source, self._lines.numbers[row])) is not None:
            return _Found(data, source, False, end, len(source))
        if source and (value := parse_printed(source)) is not None:
            return _Found(value, "", False, end, len(source))
        literal = Literal(self._lines, row, at)
        end = literal.row, literal.column
        return _Found(literal.value, "", literal.has_holes, end, literal.cost)

    def _refusal(self, value: Any, row: int, at: int) -> list[Item]:
        """An error's JSON right after an HTTP status is no event, even if clipped or wrapped."""
        texts, line = self._lines.texts, self._lines.numbers[row]
        if not (status := _STATUS_BEFORE.search(texts[row], max(at - 12, 0), at)):
            return []
        rest = (text[:GLANCE] for text in texts[row + 1 : row + 5])
        said = " ".join([texts[row][at : at + GLANCE], *rest])
        data = value if isinstance(value, dict) else {}
        is_error = "error" in data or _OPENS_AN_ERROR.match(said)
        return list(http_error(line, status[1], "", data, said)) if is_error else []

    def _events_in(self, found: _Found, lead: Text, line: int) -> list[Event] | None:
        """The events that a value is or holds. None means that it is only other text."""
        value, kind, log = found.value, type_of(found.value), self._log
        if self._is_no_event(value):
            return []
        # Claude Code ends even a broken stream with a `message_stop` of its own.
        is_its_stop = kind == "stream_event" and type_of(value.get("event")) == "message_stop"
        if is_its_stop and log.previous.startswith("content_block"):
            return []
        if self._is_event(value):
            return [self._event(value, found.source, found.has_holes, line)]
        name = lead.name or (log.between[-1][1].name if log.between else "")
        # Logs are full of `{}`. It is an event only where `message_stop` has its data.
        may_be_empty = name == "message_stop" and _BEFORE_DATA.search(lead.form)
        if self._fits(value, name) and (value or (may_be_empty and not found.has_holes)):
            data = {"type": name, **value}
            return [self._event(data, "", found.has_holes or self._lacks_fields(data), line)]
        if found.has_holes:
            return None  # The hole may be a comment that has swallowed an event.
        return [self._event(data, "", False, line) for data in self._inside(value)] or None

    def _is_event(self, value: Any) -> bool:
        """A log may have records of its own with the type `error`."""
        kind = type_of(value)
        return kind in self._events and (kind != "error" or "error" in value)

    def _is_no_event(self, value: Any) -> bool:
        """A WebSocket's `{"type": "message", "data": ...}` only wraps something."""
        return type_of(value) in self._no_events and "data" not in value

    def _fits(self, value: Any, name: str) -> bool:
        """Whether it has only this event's fields. None of them is a string, as a log's are."""
        if "_" not in name or not isinstance(value, dict) or "type" in value:
            return False
        fields = self._events[name]["fields"]
        return all(key in fields and not isinstance(item, str) for key, item in value.items())

    def _inside(self, value: Any) -> Iterator[Json]:
        if self._is_event(value):
            yield value
        elif isinstance(value, dict | list) and not self._is_no_event(value):
            for member in value.values() if isinstance(value, dict) else value:
                yield from self._inside(member)

    def _event(self, data: Json, source: str, has_holes: bool, line: int) -> Event:
        # A log's summary has keys of its own in place of the event's, and a sentence quotes only
        # the type. But a block's stop with only its type is a common fault.
        is_quoted = len(data) == 1 and data["type"] != "content_block_stop"
        if is_quoted or not data.keys() <= self._events[data["type"]]["fields"].keys():
            has_holes |= self._lacks_fields(data)
        return Event(line, data["type"], data, source, has_holes, reprinted=True)

    def _lacks_fields(self, data: Json) -> bool:
        fields = self._events[data["type"]]["fields"]
        return any(name not in data and not field["optional"] for name, field in fields.items())

    def _read_repeats(self, row: int, step: int) -> int:
        """A shortcut for a run of deltas, each logged on `step` lines just like the one before.

        It only saves time, and a test compares the reports with it and without.
        """
        texts, numbers, items = self._lines.texts, self._lines.numbers, self._log.items
        run = [e for e in items[-2:] if isinstance(e, Event) and e.name == type_of(e.data) == DELTA]
        if len(run) < 2 or self._log.between or run[1].has_holes:
            return row
        last, is_json = run[1], bool(run[1].raw)
        opener = "(" if texts[row].endswith(")") else "{"
        parse = partial(parse_object, line=last.line) if is_json else parse_printed
        lead, bracket, rest = "\n".join(texts[row - step + 1 : row + 1]).partition(opener)
        if parse(bracket + rest) != last.data:
            return row
        key, fields, label_lines = key_of(lead), last.data.keys(), numbers[row] - last.line
        while row + step < len(texts):
            lead, bracket, rest = "\n".join(texts[row + 1 : row + step + 1]).partition(opener)
            line, source = numbers[row + step] - label_lines, bracket + rest
            data = key_of(lead) == key and parse(source)
            if not (type(data) is dict and data.keys() == fields and data["type"] == DELTA):
                break
            items.append(Event(line, DELTA, data, source * is_json, reprinted=True))
            row += step
        return row
