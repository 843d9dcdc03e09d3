"""What a case is. The keys of an entry in cases.yaml are the fields of these classes."""

from dataclasses import dataclass

from streamref.replay.faults import FAULTS, FaultKind

PLAIN = "plain"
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

    @property
    def is_failure(self) -> bool:
        return bool(self.stop_reason or self.status or (self.fault and FAULTS[self.fault].breaks))

    @property
    def stalls(self) -> bool:
        return self.fault is not None and FAULTS[self.fault].ending == "stall"
