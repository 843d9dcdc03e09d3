"""Shortcuts for long logs, whose lines mostly differ only in their strings. They only save time.

After `{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"High"}}`, a
delta that begins with the same characters up to `"High"` can differ only in that string. And what
`TextDelta(text='High')` was parsed into is a template for `TextDelta(text='tide')`.
"""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from streamref.capture.lines import Lines
from streamref.capture.paste.literal import Literal, unescape
from streamref.stream.events import Event
from streamref.stream.jsontext import Json, UnreadableError

# All that stands before the delta's text, if that is the last value. It captures the text's key.
_BEFORE_TEXT = re.compile(r'[^\\]*?"delta": ?\{"type": ?"\w+", ?"(\w+)": ?(?=")')
# The API pads its JSON with spaces before the last brace.
_AFTER_TEXT = re.compile(r" *\} *\}")
_decode = json.JSONDecoder().raw_decode
_STRING = re.compile(r"""('(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+")""")
# A template has no other quotes, and no comment or placeholder that could hide a string.
_PLAIN = re.compile(r"[\w .,:=+\-(){}\[\]]{1,2000}", re.ASCII)


def parse_printed(source: str) -> Any:
    """What `Literal` makes of one whole value with no holes. Anything else gives None."""
    parts = _STRING.split(source)
    template = _template(tuple(parts[::2]))
    if template is None:
        return None
    strings = [unescape(part[1:-1]) if "\\" in part else part[1:-1] for part in parts[1::2]]
    return _filled(template, strings)


@lru_cache(maxsize=256)
def _template(between: tuple[str, ...]) -> Any:
    """The value, with "{0}" for its first string and so on. `between` is all but its strings."""
    if not (_PLAIN.fullmatch("".join(between)) and all(between)):
        return None
    source = "".join(f"{text}'{{{at}}}'" for at, text in enumerate(between[:-1])) + between[-1]
    try:
        literal = Literal(Lines([source], [1]), 0, 0)
    except UnreadableError:
        return None
    return literal.value if literal.column == len(source) and not literal.has_holes else None


def _filled(template: Any, strings: list[str]) -> Any:
    if type(template) is list:
        return [_filled(item, strings) for item in template]
    if type(template) is not dict:
        return template.format(*strings) if type(template) is str else template
    filled = {}
    for key, item in template.items():
        value = item.format(*strings) if type(item) is str else _filled(item, strings)
        filled[key.format(*strings) if "{" in key else key] = value
    return filled


def parser_of_alike(example: Event) -> Callable[[str], Json | None]:
    """The function gives None for any other source, which must then be parsed in full."""
    before = _BEFORE_TEXT.match(example.raw)
    if not before:
        return lambda source: None
    start, key, data = before[0] + '"', before[1], example.data

    def parse(source: str) -> Json | None:
        if not source.startswith(start):
            return None
        try:
            text, end = _decode(source, before.end())
        except ValueError:
            return None
        if not _AFTER_TEXT.fullmatch(source, end):
            return None
        return data | {"delta": data["delta"] | {key: text}}

    # The example may have more keys after its text, which the others would then wrongly get.
    return parse if parse(example.raw) == data else lambda source: None
