"""Reads the gateway's cases.yaml. The keys of an entry are the fields of these classes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from streamref.probe.cases import read_cases
from streamref.probe.model import ANSWER, Case
from streamref.replay.faults import FaultKind
from streamref.stream.emit import PIECE_SIZE
from streamref.stream.jsontext import Json


@dataclass(frozen=True)
class Api:
    """One kind of upstream."""

    name: str
    # What a gateway takes as this upstream's base URL, and what it then adds to that.
    base_path: str
    endpoint: str
    # The token counts that it states.
    usage: dict[str, int]
    # By how a path ends, what to tell someone whose gateway asks there.
    wrong_paths: dict[str, str]
    # OpenAI's `error` by status. A status that is not listed gets that of 500.
    errors: dict[int, Json] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class GatewayCase(Case):
    # What the gateway is judged on: a key of `_CHECKS` in compare.py.
    check: str
    # What to change in a gateway that fails it.
    fix: str
    # What the report says of a pass.
    passed: str = "It arrived as sent."
    # In the report's words: the request, an answer that breaks, and a wait that was in vain.
    asks: str = ""
    sends: str = ""
    waits: dict[str, str] = field(default_factory=dict)
    # The upstreams with which it makes sense.
    upstreams: Sequence[str] = ("anthropic", "openai")
    # What the client adds to its request.
    headers: dict[str, str] = field(default_factory=dict)
    body: Json = field(default_factory=dict)
    query: dict[str, str] = field(default_factory=dict)
    # Whether a key that the user gave as `x-api-key` goes where the SDK puts it.
    moves_key: bool = False
    # The user's blocks in a second turn.
    reply: Sequence[Json] = ()
    # The upstream's answer: its blocks, its message's other fields, and headers that must arrive.
    content: Sequence[str | Json] = (ANSWER,)
    fields: Json = field(default_factory=dict)
    answer_headers: dict[str, str] = field(default_factory=dict)
    # How the upstream sends it. The case that uses a style says what it is.
    style: Literal["plain", "interleaved", "eager", "large", "gzip", "late"] = "plain"
    # How many characters one delta holds.
    piece_size: int = PIECE_SIZE
    fault: FaultKind | None = None
    status: int | None = None
    # The `error.type` that the client must get with that status.
    error_type: str | None = None


_DATA = read_cases(Path(__file__).parent)
SDK_HEADERS: dict[str, str] = _DATA["sdk"][0]
UPSTREAMS = {entry["name"]: Api(**entry) for entry in _DATA["upstreams"]}
GATEWAY_CASES = tuple(GatewayCase(**entry) for entry in _DATA["gateway"])
