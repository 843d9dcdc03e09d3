"""What a case is. The keys of an entry in cases.yaml are the fields of these classes."""

from dataclasses import dataclass, field
from typing import Literal

from streamref.replay.faults import FAULTS, FaultKind
from streamref.stream.jsontext import Json

PLAIN, WHOLE_CALL = "plain", "call"
CALL, HALF_CALL, EMPTY_CALL = "CALL", "HALF_CALL", "EMPTY_CALL"
ANSWER = "High tide in São Luís 🌊 is at 6:42, and the water is lowest around midday."


@dataclass(frozen=True)
class Case:
    name: str
    # One sentence, by language.
    about: dict[str, str]
    # The page and anchor that say why it matters, below a language's root.
    link: str


@dataclass(frozen=True)
class ProgramCase(Case):
    """One request gets the answer with this `fault`, `stop_reason` or HTTP `status`."""

    fault: FaultKind | None = None
    # How many of the last events the fault takes away. With 0, it takes half of them all.
    left_out: int = 0
    stop_reason: str | None = None
    status: int | None = None
    # By the type of an event, fields to add to it.
    adds: Json = field(default_factory=dict)
    # How many spaces pad the data of the first delta. The API pads with a few.
    padding: int = 0

    @property
    def is_failure(self) -> bool:
        return bool(self.stop_reason or self.status or (self.fault and FAULTS[self.fault].breaks))

    @property
    def stalls(self) -> bool:
        return self.fault is not None and FAULTS[self.fault].ending == "stall"


@dataclass(frozen=True, kw_only=True)
class AgentCase(ProgramCase):
    """The first request that offers the user's tool gets `content`."""

    # Texts and blocks. CALL stands for the user's call, HALF_CALL for the start of it, and
    # EMPTY_CALL for its block with no arguments yet.
    content: list[str | Json]
    # Send the content back with results; not run the call; send the content back, or fail; or
    # keep the result after the request that carries it has failed.
    must: Literal["answer", "not-run", "go-on", "keep-result"] = "answer"
    # What to change in a program that fails it, unless a rule under `send_back` says more.
    fix: str
    # By how a declared tool's type starts, the blocks to send before the content.
    server_tools: dict[str, list[Json]] = field(default_factory=dict)
