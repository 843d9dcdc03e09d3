"""The ways that replay can break a response."""

from dataclasses import dataclass
from typing import Literal, get_args

FaultKind = Literal["error", "cut", "drop", "stall", "stall-pings", "bytes"]
FAULT_KINDS: tuple[FaultKind, ...] = get_args(FaultKind)

PING = 'event: ping\ndata: {"type": "ping"}\n\n'
PING_SECONDS = 0.25
OVERLOADED = (
    "event: error\n"
    'data: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}\n\n'
)


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    after: int | None = None
    once: bool = False

    @property
    def breaks(self) -> bool:
        return self.kind != "bytes"

    def frames(self, whole: tuple[str, ...]) -> tuple[str, ...]:
        """What is sent before the fault. The last event never is, so the fault always shows."""
        if not self.breaks:
            return whole
        count = (len(whole) + 1) // 2 if self.after is None else self.after
        kept = whole[: min(count, len(whole) - 1)]
        return (*kept, OVERLOADED) if self.kind == "error" else kept
