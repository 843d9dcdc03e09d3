"""Finds where a line's margin ends."""

import re

# An indent, or the marks of a quote, a comment or a diff. Any other margin is a log's.
PLAIN_MARGIN = re.compile(r"[ \t\xa0>#+*/|-]*")
MAX_MARGIN = 2000
_PART = re.compile(r"""([ \t\xa0]*)(\w+|[^ \t\xa0"'])""", re.ASCII)
_CLOSERS = ("}", "]", ")")
_VARIES = re.compile(r"[A-Z]+$|.*\d", re.ASCII)


def after_margin(text: str, margin: str) -> int:
    """Where a line goes on after the part that it shares with another line's margin.

    Numbers and levels may differ, so `9:15 INFO ` is shared with `9:16 DEBUG `.
    """
    if margin.lstrip(" \t").startswith(_CLOSERS):
        return 0  # It is the end of the value before, as in `}, {`.
    end = at = 0
    while (ours := _PART.match(margin, at)) and (theirs := _PART.match(text, end)):
        is_alike = ours[2] == theirs[2] or (_VARIES.match(ours[2]) and _VARIES.match(theirs[2]))
        if not is_alike or bool(ours[1]) != bool(theirs[1]):
            break
        at, end = ours.end(), theirs.end()
    return end
