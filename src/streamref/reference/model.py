"""The shape of reference.yaml. Attribute docstrings become the JSON Schema's hover text."""

import re
from functools import cached_property
from typing import Annotated, Literal

import pydantic

from streamref.reference.types import STOP_DETAILS, UNIONS

FORMAT_VERSION = 1

Language = Literal["en", "pt-BR"]
LANGUAGES: tuple[Language, ...] = ("en", "pt-BR")
Status = Literal["stable", "beta"]
Kind = Literal["message", "text", "thinking", "tool", "error", "other"]
Severity = Literal["error", "warning", "note"]
Topic = Literal["events", "blocks", "stop_reasons", "usage"]

Name = Annotated[
    str, pydantic.StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$", max_length=100)
]
Prose = Annotated[str, pydantic.StringConstraints(strip_whitespace=True, min_length=1)]


def without_marks(text: str) -> str:
    """Removes the marks that steer the site's links, such as the one in `tool_use`{.stop}."""
    return re.sub(r"(?<=`)\{\.\w+\}", "", text)


class Model(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True
    )


class Text(Model):
    """Plain text in both languages. `Backticks` mark code, and link a reference name."""

    en: Prose
    pt_br: Prose = pydantic.Field(alias="pt-BR")

    def __getitem__(self, language: Language) -> str:
        return self.en if language == "en" else self.pt_br

    def plain(self, language: Language) -> str:
        return without_marks(self[language])


class Source(Model):
    name: Name
    title: Prose
    url: Annotated[str, pydantic.StringConstraints(pattern=r"^https://\S+$")]


class Field(Model):
    name: Name
    type: Prose
    """A Python type, such as `int | None`, `list[Citation]` or `sdk.WebFetchBlock`."""
    optional: bool = False
    """The API may leave this key out of the JSON."""
    status: Status | None = None
    """Defaults to the status of the field's owner."""
    values: list[Name] = []
    """The known values of a string."""
    sdk_exception: Prose | None = None
    """Why the SDK's types deliberately lack this field, or differ on `optional`."""
    summary: Text


class Entry(Model):
    name: Name
    status: Status
    source: Name
    """The name of an item in `sources`."""
    summary: Text
    """One sentence, also shown on hover."""
    advice: Text | None = None
    """What a program should do when it gets this."""
    sdk_exception: Prose | None = None
    """Why the SDK's types deliberately lack this entry."""
    include: list[Name] = []
    """Shapes whose fields come before this entry's own."""
    fields: list[Field] = []


class Event(Entry):
    kind: Kind
    when: Text
    next: list[Name] = []
    """The events that may follow it."""
    anywhere: bool = False
    """The event has no fixed place in the order, and may come at any point."""
    helper_adds: list[Name] = []
    """Attributes that `messages.stream()` adds, which the API does not send."""


class Delta(Entry):
    blocks: Annotated[list[Name], pydantic.Field(min_length=1)]
    merge: Literal["append", "replace", "add", "parse"]
    """Append to a string, replace, add to a list, or join and then parse as JSON."""
    into: Annotated[dict[Name, Name], pydantic.Field(min_length=1)]
    """Each field of the delta, and the field of the block that it merges into."""


class Block(Entry):
    kind: Kind
    send_back: Text | None = None
    """How to send the block back in the next request. The default is to send it unchanged."""
    needs: Name | None = None
    """A field that must not be empty when the block stops."""
    client_runs: bool = False
    """The block is a tool call that the caller must run, and answer with a result."""
    sets: dict[Name, Prose] = {}
    """Each field of the message that the block sets, and the dotted path of its value."""
    incomplete_keeps: dict[Name, Name] = {}
    """If the block is left unfinished: each field of its item in `incomplete_content`, and the
    field of the block that gives its value."""


class StopReason(Entry):
    """A value of `stop_reason`. Its `fields` are those of the `stop_details` sent with it."""

    details: Status | None = None
    """Whether the stable or only the beta API sends `stop_details` with it."""
    cuts: bool = False
    """The model may stop for this reason in the middle of its last block."""
    tool_call: Literal["expected", "unexpected"] | None = None
    """Whether the message should hold a call for the caller to run."""
    openai: list[Name] = []
    """The `finish_reason` values of OpenAI's API that a gateway must translate into it."""


