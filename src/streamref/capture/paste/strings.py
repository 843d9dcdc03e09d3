"""The strings reader: events inside quoted strings, such as printed chunks or a JSON log's records.

A string's place is the key or the word before it. Each place whose strings, joined, show an event
is the stream's. Those strings are decoded and take the place of their lines. Every other line
stays as it is, so that reading the result loses nothing.
"""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from streamref.capture.lines import Lines
from streamref.capture.marks import GLANCE, SPACES, marks_of
from streamref.capture.paste.literal import string_end, unescape
from streamref.stream.schema import Spec

_OPENING = re.compile(r"""(?<![\w\\])b?["']""", re.ASCII)
# CSV doubles each quote inside a string, and has no other escape.
_CSV_REST = re.compile(r'(?:[^"]++|"")*+')
_WORD = re.compile(r"[A-Za-z_]+")
_CHUNK = re.compile(r"\n(?:\Z|\r?\n|data:)")
_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True)
class _String:
    place: str
    text: str
    is_bytes: bool
    # It is a further part of the string before it, as Node and `pprint` write a long one.
    goes_on: bool
    is_closed: bool


@dataclass(frozen=True)
class Unquoted:
    lines: Lines
    # These are a body's own bytes, line ends included, with nothing between them.
    is_exact: bool


def unquoted(lines: Lines, spec: Spec) -> Unquoted | None:
    rows = list(_strings_by_row(lines, spec))
    texts = defaultdict(list)
    for string in (string for row in rows for string in row):
        texts[string.place].append(string.text)
    joined = {place: "".join(parts) for place, parts in texts.items()}
    sizes = {
        place: len(text) for place, text in joined.items() if marks_of(spec).event.search(text)
    }
    taken = [_of_the_stream(row, sizes) for row in rows]
    strings = [string for row in taken for string in row]
    if not strings:
        return None
    # Chunks keep their line ends. Other strings are one line each.
    joiner = _Joiner(are_chunks=any(_CHUNK.search(string.text) for string in strings))
    for (number, text), row, own in zip(lines.pairs(), rows, taken, strict=True):
        for string in own:
            joiner.add(number, string)
        if not own and text.strip(" \t\xa0{}[],"):
            joiner.keep(number, text, may_be_a_chunk=bool(row) and text.endswith(("'", '"')))
    is_exact = (
        all(string.is_bytes and string.is_closed for string in strings)
        and any("\n" in string.text[:-1] for string in strings)
        and not joiner.kept_lines
    )
    return Unquoted(lines.renumbered(joiner.finish(lines.numbers[-1])), is_exact)


def _of_the_stream(row: list[_String], sizes: dict[str, int]) -> list[_String]:
    """A record may hold its text twice, bare and formatted. The shorter is the bare one."""
    own = [string for string in row if string.place in sizes]
    if not own:
        return own
    bare = min(own, key=lambda string: sizes[string.place])
    return [string for string in own if string.place == bare.place or bare.text not in string.text]


def _strings_by_row(lines: Lines, spec: Spec) -> Iterator[list[_String]]:
    place, types = "", {*spec["events"], *spec["helper_events"]}
    # Whether another part may follow the last string. None follows a key, or an item and its comma.
    is_joinable = False
    for text in lines.texts:
        row, position = [], 0
        while opening := _OPENING.search(text, position):
            between = text[max(position, opening.start() - GLANCE) : opening.start()]
            inside, position, is_closed = _string_at(text, opening.end(), opening[0][-1])
            if text.startswith(":", position):
                place, position, is_joinable = inside, position + 1, False
                continue
            if words := _WORD.findall(between):
                place = words[-1]
            elif not opening.start():
                place = ""
            goes_on = is_joinable and bool(between) and not between.strip(f"{SPACES}+")
            is_joinable = not text.startswith(",", position)
            is_bytes = opening[0][0] == "b"
            row.append(_String(f"{is_bytes} {place}", inside, is_bytes, goes_on, is_closed))
        # The strings of an event that stands in the open are the model's own text.
        yield [] if any(s.place == "False type" and s.text in types for s in row) else row


def _string_at(text: str, start: int, quote: str) -> tuple[str, int, bool]:
    """Its decoded text, the position after it, and whether it is closed."""
    end = string_end(text, start, quote)
    if end > start and text.startswith('""', end) and (rest := _CSV_REST.match(text, start)):
        return rest[0].replace('""', '"'), rest.end() + 1, rest.end() < len(text)
    return unescape(text[start:end]), end + 1, text.startswith(quote, end)


class _Joiner:
    """Joins strings into lines. Each line has the number of the one on which its text began."""

    def __init__(self, are_chunks: bool) -> None:
        self._are_chunks, self._after_cr = are_chunks, False
        # A chunk may end inside a character.
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._done: list[tuple[int, str]] = []
        self._number = 0
        self._parts: list[str] = []
        # Other lines that came while a line was open. They follow it.
        self._waiting: list[tuple[int, str]] = []
        self.kept_lines = False

    def add(self, number: int, string: _String) -> None:
        text = string.text
        text = self._decode(text.encode("latin-1", "replace")) if string.is_bytes else text
        if self._parts and not (self._are_chunks or string.goes_on):
            self._end_line()
        text, self._after_cr = text.removeprefix("\n" * self._after_cr), text.endswith("\r")
        for at, part in enumerate(_LINE_END.split(text)):
            if at:
                self._end_line()
            self._number = self._number if self._parts else number
            self._parts += [part] if part else []
        if not string.is_closed:
            self._waiting.append((number, "..."))
            self._end_line()

    def keep(self, number: int, text: str, may_be_a_chunk: bool) -> None:
        """If the line may hold a piece of the open one, that is ended, and so gives no event."""
        self.kept_lines = True
        (self._waiting if self._parts else self._done).append((number, text))
        if self._parts and (may_be_a_chunk or not self._are_chunks):
            self._end_line()

    def _end_line(self) -> None:
        self._done += [(self._number, "".join(self._parts)), *self._waiting]
        self._parts, self._waiting = [], []

    def finish(self, last_number: int) -> list[tuple[int, str]]:
        self._number = self._number if self._parts else last_number
        self._end_line()
        return self._done
