"""Joins the lines that a terminal or an editor wrapped."""

import re

from streamref.capture.lines import Lines

_MAX_WIDTH = 400
_DATA = re.compile(r"""["']: ?["'{\d]|\w=["']""", re.ASCII)
_INDENT = " " * 8
_QUOTE = re.compile(r"(?:> ?)*")
_FIELD = re.compile(r'(?:event: ?|content_block_|message_)\w+$|data: ?\{"type"', re.ASCII)


def unwrapped(lines: Lines, is_framed: bool) -> tuple[Lines, int] | None:
    """The lines with each full one joined to the next, and the number of the first that was full.

    The width is that of the longest line of data, and a line is full if the next word would not
    fit. Whether the lines were wrapped at all shows only in whether the result reads better.
    """
    texts = lines.texts
    rows = [row for row, text in enumerate(texts) if _DATA.search(text)]
    width = max(map(len, texts[rows[0] : rows[-1] + 1])) if rows else 0
    if not 0 < width <= _MAX_WIDTH:
        return None
    quote = found[0] if (found := _QUOTE.match(texts[rows[0]])) else ""
    joined: list[tuple[int, list[str]]] = []
    last, rests = "", []
    for number, text in lines.pairs():
        rest = text.removeprefix(quote)
        # Some tools count bytes, and a terminal counts an emoji as two columns.
        reach = len(f"{last} {rest.partition(' ')[0]}".encode(errors="replace"))
        is_full = last and len(last) <= width < reach
        if is_full and text != quote.rstrip() and rest and not _FIELD.match(rest):
            lost_space = len(last) < width and last.isascii() and not last.endswith((" ", "-"))
            joined[-1][1].append(" " * (lost_space and rest[0] != " ") + rest)
            rests.append(rest)
        else:
            joined.append((number, [text]))
        last = text
    # In a frame, one break may be the sender's. A hanging indent would end up in the strings.
    if len(rests) <= is_framed or 4 * sum(rest.startswith(_INDENT) for rest in rests) > len(rests):
        return None
    first = next(number for number, parts in joined if len(parts) > 1)
    return lines.renumbered((number, "".join(parts)) for number, parts in joined), first
