"""The core alone: no server and no SDK."""

import json
import sys
from dataclasses import replace
from itertools import islice
from typing import get_args

import pytest

from streamref.replay.core import Replay
from streamref.replay.faults import FAULTS, PING, Fault, FaultKind
from streamref.replay.queued import Pace, Response
from streamref.stream.shipped import shipped_spec
from tests.support import run, turns

SPEC = json.loads(json.dumps(shipped_spec()))
[TEXT] = turns("text")


def ask(replay, url="/v1/messages", headers=(), stream=True):
    return replay.handle("POST", url, dict(headers), json.dumps({"stream": stream}).encode())


def body(exchange):
    return b"".join(chunk.data for chunk in exchange.answer.chunks())


def test_it_imports_nothing_that_a_browser_lacks():
    script = (
        "import sys; before = {*sys.modules}; import streamref.replay.core\n"
        "print(*{*sys.modules} - before)"
    )
    loaded = set(run(sys.executable, "-c", script).stdout.split())
    assert "streamref.replay.core" in loaded
    assert not loaded & {"pydantic", "yaml", "click", "threading", "socket"}


def test_pauses_stand_between_events_and_pings_never_end():
    replay = Replay(SPEC, [TEXT], Fault("stall-pings", 2), delay=3)
    chunks = list(islice(ask(replay).answer.chunks(), 50))
    assert [chunk.pause for chunk in chunks[:3]] == [0, 3, 0.25]
    assert {chunk.data for chunk in chunks[2:]} == {PING.encode()}


@pytest.mark.parametrize(
    ("kind", "streamed", "plain"),
    [
        ("error", (200, "end"), (529, "end")),
        ("cut", (200, "end"), (None, "drop")),
        ("drop", (200, "drop"), (None, "drop")),
        ("stall", (200, "stall"), (None, "stall")),
        ("bytes", (200, "end"), (200, "end")),
    ],
)
def test_each_fault_has_its_status_and_ending(kind, streamed, plain):
    replay = Replay(SPEC, [TEXT, TEXT], Fault(kind))
    answers = [ask(replay, stream=stream).answer for stream in (True, False)]
    assert [(answer.status, answer.ending) for answer in answers] == [streamed, plain]


def test_a_fault_passes_over_an_http_error_to_the_first_stream():
    replay = Replay(SPEC, [Response.of_error(429, SPEC), TEXT], Fault("cut", 1, once=True))
    error, cut, whole = (ask(replay) for _ in range(3))
    assert json.loads(body(error))["error"]["type"] == "rate_limit_error"
    assert (body(cut).decode(), body(whole).decode()) == (TEXT.frames[0], TEXT.body)


def test_each_answer_has_its_own_request_id_and_an_error_body_repeats_it():
    replay = Replay(SPEC, [TEXT, Response.of_error(500, SPEC)])
    exchanges = [ask(replay) for _ in range(3)]
    ids = [dict(exchange.answer.headers)["request-id"] for exchange in exchanges]
    assert len(set(ids)) == 3
    assert [json.loads(body(exchange))["request_id"] for exchange in exchanges[1:]] == ids[1:]


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize("sent", [b"", b"\xff\r\n\r\ndata: {\r\r\n\n\nx", b"\xef\xbb\xbf\n\n\n"])
def test_an_exact_body_is_never_mended(sent, stream):
    headers = (("Request-Id", "theirs"), ("x-a", "1"), ("x-a", "2"))
    exchange = ask(Replay(SPEC, [Response.of_body(sent, 502, headers)]), stream=stream)
    assert (exchange.answer.status, exchange.answer.headers, body(exchange)) == (502, headers, sent)


@pytest.mark.parametrize(
    ("name", "options", "warned"),
    [
        ("fallback", {}, True),
        ("compaction", {}, True),
        ("fallback", {"url": "/v1/messages?beta=true"}, False),
        ("fallback", {"headers": {"Anthropic-Beta": "x"}}, False),
        ("web-search", {}, False),
    ],
)
def test_a_beta_recording_for_a_stable_request_gets_a_warning(name, options, warned):
    exchange = ask(Replay(SPEC, turns(name)), **options)
    assert (exchange.answer.status, f"`{name}`" in (exchange.warning or "")) == (200, warned)


def test_every_fault_has_a_row_of_its_own():
    assert tuple(FAULTS) == get_args(FaultKind)
    assert len(set(FAULTS.values())) == len(FAULTS)


def test_the_last_response_can_answer_every_later_request():
    replay = Replay(SPEC, [Response.of_error(500, SPEC), TEXT], Fault("cut", once=True))
    replay.repeat_last()
    assert [body(ask(replay)).decode() == TEXT.body for _ in range(5)] == [False] * 2 + [True] * 3


def test_a_paced_response_keeps_its_times_and_sizes_unless_a_fault_breaks_it():
    pace = Pace(headers_at=1, chunks=((1.5, 2), (4, 3)), ended_at=6)
    paced = replace(Response.of_body("maré".encode()), pace=pace, ending="drop")
    answer = ask(Replay(SPEC, [paced])).answer
    assert (answer.wait, answer.last_pause, answer.ending) == (1, 2, "drop")
    assert list(answer.chunks()) == [(0.5, b"ma"), (2.5, "ré".encode())]
    assert ask(Replay(SPEC, [paced], Fault("bytes"))).answer.wait == 0
