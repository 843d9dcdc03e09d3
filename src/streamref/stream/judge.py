"""From a capture to its report."""

import json
from dataclasses import dataclass
from typing import TypedDict

from streamref.reference import load
from streamref.stream.assemble import Message, type_of
from streamref.stream.findings import Finding, Findings, Verdict
from streamref.stream.jsontext import UnreadableError
from streamref.stream.lifecycle import Lifecycle
from streamref.stream.read import Record, read
from streamref.stream.spec import Json, make_spec
from streamref.stream.unreadable import is_quoted, name_the_cause

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1_000_000
_OPENINGS = ("event: message_start", '{"type":"message_start"')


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
    return judge(text, make_spec(load())).report


def judge(capture: str | bytes, spec: Json) -> Judgement:
    try:
        records = _records(capture, spec)
        lifecycle = Lifecycle(spec)
        for record in records:
            lifecycle.feed(record, is_last=record is records[-1])
        lifecycle.finish()
        messages = [message.value() for message in lifecycle.messages]
    except UnreadableError as error:
        return refuse(error, spec)
    findings = lifecycle.findings
    report = Report(verdict=findings.verdict(), messages=messages, findings=findings.in_order())
    return Judgement(report, lifecycle.messages, records)


def refuse(error: UnreadableError, spec: Json) -> Judgement:
    findings = Findings(spec)
    findings.add(error.rule, error.line, **error.values)
    return Judgement(Report(verdict="unreadable", messages=[], findings=findings.in_order()), [], [])


def _records(capture: str | bytes, spec: Json) -> list[Record]:
    text = _text(capture)
    if is_quoted(text):
        raise UnreadableError("escaped-text")
    records = read(text, spec)
    known = spec["events"]
    if any(
        record.name in known or type_of(record.data) in known or (record.form == "gap" and record.raw)
        for record in records
    ):
        return records
    begun = text.strip(" \t\r\n\ufeff")
    if begun and any(begun.startswith(o) or o.startswith(begun) for o in _OPENINGS):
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
