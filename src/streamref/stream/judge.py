"""From a capture to its report."""

import json
from dataclasses import dataclass
from typing import TypedDict

from streamref.stream.assemble import Message
from streamref.stream.findings import Finding, Findings, Verdict
from streamref.stream.jsontext import Json, UnreadableError
from streamref.stream.lifecycle import Lifecycle
from streamref.stream.read import Record, is_event, read
from streamref.stream.shipped import shipped_spec
from streamref.stream.unreadable import name_the_cause

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1_000_000
_OPENS_MESSAGE = '"message_start"'
# A body cut this early is still a stream.
_OPENINGS = (
    "event: message_start\ndata:",
    "event: message_start\r\ndata:",
    '{"type":"message_start"',
)


class Report(TypedDict):
    verdict: Verdict
    messages: list[Json]
    findings: list[Finding]


@dataclass(frozen=True)
class Judgement:
    report: Report
    messages: list[Message]
    records: list[Record]


def check(text: str | bytes) -> Report:
    """Judges a captured stream, and returns what `streamref check --json` prints for it."""
    return judge(text, shipped_spec()).report


def judge(capture: str | bytes, spec: Json) -> Judgement:
    try:
        records = _records(capture, spec)
        lifecycle = Lifecycle(spec)
        for record, following in zip(records, [*records[1:], None], strict=True):
            lifecycle.feed(record, is_last=not following or following.form in ("gap", "response"))
        lifecycle.finish()
        messages = [message.value() for message in lifecycle.messages]
    except UnreadableError as error:
        return refuse(error, spec)
    findings = lifecycle.findings
    if not messages and findings.verdict() == "complete":
        findings.add("ends-early", lifecycle.last_line)  # Pings alone.
    report = Report(verdict=findings.verdict(), messages=messages, findings=findings.in_order())
    return Judgement(report, lifecycle.messages, records)


def refuse(error: UnreadableError, spec: Json) -> Judgement:
    findings = Findings(spec)
    findings.add(error.rule, error.line, **error.values)
    return Judgement(
        Report(verdict="unreadable", messages=[], findings=findings.in_order()), [], []
    )


def _records(capture: str | bytes, spec: Json) -> list[Record]:
    text = _text(capture)
    records = read(text, spec)
    if any(is_event(record, spec) or _OPENS_MESSAGE in record.raw for record in records):
        return records
    begun = text.strip(" \t\r\n\ufeff")
    if begun and any(opening.startswith(begun) for opening in _OPENINGS):
        return [Record("unfinished", 1, raw=begun)]
    raise UnreadableError(name_the_cause(text))


def _text(capture: str | bytes) -> str:
    size = len(capture)
    if isinstance(capture, str) and size <= MAX_BYTES and not capture.isascii():
        size = len(capture.encode(errors="replace"))
    if size > MAX_BYTES:
        raise UnreadableError("too-large", limit=MAX_MEGABYTES)
    if isinstance(capture, str):
        return capture
    # A Bedrock frame starts with zero bytes, which would pass for UTF-32.
    if b"\x0b:event-type\x07" in capture[:200]:
        raise UnreadableError("bedrock-binary")
    return capture.decode(json.detect_encoding(capture), errors="replace")
