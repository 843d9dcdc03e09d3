"""Reads the data of a frame that a person shortened or wrote a remark on."""

import re

from streamref.capture.lines import Lines
from streamref.capture.marks import ASIDE, DOTS, STARTS_WITH_DOTS, marks_of
from streamref.capture.paste.literal import Literal
from streamref.stream.events import DONE, Event, Gap, Item, Notice, frame_of
from streamref.stream.jsontext import Json, outside_strings, parse_object
from streamref.stream.schema import Spec

# `{`, or a printed object such as `RawMessageStopEvent(`.
OPENS_A_VALUE = re.compile(r" *(?:\{|\w+(?:\[[\w~., ]*\])?\()", re.ASCII)
# What programs write, though it looks like a person's remark in brackets.
_NO_REMARK = (DONE, "[object Object]")
_MORE_JSON = re.compile(r"""[ \t]*\}|[{\[\]",]""")
_ENDS_IN_ELISION = re.compile(rf"(?:{DOTS}|{ASIDE})\W{{0,3}}$", re.ASCII)
_HAS_HOLE = re.compile(rf"{DOTS}|(?=[\[(<][\w ]*[A-Za-z]){ASIDE}", re.ASCII)


def read_printed(name: str | None, raw: str, line: int) -> list[Item]:
    """For a body in which no event's data is JSON, as when each is `{'type': 'ping'}`.

    A program may have printed the events so, or a server may have sent them so with an f-string.
    """
    unproven = Notice(line, "data-not-json", is_unproven=True)
    if (data := printed_data(raw)) is None:
        return [unproven, Gap(line, "damaged", frame_of(name, raw))]
    event = Event(line, name, {"type": name} | data, reprinted=True)
    return [Notice(line, "data-reprinted"), unproven, event]


def printed_data(raw: str) -> Json | None:
    texts = raw.split("\n")
    literal = Literal(Lines(texts, [1]), 0, 0) if raw.startswith("{") else None
    is_whole = literal and (literal.row + 1, literal.column) == (len(texts), len(texts[-1]))
    return literal.value if literal and is_whole else None


def read_edited(name: str | None, raw: str, line: int, spec: Spec) -> list[Item]:
    """For data that is not JSON. If no edit explains it, this gives nothing: it was sent so."""
    texts, opening = raw.split("\n"), OPENS_A_VALUE.match(raw)
    literal = opening and Literal(Lines(texts, [line]), 0, opening.end() - 1)
    if not (opening and literal and isinstance(literal.value, dict)):
        is_edited = _ENDS_IN_ELISION.search(raw[-110:]) or _HAS_HOLE.search(outside_strings(raw))
        return [Gap(line, "hidden")] if is_edited and raw not in _NO_REMARK else []
    remark = "\n".join(texts[literal.row :])[literal.column :]
    if _MORE_JSON.match(remark) or marks_of(spec).event.search(remark):
        return []
    after = [Gap(line, "hidden")] if STARTS_WITH_DOTS.match(remark) else []
    source = raw.removesuffix(remark)
    if (data := parse_object(source, line)) is not None:
        return [Event(line, name, data, source), *after]
    is_printed = opening[0].endswith("(")
    event = Event(line, name, literal.value, has_holes=literal.has_holes, reprinted=is_printed)
    if is_printed:
        return [Notice(line, "data-reprinted"), event, *after]
    return [event, *after] if literal.has_holes else []
