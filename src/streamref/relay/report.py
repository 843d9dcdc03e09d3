"""The short report on one call. Its verdict is what `check` makes of the call's HAR file."""

from pathlib import Path
from typing import NamedTuple

import click

from streamref.capture.judge import judge
from streamref.capture.timing.waits import describe_timing
from streamref.errors import printable, shortened
from streamref.relay.call import Call, value_of
from streamref.relay.har import as_har, save_har
from streamref.replay.queued import json_object
from streamref.replay.sources.saved import is_held_open
from streamref.stream.assemble import type_of
from streamref.stream.findings import Finding
from streamref.stream.jsontext import Json
from streamref.stream.shipped import shipped_spec

MAX_FINDINGS = 5
_COLOURS = {"complete": "green", "incomplete": "yellow", "malformed": "red", "unreadable": "red"}
_SEVERITIES = ("error", "warning", "note")
_ENDED = {
    "end": "ended by the server",
    "drop": "connection dropped",
    "client-left": "ended by the client",
    "interrupted": "watch stopped",
}
_NOT_A_STREAM = "The request asked for a stream, but the server sent one JSON message."
_BROKEN_JSON = "The server ended the response before its JSON was whole."
_HELD_OPEN = "The server sent the last event, but kept the response open, so the client waited."
_SIGNED = "The request is signed for another address, so the upstream cannot accept it from watch."


class _Outcome(NamedTuple):
    # What the first line says after the verdict.
    facts: list[str]
    # The lines below it.
    details: list[str]
    # Empty for a response that holds no stream to judge.
    verdict: str = ""


def report(call: Call, origin: str, folder: Path | None) -> str:
    """Saves the call too, if there is a `folder`. A healthy response takes one line."""
    facts, details, verdict = _outcome(call, origin, folder)
    is_signed = value_of(call.request_headers, "authorization").startswith("AWS4-")
    if is_signed and call.status in (401, 403):
        details.append(_SIGNED)
    summary, *rest = map(printable, [", ".join(facts), *details])
    if verdict:
        summary = f"{click.style(verdict, fg=_COLOURS[verdict], bold=True)}, {summary}"
    return "\n  ".join([f"{call.label} {summary}", *rest])


def _outcome(call: Call, origin: str, folder: Path | None) -> _Outcome:
    if call.failure and not call.status:
        return _Outcome([call.masked(call.failure)], [])
    other_endpoint = [f"{call.method} {shortened(call.masked(call.path), 100)}", *_passed_on(call)]
    if not call.is_judged:
        return _Outcome(other_endpoint, [])
    if call.unread:
        undone = "judged or saved" if folder else "judged"
        return _Outcome(_passed_on(call), [f"It was passed on, but not {undone}: {call.unread}."])
    har = as_har(call, origin)
    message = _json_message(call)
    if message is not None and not call.request_json.get("stream"):
        facts = ["not streamed", _stop_reason(message), *_passed_on(call)]
        outcome = _Outcome(facts, [_BROKEN_JSON] if not message and call.ending == "end" else [])
    else:
        outcome = _judged(call, har, is_json=message is not None)
    if outcome.verdict == "unreadable" and not call.is_messages:
        # Another API's stream, such as OpenAI's, has no duty to be a Messages stream.
        return _Outcome(other_endpoint, [])
    if call.failure:
        outcome.details.append(call.failure)
    if is_held_open(bytes(call.body), call.ending, call.last_silence):
        outcome.details.append(_HELD_OPEN)
    if folder:
        try:
            outcome.facts.append(f"saved as {save_har(har, call, folder)}")
        except OSError as error:
            outcome.details.append(f"It could not be saved in {folder}: {error.strerror}.")
    return outcome


def _judged(call: Call, har: bytes, is_json: bool) -> _Outcome:
    judged = judge(har, shipped_spec()).report
    verdict, findings = judged["verdict"], judged["findings"]
    timing = list(map(describe_timing, judged.get("timing", [])))
    facts = list(map(_stop_reason, judged["messages"][-1:]))
    facts += [*_request_id(call), *timing] if timing else _passed_on(call)
    if is_json:
        # The file lacks the request, so the checker would take this for the client's mistake.
        return _Outcome(facts, [_NOT_A_STREAM], verdict)
    asked = call.request_json
    if judged["messages"] and "messages" in asked and not asked.get("stream"):
        facts.append("though the request did not ask for a stream")
    if verdict == "complete" and all(finding["severity"] == "note" for finding in findings):
        notes = dict.fromkeys(f"note {finding['rule']}" for finding in findings)
        return _Outcome([*facts, *notes], [], verdict)
    return _Outcome(facts, _finding_lines(findings), verdict)


def _passed_on(call: Call) -> list[str]:
    """What is known of a response without reading its body."""
    head = f"HTTP {call.status} at {call.headers_at:.2f} s" if call.status else "no headers"
    return [*_request_id(call), head, f"{_ENDED[call.ending]} at {call.ended_at:.2f} s"]


def _request_id(call: Call) -> list[str]:
    found = call.header("request-id") or call.header("x-request-id")
    return [shortened(found, 100)] if found else []


def _stop_reason(message: Json) -> str:
    reason = message.get("stop_reason")
    return shortened(str(reason), 100) if reason else "no stop reason"


def _json_message(call: Call) -> Json | None:
    """The message, if it came as one JSON object and not as events. For half of one, `{}`."""
    if call.status != 200 or "json" not in value_of(call.headers, "content-type").lower():
        return None
    if (message := json_object(bytes(call.body))) is None:
        return {} if bytes(call.body.lstrip()[:1]) in (b"", b"{") else None
    return message if type_of(message) == "message" else None


def _finding_lines(findings: list[Finding]) -> list[str]:
    """One line for each rule, the gravest first."""
    first_of_rule: dict[str, Finding] = {}
    for finding in findings:
        first_of_rule.setdefault(finding["rule"], finding)
    ranked = sorted(first_of_rule.values(), key=lambda f: _SEVERITIES.index(f["severity"]))
    lines = [f"{f['severity']} {f['rule']}: {f['text']}" for f in ranked]
    if hidden := ranked[MAX_FINDINGS:]:
        lines[MAX_FINDINGS:] = [f"and {', '.join(finding['rule'] for finding in hidden)}"]
    return lines
