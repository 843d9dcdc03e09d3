"""Picks the events of a stream as people paste it: raw, logged, quoted, wrapped or as JSON."""

import re
from itertools import compress

from streamref.stream.assemble import type_of
from streamref.stream.jsontext import Json
from streamref.stream.prefix import has_words, shape
from streamref.stream.record import Record
from streamref.stream.scan import Scanner

__all__ = ["Record", "read"]

_COLOUR = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\(B)")
_ENVELOPE_KEYS = ("event", "data", "events", "chunk", "payload")


def read(text: str, spec: Json) -> list[Record]:
    text = _COLOUR.sub("", text.removeprefix("\ufeff"))
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    scanner = Scanner(lines, spec["events"])
    if any(r.rejoined and r.data is not None for r in scanner.sse + scanner.bare):
        scanner = Scanner(lines, spec["events"], wrap=scanner.widest)
    sse, bare = scanner.sse, _unwrapped(scanner.bare, spec)
    # A log may echo each event, and prose may quote one in the other form.
    if 2 * _count(sse, spec) < _count(bare, spec):
        return _without_prose(bare)
    return _with_first_name(_without_strays(_without_prose(sse)))


def is_event(record: Record, spec: Json) -> bool:
    return record.name in spec["events"] or type_of(record.data) in spec["events"]


def _count(records: list[Record], spec: Json) -> int:
    return sum(record.form != "no-data" and is_event(record, spec) for record in records)


def _without_strays(records: list[Record]) -> list[Record]:
    """Data with no name is a fault, unless it is set out unlike the data that has one."""
    if all(record.name or not record.raw for record in records):
        return records
    shapes = {shape(prefix) for prefix in {r.prefix for r in records if r.name and r.raw}}
    if not 0 < len(shapes) <= 2:
        return records
    return [r for r in records if r.name or not r.raw or shape(r.prefix) in shapes]


def _without_prose(records: list[Record]) -> list[Record]:
    """Around a stream with no words before its lines, an event after words is being quoted."""
    worded = [bool(record.prefix) and has_words(record.prefix) for record in records]
    plain = [at for at, r in enumerate(records) if not worded[at] and (r.raw or r.data)]
    if len(plain) <= sum(worded) or any(r.rejoined for r in compress(records, worded)):
        return records
    first, last = plain[0], plain[-1]
    if first and records[first - 1].name == "message_start" != records[first].name:
        first -= 1  # As in "Output: {...}".
    return [r for at, r in enumerate(records) if first <= at <= last or not worded[at]]


def _with_first_name(records: list[Record]) -> list[Record]:
    """A paste may begin between an event's two lines, or in the middle of one."""
    if records and records[0].line == 1 and not records[0].name and any(r.name for r in records):
        records = [r for r in records if r.line > 1 or r.name or type_of(r.data)]
    if not records or records[0].name or records[0].form != "sse":
        return records
    kind = type_of(records[0].data)
    if records[1].name if len(records) > 1 else kind != "message_start":
        records[0].name = kind or None
    return records


def _unwrapped(records: list[Record], spec: Json) -> list[Record]:
    """Events written as bare JSON, without the other objects that stand between them."""
    events, inside = [], False
    for record in records:
        if record.form != "json":
            events.append(record)
            continue
        for data in _contents(record.data):
            kind = data["type"]
            if kind in spec["events"]:
                inside = kind != "message_stop"
            elif kind in spec["helper_events"] or not inside:
                continue
            elif data is record.data and "session_id" in data:
                continue  # One of Claude Code's own lines.
            event = Record("json", record.line, kind, data, prefix=record.prefix)
            event.rejoined = record.rejoined
            events.append(event)
    return events


def _contents(data: Json) -> list[Json]:
    inner = next((data[k] for k in _ENVELOPE_KEYS if type(data.get(k)) in (dict, list)), None)
    wraps = inner is not None and data.get("type", "stream_event") == "stream_event"
    found = (inner if isinstance(inner, list) else [inner]) if wraps else [data]
    return [item for item in found if isinstance(item, dict) and type_of(item)]
