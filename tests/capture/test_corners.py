"""One small input for each guard in the readers and the checker that the larger suites pass by."""

import json

import pytest

from streamref import check
from tests.reports import rules
from tests.stream.streams import MESSAGE, TEXT, TOOL, compact, fragment, frame, message, text, wire

EVENTS = message((TEXT, text("High tide")))
START, OPEN, DELTA, CLOSE, REASON, STOP = EVENTS
BODY = wire(EVENTS)
OTHER = json.loads(json.dumps(EVENTS).replace("msg_1", "msg_2"))
ERROR = {"type": "error", "error": {"type": "api_error", "message": "No"}}
CONTAINER = "{'id': 'c', 'expires_at': datetime.datetime(2026, 3, 2, 9, 15, tzinfo=TzInfo(UTC))}"
URL = "https://example.com/v1/messages"


def log(*events):
    return "".join(f"INFO {e if isinstance(e, str) else compact(e)}\n" for e in events)


def tape(*interactions):
    return json.dumps({"interactions": interactions})


def exchange(body, status=200, url=URL, **request):
    return {"request": {"uri": url, **request}, "response": {"status": status, "body": body}}


def chunked(body):
    chunks = (body[at : at + 90] for at in range(0, len(body), 90))
    sized = "".join(f"{len(chunk):x}\r\n{chunk}\r\n" for chunk in chunks)
    head = "HTTP/1.1 200 OK\ncontent-type: text/event-stream\ntransfer-encoding: chunked\n\n"
    return f"{head}{sized}0\r\n\r\n"


def with_delta(written):
    return wire([START, OPEN, written, CLOSE, REASON, STOP])


def stored_as_data(parsed, status, asks):
    response = {"status": {"code": status}, "parsed_body": parsed}
    return {"request": {"uri": URL, "parsed_body": {"stream": asks}}, "response": response}


CASES = {
    "an interaction with no response": (
        tape({"request": {"body": '"stream": true'}}, exchange(BODY)),
        [],
    ),
    "another site's failure": (tape(exchange(BODY), exchange("No", 500, "https://a.b/c")), []),
    "only a plain call": (tape(exchange(compact(MESSAGE))), ["whole-message"]),
    "a body that is not text": (tape(exchange([1], postData='"stream": true')), ["body-not-saved"]),
    "a plain call that failed": (tape(exchange(BODY), stored_as_data(ERROR, 400, False)), []),
    "a plain answer to a stream": (tape(stored_as_data(MESSAGE, 200, True)), ["whole-message"]),
    "an error in a saved prompt": (
        tape(exchange(wire([START]), prompt="APITimeoutError")),
        ["ends-early"],
    ),
    "an error in the middle of a long log": (
        "a\n" * 300 + "APITimeoutError\n" + "a\n" * 300,
        ["not-a-stream"],
    ),
    "chunks that end inside a line": (chunked(BODY), []),
    "one request after another": (log(*EVENTS, *OTHER), []),
    "a request after an overlap": (
        log(START, OTHER[0], STOP, STOP, *EVENTS[:3]),
        ["requests-interleaved", "ends-early"],
    ),
    "dots between two requests": (log(START, "...", *OTHER), ["excerpt"]),
    "a comment that quotes an event": (
        with_delta(f": {compact(STOP)}\n\n{frame(DELTA)}") + "Thanks",
        [],
    ),
    "the name below the data": (
        with_delta(f"data: {compact(DELTA)}\nevent: content_block_delta\n\n") + "Thanks",
        [],
    ),
    "dots after an event": (with_delta(frame(DELTA).replace("}\n", "}...\n")), ["excerpt"]),
    "a printed date": (
        log(str(START).replace("'role'", f"'container': {CONTAINER}, 'role'"), *EVENTS[1:]),
        [],
    ),
    "a printed number that is too long": (
        log(str(START).replace("9", "9" * 5000), *EVENTS[1:]),
        ["text-skipped", "excerpt"],
    ),
    "a printed value that is too deep": (
        log(f"{{'type': 'ping', 'a': {'[' * 300}{']' * 300}}}"),
        ["too-deep"],
    ),
    "an error before an excerpt": (wire([ERROR, DELTA]), ["error-event", "known-error", "excerpt"]),
    "an end after an error": (wire([START, OPEN, ERROR, STOP]), ["error-event", "known-error"]),
    "a misspelt event": (with_delta(frame(DELTA) + frame({"type": "Ping"})), ["value-misspelt"]),
    "an unknown role": (BODY.replace("assistant", "user"), ["unknown-type"]),
    "a stop reason in the start": (
        wire([{"type": "message_start", "message": MESSAGE | {"stop_reason": "tool_use"}}, STOP]),
        ["stop-reason-mismatch"],
    ),
    "tool input that ends in dots": (
        wire(message((TOOL, fragment('{"a": "High ...')), reason="tool_use")),
        ["shortened"],
    ),
}
AS_SENT = {
    "an error that is not JSON": (
        wire([START, "event: error\ndata: No\n\n"]),
        ["data-not-json", "error-event", "known-error"],
    ),
    "tool input that ends in dots": (
        CASES["tool input that ends in dots"][0],
        ["tool-input-invalid"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    capture, expected = CASES[name]
    assert rules(check(capture)) == expected


@pytest.mark.parametrize("name", AS_SENT)
def test_case_as_sent(name):
    capture, expected = AS_SENT[name]
    assert rules(check(capture, wire=True)) == expected


def test_a_printed_date_is_read_as_it_was_sent():
    [read] = check(CASES["a printed date"][0])["messages"]
    assert read["container"]["expires_at"] == "2026-03-02T09:15:00Z"
