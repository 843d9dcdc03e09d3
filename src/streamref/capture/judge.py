"""From a capture to its report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NotRequired, TypedDict

from streamref.capture.containers.recognise import container_form
from streamref.capture.doubt import after_doubt
from streamref.capture.error_texts import with_known_errors
from streamref.capture.forms import lines_of, read
from streamref.capture.http.lone_error import with_statuses
from streamref.capture.lines import CapturedResponse, Lines, Reader
from streamref.stream.assemble import Message
from streamref.stream.checker import Checker, Placed
from streamref.stream.events import Event
from streamref.stream.findings import Finding, Findings, Verdict
from streamref.stream.jsontext import Json, UnreadableError
from streamref.stream.schema import Spec
from streamref.stream.shipped import shipped_spec


class Report(TypedDict):
    verdict: Verdict
    messages: list[Json]
    findings: list[Finding]
    reader: Reader
    # How many lines that are not blank gave no event.
    passed_over: int
    timing: NotRequired[list[Json]]


@dataclass(frozen=True)
class Judgement:
    report: Report
    # The report's messages, with the lines and the deltas that they came from.
    messages: list[Message]
    responses: Sequence[CapturedResponse] = ()
    lines: Lines | None = None


def check(text: str | bytes, wire: bool = False) -> Report:
    """Judges a captured stream, and returns what `streamref check --json` prints for it.

    `wire` says that the text is a response exactly as sent, so that its framing is judged too.
    """
    return judge(text, shipped_spec(), wire).report


def judge(
    capture: str | bytes, spec: Spec, wire: bool = False, placed: list[Placed] | None = None
) -> Judgement:
    lines, messages = None, []
    findings = Findings(spec)
    try:
        lines = lines_of(capture)
        responses = read(capture, lines, spec, wire)
        for response in responses:
            findings.request = response.request
            items = with_statuses(response, lines, spec)
            items, findings.muted = after_doubt(replace(response, items=items), spec)
            messages += Checker(spec, findings, response.body is not None, placed).read(items)
        judgement = Judgement(_report(findings, messages, responses), messages, responses)
    except UnreadableError as error:
        judgement = refuse(error.rule, spec, error.line, **error.values)
    if lines:
        numbers: Sequence[int] = () if container_form(capture) else lines.numbers
        if judgement.report["verdict"] == "complete":
            # Beside a healthy stream, an error message can stand only on a line that gave no event.
            numbers = sorted(n for response in judgement.responses for n in response.passed_over)
        found = judgement.report["findings"]
        judgement.report["findings"] = with_known_errors(found, lines, numbers, spec)
    return replace(judgement, lines=lines)


def _report(
    findings: Findings, messages: list[Message], responses: list[CapturedResponse]
) -> Report:
    report = Report(
        verdict=findings.verdict(),
        messages=[message.value() for message in messages],
        findings=findings.in_order(),
        reader=responses[-1].reader if responses else "message",
        passed_over=sum(len(response.passed_over) for response in responses),
    )
    if timing := [response.timing for response in responses if response.timing]:
        report["timing"] = timing
    return report


def refuse(rule: str, spec: Spec, line: int = 1, **values: object) -> Judgement:
    findings = Findings(spec)
    findings.add(rule, line, **values)
    return Judgement(_report(findings, [], []) | {"verdict": "unreadable"}, [])


def events_in(capture: str | bytes, spec: Spec) -> list[Event]:
    """The events of a capture that is known to be readable."""
    responses = read(capture, lines_of(capture), spec, wire=False)
    return [item for response in responses for item in response.items if isinstance(item, Event)]
