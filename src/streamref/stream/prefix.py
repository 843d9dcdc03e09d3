"""What a log, a quote or an indent puts before each line. Its words and numbers may vary."""

import re
from functools import lru_cache

_TOKEN = re.compile(r"[ \t]*(?:\w[\w./+-]*|([^ \t]))", re.ASCII)
_WORD = re.compile(r"\w[\w./+-]*", re.ASCII)
_DIGITS = re.compile(r"[0-9 ]+")
_QUOTE = re.compile(r"[ \t>\xa0]*")
_STREAM_NEXT = re.compile(r'[ \t]+(?:["{}\[\]]|event:|data:|\.\.\.$)')


@lru_cache(maxsize=64)
def shape(prefix: str) -> str:
    return _WORD.sub("a", prefix).replace(" ", "")


def has_words(prefix: str) -> bool:
    return bool(_WORD.search(prefix))


def alike(prefix: str, other: str) -> bool:
    return prefix == other or shape(prefix) == shape(other)


def strip(line: str, prefix: str, in_string: bool = False) -> str:
    """The line without a prefix like this one, if it has one: a wrapped line may not."""
    if _QUOTE.fullmatch(prefix):
        return line.removeprefix(prefix)
    body = prefix.rstrip(" \t")
    end, whole, marks = 0, True, 0
    for token in _TOKEN.finditer(body):
        other = _TOKEN.match(line, end)
        if not other or other[1] != token[1]:
            whole = False
            break
        end, marks = other.end(), marks + bool(token[1])
    shared, rest = line[:end], line[end:]
    # With little punctuation any text may fit the shape, so then the words must be the same.
    telling = marks >= (2 if in_string else 1)
    if whole and (telling or _DIGITS.sub("", shared) == _DIGITS.sub("", body)):
        gap = len(prefix) - len(body)
        return rest[:gap].lstrip(" \t") + rest[gap:]
    # A logger's own words, such as "Received:", stand only before the first line.
    if not in_string and _STREAM_NEXT.match(rest) and shared.strip(" {[") and '"' not in shared:
        return rest
    quote = _QUOTE.match(prefix)
    return line.removeprefix(quote[0] if quote else "")
