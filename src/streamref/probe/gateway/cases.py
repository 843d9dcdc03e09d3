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
# How the upstream sends its answer. The case that uses a style says what it is.
Style = Literal["plain", "interleaved", "eager", "large", "gzip", "late"]
# What a gateway is judged on. Each has a function in compare.py.
Check = Literal[
    "content",
    "history",
    "wire",
    "usage",
    "buffering",
    "pings",
    "client-leaves",
    "accepted",
    "headers",
    "body",
    "answer-headers",
    "failure",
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
    query: dict[str, str] = field(default_factory=dict)
    # Whether a key that the user gave as `x-api-key` goes where the SDK puts it.
    moves_key: bool = False
    # The upstream's answer: its blocks, its message's other fields, and headers that must arrive.
    content: Sequence[str | Json] = (ANSWER,)
    fields: Json = field(default_factory=dict)
    answer_headers: dict[str, str] = field(default_factory=dict)
    style: Style = "plain"
    fault: Fault | None = None
    status: int | None = None
    # The `error.type` that the client must get with that status.
    error_type: str | None = None


def _case_of(entry: Json) -> GatewayCase:
    fault: Json = {"fault": Fault(entry["fault"])} if "fault" in entry else {}
    return GatewayCase(**entry | fault)


_DATA = read_cases(Path(__file__).parent)
SDK_HEADERS: dict[str, str] = _DATA["sdk"][0]
GATEWAY_CASES = tuple(map(_case_of, _DATA["gateway"]))
