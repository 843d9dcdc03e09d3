"""What a reader hands to the checker, one at a time."""

from dataclasses import dataclass, field
from typing import Literal

from streamref.stream.jsontext import Json

# OpenAI's end marker. It is not JSON, so it stands as an event with no data.
DONE = "[DONE]"
# The events that end a response.
ENDINGS = ("message_stop", "error")

Cause = Literal[
    # Someone left events out, and said so with dots or a remark in brackets.
    "hidden",
    # An event is there but cannot be read. The reader has reported why.
    "damaged",
    # The input ends inside an event.
    "cut",
    # Other text, which may stand for events. The checker passes over it.
    "other",
    # The last two stay within the readers: part of an event, and a value known to be none.
    "unread",
    "no event",
]


@dataclass(slots=True)
class Event:
    line: int
    # The value of its `event:` line, if it has one.
    name: str | None
    data: Json
    # The data as it was written, where that was JSON.
    raw: str = ""
    # Part of it is hidden, as in `{"id": "msg_1", ...}`. What is hidden is unknown, not absent.
    has_holes: bool = False
    # A client parsed it and printed it again, so a null may stand for an absent field.
    reprinted: bool = False


@dataclass(slots=True)
class Gap:
    """A place where events may be missing."""

    line: int
    cause: Cause
    # What stands in their place, as a server would have sent it.
    frame: str = ""


@dataclass(slots=True)
class Notice:
    """A finding that the reader made, about framing or about what it mended."""

    line: int
    rule: str
    values: dict[str, object] = field(default_factory=dict)
    # The fault may be only in how the stream was printed.
    is_unproven: bool = False


Item = Event | Gap | Notice


def frame_of(name: str | None, raw: str) -> str:
    """An event as SSE."""
    data = "".join(f"data: {line}\n" for line in raw.split("\n"))
    return f"event: {name}\n" * bool(name) + f"{data}\n"
