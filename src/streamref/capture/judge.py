"""From a capture to its report."""

import re
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from streamref.capture.containers.recognise import container_form
from streamref.capture.doubt import after_doubt
from streamref.capture.forms import lines_of, read
from streamref.capture.lines import CapturedResponse, Lines, Reader
from streamref.capture.symptoms import find_symptoms
from streamref.stream.assemble import Message
from streamref.stream.checker import Checker
from streamref.stream.events import Event
from streamref.stream.findings import Finding, Findings, Verdict
from streamref.stream.jsontext import Json, UnreadableError
from streamref.stream.schema import Spec
from streamref.stream.shipped import shipped_spec

# An error message stands at the start or the end of a long text.
_SYMPTOM_LINES = 300
_SYMPTOM_LENGTH = 2000
_MODEL_TEXT = re.compile(
    r"""type\\?["']?[:=] ?\\?["'](?:\w+_delta|text|thinking)\\?["']""", re.ASCII
)
_QUOTE_THE_SERVER = ("error-event", "error-not-an-event", "http-error")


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


def check(text: str | bytes, wire: bool = False) -> Report:
    """Judges a captured stream, and returns what `streamref check --json` prints for it.

    `wire` says that the text is a response exactly as sent, so that its framing is judged too.
    """
    return judge(text, shipped_spec(), wire).report


def judge(capture: str | bytes, spec: Spec, wire: bool = False) -> Judgement:
    findings, messages, lines = Findings(spec), [], None
    responses: list[CapturedResponse] = []
    try:
        lines = lines_of(capture)
        responses = read(capture, lines, spec, wire)
        for response in responses:
            findings.request = response.request
            items, findings.muted = after_doubt(response, spec)
            messages += Checker(spec, findings, as_sent=response.body is not None).read(items)
        findings.request = ""
        values = [message.value() for message in messages]
    except UnreadableError as error:
        findings, messages, values, responses = Findings(spec), [], [], []
        findings.add(error.rule, error.line, **error.values)
        verdict: Verdict = "unreadable"
    else:
        verdict = findings.verdict()
    if lines and verdict != "complete":
        for notice in find_symptoms(_error_texts(capture, lines, findings), spec):
            findings.add(notice.rule, notice.line, **notice.values)
    return Judgement(_report(verdict, values, findings, responses), messages)


def _report(
    verdict: Verdict, messages: list[Json], findings: Findings, responses: list[CapturedResponse]
) -> Report:
    report = Report(
        verdict=verdict,
        messages=messages,
        findings=findings.in_order(),
        reader=responses[-1].reader if responses else "message",
        passed_over=sum(response.passed_over for response in responses),
    )
    if timing := [response.timing for response in responses if response.timing]:
        report["timing"] = timing
    return report


def refuse(rule: str, spec: Spec, **values: object) -> Judgement:
    findings = Findings(spec)
    findings.add(rule, 1, **values)
    return Judgement(_report("unreadable", [], findings, []), [])


def events_in(capture: str | bytes, spec: Spec) -> list[Event]:
    """The events of a capture that is known to be readable."""
    responses = read(capture, lines_of(capture), spec, wire=False)
    return [item for response in responses for item in response.items if isinstance(item, Event)]


def _error_texts(capture: str | bytes, lines: Lines, findings: Findings) -> list[tuple[int, str]]:
    """Where an error message may stand. The model's own words and a saved request are no place."""
    texts = [(f["line"], f["text"]) for f in findings.in_order() if f["rule"] in _QUOTE_THE_SERVER]
    if container_form(capture):
        return texts
    count = len(lines.texts)
    ends = (
        *range(min(count, _SYMPTOM_LINES)),
        *range(max(_SYMPTOM_LINES, count - _SYMPTOM_LINES), count),
    )
    shown = ((lines.numbers[at], _both_ends(lines.texts[at])) for at in ends)
    return texts + [(n, text) for n, text in shown if not _MODEL_TEXT.search(text)]


def _both_ends(text: str) -> str:
    """A traceback in one record of a JSON log has its error at the end."""
    is_long = len(text) > 2 * _SYMPTOM_LENGTH
    return f"{text[:_SYMPTOM_LENGTH]} {text[-_SYMPTOM_LENGTH:]}" if is_long else text
