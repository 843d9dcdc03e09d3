"""A shortcut for long logs, whose printed values mostly differ only in their strings.

What `TextDelta(text='High')` was parsed into is a template for `TextDelta(text='tide')`.
"""

import re
from functools import lru_cache
from typing import Any

from streamref.capture.lines import Lines
from streamref.capture.paste.literal import Literal, unescape
from streamref.stream.jsontext import UnreadableError

_STRING = re.compile(r"""('(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+")""")
# A template has no other quotes, and no comment or placeholder that could hide a string.
_PLAIN = re.compile(r"[\w .,:=+\-(){}\[\]]{1,2000}", re.ASCII)


def parse_printed(source: str) -> Any:
    """What `Literal` makes of one whole value with no holes. Anything else gives None."""
    parts = _STRING.split(source)
    template = _template(tuple(parts[::2]))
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
    if type(template) is dict:
        return {
            key.format(*strings) if "{" in key else key: _filled(item, strings)
            for key, item in template.items()
        }
    if type(template) is list:
        return [_filled(item, strings) for item in template]
    return template.format(*strings) if type(template) is str else template
