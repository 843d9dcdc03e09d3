"""Finds every SSE field and every bare JSON object in a capture, whatever stands around them."""

import re

from streamref.stream.jsontext import Json, UnreadableError
from streamref.stream.lines import Lines
from streamref.stream.prefix import alike, has_words, strip
from streamref.stream.record import Form, Record

_FIELD = re.compile(r'(?<![A-Za-z_])(event|data):[ \t\xa0]*|\{(?=[ \t]*(?:"|$))')
_NAME = re.compile(r"([\w.-]+)(?![\w.:\\-])[ \t]*(.?)", re.ASCII | re.DOTALL)
_OPENS_DATA = re.compile(r'\{[ \t]*(?:"|$)|\[DONE\]')
_TYPE = re.compile(r'"type"[ \t]*:[ \t]*"(\w+)"', re.ASCII)
_TAIL = re.compile(r"([ \t\xa0]*)(.?)", re.DOTALL)
_SECOND_EVENT = re.compile(r'[ \t,]*\{[ \t]*"type"')
_REMARK = re.compile(r"[ \t]+(?:[<←#(\[]|//|--|\w+=|event:|data:)|[ \t]*[`|]", re.ASCII)
_LABEL = re.compile(r"(?<![\w.=-])[A-Z]?[a-z]+ $", re.ASCII)
_REPR_ESCAPE = re.compile(r"\\[\\'x]")
_STATUS_LINE = re.compile(r"\W*HTTP/[\d.]+ \d{3}", re.ASCII)
_DOTS = re.compile(
    r"[ \t\[(<#/*-]*(?:\.\.\.|\. \. \.|…|⋮)"
    r"|[ \t*]*(?:[\[(<][^\])>]*|(?:#|//|--).*)\b(?:snip|snipped|omitted|truncated|skipped|more)\b",
    re.ASCII | re.IGNORECASE | re.DOTALL,
)
_BETWEEN_ITEMS = (" ", ",", ", ")
_MAX_PREFIX = 2000
_MAX_MARK = 200


