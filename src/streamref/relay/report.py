"""The short report on one call. Its verdict is what `check` makes of the call's HAR file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from streamref.capture.judge import judge
from streamref.capture.timing.waits import describe_timing
from streamref.errors import printable, shortened
from streamref.relay.call import Call, value_of
from streamref.relay.har import as_har, save_har
from streamref.replay.sources.saved import is_held_open
from streamref.stream.assemble import as_dict, type_of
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
_SIGNED = "The request is signed for another address, so the upstream cannot accept it from watch."


def label(call: Call) -> str:
    return f"watch #{call.number}:"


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
    return "\n  ".join([f"{label(call)} {summary}", *rest])


def _outcome(call: Call, origin: str, folder: Path | None) -> _Outcome:
    if call.failure and not call.status:
        return _Outcome([call.masked(call.failure)], [])
    if not call.is_judged:
        return _other_endpoint(call)
    if call.unread:
        undone = "judged or saved" if folder else "judged"
        return _Outcome(_passed_on(call), [f"It was passed on, but not {undone}: {call.unread}."])
    har = as_har(call, origin)
    message = _json_message(call)
    if message is not None and not call.request_json.get("stream"):
        outcome = _not_streamed(call, message)
    else:
        outcome = _judged(call, har, is_json=message is not None)
    if outcome.verdict == "unreadable" and not call.is_messages:
        # Another API's stream, such as OpenAI's, has no duty to be a Messages stream.
        return _other_endpoint(call)
    outcome.details.extend(_connection_faults(call))
    if folder:
        try:
            outcome.facts.append(f"saved as {save_har(har, call, folder)}")
        except OSError as error:
            outcome.details.append(f"It could not be saved in {folder}: {error.strerror}.")
    return outcome


def _other_endpoint(call: Call) -> _Outcome:
    return _Outcome(
        [f"{call.method} {shortened(call.masked(call.path), 100)}", *_passed_on(call)], []
    )


def _not_streamed(call: Call, message: Json) -> _Outcome:
    is_broken = not message and call.ending == "end"
    facts = ["not streamed", *_stop_reason(message), *_passed_on(call)]
    return _Outcome(facts, [_BROKEN_JSON] if is_broken else [])


def _judged(call: Call, har: bytes, is_json: bool) -> _Outcome:
    judged = judge(har, shipped_spec()).report
    verdict, findings = judged["verdict"], judged["findings"]
    timing = [*_request_id(call), *map(describe_timing, judged.get("timing", []))]
    facts = [
        *(fact for message in judged["messages"][-1:] for fact in _stop_reason(message)),
        *(timing if judged.get("timing") else _passed_on(call)),
    ]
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


def _connection_faults(call: Call) -> Iterator[str]:
    """What went wrong below the level of the events."""
    if call.failure:
        yield call.failure
    if is_held_open(bytes(call.body), call.ending, call.last_silence):
        yield "The server sent the last event, but kept the response open, so the client waited."


def _passed_on(call: Call) -> list[str]:
    """What is known of a response without reading its body."""
    head = f"HTTP {call.status} at {call.headers_at:.2f} s" if call.status else "no headers"
    return [*_request_id(call), head, f"{_ENDED[call.ending]} at {call.ended_at:.2f} s"]


def _request_id(call: Call) -> list[str]:
    found = call.header("request-id") or call.header("x-request-id")
    return [shortened(found, 100)] if found else []


def _stop_reason(message: Json) -> list[str]:
    reason = message.get("stop_reason")
    return [shortened(str(reason), 100) if reason else "no stop reason"]


def _json_message(call: Call) -> Json | None:
    """The message, if it came as one JSON object and not as events. For half of one, `{}`."""
    if call.status != 200 or "json" not in value_of(call.headers, "content-type").lower():
        return None
    try:
        message = as_dict(json.loads(call.body))
    except (ValueError, RecursionError):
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
