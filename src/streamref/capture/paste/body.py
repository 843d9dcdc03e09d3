"""The body reader: `event:` and `data:` frames, behind nothing but an indent or quote marks.

It mends what copying does to a body's spaces and blank lines, and reports each mend, since the
sender may have done the same. Each frame's data is then judged as `wire` judges it. Text between
frames is passed over. Text inside a frame, or an event outside one, shows that this is a log.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from streamref.capture.http.status import with_last_words
from streamref.capture.http.wire import read_odd_data, read_wire
from streamref.capture.lines import Lines
from streamref.capture.marks import PLAIN_MARGIN, SPACES, is_elision, marks_of
from streamref.capture.paste.edits import OPENS_A_VALUE, printed_data, read_edited, read_printed
from streamref.capture.paste.literal import Literal
from streamref.stream.assemble import type_of
from streamref.stream.events import Event, Gap, Item, Notice, frame_of
from streamref.stream.jsontext import parse_object
from streamref.stream.naming import error_message, is_foreign_error
from streamref.stream.schema import Spec

_SSE_FIELDS = ("event:", "data:", ":", "id:", "retry:")
_FIRST_FIELD = re.compile(rf"({PLAIN_MARGIN.pattern}+)(?:data:|event: ?\w+[ \t]*$)", re.ASCII)
# Data right after the name means that a line end was lost.
_NAME = re.compile(r"event:[ \t\xa0]*([\w.-]*?)(?<![.-])(data:.*)?$", re.ASCII)
# The line ends inside the model's words, where a careless sender leaves a newline unescaped.
_ENDS_IN_WORDS = re.compile(r'_delta", ?"\w+": ?"(?:[^"\\]|\\.)*+$', re.ASCII)
_CLIPPED = re.compile(r"\{.*[^}]$")
# A page or a word processor has joined lines, or replaced the quotes.
_RETYPESET = re.compile(r'[}\]][ \t]+(?:event:|data:|\{"type")|^\{(?:[“”]|&quot;)')


@dataclass
class _Frame:
    # The rows of its first and its last line.
    start: int
    end: int
    name: str | None = None
    raw: str | None = None
    data_row: int = 0
    is_run_together: bool = False


def read_body(lines: Lines, spec: Spec) -> list[Item] | None:
    if not (first := next(filter(None, map(_FIRST_FIELD.match, lines.texts)), None)):
        return None
    if (items := _with_no_mending(lines, spec)) is not None:
        return items
    body = _Body(lines, first[1], spec)
    if not body.fits():
        return None
    return list(with_last_words(body.items(), body.lines, spec, is_open=False))


def _with_no_mending(lines: Lines, spec: Spec) -> list[Item] | None:
    if lines.undecodable or not all(t.startswith(_SSE_FIELDS) for t in lines.texts if t):
        return None
    items: list[Item] = []
    for item in read_wire(lines, spec):
        if not (isinstance(item, Event) and item.name == type_of(item.data)):
            return None
        items.append(item)
    names = sum(text.startswith("event:") for text in lines.texts)
    return items if 0 < names == len(items) else None


class _Body:
    def __init__(self, lines: Lines, margin: str, spec: Spec) -> None:
        self._given, self._numbers, self._spec = lines.texts, lines.numbers, spec
        marks = margin.rstrip(SPACES)
        self._texts = [text.removeprefix(marks).strip(SPACES) for text in lines.texts]
        self.lines = Lines(self._texts, lines.numbers)
        self._frames: list[_Frame] = []
        self._other_rows: dict[int, None] = {}
        # What the search for values that span lines may still read. It keeps the time linear.
        self._budget = 4 * sum(map(len, self._texts))
        row = 0
        while row < len(self._texts):
            row = self._take_line(row) + 1
        self._with_data = [frame for frame in self._frames if frame.raw is not None]

    def _take_line(self, row: int) -> int:
        """Returns the last row that it took."""
        text, last = self._texts[row], self._frames[-1] if self._frames else None
        if named := _NAME.match(text):
            if last and last.name is None and last.end == row - 1 and not self._text(row + 1):
                last.name, last.end = named[1], row  # SSE allows the name after the data.
            else:
                self._frames.append(_Frame(row, row, named[1], named[2], row, bool(named[2])))
        elif text.startswith("data:"):
            if not last or last.raw is not None:
                self._frames.append(last := _Frame(row, row))
            last.data_row, last.end = row, self._data_end(row)
            parts = self._texts[row : last.end + 1]
            last.raw = "\n".join(part.removeprefix("data:").lstrip(SPACES) for part in parts)
            return last.end
        elif text.startswith("{") and last and last.raw is None and last.end == row - 1:
            last.end = row  # Its `data:` is missing.
        elif text and not text.startswith(_SSE_FIELDS[2:]):
            self._other_rows[row] = None
        return row

    def _data_end(self, row: int) -> int:
        """Pretty-printed JSON goes on over further lines."""
        opening = OPENS_A_VALUE.match(self._texts[row], len("data:"))
        if not opening or self._texts[row].endswith("}") or self._budget < 0:
            return row
        literal = Literal(self.lines, row, opening.end() - 1)
        self._budget -= literal.cost
        return row if literal.value is None else literal.row

    def _text(self, row: int) -> str:
        return self._texts[row] if 0 <= row < len(self._texts) else ""

    def fits(self) -> bool:
        """Whether this is a body as it was pasted, so that a fault in a frame is the sender's."""
        return self._is_framed() and not (
            self._has_events_outside_frames() or self._is_outline() or self._has_broken_lines()
        )

    def _is_framed(self) -> bool:
        """`data:` lines with no names and no blank lines are only what a filter left of a body."""
        frames = self._with_data
        has_name = any(frame.name is not None for frame in frames)
        has_blank_line = any(not self._text(frame.end + 1) for frame in frames[:-1])
        return has_name or has_blank_line or len(frames) == 1

    def _has_events_outside_frames(self) -> bool:
        """Then this is a log. But prose around a whole stream may quote one of its events."""
        marks, first, last = marks_of(self._spec), self._frames[0], self._frames[-1]
        types = (marks.type_in(f"event: {frame.name} {frame.raw}") for frame in self._with_data)
        is_from_the_start = "message_start" in types
        for row in self._other_rows:
            # A paste may also begin in the middle of a line of data.
            is_excused = row == 0 or (is_from_the_start and not first.start < row < last.end)
            if not is_excused and marks.fragment.search(self._texts[row]):
                return True
            # A log may write its own words around the name alone, as `INFO event: ping` shows.
            if "event:" in self._texts[row] and self._text(row + 1).startswith("data:"):
                return True
        return False

    def _is_outline(self) -> bool:
        """One event with no data may be a sender's fault. Several kinds are someone's summary."""
        return len({frame.name for frame in self._frames[:-1] if frame.raw is None}) > 1

    def _has_broken_lines(self) -> bool:
        """Whether a terminal, a page or a log changed the lines on their way here."""
        inside_frames = (row for f in self._with_data for row in range(f.start, f.data_row))
        if any(row in self._other_rows for row in inside_frames):
            return True
        not_json = [frame for frame in self._with_data if parse_object(frame.raw or "", 1) is None]
        if any(_RETYPESET.search(frame.raw or "") for frame in not_json):
            return True
        # The last frame may be cut, a person may have edited another, and a program printed all.
        unexplained = [
            frame
            for frame in not_json
            if frame is not self._frames[-1]
            and not read_edited(frame.name, frame.raw or "", 1, self._spec)
            and not self._is_printed
        ]
        return self._ends_at_a_width(unexplained) or self._is_split_in_chunks(unexplained)

    def _ends_at_a_width(self, broken: list[_Frame]) -> bool:
        """Wrapping and clipping break only the longest lines, and leave them equally long."""
        width = max(len(self._given[frame.data_row]) for frame in self._with_data)
        longest = [frame for frame in broken if len(self._given[frame.data_row]) == width]
        is_clipped = (_CLIPPED.match(f.raw or "") and not self._text(f.end + 1) for f in longest)
        return len(longest) > 1 or any(is_clipped)

    def _is_split_in_chunks(self, broken: list[_Frame]) -> bool:
        """`print(chunk)` splits a line wherever a chunk ends, and doubles some blank lines.

        A sender that does not escape newlines splits a line too, but only in the model's words.
        """
        *earlier, last = self._with_data
        split = [f for f in broken if f.end + 1 in self._other_rows and f is not last]
        has_double_blank = any(not self._text(f.end + 1) + self._text(f.end + 2) for f in earlier)
        return any(has_double_blank or not _ENDS_IN_WORDS.search(f.raw or "") for f in split)

    @cached_property
    def _is_printed(self) -> bool:
        """Whether no event's data was meant as JSON. A sender's slip would spare some events."""
        raws = [f.raw for f in self._with_data if f.name and f.name != "error" and f.raw != "{}"]
        return bool(raws) and all(
            raw and parse_object(raw, 1) is None and (raw[:2] != '{"' or printed_data(raw))
            for raw in raws
        )

    def items(self) -> Iterator[Item]:
        others, frames = iter(self._other_rows), self._frames
        row, has_names = next(others, None), any(frame.name for frame in frames)
        for at, frame in enumerate(frames):
            # A paste may begin between an event's two lines, and other text may hide the first.
            before = frames[at - 1] if at else None
            follows_text = row is not None and row < frame.start
            lacks_start = follows_text or not before or "}event:" in (before.raw or "")[-40:]
            while row is not None and row < frame.start:
                yield self._other(row)
                row = next(others, None)
            may_lack_name = lacks_start and (has_names or len(frames) == 1)
            yield from self._mends(frame, before)
            if (
                frame.raw is None
                and frame is not frames[-1]
                and (follows_text or self._text(frame.end + 1))
            ):
                yield Gap(self._numbers[frame.start], "unread")  # A sentence may name an event so.
            else:
                yield from self._contents(frame, may_lack_name, frame is frames[-1])
        while row is not None:
            yield from self._error_at(row) or [self._other(row)]
            row = next(others, None)

    def _other(self, row: int) -> Gap:
        text, line = self._texts[row], self._numbers[row]
        if is_elision(text):
            return Gap(line, "hidden")
        is_data = marks_of(self._spec).fragment.search(text) or text.startswith("event:")
        return Gap(line, "unread" if is_data else "other")

    def _error_at(self, row: int) -> list[Item]:
        """A gateway may end a body that it has begun with the JSON of an ordinary error."""
        line = self._numbers[row]
        data = parse_object(self._texts[row], line) or {}
        is_error = is_foreign_error(data) or (type_of(data) == "error" and "error" in data)
        if not is_error or self._frames[-1].name == "message_stop":
            return []
        values = {"type": type_of(data["error"]) or "?", "message": error_message(data)}
        return [Notice(line, "error-event", {**values}), Gap(line, "damaged")]

    def _mends(self, frame: _Frame, before: _Frame | None) -> Iterator[Notice]:
        line, given = self._numbers[frame.start], self._given
        if frame.raw is None:
            return
        if any(not self._texts[row] for row in range(frame.start, frame.data_row)):
            yield Notice(line, "blank-line-skipped")
        if "\n" in frame.raw and not self._texts[frame.data_row + 1].startswith("data:"):
            yield Notice(line, "json-rejoined")
        if before and before.raw and before.end == frame.start - 1 and frame.name:
            yield Notice(line, "blank-lines-missing")
        below = given[frame.end + 1] if frame.end + 1 < len(given) else ""
        if given[frame.data_row].startswith(tuple(SPACES)) or (below and not below.strip(SPACES)):
            yield Notice(line, "spaces-ignored")
        is_spaced = before and before.end < frame.start - 1
        is_last = frame is self._frames[-1] and frame.name == "message_stop"
        if is_last and is_spaced and not self._is_finished(frame):
            yield Notice(line, "last-blank-line-added", {"name": frame.name})

    def _is_finished(self, frame: _Frame) -> bool:
        return frame.end + 2 < len(self._texts) and not self._texts[frame.end + 1]

    def _contents(self, frame: _Frame, may_lack_name: bool, is_last: bool) -> Iterator[Item]:
        line, name, raw = self._numbers[frame.start], frame.name or None, frame.raw or ""
        data = parse_object(raw, line)
        if may_lack_name and not name:
            name = type_of(data) or marks_of(self._spec).type_in(raw)
        if frame.is_run_together:
            yield Notice(line, "lines-run-together")
            yield Gap(line, "damaged", f"{self._texts[frame.start]}\n\n")
        elif raw == "{}" and self._is_printed:
            yield from read_printed(name, raw, line)
        elif data is not None:
            yield Event(line, name, data, raw)
        elif edited := read_edited(name, raw, line, self._spec):
            yield from edited
        elif name and self._is_printed and (printed_data(raw) or not (is_last and raw[:1] in "{")):
            yield from read_printed(name, raw, line)
        elif is_last and raw[:1] in ("", "{") and raw.count("{") >= raw.count("}"):
            yield Gap(line, "cut", frame_of(name, raw).removesuffix("\n\n"))
        elif (may_lack_name and not frame.name) or not (raw or name in self._spec["events"]):
            yield Gap(line, "unread")
        else:
            yield from read_odd_data(name, raw, line, self._spec)
