"""JSON inside other text: where a value ends, and parsing that agrees with a browser's."""

import json
import math
import re
from itertools import accumulate
from typing import Any

Json = dict[str, Any]
MAX_DEPTH = 200

_STRING_REST = re.compile(r'(?:[^"\\]++|\\.)*+', re.DOTALL)
_STRING = re.compile(f'"{_STRING_REST.pattern}"?', re.DOTALL)
_STEPS = {"{": 1, "[": 1, "}": -1, "]": -1}
_MARK = re.compile(r'["{}\[\]]')


class UnreadableError(Exception):
    """The input as a whole is refused, under this rule."""

    def __init__(self, rule: str, line: int = 1, **values: object) -> None:
        super().__init__(rule)
        self.rule, self.line, self.values = rule, line, values


class Brackets:
    """Follows brackets and strings across lines, without parsing."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.depth = 0
        self.in_string = False
        self._escaped = False

    def feed(self, text: str, position: int = 0) -> int | None:
        """The position after the bracket that closes the value, if this text has it."""
        while position < len(text):
            if self.in_string:
                rest = _STRING_REST.match(text, position + self._escaped)
                position = rest.end() if rest else len(text)
                self._escaped = text.startswith("\\", position)
                self.in_string = not text.startswith('"', position)
                position += 1
                continue
            mark = _MARK.search(text, position)
            if not mark:
                break
            position = mark.end()
            if mark[0] == '"':
                self.in_string = True
                continue
            self.depth += 1 if mark[0] in "{[" else -1
            if self.depth > MAX_DEPTH:
                raise UnreadableError("too-deep", self.line, limit=MAX_DEPTH)
            if self.depth <= 0:
                return position
        return None


def outside_strings(text: str) -> str:
    return _STRING.sub("", text)


def _refuse(constant: str) -> None:
    raise ValueError(constant)


def _finite(digits: str) -> float | None:
    number = float(digits)
    return number if math.isfinite(number) else None


_decode = json.JSONDecoder(parse_constant=_refuse, parse_float=_finite).decode


def _may_be_too_deep(text: str) -> bool:
    """A quick bound, since following every bracket in Python is slow."""
    if text.count("{") + text.count("[") <= MAX_DEPTH:
        return False
    steps = filter(None, map(_STEPS.get, outside_strings(text)))
    return max(accumulate(steps), default=0) > MAX_DEPTH


def parse_object(text: str, line: int) -> Json | None:
    if len(text) > MAX_DEPTH and _may_be_too_deep(text):
        Brackets(line).feed(text)
    try:
        value = _decode(text)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None
