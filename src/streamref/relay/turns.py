"""Turns the calls of a run into the turns of a recording, so that replay gives the same results.

Each turn carries the key of its request, by which replay tells parallel calls apart. The failed
attempts before an answer are left out if it was the SDK that retried, since the program never saw
them. Every other failure is kept, since on replay the same requests will come again.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from streamref import check
from streamref.relay.call import Call, value_of
from streamref.replay.faults import Ending
from streamref.replay.matching import request_key
from streamref.replay.queued import Response
from streamref.replay.sources import saved
from streamref.stream.shipped import shipped_spec

# The SDKs number the attempts of one call from 0, in this header.
_ATTEMPT = "x-stainless-retry-count"
# The headers of an error that decide whether and when a client retries, and the id that it quotes.
_ERROR_HEADERS = ("retry-after", "retry-after-ms", "x-should-retry", "request-id")


class Outcome(NamedTuple):
    """A call as the text of a turn. Only a whole answer has a `model`."""

    text: str = ""
    model: str | None = None
    # Why the recording cannot be saved with this call in it.
    problem: str | None = None


def outcomes_of(calls: list[Call]) -> list[Outcome]:
    """`calls` are those to the Messages endpoint, in the order of their requests."""
    keys = {call.number: request_key(call.request_json) for call in calls}
    outcomes = {call.number: _outcome(call) for call in calls}
    next_attempts = _next_attempts(calls, keys, outcomes)
    last_with_key = {keys[call.number]: call for call in calls}
    kept = []
    for call in calls:
        key, outcome = keys[call.number], outcomes[call.number]
        if last_attempt := next_attempts.get(call.number):
            while last_attempt in next_attempts:
                last_attempt = next_attempts[last_attempt]
            if outcomes[last_attempt].model:
                continue
            outcome = _outcome(call, retry_at_once=True)
        if outcome.text and last_with_key[key] is not call:
            # The command went on to ask again, so this failure is a part of its run.
            outcome = outcome._replace(problem=None)
        if outcome.text:
            outcome = outcome._replace(text=saved.marks(key, _ending(call, outcome)) + outcome.text)
        kept.append(outcome)
    return kept


def cautions(calls: list[Call]) -> Iterator[str]:
    """What a recording of these calls cannot promise."""
    asked = [call for call in calls if call.is_messages]
    if any(later.started < call.started + call.ended_at - 0.001 for call, later in pairwise(asked)):
        yield (
            "Some calls ran at the same time. Replay tells them apart by their requests, so these "
            "must differ from each other, and be the same in every run."
        )
    others = {call.masked(f"{call.method} {call.path}") for call in calls if not call.is_messages}
    if others:
        yield f"Passed on, but not saved: {', '.join(sorted(others)[:5])}."


def _next_attempts(
    calls: list[Call], keys: dict[int, str], outcomes: dict[int, Outcome]
) -> dict[int, int]:
    """For the number of each attempt that the SDK retried, the number of its next attempt."""
    failed: dict[tuple[str, int], list[int]] = defaultdict(list)
    retried = {}
    for call in calls:
        count = value_of(call.request_headers, _ATTEMPT)
        key, attempt = keys[call.number], int(count) if count.isdecimal() else 0
        if earlier := failed[key, attempt - 1]:
            retried[earlier.pop()] = call.number
        if not outcomes[call.number].model:
            failed[key, attempt].append(call.number)
    return retried


def _ending(call: Call, outcome: Outcome) -> Ending:
    """How replay ends the turn. An HTTP error is whole, even if the client then hung up."""
    if (call.own_status or call.status or 0) >= 400:
        return "end"
    return saved.replayed_ending(outcome.text.encode(), call.ending, call.last_silence)


def _outcome(call: Call, retry_at_once: bool = False) -> Outcome:
    """`retry_at_once` spares a test the SDK's wait before its next attempt."""
    if not call.status:
        left = "the connection was dropped" if call.ending == "drop" else "the command left first"
        problem = f"never came: {(call.failure or left).removesuffix('.')}"
        return Outcome(saved.failure_text(call.own_status or 0, "", {}), problem=problem)
    if call.unread:
        return Outcome(problem=f"cannot be read, as {call.unread}")
    status, body = call.status, call.masked_body().decode(errors="replace")
    if status == 200:
        return _answer(call, body)
    headers = {name: value for name in _ERROR_HEADERS if (value := call.header(name))}
    headers |= {"retry-after-ms": "1"} if retry_at_once else {}
    error_body = saved.from_json(body, shipped_spec())
    if status in range(400, 600) and error_body and error_body.status != 200:
        return Outcome(saved.error_text(error_body, status, headers))
    text = saved.failure_text(status, body, headers) if status in range(400, 600) else ""
    return Outcome(text, problem=f"is an HTTP {status} without the API's error body")


def _answer(call: Call, body: str) -> Outcome:
    ending = call.ending
    if (whole := saved.from_json(body, shipped_spec())) and whole.status == 200:
        if call.request_json.get("stream"):
            # Replay would stream it, and so hide the fault that the program met.
            return Outcome(problem="is one JSON message, though a stream was asked for")
        body = saved.message_text(whole)
    elif "json" in call.header("content-type") and ending != "end":
        # To a client, half a JSON body is the same failure as no response.
        return Outcome(saved.failure_text(0, "", {}), problem="is incomplete")
    report = check(body, wire=True)
    if report["verdict"] == "complete" and ending != "drop":
        return Outcome(body.rstrip("\r\n") + "\n\n", str(report["messages"][0].get("model")))
    if report["verdict"] in ("malformed", "unreadable"):
        return Outcome(problem=f"is {report['verdict']}")
    # A client never sees an event that lacks its blank line.
    frames = Response.of_body(body.encode()).frames
    text = "".join(frame for frame in frames if frame.endswith(("\n\n", "\r\n\r\n", "\r\r")))
    problem = "is incomplete" + (", as the connection was dropped" if ending == "drop" else "")
    return Outcome(text if "data:" in text else "", problem=problem)
