"""What a log, a quote or an indent puts before each line. Its words and numbers may vary."""

import re

_TOKEN = re.compile(r"[ \t]*(?:\w[\w./+-]*|([^ \t]))", re.ASCII)
_WORD = re.compile(r"\w[\w./+-]*", re.ASCII)
_DIGITS = re.compile(r"[0-9 ]+")
_QUOTE = re.compile(r"[ \t>\xa0]*")
_STREAM_NEXT = re.compile(r'[ \t]+(?:["{}\[\]]|event:|data:)')


def shape(prefix: str) -> str:
    return _WORD.sub("a", prefix).replace(" ", "")


def alike(prefix: str, other: str) -> bool:
    return prefix == other or shape(prefix) == shape(other)


def strip(line: str, prefix: str, in_string: bool = False) -> str:
    """The line without a prefix like this one, if it has one: a wrapped line may not."""
    if _QUOTE.fullmatch(prefix):
        return line.removeprefix(prefix)
    body = prefix.rstrip(" \t")
    end, whole, punctuated = 0, True, False
    for token in _TOKEN.finditer(body):
        other = _TOKEN.match(line, end)
        if not other or other[1] != token[1]:
            whole = False
            break
        end, punctuated = other.end(), punctuated or bool(token[1])
    shared, rest = line[:end], line[end:]
    # Any text starts with a word, so words alone must be the same ones.
    if whole and (punctuated or _DIGITS.sub("", shared) == _DIGITS.sub("", body)):
        gap = len(prefix) - len(body)
        return rest[:gap].lstrip(" \t") + rest[gap:]
    # A logger's own words, such as "Received:", stand only before the first line.
    if not in_string and _STREAM_NEXT.match(rest) and shared.strip(" {[") and '"' not in shared:
        return rest
    quote = _QUOTE.match(prefix)
    return line.removeprefix(quote[0] if quote else "")
