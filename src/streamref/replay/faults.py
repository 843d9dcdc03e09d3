"""The ways that replay can break a response. All that a fault does is in its row of `FAULTS`."""

from dataclasses import dataclass
from typing import Literal

from streamref.errors import StreamrefError

FaultKind = Literal["error", "cut", "drop", "stall", "stall-pings", "bytes"]
# `end` finishes the body properly. `drop` closes the connection without doing so. `stall` keeps
# the connection open until the client leaves.
Ending = Literal["end", "drop", "stall"]

PING = 'event: ping\ndata: {"type": "ping"}\n\n'
PING_SECONDS = 0.25
OVERLOADED = (
    "event: error\n"
    'data: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}\n\n'
)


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

    def __post_init__(self) -> None:
        if self.kind not in FAULT_KINDS:
            raise StreamrefError(
                f"No fault is named {self.kind!r}. Faults: {', '.join(FAULT_KINDS)}"
            )
        if self.after is not None and not (isinstance(self.after, int) and self.after >= 0):
            raise StreamrefError(f"after is a number of events, 0 or more, not {self.after!r}.")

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
        return (*kept, self.effect.last_frame) if self.effect.last_frame else kept
