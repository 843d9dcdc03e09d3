"""An error is put down to its true cause: a lost status, joined inputs, or another API."""

import json

import pytest

from streamref import check
from tests.reports import rules
from tests.stream.hostile import with_input
from tests.stream.streams import TEXT, compact, message, text, wire

HEAD = "HTTP/2 200\ncontent-type: text/event-stream\n\n"
HELLO = message((TEXT, text("A rate_limit_error means "), text("RateLimitError.")))


def error(kind, said, **more):
    return {"type": "error", "error": {"type": kind, "message": said, **more}}


def sections(report):
    known = (f["text"] for f in report["findings"] if f["rule"] == "known-error")
    return [said.rpartition("#")[2] for said in known]


@pytest.mark.parametrize("before", [HEAD, "", "WARN upstream status: 401\n", HEAD + ": wait\n\n"])
@pytest.mark.parametrize(
    "event",
    [
        error("api_error", "Upstream returned 401: bad key"),
        error("overloaded_error", '{"status":401,"detail":"no"}'),
        error("api_error", "Unauthorized", code=401),
        error("api_error", '{"type":"authentication_error"}'),
    ],
)
def test_a_lone_error_event_that_stands_for_a_refusal(before, event):
    report = check(before + wire([{"type": "ping"}, event]))
    warnings = [finding for finding in report["findings"] if finding["severity"] != "note"]
    assert [finding["rule"] for finding in warnings] == ["status-lost", "error-event"]
    assert "status 401" in warnings[0]["text"]
    assert set(sections(report)) <= {"api-key"}


def test_its_type_can_show_the_status():
    assert "status-lost" in rules(check(wire([error("authentication_error", "No")]), wire=True))


@pytest.mark.parametrize(
    "events",
    [
        [error("overloaded_error", "Overloaded")],
        [error("api_error", "stream idle for 400 seconds")],
        [error("api_error", "10.0.0.400:401 gave up after 1400 ms, see /docs/404")],
        [HELLO[0], error("api_error", "Upstream returned 400")],
    ],
)
def test_no_status_was_lost(events):
    assert set(rules(check(HEAD + wire(events)))) - {"known-error"} == {"error-event"}


MISSING = error("not_found_error", "model: claude-ferry-0")


@pytest.mark.parametrize(
    "fixture",
    [
        json.dumps({"response": {"status": 404, "jsonBody": MISSING}}, indent=2),
        json.dumps({"statusCode": 404, "body": compact(MISSING)}),
        json.dumps({"body": MISSING, "status": 404}),
        json.dumps({"body": MISSING, "status": 404}, indent=2),
        f"route.mock(return_value=Response(404, json={MISSING}))",
        f"nock(url).post('/v1/messages').reply(404, {compact(MISSING)})",
        f"httpx_mock.add_response(\n    json={MISSING},\n    status_code=404,\n)",
        f"I get a 404 with\n{compact(MISSING)}",
        f"status: 404\nbody: |\n  event: error\n  data: {compact(MISSING)}\n",
    ],
)
def test_an_error_beside_its_status_is_no_failure_in_mid_stream(fixture):
    report = check(fixture)
    [warning] = [finding for finding in report["findings"] if finding["severity"] != "note"]
    assert "status 404, before any stream began" in warning["text"]
    assert sections(report) == ["model-not-found"]


def test_an_error_under_status_200_stays_an_event():
    logged = f"status=200 upstream_status=404\n{compact(MISSING)}"
    assert "error-event" in rules(check(logged))


@pytest.mark.parametrize("source", ['{"a":1}{"b":2}', '{}\n{"a":"}"}', '{"a":[{}]}{"b":'])
def test_two_objects_in_one_input(source):
    assert rules(check(with_input(source))) == ["tool-input-invalid", "tool-inputs-joined"]


@pytest.mark.parametrize("source", ['{"a":"}{', '{"a":[{}{}]}', '{"a":1}}'])
def test_other_invalid_inputs(source):
    assert rules(check(with_input(source))) == ["tool-input-invalid"]


@pytest.mark.parametrize(
    "stream",
    [wire(HELLO), HEAD + wire(HELLO), "".join(f"{event}\n" for event in HELLO)],
    ids=["body", "response", "dicts"],
)
def test_a_known_error_beside_a_healthy_stream(stream):
    said = "IndexError: list index out of range\n"
    assert check(stream)["findings"] == []
    for pasted in (stream + said, said + stream):
        report = check(pasted)
        assert (report["verdict"], sections(report)) == ("complete", sections(check(said)))


CHUNK = {"type": "completion", "completion": " High", "stop_reason": None}


@pytest.mark.parametrize(
    "printed",
    [
        f"{CHUNK}\n",
        wire([CHUNK, {"type": "ping"}]),
        HEAD + wire([CHUNK, {"type": "ping"}]),
        "Completion(id='c', completion=' High', model='m', stop_reason=None)",
        str({"chunk": {"bytes": compact(CHUNK).encode()}}),
    ],
)
def test_text_completions(printed):
    assert rules(check(printed)) == ["text-completions"]


@pytest.mark.parametrize(
    "said",
    [
        'Cannot read these arguments: {"port":"Natal"}{"query":"tide"}',
        json.dumps({"level": "error", "msg": 'argumentos: {"a": 1}{"b": [2]}'}),
        'Unable to parse tool parameter JSON from model. JSON: {"a":1}{"b":2}',
    ],
)
def test_an_error_that_quotes_two_objects(said):
    assert sections(check(said)) == ["joined-inputs"]