class ErrorType(Entry):
    http: int
    """The status of the same error outside a stream."""
    retry: bool


class HelperEvent(Entry):
    follows: Name
    """The delta after which `messages.stream()` yields this event."""


class Shape(Entry):
    """A named object. With `variants` it is a union on `type`, and `fields` are common to all."""

    topic: Topic | None = None
    """The page that lists it."""
    inline: bool = False
    """Its fields are listed under each field that has this type."""
    variants: list[Entry] = []


class AccessPattern(Model):
    name: Name
    want: Text
    note: Text
    sync: Prose
    async_: Prose = pydantic.Field(alias="async")


class Rule(Model):
    name: Name
    severity: Severity
    verdict: Literal["incomplete", "unreadable"] | None = None
    """The verdict that it forces. Otherwise an error means `malformed`."""
    text: Text
    """The finding itself. The checker fills in each {placeholder}."""
    meaning: Text
    sender: Text | None = None
    """The fix for whoever wrote the stream."""
    reader: Text
    """The fix for whoever reads it."""


class Answer(Model):
    """What the checker says first of an error message. Each part has at most 200 characters."""

    cause: Text
    fix: Text


class Symptom(Model):
    name: Name
    """The anchor of its section on the troubleshooting page."""
    strings: Annotated[list[Prose], pydantic.Field(min_length=1)]
    """Error messages. Only their letters are compared, and … stands for any text."""
    answer: Answer | None = None


class SendBackRule(Model):
    """A rule for the request that follows a response."""

    name: Name
    source: Name
    """The name of an item in `sources`."""
    breaking: Literal["refused", "loss"]
    """Whether a request that breaks it gets a 400, or succeeds and loses something."""
    api_says: Prose | None = None
    """The API's own words in that 400."""
    since: Annotated[str, pydantic.StringConstraints(pattern=r"^\d+\.\d+$")] | None = None
    """The first version of Claude that it holds for, in quotes, such as "4.6"."""
    checked: bool = False
    """Replay and the probe have code for its condition, in `replay/send_back/`."""
    do: Text
    """What to send. A refusal from replay ends with it."""
    note: Text | None = None


class SdkOnly(Model):
    path: Prose
    """A path as `streamref drift` prints it."""
    reason: Prose


class Reference(Model):
    """Everything that streamref states about the streaming protocol."""

    version: Annotated[int, pydantic.Field(ge=1, le=FORMAT_VERSION)]
    sources: list[Source]
    events: list[Event]
    deltas: list[Delta]
    blocks: list[Block]
    stop_reasons: list[StopReason]
    error_types: list[ErrorType]
    shapes: list[Shape]
    helper_events: list[HelperEvent]
    access_patterns: list[AccessPattern]
    send_back: list[SendBackRule] = []
    sdk_only: list[SdkOnly] = []
    """What the SDK's types hold and this file deliberately leaves out."""
    rules: list[Rule]
    symptoms: list[Symptom] = []

    def shape(self, name: str) -> Shape | None:
        return self._shapes_by_name.get(name)

    @cached_property
    def _shapes_by_name(self) -> dict[str, Shape]:
        return {shape.name: shape for shape in self.shapes}

    def fields_of(self, entry: Entry) -> list[Field]:
        included = [shape for name in entry.include if (shape := self.shape(name))]
        return [field for owner in (*included, entry) for field in owner.fields]

    def tagged(self, type_name: str) -> list[Entry] | None:
        """The objects that a type can be, if their `type` field tells them apart."""
        if type_name == STOP_DETAILS:
            return [reason for reason in self.stop_reasons if reason.details]
        if union := UNIONS.get(type_name):
            return [*getattr(self, union.section)] if union.is_object else None
        shape = self.shape(type_name)
        return shape.variants if shape and shape.variants else None

    def enumerated(self, type_name: str) -> list[Entry] | None:
        """The entries whose names are the values of a string type, such as `StopReason`."""
        union = UNIONS.get(type_name)
        return [*getattr(self, union.section)] if union and not union.is_object else None
