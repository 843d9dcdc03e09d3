"""One small parser for values as JSON, Python and JavaScript print them.

A printed object such as `Usage(input_tokens=4)` is read as a dict. Dots, a comment, a placeholder
such as `[Object]` or any other bare word is a hole: it is left out, and the result says so.
"""

import math
import re
from datetime import datetime
from typing import Any

from streamref.capture.lines import Lines
from streamref.capture.marks import DOTS, MAX_MARGIN, after_margin
from streamref.stream.jsontext import MAX_DEPTH, UnreadableError

# A placeholder or a comment has a greatest length, so that an unclosed one costs little.
_TOKEN = re.compile(
    rf"""[ \t\xa0│]*(?:
      (?P<mark>=>|[{{}}\[\]():=,+])
    | (?P<quote>b?["'`])
    | (?P<number>-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)
    | (?P<hole>{DOTS.replace(" ", "[ ]")}[\w\ .]*|/\*.{{0,200}}?\*/|(?://|\#|<-|←).*|<[^<>]{{0,200}}>)
    | (?P<word>[A-Za-z_$\xa1-\U0010ffff][\w$.\xa1-\U0010ffff]*(?:\[[\w~.,\ \[\]]{{0,200}}\](?=\())?)
    | (?P<end>$)
    )""",
    re.ASCII | re.VERBOSE,
)
_STRING_REST = {q: re.compile(rf"(?:[^{q}\\]++|\\.)*+") for q in "\"'`"}
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|U(00[01][0-9a-fA-F]{5})|(.))")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v"}
_CONSTANTS = {"true": True, "false": False, "null": None, "True": True, "False": False}
_CONSTANTS |= dict.fromkeys(("None", "undefined", "nil", "NaN", "Infinity"))
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
# The SDK adds this to text blocks. It is not on the wire.
_SDK_ONLY = "parsed_output"
_MAX_DIGITS = 4300
_HOLE = object()


def string_end(text: str, position: int, quote: str) -> int:
    """The position of the closing quote. Without one, that of the end or of a last backslash."""
    rest = _STRING_REST[quote].match(text, position)
    return rest.end() if rest else len(text)


def unescape(source: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1] or escape[2] or escape[3]
        return chr(min(int(code, 16), 0x10FFFF)) if code else _ESCAPES.get(escape[4], escape[4])

    if "\\" not in source:
        return source
    # JSON and JavaScript write an emoji as two escapes, which must become one character.
    text = _ESCAPE.sub(character, source)
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


class Literal:
    """The value that opens at a `{` or a call's `(`. It is None if the text there is no value.

    It may go on over further lines, which may repeat the margin of the first. `row` and `column`
    say where it ends, or where it failed.
    """

    def __init__(self, lines: Lines, row: int, column: int) -> None:
        self._texts, self._line = lines.texts, lines.numbers[row]
        self._first_row, self._margin_end = row, min(column, MAX_MARGIN)
        self.row, self.column, self.has_holes = row, column + 1, False
        # How many characters were read.
        self.cost = 1
        self._ahead: tuple[str, str] | None = None
        try:
            self.value = self._container(self._texts[row][column], 1, is_call=True)
        except (ValueError, TypeError, OverflowError):  # The last two come from a wrong date.
            self.value = None

    def _peek(self) -> tuple[str, str]:
        """The next token's kind and text. A mark is its own kind."""
        while not self._ahead:
            text, start = self._texts[self.row], self.column
            if not (token := _TOKEN.match(text, start)):
                raise ValueError
            kind, self.column = token.lastgroup or "", token.end()
            self.cost += self.column - start + 1
            if kind == "end":
                self._next_line()
            elif kind == "quote":
                self._ahead = "string", self._string(text, token[kind][-1])
            elif kind == "word" and text.startswith(("'", '"'), self.column):
                raise ValueError  # A quote that was not escaped, as in "say "hi" now".
            else:
                self._ahead = token[kind] if kind == "mark" else kind, token[kind]
        return self._ahead

    def _next_line(self) -> None:
        if self.row + 1 == len(self._texts):
            raise ValueError
        self.row += 1
        margin = self._texts[self._first_row][: self._margin_end]
        self.column = after_margin(self._texts[self.row], margin)
        self.cost += self.column

    def _string(self, text: str, quote: str) -> str:
        start, end = self.column, string_end(text, self.column, quote)
        self.column, self.cost = min(end + 1, len(text)), self.cost + end - start
        # No printer writes two strings with no space between them.
        if not text.startswith(quote, end) or text.startswith(quote, end + 1):
            raise ValueError
        return unescape(text[start:end])

    def _takes(self, *kinds: str) -> bool:
        found = self._peek()[0] in kinds
        if found:
            self._ahead = None
        return found

    def _value(self, depth: int) -> Any:
        kind, text = self._peek()
        self._ahead = None
        if kind == "string":
            # Python and Node print a long string in parts.
            parts = [text]
            while self._takes("+") or self._peek()[0] == "string":
                parts.append(self._peek()[1] if self._peek()[0] == "string" else "")
                self._takes("string")
            return "".join(parts)
        if kind == "number":
            return _number(text)
        if kind in _CLOSERS:
            return self._container(kind, depth + 1)
        if kind == "word" and self._takes("("):
            return self._call(text, depth + 1)
        if kind == "word" and self._peek()[0] in (":", "="):
            return text.rstrip("_") or text  # The SDK prints `from` as `from_`.
        if kind == "word" and text in _CONSTANTS:
            return _CONSTANTS[text]
        if kind not in ("word", "hole"):
            raise ValueError
        self.has_holes = True
        return _HOLE

    def _call(self, name: str, depth: int) -> Any:
        had_holes = self.has_holes
        if name != "datetime.datetime":
            return self._container("(", depth, is_call=True)
        parts: list[Any] = [part for part in self._members(")", depth)[1] if type(part) is int]
        self.has_holes = had_holes  # Its time zone is a bare word, such as UTC.
        return f"{datetime(*parts[:7]).isoformat()}Z"

    def _container(self, opener: str, depth: int, is_call: bool = False) -> Any:
        keyed, members = self._members(_CLOSERS[opener], depth)
        listed = [member for member in members if member is not _HOLE]
        if opener == "{":
            return keyed
        if is_call:
            keyed.pop(_SDK_ONLY, None)
            return [*listed, keyed] if listed else keyed
        if keyed:
            raise ValueError
        if members and not listed:
            return _HOLE
        return listed[0] if opener == "(" and len(listed) == 1 else listed

    def _members(self, closer: str, depth: int) -> tuple[dict[str, Any], list[Any]]:
        if depth > MAX_DEPTH:
            raise UnreadableError("too-deep", self._line, limit=MAX_DEPTH)
        keyed: dict[str, Any] = {}
        listed, needs_comma = [], False
        while not self._takes(closer):
            if self._takes(","):
                needs_comma = False
                continue
            member = self._value(depth)
            if member is _HOLE:
                listed.append(member)
                continue
            if needs_comma:
                raise ValueError
            needs_comma = True
            if isinstance(member, str) and self._takes(":", "=", "=>"):
                if (value := self._value(depth)) is not _HOLE:
                    keyed[member] = value
            elif closer == "}":
                raise ValueError
            else:
                listed.append(member)
        return keyed, listed


def _number(text: str) -> int | float | None:
    if len(text) > _MAX_DIGITS:
        raise ValueError
    if text.lstrip("-").isdigit():
        return int(text)
    return float(text) if math.isfinite(float(text)) else None
