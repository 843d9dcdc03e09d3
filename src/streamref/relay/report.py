"""The short report on one call. Its verdict is what `check` makes of the call's HAR file."""

import json
from pathlib import Path

import click

from streamref.capture import judge
from streamref.capture.timing import describe_timing
from streamref.errors import printable, shortened
from streamref.relay.call import Call, UnreadBodyError
from streamref.relay.har import as_har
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
_SIGNED = "The request is signed for another address, so the upstream cannot accept it from watch."


def label(call: Call) -> str:
    return f"watch #{call.number}:"


def report(call: Call, origin: str, folder: Path | None) -> str:
    """Saves the call too, if there is a `folder`. A healthy response takes one line."""
    verdict, facts, details = _outcome(call, origin, folder)
    if call.request.get("authorization").startswith("AWS4-") and call.status in (401, 403):
        details.append(_SIGNED)
    summary, *rest = (printable(call.masked(line)) for line in [", ".join(facts), *details])
    if verdict:
        summary = f"{click.style(verdict, fg=_COLOURS[verdict], bold=True)}, {summary}"
    return "\n  ".join([f"{label(call)} {summary}", *rest])


def _outcome(call: Call, origin: str, folder: Path | None) -> tuple[str, list[str], list[str]]:
    """The verdict if there is one, the facts for the first line, and the lines below it."""
    if call.failure and not call.response:
        return "", [call.failure], []
    if not call.is_judged:
        return "", [f"{call.method} {shortened(call.path, 100)}", *_passed_on(call)], []
    try:
        har = as_har(call, origin)
    except UnreadBodyError as error:
        undone = "judged or saved" if folder else "judged"
        return "", _passed_on(call), [f"It was passed on, but not {undone}: {error}."]
    details = [call.failure] if call.failure else []
    saved = []
    if folder:
        try:
            saved = [f"saved as {_save(har, call, folder)}"]
        except OSError as error:
            details.append(f"It could not be saved in {folder}: {error.strerror}.")
    message = _whole_message(call)
    if message is not None and not call.asked().get("stream"):
        return "", ["not streamed", *_stop_reason(message), *_passed_on(call), *saved], details
    judged = judge(har, shipped_spec()).report
    verdict, findings = judged["verdict"], judged["findings"]
    timing = [*_request_id(call), *map(describe_timing, judged.get("timing", []))]
    facts = [
        *(fact for message in judged["messages"][-1:] for fact in _stop_reason(message)),
        *(timing if judged.get("timing") else _passed_on(call)),
    ]
    if message is not None:
        # The file lacks the request, so the checker would take this for the client's mistake.
        return verdict, facts + saved, [_NOT_A_STREAM, *details]
    if verdict == "complete" and all(finding["severity"] == "note" for finding in findings):
        facts += dict.fromkeys(f"note {finding['rule']}" for finding in findings)
        findings = []
    return verdict, facts + saved, _finding_lines(findings) + details


def _passed_on(call: Call) -> list[str]:
    """What is known of a response without reading its body."""
    head = f"HTTP {call.status} at {call.headers_at:.2f} s" if call.response else "no headers"
    return [*_request_id(call), head, f"{_ENDED[call.ending or 'end']} at {call.ended_at:.2f} s"]


def _request_id(call: Call) -> list[str]:
    found = call.response and (call.response.get("request-id") or call.response.get("x-request-id"))
    return [shortened(found, 100)] if found else []


def _stop_reason(message: Json) -> list[str]:
    reason = message.get("stop_reason")
    return [shortened(str(reason), 100) if reason else "no stop reason"]


def _whole_message(call: Call) -> Json | None:
    """The message, if it came as one JSON object and not as events. Half of one counts as empty."""
    if not (call.status == 200 and call.response and "json" in call.response.get("content-type")):
        return None
    body = call.content()[0]
    try:
        message = as_dict(json.loads(body))
    except (ValueError, RecursionError):
        return {} if call.ending != "end" and body.lstrip()[:1] in (b"", b"{") else None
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


def _save(har: bytes, call: Call, folder: Path) -> Path:
    """Names sort in the order of the requests. No file is replaced, and none is left half made."""
    moment = call.date.astimezone().strftime("%Y%m%d-%H%M%S.%f")
    file = folder / f"{moment}-{call.number}.har"
    draft = file.with_suffix(".part")
    try:
        draft.write_bytes(har)
        return draft.rename(file)
    finally:
        draft.unlink(missing_ok=True)