class Scanner(Lines):
    """Reads a capture both ways at once: `sse` and `bare` each hold one reading."""

    def __init__(self, lines: list[str], events: Json, wrap: int = 0) -> None:
        super().__init__(lines, events, wrap)
        self.sse: list[Record] = []
        self.bare: list[Record] = []
        self._number = 1
        # An `event:` line that waits for its data, and the first character after its name.
        self._named: Record | None = None
        self._named_suffix = ""
        # The same of the last whole event, and the line on which it ended.
        self._prefix = self._suffix = ""
        self._ended = -2
        self._has_data = False
        # Where the last event of either reading ended, and its prefix.
        self._latest = -2, ""
        plain = {f"event: {name}": name for name in events}
        while self.at < len(lines):
            if line := lines[self.at]:
                self._number = self.at + 1
                # The first two cases only save time: they are how nearly every line looks.
                if line in plain:
                    self._event(plain[line], "", "")
                elif line.startswith('data: {"'):
                    self._fields(self._data(len("data: "), ""))
                elif not line.startswith(":") or line.startswith("::"):
                    self._line(line)
            self.at += 1

    def _line(self, line: str) -> None:
        if len(line) == self.wrap:
            self.mend_field()
        self._fields(0)
        named = self._named
        named_here = named and named.line == self._number and named.name in self.events
        if self._ended < self._number - 1 and not named_here:
            rest = strip(line, self._prefix)[:_MAX_MARK]
            if _STATUS_LINE.match(rest):
                self._mark("response")
            elif _DOTS.match(rest):
                self._mark("gap")

    def _mark(self, form: Form) -> None:
        self._named = None
        self.sse.append(Record(form, self._number))
        self.bare.append(self.sse[-1])

    def _fields(self, position: int) -> None:
        while mark := _FIELD.search(line := self.lines[self.at], position):
            position = mark.end()
            prefix = line[: min(mark.start(), _MAX_PREFIX)]
            at, shared = self._latest
            # Events on one line share its prefix, also when that line is wrapped between them.
            if at == self.at or (self.wrap and at == self.at - 1 and prefix in _BETWEEN_ITEMS):
                prefix, self._number = shared, self.at + 1
            if "\\ndata:" in prefix or (prefix and line.startswith('{\\"', position)):
                # The stream is inside a string, so it is not read: its content would be garbled.
                self._named = None
                return
            if not mark[1]:
                position = self._object(mark.start(), prefix.removesuffix("["))
            elif mark[1] == "event":
                if name := _NAME.match(line, position):
                    self._event(name[1], prefix, name[2])
            elif self._is_data(line, position, prefix):
                position = self._data(position, prefix)

    def _is_data(self, line: str, start: int, prefix: str) -> bool:
        """Tells a data line, even one that holds no JSON, from prose that says "data:"."""
        named = self._named
        if named and named.name in self.events and alike(prefix, named.prefix):
            return True
        if not prefix and line.startswith(("{", "data:", "event:"), start):
            return True
        return bool(_OPENS_DATA.match(line, start)) and not self._is_label(prefix)

    def _is_label(self, prefix: str) -> bool:
        """In "Received data: {...}" the word is the log's, unless the rest looks like SSE."""
        if self._has_data or (self._named and self._named.name in self.events):
            return False
        return bool(_LABEL.search(prefix)) and (self._ended >= 0 or not self._ends_frame(prefix))

    def _event(self, name: str, prefix: str, suffix: str) -> None:
        follows_data = self._has_data and self._ended >= self.at - 1
        last = self.sse[-1] if follows_data and (name in self.events or not prefix) else None
        if last and last.name is None and last.raw and self.is_blank(self.at + 1, prefix):
            last.name = name  # SSE allows the name after the data.
            return
        if (named := self._named) and named.line < self._number:
            if name not in self.events and prefix and not alike(prefix, named.prefix):
                return  # A log's own use of the word.
            in_stream = alike(named.prefix, self._prefix if self._ended >= 0 else prefix)
            in_stream = in_stream and bool(self._named_suffix) == bool(suffix)
            if in_stream and named.name in self.events and named.name != "ping":
                self.sse.append(named)
        crowded = follows_data and not prefix
        self._named = Record("no-data", self._number, name, prefix=prefix, crowded=crowded)
        self._named_suffix = suffix

    def _data(self, start: int, prefix: str) -> int:
        named, line = self._name_for(prefix), self.lines[self.at]
        record = Record("broken", named.line if named else self._number, prefix=prefix)
        end = len(line)
        if start == end or line[start] == "{":
            end = self.read_object(record, start)
        elif line.startswith("[DONE]", start):
            record.form, record.raw, end = "done", "[DONE]", start + len("[DONE]")
        else:
            record.raw = line[start:]
            record.form = "gap" if _DOTS.match(record.raw[:_MAX_MARK]) else "broken"
        if prefix:
            expected = named and alike(prefix, named.prefix)
            if record.form == "sse" and "type" not in record.data and not expected:
                return end  # A log's own data.
            _refuse_if_escaped(record)
        if named:
            record.name, record.crowded = named.name, named.crowded
            self._suffix = self._named_suffix
        line = self.lines[self.at]
        if end < len(line) and record.form == "sse" and not self._is_suffix(record, end):
            tail = line[end : end + _MAX_MARK]
            record.form = "gap" if _DOTS.match(tail) else "broken"
            record.raw += tail
        self.sse.append(record)
        self._has_data, self._latest = True, (self.at, prefix)
        self._named, self._prefix, self._ended = None, prefix, self.at
        return end

    def _name_for(self, prefix: str) -> Record | None:
        """The `event:` line that names this data, unless it was a log's word or a sentence."""
        named = self._named
        if not named or (named.name not in self.events and not alike(prefix, named.prefix)):
            return None
        is_sentence = self._named_suffix and not prefix and self._number - named.line > 2
        return None if is_sentence else named

    def _is_suffix(self, record: Record, end: int) -> bool:
        """Whether what follows the JSON was added by a log or a person, not by the sender."""
        line = self.lines[self.at]
        tail = _TAIL.match(line, end)
        if not tail or not tail[2]:
            return True
        if _SECOND_EVENT.match(line, end):
            return False
        if tail[2] == self._suffix or (tail[2] == "]" and record.prefix.endswith("[")):
            return True
        if tail[2] in "}]":
            return False
        logged = self._suffix or has_words(record.prefix)
        return bool(not record.name or (tail[1] and logged) or _REMARK.match(line, end))

    def _object(self, start: int, prefix: str) -> int:
        record, first, named = Record("json", self._number, prefix=prefix), self.at, self._named
        end = self.read_object(record, start)
        types = (found[1] for found in _TYPE.finditer(record.raw))
        record.name = next((name for name in types if name in self.events), None)
        if record.form == "sse":
            record.form = "json"
        if named and not (prefix or named.prefix) and self.at == first and self._ends_frame(""):
            return end  # An event whose sender left out "data:".
        if record.name or (record.form == "json" and '"type"' in record.raw):
            self.bare.append(record)
        if record.name:
            _refuse_if_escaped(record)
            self._latest = self.at, prefix
            if not self._has_data:
                self._prefix, self._ended = prefix, self.at
        return end

    def _ends_frame(self, prefix: str) -> bool:
        return self.at + 2 < len(self.lines) and self.is_blank(self.at + 1, prefix)


def _refuse_if_escaped(record: Record) -> None:
    """Python's repr of a line is readable only while it has escaped nothing."""
    if record.prefix.endswith("'") and _REPR_ESCAPE.search(record.raw):
        raise UnreadableError("escaped-text", record.line)
