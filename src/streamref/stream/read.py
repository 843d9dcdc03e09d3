"""Picks the events of a stream as people paste it: raw, logged, quoted, wrapped or as JSON."""

import re

from streamref.stream.assemble import type_of
from streamref.stream.prefix import shape
from streamref.stream.record import Record
from streamref.stream.scan import Scanner
from streamref.stream.spec import Json

__all__ = ["Record", "read"]

_COLOUR = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\(B)")
_LABEL = re.compile(r"(?:^|[ \t])[A-Z]?[a-z]+ $")
_ENVELOPE_KEYS = ("event", "data", "events", "chunk", "payload")


def read(text: str, spec: Json) -> list[Record]:
    text = _COLOUR.sub("", text.removeprefix("\ufeff"))
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    scanner = Scanner(lines, spec["events"])
    if any(record.rejoined and record.data for record in scanner.sse + scanner.bare):
        scanner = Scanner(lines, spec["events"], wrap=scanner.widest)
    sse, bare = scanner.sse, _unwrapped(scanner.bare, spec)
    # A log may echo each event, and prose may quote one in the other form.
    if 2 * _count(sse, spec) < _count(bare, spec):
        return bare
    if any(record.name and record.raw for record in sse):
        return _without_strays(sse)
    first = next((record for record in sse if record.raw), None)
    if first and _LABEL.search(first.prefix) and not scanner.is_blank(first.line, first.prefix):
        # In "Received data: {...}" the word is the log's, not a field of SSE.
        for record in sse:
            record.form = "json" if record.form == "sse" else record.form
        return _unwrapped(sse, spec)
    return sse


def is_event(record: Record, spec: Json) -> bool:
    return record.name in spec["events"] or type_of(record.data) in spec["events"]


def _count(records: list[Record], spec: Json) -> int:
    return sum(record.form != "no-data" and is_event(record, spec) for record in records)


def _without_strays(records: list[Record]) -> list[Record]:
    """Data with no name is a fault, unless it is prose or the paste began after the name."""
    if any(record.raw and not record.name for record in records):
        shapes = {shape(prefix) for prefix in {r.prefix for r in records if r.name and r.raw}}
        if len(shapes) <= 2:
            records = [r for r in records if r.name or not r.raw or shape(r.prefix) in shapes]
    if records[0].form == "sse" and not records[0].name and records[1].name:
        records[0].name = type_of(records[0].data) or None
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
            events.append(Record("json", record.line, kind, data, rejoined=record.rejoined))
    return events


def _contents(data: Json) -> list[Json]:
    inner = next((data[k] for k in _ENVELOPE_KEYS if type(data.get(k)) in (dict, list)), None)
    wraps = inner is not None and data.get("type", "stream_event") == "stream_event"
    found = (inner if isinstance(inner, list) else [inner]) if wraps else [data]
    return [item for item in found if isinstance(item, dict) and type_of(item)]
