"""The patterns by which readers recognise an event, a margin, or something left out.

They hold the protocol's own names and punctuation, and no word of any human language.
"""

import re
from functools import lru_cache

from streamref.stream.schema import Spec

# Patterns that could take long on a huge line see only this much of it.
GLANCE = 400
SPACES = " \t\xa0"
DOTS = r"(?:\.\.\.|\. \. \.|…|⋮)"
# A remark in brackets, such as `[snip]` or `(40 more)`.
ASIDE = r"""[\[(<][^\[\]()<>{}"]{1,100}[\])>]"""
STARTS_WITH_DOTS = re.compile(rf"[ \t\[(<#/*>-]*{DOTS}")
_ELISION = re.compile(rf"{STARTS_WITH_DOTS.pattern}|.*[ \[(]{DOTS}[\])]?$|[ \t>*]*{ASIDE}\**$")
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


def is_elision(text: str) -> bool:
    """Whether a line stands for something left out: `...` or `[snip]`, but not `Thinking...`."""
    return bool(_ELISION.match(text[:GLANCE].rstrip(SPACES)))


class Marks:
    def __init__(self, events: tuple[str, ...], deltas: tuple[str, ...]) -> None:
        names = "|".join(events)
        # `ping` and `error` are everyday words too, so alone they show nothing.
        telling = "|".join(name for name in events if "_" in name)
        # In any notation, escaped or not: `"type":"`, `type='` or `\"type\": \"`.
        type_is = r"""\btype[\\"']*[ \t]*(?:[:=]|=>)[ \t]*[\\"']+"""
        self.name = re.compile(rf"\b({names})\b", re.ASCII)
        # An event's name, as an `event:` field or as its type.
        self.event = re.compile(
            rf"""event:[ \t\xa0]*({names})(?:\b|data:)|{type_is}({names})\\*["']""", re.ASCII
        )
        # Text that can only be part of an event's data.
        self.fragment = re.compile(rf"{type_is}(?:{telling}|{'|'.join(deltas)})\b", re.ASCII)

    def type_in(self, text: str) -> str | None:
        found = self.event.search(text)
        return found and (found[1] or found[2])


_marks = lru_cache(maxsize=4)(Marks)


def marks_of(spec: Spec) -> Marks:
    return _marks(tuple(spec["events"]), tuple(spec["deltas"]))
