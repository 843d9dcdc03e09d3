"""The outline reader: the names of events with no values, as a list or as a chain with arrows.

Each name gives an event that is all hole, but for an index and a type that stand after it. The
lines of a list have the same word before each name, or none, which sets them apart from sentences.
"""

import re
from collections import Counter
from collections.abc import Iterator

from streamref.capture.lines import Lines
from streamref.capture.marks import DOTS, MAX_MARGIN, is_elision, marks_of
from streamref.stream.events import Event, Gap, Item
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

_ARROW = re.compile(r"""->|→|=>|[,;](?=[ \t`'"]*(?:content_block_|message_|ping))""")
_COMMENT = re.compile(r"<-|←|✗|//|[ \t]#[ \t]")
_SHORTENED = re.compile(rf"{_COMMENT.pattern}|{DOTS}")
_QUOTED = re.compile(r""""[^" ]* [^"]*"|'[^']*'""")
_INDEX = re.compile(
    r"""\b(?:index|idx)["']?[ \t:=]*(\d{1,9})\b"""
    r"""|^[ \t]*[\[(#]?(\d{1,9})(?:[\]),:]|[ \t]+[a-z]+_|[ \t]*$)""",
    re.ASCII,
)
_WORD = re.compile(r"[A-Za-z_\xc0-\u1fff\u3040-\ud7ff]{2,}")


def read_outline(lines: Lines, spec: Spec) -> tuple[list[Item], bool]:
    """The items, and whether a person has visibly shortened or commented on them."""
    marks = marks_of(spec)
    texts = [text[:MAX_MARGIN] for text in lines.texts]
    firsts = [marks.name.search(text) for text in texts]
    labels = [name and "".join(_WORD.findall(name.string[: name.start()])[-1:]) for name in firsts]
    counts = Counter(labels)
    listed = (
        label
        for label, name in zip(labels, firsts, strict=True)
        if name and "_" in name[1] and (counts[label] > 1 or _ARROW.search(name.string, name.end()))
    )
    label = next(listed, None)
    items: list[Item] = []
    for number, text, name, own in zip(lines.numbers, texts, firsts, labels, strict=True):
        if name and own == label:
            items += _events_on(text[name.start() :], number, spec)
        elif text.strip(" \t\xa0"):
            items.append(Gap(number, "hidden" if is_elision(text) else "other"))
    is_list = sum(isinstance(item, Event) for item in items) > 1
    return items * is_list, any(map(_SHORTENED.search, texts))


def _events_on(text: str, line: int, spec: Spec) -> Iterator[Item]:
    known = {"index", "idx", "type", "stop_reason", *spec["events"], *spec["blocks"]}
    known |= {*spec["deltas"], *spec["stop_reasons"]}
    for step in _ARROW.split(_COMMENT.split(text, maxsplit=1)[0]):
        name = marks_of(spec).name.search(step)
        words = _WORD.findall(_QUOTED.sub("", step))
        # Words of its own may say anything, even that this event never came.
        if not known.issuperset(words):
            yield Gap(line, "other")
        if name:
            yield _sketch(name[1], step[name.end() :], line, spec)


def _sketch(name: str, details: str, line: int, spec: Spec) -> Event:
    """`details` is whatever stands after the name, such as `index=0 type=text`."""
    words = _WORD.findall(details)
    data: Json = {}
    if "index" in spec["events"][name]["fields"] and (index := _INDEX.search(details)):
        data["index"] = int(index[1] or index[2])
    if name == "content_block_start" and (kinds := [w for w in words if w in spec["blocks"]]):
        data["content_block"] = {"type": kinds[0]}
    if name == "content_block_delta" and (kinds := [w for w in words if w in spec["deltas"]]):
        data["delta"] = {"type": kinds[0]}
    if name == "message_delta" and (kinds := [w for w in words if w in spec["stop_reasons"]]):
        data["delta"] = {"stop_reason": kinds[0]}
    return Event(line, name, data, has_holes=True)
