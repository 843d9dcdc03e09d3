"""A shortcut for long logs: parses only the text of a delta that is written like the one before.

After `{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"High"}}`, a
delta that begins with the same characters up to `"High"` can differ only in that string.
"""

import json
import re
from collections.abc import Callable

from streamref.stream.events import Event
from streamref.stream.jsontext import Json

# All that stands before the delta's text, if that is the last value. It captures the text's key.
_BEFORE_TEXT = re.compile(r'[^\\]*?"delta": ?\{"type": ?"\w+", ?"(\w+)": ?(?=")')
# The API pads its JSON with spaces before the last brace.
_AFTER_TEXT = re.compile(r" *\} *\}")
_decode = json.JSONDecoder().raw_decode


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
