"""A cursor over a capture's lines, which follows one JSON object over as many as it takes."""

import re

from streamref.stream.jsontext import Brackets, Json, outside_strings, parse_object
from streamref.stream.prefix import has_words, strip
from streamref.stream.record import Record

_OPENS_EVENT = re.compile(r'[ \t]*(?:data:[ \t]*)?\{[ \t]*"type"[ \t]*:[ \t]*"(\w+)"', re.ASCII)
_ENDS_DATA = re.compile(r"[ \t]*event:[ \t]*[\w.-]+(?![\w.\\-])|```[ \t]*$", re.ASCII)
_FIELD_ANYWHERE = re.compile(r'event: ?\w+$|data: ?\{"type"', re.ASCII)
_SPLIT_FIELD = re.compile(r"event: ?(\w+)|data: ?\{", re.ASCII)
_CLIPPED = re.compile(r"(?:\.\.\.|…|truncated)\W{0,3}\Z", re.ASCII)
_BREAKABLE = re.compile(r"[^ >] [^ ]")
_MAX_WRAP = 400
_MAX_BLANK = 4000
# Widths are counted in bytes, characters or columns, so a wrapped line may look this short.
_NEARLY_FULL = 0.8


class Lines:
    def __init__(self, lines: list[str], events: Json, wrap: int) -> None:
        """`wrap` is the width at which the lines were wrapped, or 0."""
        self.lines, self.events, self.wrap = lines, events, wrap
        self.at = 0
        self._tried = -1
        self.widest = 0

    def is_blank(self, at: int, prefix: str) -> bool:
        line = self.lines[at][:_MAX_BLANK] if at < len(self.lines) else ""
        return not strip(line, prefix).strip(" \t>\xa0")

    def mend_field(self) -> None:
        """Joins the next line to this one, if a wrap fell inside `event: name` or `data: {`."""
        line = self.lines[self.at]
        if self.at + 1 == len(self.lines):
            return
        joined = line + self.lines[self.at + 1]
        for field in _SPLIT_FIELD.finditer(joined):
            if field.start() < len(line) < field.end() and field[1] in (None, *self.events):
                self.at += 1
                self.lines[self.at] = joined
                return

    def read_object(self, record: Record, start: int) -> int:
        """Fills the record with the object that starts here. Returns where it ends."""
        first, line = self.at, self.lines[self.at]
        end: int | None = len(line)
        # Most lines end in one whole object. Trying each of a long line's would be quadratic.
        if self._tried != first and line.endswith("}"):
            self._tried, record.raw = first, line[start:]
            record.data = parse_object(record.raw, record.line)
        if record.data is None:
            end = self._gather(record, start)
            record.data = None if end is None else parse_object(record.raw, record.line)
        if record.data is not None:
            record.form = "sse"
            if self.at > first or len(line) > self.widest:
                self._measure(record, first)
        elif _abbreviated(record.raw):
            record.form = "gap"
        else:
            record.form = "unfinished" if end is None else "broken"
        return len(self.lines[self.at]) if end is None else end

    def _measure(self, record: Record, first: int) -> None:
        """Only the stream's own lines show a wrap's width, and only those that could be broken."""
        if "type" in record.data:
            for line in self.lines[first : self.at + 1]:
                if len(line) > self.widest and _BREAKABLE.search(line, 0, _MAX_WRAP):
                    self.widest = len(line)

    def _gather(self, record: Record, start: int) -> int | None:
        brackets, parts = Brackets(record.line), []
        while True:
            line = self.lines[self.at]
            end = brackets.feed(line, start)
            parts.append(line[start:end])
            if end is not None or self.at + 1 == len(self.lines):
                break
            following = self.lines[self.at + 1]
            rest = strip(following, record.prefix, brackets.in_string)
            if self._ends_before(rest, record.prefix, begun=brackets.depth > 0):
                break
            if brackets.in_string:
                record.rejoined = True
                parts.append(self._lost_at_break(line, rest, following.removesuffix(rest)))
            elif rest.startswith("data:"):
                parts.append("\n")
                rest = rest.removeprefix("data:")
            else:
                rest = rest.lstrip(" \t\xa0")
            self.at += 1
            start = len(following) - len(rest)
        record.raw = "".join(parts)
        return end

    def _ends_before(self, rest: str, prefix: str, begun: bool) -> bool:
        line, following = self.lines[self.at], self.lines[self.at + 1]
        if not rest.strip(" \t>\xa0"):
            return not 0 < self.wrap == len(following)
        if 0 < self.wrap < _with_next_word(line, rest):
            return False  # The model's own text may look like anything.
        if prefix and rest == following and _FIELD_ANYWHERE.search(rest):
            return True
        opens = _OPENS_EVENT.match(rest)
        return bool(_ENDS_DATA.match(rest) or (begun and opens and opens[1] in self.events))

    def _lost_at_break(self, line: str, rest: str, prefix: str) -> str:
        """What stood where a string is broken. A newline is the sender's, and is not JSON."""
        if len(line) >= self.wrap:
            return ""
        if _with_next_word(line, rest) < self.wrap * _NEARLY_FULL:
            return "\n"
        between_words = not line.endswith((" ", "-")) and not rest.startswith(" ")
        return " " if between_words and line.isascii() and not has_words(prefix) else ""


def _with_next_word(line: str, rest: str) -> int:
    return len(line) + 1 + len(rest.partition(" ")[0])


def _abbreviated(raw: str) -> bool:
    outside = outside_strings(raw)
    return "..." in outside or "…" in outside or bool(_CLIPPED.search(raw[-20:]))
