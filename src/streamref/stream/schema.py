"""The types of the spec: the part of the reference that the checker needs, as plain JSON."""

from typing import Literal, NotRequired, TypedDict

# Each allowed type by name. A list maps to the options of its items.
Options = dict[str, "Options | None"]


class FieldSpec(TypedDict):
    optional: bool
    values: list[str]
    type: str
    options: Options


Fields = dict[str, FieldSpec]


class TypeSpec(TypedDict):
    """A named type is a set of strings, an object, or a union of objects told apart by `type`."""

    values: NotRequired[list[str]]
    # For a value of OpenAI's API, the one to send in its place.
    nearest: NotRequired[dict[str, str]]
    fields: NotRequired[Fields]
    variants: NotRequired[dict[str, Fields]]


class EventSpec(TypedDict):
    next: list[str]
    anywhere: bool
    kind: str
    fields: Fields


class BlockSpec(TypedDict):
    kind: str
    needs: str | None
    client_runs: bool
    sets: dict[str, str]
    incomplete_keeps: dict[str, str]


class DeltaSpec(TypedDict):
    blocks: list[str]
    merge: Literal["append", "replace", "add", "parse"]
    into: dict[str, str]


class StopReasonSpec(TypedDict):
    # The answer stops short. The key has the name that it has in every released reference.
    cuts: bool
    tool_call: Literal["expected", "unexpected"] | None


class RuleSpec(TypedDict):
    severity: str
    verdict: Literal["incomplete", "unreadable"] | None
    text: str
    sender: str | None
    reader: str


class SendBackSpec(TypedDict):
    refused: bool
    api_says: str | None
    # The first version of Claude that it holds for, such as [4, 6]. Empty for every model.
    since: list[int]
    do: str


class AnswerSpec(TypedDict):
    cause: str
    fix: str


class Spec(TypedDict):
    events: dict[str, EventSpec]
    types: dict[str, TypeSpec]
    blocks: dict[str, BlockSpec]
    deltas: dict[str, DeltaSpec]
    stop_reasons: dict[str, StopReasonSpec]
    # The HTTP status of each error type.
    error_statuses: dict[str, int]
    # The names of the beta entries under `blocks` and under `stop_reasons`.
    beta: dict[str, list[str]]
    helper_events: list[str]
    send_back: dict[str, SendBackSpec]
    rules: dict[str, RuleSpec]
    # The error strings that each section of the troubleshooting page explains.
    symptoms: dict[str, list[str]]
    # The cause and the fix that each of those sections gives.
    answers: dict[str, AnswerSpec]


UNKNOWN_BLOCK = BlockSpec(kind="other", needs=None, client_runs=False, sets={}, incomplete_keeps={})
UNKNOWN_STOP_REASON = StopReasonSpec(cuts=False, tool_call=None)
