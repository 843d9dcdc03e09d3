"""Finds the error messages that the troubleshooting page explains.

Quotes, numbers, colours and line breaks vary from one paste to the next, so only words are
compared. A message may also lack its last words, as it does when a log or a person cuts it short.

An HTTP status, and after it an error's type, say only what kind of failure it was. They count when
no message is found: `overloaded_error` has one cause beside a 529, and another with no status.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from streamref.stream.events import Notice
from streamref.stream.schema import Spec

# In a known string, this stands for text that varies, such as an id.
WILDCARD = "…"
_MAX_BETWEEN = 100
# Fewer words than this could come from anywhere.
_MIN_WORDS = 4
_EXCEPTION_CLASS = re.compile(r"^[A-Za-z ]*Error: ")
_UP_TO_FIRST_QUOTED_NAME = re.compile(r"""(?:.*? )??(['"`])[\w.…]+\1""", re.ASCII)
# Colour codes, and the escapes of a logged string: in "\nIndexError", the n is no letter.
_NOT_TEXT = re.compile(r"(?:\x1b|\\u001b|\\x1b)\[[0-9;]*m|\\[nrt]|\\u[0-9a-fA-F]{4}")
# The first two bytes of gzip, as a terminal or a JSON log shows them.
_GZIP = re.compile(r"(?:\x1f|\\u001f)(?:[\x8b\ufffd]|\\u008b|\\ufffd)")
# The known string for a status is this and its number, but a paste words it in many ways.
_STATUS_PREFIX = "Error code: "
_STATUS = re.compile(
    r"(?i)(?:(?:error|code|status|http(?:/[\d.]+)?)\W{1,4}|^(?=\d+ [a-z{]))([45]\d\d)\b"
)
_ERROR_OBJECT = re.compile(r"""error\\?["']?: ?\{""")
# Where a message can end inside a line: at a closing quote or bracket, at dots, or before a dash.
_STOP = re.compile(r"""(?<=[A-Za-z])(?:["')\].…]+(?![A-Za-z])| [-|—] | ?\.\.\.| …)""")

_Texts = list[tuple[int, str]]
# Sections, each with the line that leads to it.
_Found = list[tuple[str, int]]


@dataclass(frozen=True)
class _Match:
    section: str
    first_line: int
    last_line: int
    # How much of the known string is there, in characters.
    length: int
    is_whole: bool

    def yields_to(self, other: "_Match") -> bool:
        """A line holds one error, which is the longest that matches it.

        A cut message that two sections share, such as "'NoneType' object has no attribute", yields
        on both sides, and so leads to neither.
        """
        shares_a_line = self.first_line <= other.last_line and other.first_line <= self.last_line
        is_beaten = other.length > self.length if self.is_whole else other.length >= self.length
        return other.section != self.section and shares_a_line and is_beaten


class _Words:
    """The words of an input as one string, with a space on each side of each word."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        clauses: list[str] = []
        # For each clause, the offset at which it ends, and its line.
        self.ends: list[int] = []
        self._lines: list[int] = []
        for number, text in lines:
            plain = _NOT_TEXT.sub(" ", _GZIP.sub(r" \\x1f\\x8b\\x08. ", text))
            for words in filter(None, map(_words, _STOP.split(plain))):
                clauses.append(f" {words}")
                self.ends.append((self.ends[-1] if self.ends else 0) + len(clauses[-1]))
                self._lines.append(number)
        self.text = "".join(clauses) + " "

    def line_at(self, offset: int) -> int:
        return self._lines[bisect_right(self.ends, offset)]

    def has_stop_at(self, offset: int) -> bool:
        return self.ends[bisect_right(self.ends, offset) - 1] == offset


def find_symptoms(lines: Iterable[tuple[int, str]], spec: Spec) -> Iterator[Notice]:
    """One notice for each section that explains a message in these lines."""
    lines = list(lines)
    sections = {string: name for name, strings in spec["symptoms"].items() for string in strings}
    found = _by_message(lines, sections, spec) or _by_kind(lines, sections, spec)
    for section in dict.fromkeys(section for section, _ in found):
        line = min(line for name, line in found if name == section)
        answer = spec["answers"].get(section, {"cause": "", "fix": ""})
        yield Notice(line, "known-error", {"section": section, **answer})


def _by_message(lines: _Texts, sections: dict[str, str], spec: Spec) -> _Found:
    words = _Words(lines)
    matches = [
        match
        for string, section in sections.items()
        if string not in spec["error_statuses"] and not string.startswith(_STATUS_PREFIX)
        if (match := _find(section, string, words))
    ]
    return [(m.section, m.first_line) for m in matches if not any(map(m.yields_to, matches))]


def _by_kind(lines: _Texts, sections: dict[str, str], spec: Spec) -> _Found:
    any_type = re.compile(rf"(?<![a-z_])({'|'.join(map(re.escape, spec['error_statuses']))})\b")
    by_status, by_type = [], []
    for number, text in lines:
        # A status after the type, or inside the error's object, is one that the error quotes.
        before, *rest = any_type.split(_NOT_TEXT.sub(" ", text), maxsplit=1)
        if status := _STATUS.search(_ERROR_OBJECT.split(before)[0]):
            # As in HTTP, an unlisted 502 counts as 500.
            exact, general = (_STATUS_PREFIX + code for code in (status[1], f"{status[1][0]}00"))
            by_status.append((sections.get(exact) or sections.get(general), number))
        elif rest:
            by_type.append((sections.get(rest[0]), number))
    return [(section, number) for section, number in by_status or by_type if section]


def _find(section: str, string: str, words: _Words) -> _Match | None:
    needed, ending = _split(string)
    if not needed:
        return None
    for found in re.finditer(needed.replace(WILDCARD, f".{{0,{_MAX_BETWEEN}}}?"), words.text):
        shared = 0
        while shared < len(ending) and words.text.startswith(ending[shared], found.end() + shared):
            shared += 1
        is_whole = shared == len(ending)
        there = ending[:shared].rstrip(" ")
        end = found.end() + len(there)
        # "received number" is another message than "received undefined", not a part of it.
        if is_whole or words.has_stop_at(end):
            lines = words.line_at(found.start()), words.line_at(end - 1)
            return _Match(section, *lines, len(needed) + len(there), is_whole)
    return None


@cache
def _split(string: str) -> tuple[str, str]:
    """A known string's words: those that a paste must have, and the ending that it may lack.

    A paste needs half of the words, and the first quoted name: "Cannot read properties of
    undefined" says nothing without "(reading 'input_tokens')".
    """
    message = _EXCEPTION_CLASS.sub("", string)
    if len(_words(message).split()) < _MIN_WORDS:
        message = string  # "Extra data" is known only as "JSONDecodeError: Extra data".
    parts = [part for part in map(_words, message.split(WILDCARD)) if part]
    if not parts:
        return "", ""
    words = f" {WILDCARD}".join(parts).split()
    quoted = _UP_TO_FIRST_QUOTED_NAME.match(message)
    count = max(
        _MIN_WORDS,
        len(words) // 2,
        len(_words(quoted[0]).split()) if quoted else 0,
        len(words) - len(parts[-1].split()) + 1,
    )
    # After a wildcard, a word may be the end of a longer one: '…Delta' matches 'TextDelta'.
    start = "" if re.match(rf"\W*{WILDCARD}", message) else " "
    return start + " ".join(words[:count]), " ".join(["", *words[count:], ""])


def _words(text: str) -> str:
    return re.sub(r"[^A-Za-z]+", " ", text).strip(" ").lower()
