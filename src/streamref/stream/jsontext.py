"""JSON parsing that keeps to the standard, and refuses what is nested too deep."""

import json
import math
import re
from itertools import accumulate
from typing import Any

Json = dict[str, Any]
MAX_DEPTH = 200

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_STEPS = {"{": 1, "[": 1, "}": -1, "]": -1}
_TYPE_NAMES = {str: "str", int: "int", bool: "bool", dict: "dict", list: "list", type(None): "None"}


class UnreadableError(Exception):
    """The input as a whole is refused, under this rule."""

    def __init__(self, rule: str, line: int = 1, **values: object) -> None:
        super().__init__(rule)
        self.rule, self.line, self.values = rule, line, values


def type_name(value: Any) -> str:
    # JSON has one kind of number, so 1.0 is a whole number too.
    return _TYPE_NAMES.get(type(value)) or ("int" if value.is_integer() else "float")


def outside_strings(text: str) -> str:
    return _STRING.sub("", text)


def _refuse(constant: str) -> None:
    raise ValueError(constant)


def _finite(digits: str) -> float | None:
    number = float(digits)
    return number if math.isfinite(number) else None


_decode = json.JSONDecoder(parse_constant=_refuse, parse_float=_finite).raw_decode


def _is_too_deep(text: str) -> bool:
    if text.count("{") + text.count("[") <= MAX_DEPTH:
        return False
    steps = filter(None, map(_STEPS.get, outside_strings(text)))
    return max(accumulate(steps), default=0) > MAX_DEPTH


def starts_with_two_objects(text: str) -> bool:
    """As in `{"a":1}{"b":`, where the first is whole."""
    text = text.lstrip()
    try:
        return text.startswith("{") and text[_decode(text)[1] :].lstrip().startswith("{")
    except (ValueError, RecursionError):
        return False


def parse_object(text: str, line: int) -> Json | None:
    if len(text) > MAX_DEPTH and _is_too_deep(text):
        raise UnreadableError("too-deep", line, limit=MAX_DEPTH)
    text = text.strip(" \t\r\n")
    try:
        value, end = _decode(text)
    except ValueError:
        return None
    return value if end == len(text) and isinstance(value, dict) else None
