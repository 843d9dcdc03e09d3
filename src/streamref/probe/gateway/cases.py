"""Reads the gateway's cases.yaml. The keys of an entry are the fields of `GatewayCase`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from streamref.probe.cases import read_cases
from streamref.probe.model import ANSWER, Case
from streamref.replay.faults import Fault
from streamref.stream.jsontext import Json

UpstreamName = Literal["anthropic", "openai"]
UPSTREAMS: tuple[UpstreamName, ...] = get_args(UpstreamName)
# What a gateway is judged on. Each has a function in compare.py.
Check = Literal[
    "content", "wire", "usage", "buffering", "pings", "client-leaves", "headers", "body", "failure"
]


@dataclass(frozen=True, kw_only=True)
class GatewayCase(Case):
    check: Check
    # What to change in a gateway that fails it.
    fix: str
    # The upstreams with which it makes sense.
    upstreams: Sequence[UpstreamName] = UPSTREAMS
    # What the client adds to its request.
    headers: dict[str, str] = field(default_factory=dict)
    body: Json = field(default_factory=dict)
    # The upstream's answer: its blocks, and the other fields of its message.
    content: Sequence[str | Json] = (ANSWER,)
    fields: Json = field(default_factory=dict)
    # Whether the pieces of its tool calls take turns.
    interleaves: bool = False
    fault: Fault | None = None
    status: int | None = None


def _case_of(entry: Json) -> GatewayCase:
    return GatewayCase(**entry | {"fault": Fault(entry["fault"]) if "fault" in entry else None})


GATEWAY_CASES = tuple(map(_case_of, read_cases(Path(__file__).parent)["gateway"]))
