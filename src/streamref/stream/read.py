"""Finds the events in a stream as people paste it: raw, logged, quoted, wrapped or as JSON."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from streamref.stream.jsontext import INVALID, Brackets, parse
from streamref.stream.spec import Json

Form = Literal["sse", "json", "broken", "unfinished", "no-data", "done", "gap", "response"]

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_FIELD = re.compile(r"(?<![\w-])(event|data):[ \t]*|\{(?=\s*(?:\"|$))", re.ASCII)
_NEXT_FIELD = re.compile(r"(?:event|data):")
_NAME = re.compile(r"[\w.-]+(?=\s|$)", re.ASCII)
_STARTS_EVENT = re.compile(r'\s*(?:data:\s*)?\{\s*"type"\s*:\s*"(\w+)"', re.ASCII)
_LOG_SUFFIX = re.compile(r"\s+[^\s{}\]]|[`|]", re.ASCII)
_STATUS_LINE = re.compile(r"\W*HTTP/[\d.]+ \d{3}", re.ASCII)
_DOTS = re.compile(
    r"[\s\[(<#/*-]*(?:\.\.\.|\. \. \.|…|⋮)"
    r"|[\s#/*-]*[\[(<#/-].{0,80}\b(?:snip|snipped|omitted|truncated|skipped|more)\b.{0,80}$",
    re.ASCII | re.IGNORECASE,
)
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_CLIPPED = re.compile(r"(?:\.\.\.|…|truncated)\W{0,3}$", re.ASCII)
_WORDS = re.compile(r"[A-Za-z0-9]+ *")
_MAX_PREFIX = 400


@dataclass(slots=True)
class Record:
    """One event, or a mark where something else stood in the stream."""

    form: Form
    line: int
    name: str | None = None
    data: Any = None
    raw: str = ""
    crowded: bool = False
    rejoined: bool = False


def read(text: str, spec: Json) -> list[Record]:
    text = _COLOUR.sub("", text.removeprefix("\ufeff"))
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    records = _Reader(lines, spec).read()
    # Beside real SSE, a bare object is prose or a log's echo of an event.
    if any(r.form == "sse" and (r.name or "type" in r.data) for r in records):
        return [record for record in records if record.form != "json"]
    return _unwrapped(records, spec)


class _Reader:
    def __init__(self, lines: list[str], spec: Json) -> None:
        self.lines = lines
        self.width = max(map(len, lines))
        self.known = spec["events"]
        self.records: list[Record] = []
        self.at = 0
        self.prefix = ""
        self.named: Record | None = None
        self.named_prefix = ""
        self.data_ended = -2

    def read(self) -> list[Record]:
        while self.at < len(self.lines):
            if self.lines[self.at]:
                self._line()
            self.at += 1
        return self.records

    def _line(self) -> None:
        line = self.lines[self.at]
        if line.startswith(":"):
            return
        position, found = 0, False
        while mark := _FIELD.search(self.lines[self.at], position):
            line, position = self.lines[self.at], mark.end()
            prefix = self.prefix if found else line[: mark.start()][:_MAX_PREFIX]
            if not mark[1]:
                position = self._bare(mark.start(), prefix)
            elif _NEXT_FIELD.match(line, position):
                continue
            elif mark[1] == "event":
                name = _NAME.match(line, position)
                if not name:
                    continue
                self._event(name[0], prefix)
            elif line.startswith(("{", "[DONE]"), position) or self._is_data(prefix):
                position = self._data(position, prefix)
            else:
                continue
            found = True
        if not found:
            self._other(line)

    def _is_data(self, prefix: str) -> bool:
        """Tells a data line that holds no JSON from prose that says "data:"."""
        named = self.named
        return bool(named and named.name in self.known and _alike(prefix, self.named_prefix))

    def _other(self, line: str) -> None:
        rest = _strip(line, self.prefix)
        if _STATUS_LINE.match(rest):
            self.records.append(Record("response", self.at + 1))
        elif _DOTS.match(rest):
            self.named = None
            self.records.append(Record("gap", self.at + 1))

    def _event(self, name: str, prefix: str) -> None:
        follows_data = self.data_ended >= self.at - 1
        if follows_data and self.records[-1].name is None and self._blank(self.at + 1, prefix):
            self.records[-1].name = name  # SSE allows the name after the data.
            return
        if self.named and self._is_data(self.prefix) and self.named.name != "ping":
            self.records.append(self.named)
        self.named = Record("no-data", self.at + 1, name, crowded=follows_data and not prefix)
        self.named_prefix = prefix

    def _blank(self, at: int, prefix: str) -> bool:
        return at >= len(self.lines) or not _strip(self.lines[at], prefix).strip(" \t>")

    def _data(self, start: int, prefix: str) -> int:
        record = self.named or Record("sse", self.at + 1)
        self.named, self.prefix = None, prefix
        self.records.append(record)
        line = self.lines[self.at]
        end = len(line)
        if line.startswith("[DONE]", start):
            record.form, record.raw = "done", "[DONE]"
        elif start == end or line[start] == "{":
            end = self._value(record, start, prefix)
        else:
            record.raw = line[start:]
            record.form = "gap" if _DOTS.match(record.raw) else "broken"
        line = self.lines[self.at]
        following = _FIELD.search(line, end) if end < len(line) else None
        stop = following.start() if following and following[1] else len(line)
        if line[end:stop].strip(" \t") and not (prefix and _LOG_SUFFIX.match(line, end)):
            record.form = "gap" if _DOTS.match(line, end) else "broken"
            record.raw += line[end:stop]
        self.data_ended = self.at
        return stop

    def _bare(self, start: int, prefix: str) -> int:
        record = Record("json", self.at + 1)
        end = self._value(record, start, prefix)
        head = _STARTS_EVENT.match(record.raw)
        if record.form == "sse":
            record.form = "json"
        elif self.data_ended >= 0 or not (head and head[1] in self.known):
            return end
        if head and head[1] in self.known and self.data_ended < 0:
            self.prefix = prefix
        self.records.append(record)
        return end

    def _value(self, record: Record, start: int, prefix: str) -> int:
        """Reads the object that starts here, over as many lines as it takes. Returns its end."""
        line = self.lines[self.at]
        # Most lines are one whole object. Trying each object of a long line would be quadratic.
        if start <= len(prefix) + len("data: ") and line.endswith("}"):
            record.raw = line[start:]
            record.data = parse(record.raw, record.line)
            if isinstance(record.data, dict):
                record.form = "sse"
                return len(line)
        end = self._gather(record, start, prefix)
        record.data = INVALID if end is None else parse(record.raw, record.line)
        if isinstance(record.data, dict):
            record.form = "sse"
        elif _abbreviated(record.raw):
            record.form = "gap"
        else:
            record.form = "unfinished" if end is None else "broken"
        return len(self.lines[self.at]) if end is None else end

    def _gather(self, record: Record, start: int, prefix: str) -> int | None:
        brackets, parts = Brackets(record.line), []
        while True:
            line = self.lines[self.at]
            end = brackets.feed(line, start)
            parts.append(line[start:end])
            if end is not None or self._blank(self.at + 1, prefix):
                break
            following = self.lines[self.at + 1]
            rest = _strip(following, prefix)
            head = _STARTS_EVENT.match(rest)
            begun = brackets.depth > 0
            if rest.startswith(("event:", "```")) or (begun and head and head[1] in self.known):
                break
            if rest.startswith("data:"):
                parts.append("\n")
                rest = rest.removeprefix("data:")
            elif brackets.in_string:
                # A wrapped line is full. A shorter one was ended by the sender.
                if len(line) + len(rest.split(" ")[0]) + 1 < self.width:
                    break
                record.rejoined = True
            self.at += 1
            start = len(following) - len(rest)
        record.raw = "".join(parts)
        return end


def _abbreviated(raw: str) -> bool:
    outside = _STRING.sub("", raw).split('"')[0]
    return "..." in outside or "…" in outside or bool(_CLIPPED.search(raw[-20:]))


def _alike(prefix: str, other: str) -> bool:
    return _WORDS.sub("a", prefix) == _WORDS.sub("a", other)


def _strip(line: str, prefix: str) -> str:
    """The line without a prefix like this one, whose words and numbers may differ."""
    if not prefix:
        return line
    body = prefix.rstrip(" ")
    pattern = "[A-Za-z0-9]+ *".join(map(re.escape, _WORDS.split(body)))
    match = re.match(f"{pattern} {{0,{len(prefix) - len(body)}}}", line)
    return line[match.end() :] if match else line


def _unwrapped(records: list[Record], spec: Json) -> list[Record]:
    """Events written as bare JSON, without the other objects that stand between them."""
    events, inside = [], False
    for record in records:
        if record.form in ("no-data", "sse"):
            continue
        if record.form != "json":
            events.append(record)
            continue
        for data in _contents(record.data):
            kind = data["type"]
            enveloped = data is not record.data
            if kind in spec["events"]:
                inside = kind != "message_stop"
            elif kind in spec["helper_events"] or not inside:
                continue
            elif not enveloped and "session_id" in data:
                continue  # One of Claude Code's own lines.
            events.append(Record("json", record.line, kind, data, rejoined=record.rejoined))
    return events


def _contents(data: Json) -> list[Json]:
    inner = next(
        (data[key] for key in ("event", "data", "events") if type(data.get(key)) in (dict, list)),
        None,
    )
    wraps = inner is not None and data.get("type", "stream_event") == "stream_event"
    found = (inner if isinstance(inner, list) else [inner]) if wraps else [data]
    return [item for item in found if isinstance(item, dict) and isinstance(item.get("type"), str)]
