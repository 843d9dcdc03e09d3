"""Joins the lines that a terminal or an editor wrapped, and says where a space may be lost.

A terminal folds a line at its last column, which loses nothing. Other tools wrap between words and
drop the spaces there, so that `The` above `ferry` was `The ferry`, or else `Theferry`.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from streamref.capture.lines import Lines, as_bytes
from streamref.stream.events import Notice

_MAX_WIDTH = 400
_DATA = re.compile(r"""["']: ?["'{\d]|\w=["']""", re.ASCII)
_INDENT = " " * 8
_QUOTE = re.compile(r"(?:> ?)*")
_FIELD = re.compile(r'(?:event: ?|content_block_|message_)\w+$|data: ?\{"type"', re.ASCII)
_STRING = re.compile(r"""(?<![^\Wb])(["'])(?:(?!\1)[^\\]|\\.)*+\1?""")
# The values of these keys are names and tokens, which never hold a space.
_NAME_KEY = re.compile(
    r"""(?:type|\bid|_id|role|model|name|reason|tier|geo|signature|encrypted_\w+)["']? ?[:=] ?$"""
)
# By chance, a wrap between words fills one line in five to the last column.
_ENOUGH_FULL_LINES = 4


class _Break(NamedTuple):
    line: int
    # The text on each side of it.
    above: str
    below: str
    # What it falls in: a string that may hold spaces, a key or a name that holds none, or neither.
    inside: Literal["text", "name", ""]


def unwrapped(lines: Lines, is_framed: bool) -> tuple[Lines, list[Notice]] | None:
    """The lines with each full one joined to the next, and what to report of that.

    The width is that of the longest line of data, and a line is full if the next word would not
    fit. Whether the lines were wrapped at all shows only in whether the result reads better.
    """
    texts = lines.texts
    rows = [row for row, text in enumerate(texts) if _DATA.search(text)]
    data = texts[rows[0] : rows[-1] + 1] if rows else []
    width = max(map(len, data), default=0)
    if not 0 < width <= _MAX_WIDTH:
        return None
    if data[-1][-1] == " " and all(text[-1] == " " or len(text) == width for text in data if text):
        # Every line was padded with spaces, which would end up in the strings.
        return unwrapped(replace(lines, texts=[text.rstrip(" ") for text in texts]), is_framed)
    quote = found[0] if (found := _QUOTE.match(texts[rows[0]])) else ""
    joined: list[tuple[int, list[str]]] = []
    last = ""
    for number, text in lines.pairs():
        rest = text.removeprefix(quote)
        # Some tools count bytes, and a terminal counts an emoji as two columns.
        is_full = last and len(last) <= width < len(as_bytes(f"{last} {rest.partition(' ')[0]}"))
        if is_full and text != quote.rstrip() and rest and not _FIELD.match(rest):
            joined[-1][1].append(rest)
        else:
            joined.append((number, [text]))
        last = text
    width -= len(quote)
    wholes = [(number, parts, _with_spaces(parts, width)) for number, parts in joined]
    breaks = [each for whole in wholes if whole[1][1:] for each in _breaks(*whole)]
    # In a frame, one break may be the sender's. A hanging indent would end up in the strings.
    indented = sum(each.below.startswith(_INDENT) for each in breaks)
    if len(breaks) <= is_framed or 4 * indented > len(breaks):
        return None
    notices = [Notice(breaks[0].line, "lines-rejoined")]
    if not _keeps_spaces(breaks, width):
        # A space at the end of a line that had room for more shows that none was dropped there.
        notices += [
            Notice(line, "spaces-uncertain")
            for line, above, _, inside in breaks
            if inside == "text" and not (above.endswith(" ") and len(as_bytes(above)) < width)
        ]
    return lines.renumbered((number, "".join(spaced)) for number, _, spaced in wholes), notices


def _with_spaces(parts: list[str], width: int) -> list[str]:
    """A line that stops short of the last column has probably lost a space."""
    spaced = parts[:1]
    for above, below in pairwise(parts):
        is_short = len(above) < width and above.isascii()
        spaced.append(" " * (is_short and above[-1] not in " -" and below[0] != " ") + below)
    return spaced


def _breaks(line: int, parts: list[str], spaced: list[str]) -> Iterator[_Break]:
    whole = "".join(spaced)
    strings = [string.span() for string in _STRING.finditer(whole)]
    for (above, below), at in zip(pairwise(parts), accumulate(map(len, spaced)), strict=False):
        count = bisect_left(strings, (at, 0))
        start, end = strings[count - 1] if count else (0, 0)
        is_name = whole.startswith(":", end) or _NAME_KEY.search(whole, max(start - 30, 0), start)
        yield _Break(line, above, below, "" if end <= at else "name" if is_name else "text")


def _keeps_spaces(breaks: list[_Break], width: int) -> bool:
    """Whether the breaks show that whatever made them drops no space."""
    in_strings = [each for each in breaks if each.inside]
    # Every tool has to split a word that is longer than a line, so those breaks show nothing.
    telling = [
        each
        for each in in_strings
        if len(each.above.rpartition(" ")[2] + each.below.partition(" ")[0]) < width
    ]
    keeps_one_below = any(each.below[0] == " " for each in telling)
    # Outside a string, a short line may only have ended its event, and been joined for no reason.
    if any(len(above) < width and (inside or above[-1] in " ,:") for _, above, _, inside in breaks):
        return keeps_one_below and any(each.above[-1] == " " for each in in_strings)
    splits = [each for each in telling if each.above[-1] != " "]
    splits_a_name = any(each.inside == "name" for each in splits)
    return keeps_one_below or splits_a_name or len(splits) >= _ENOUGH_FULL_LINES
