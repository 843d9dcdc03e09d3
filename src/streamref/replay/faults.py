"""The ways that replay can break a response. All that a fault does is in its row of `FAULTS`."""

import json
from dataclasses import dataclass
from typing import Literal

from streamref.errors import StreamrefError

FaultKind = Literal["error", "cut", "drop", "stall", "stall-pings", "bytes"]
# `end` finishes the body properly. `drop` closes the connection without doing so. `stall` keeps
# the connection open until the client leaves.
Ending = Literal["end", "drop", "stall"]

PING = 'event: ping\ndata: {"type": "ping"}\n\n'
PING_SECONDS = 0.25


def error_frame(error_type: str) -> str:
    message = error_type.removesuffix("_error").replace("_", " ").capitalize()
    data = {"type": "error", "error": {"type": error_type, "message": message}}
    return f"event: error\ndata: {json.dumps(data, separators=(',', ':'))}\n\n"


OVERLOADED = error_frame("overloaded_error")


@dataclass(frozen=True, kw_only=True)
class Effect:
    # Whether the response stops before its last event.
    breaks: bool
    ending: Ending
    # How a request that does not stream ends before it gets a status. With None it gets one.
    unanswered: Ending | None = None
    # Sent in place of the events that are left out.
    last_frame: str = ""
    # Whether pings follow the last frame, without end.
    pings: bool = False
    # The size of each write. With None, each event is one write.
    chunk_bytes: int | None = None


NO_EFFECT = Effect(breaks=False, ending="end")
FAULTS: dict[FaultKind, Effect] = {
    "error": Effect(breaks=True, ending="end", last_frame=OVERLOADED),
    "cut": Effect(breaks=True, ending="end", unanswered="drop"),
    "drop": Effect(breaks=True, ending="drop", unanswered="drop"),
    "stall": Effect(breaks=True, ending="stall", unanswered="stall"),
    "stall-pings": Effect(breaks=True, ending="stall", unanswered="stall", pings=True),
    "bytes": Effect(breaks=False, ending="end", chunk_bytes=1),
}
FAULT_KINDS = tuple(FAULTS)


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    after: int | None = None
    once: bool = False
    # For the fault "error", in place of `overloaded_error`.
    error_type: str | None = None

    def __post_init__(self) -> None:
        if self.kind not in FAULT_KINDS:
            raise StreamrefError(
                f"No fault is named {self.kind!r}. Faults: {', '.join(FAULT_KINDS)}"
            )
        if self.after is not None and not (isinstance(self.after, int) and self.after >= 0):
            raise StreamrefError(f"after is a number of events, 0 or more, not {self.after!r}.")
        if self.error_type is not None:
            from streamref.stream.shipped import shipped_spec  # Kept out of the command's start.

            if self.kind != "error":
                raise StreamrefError(f'An error type needs the fault "error", not {self.kind!r}.')
            if self.error_type not in (known := list(shipped_spec()["error_statuses"])):
                raise StreamrefError(
                    f"No error type is named {self.error_type!r}. Types: {', '.join(known)}"
                )

    @property
    def effect(self) -> Effect:
        return FAULTS[self.kind]

    @property
    def breaks(self) -> bool:
        return self.effect.breaks

    def frames(self, whole: tuple[str, ...]) -> tuple[str, ...]:
        """What is sent of a response. Its last event never is, so that the fault always shows."""
        if not self.breaks:
            return whole
        count = (len(whole) + 1) // 2 if self.after is None else self.after
        kept = whole[: min(count, len(whole) - 1)]
        last = error_frame(self.error_type) if self.error_type else self.effect.last_frame
        return (*kept, last) if last else kept
