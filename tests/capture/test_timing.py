"""A HAR file with the times that `streamref watch` saves."""

import base64
import json

import pytest

from streamref import check
from streamref.capture.containers.recognise import watched_responses
from streamref.capture.timing.waits import LONG_SILENCE, describe_timing
from streamref.site.context import SAMPLES
from streamref.stream.emit import frame
from tests.capture.timed import timed_har
from tests.reports import rules
from tests.stream.streams import TEXT, THINKING, TOOL, fragment, message, text, tricky, wire

PING = frame({"type": "ping"})
SHORT = list(map(frame, message((TEXT, text("Maré "), text("🌊")))))
LONG = list(map(frame, message((TEXT, *[text("word ")] * 120))))
ARGUMENT = (fragment(""), fragment('{"a": "'), *[fragment("word ")] * 120, fragment('"}'))
CALL = list(map(frame, message((TOOL, *ARGUMENT), reason="tool_use")))


def paced(frames, start=0.5, step=0.03):
    return [(start + step * at, piece) for at, piece in enumerate(frames)]


def har(chunks, ending="end", headers_at=0.25, wait=0.001):
    return timed_har(chunks, headers_at, (chunks[-1][0] if chunks else 0.25) + wait, ending)


def judged(*arguments, **options):
    return check(json.dumps(har(*arguments, **options), indent=1))


def test_the_summary():
    chunks = [*paced(SHORT[:2]), (1.25, SHORT[2]), *paced(SHORT[3:], 4.75, 0.25)]
    report = judged(chunks, wait=0.5)
    assert (report["verdict"], rules(report)) == ("complete", [])
    [timing] = report["timing"]
    assert timing == {
        "request": "#1 POST /v1/messages",
        "headers_at": 0.25,
        "first_content_at": 1.25,
        "ended_at": 6,
        "ending": "end",
        "longest_silence": {
            "seconds": 3.5,
            "at": 1.25,
            "after": "content_block_delta",
            "block": 0,
            "block_type": "text",
        },
        "longest_wait": timing["longest_silence"] | {"pings": 0},
    }
    assert describe_timing(timing) == (
        "headers 0.25 s, first content 1.25 s, longest silence 3.50 s after content_block_delta "
        "in block 0 (text), ended by the server at 6.00 s"
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_event_comes_with_its_blank_line(line_end):
    before = "".join(SHORT[:3]).replace("\n", line_end).removesuffix(line_end)
    after = line_end + "".join(SHORT[3:]).replace("\n", line_end)
    [timing] = judged([(1, before), (3, after)])["timing"]
    assert timing["first_content_at"] == 3
    assert timing["longest_silence"]["after"] == "content_block_start"


def test_an_empty_delta_is_not_content():
    assert judged(paced(CALL, 1, 0.25))["timing"][0]["first_content_at"] == 1.75


@pytest.mark.parametrize(
    ("chunks", "options", "after"),
    [
        (paced(SHORT, 9), {"headers_at": 9}, "request"),
        (paced(SHORT, 9), {}, "headers"),
        (paced(SHORT), {"wait": 9}, "message_stop"),
        ([], {"headers_at": None, "ending": "client-left"}, "request"),
    ],
)
def test_where_the_longest_silence_fell(chunks, options, after):
    silence = judged(chunks, **options)["timing"][0]["longest_silence"]
    assert (silence["after"], silence["block"]) == (after, None)


@pytest.mark.parametrize(
    "chunks",
    [
        pytest.param(paced(LONG), id="steady"),
        pytest.param(paced(LONG, 20, 0.002), id="a long prompt and a very fast model"),
        pytest.param(paced([*LONG[:40], *LONG[-3:]], 2, 0.002), id="a short one from that model"),
        pytest.param([(0.3, "".join(LONG))], id="a mock that answers at once"),
        pytest.param([(25, "".join(SHORT))], id="a short answer in one piece"),
        pytest.param(
            [(1 + at / 10, "".join(LONG[at : at + 8])) for at in range(0, len(LONG), 8)],
            id="several events to a packet",
        ),
        pytest.param(
            [*paced(LONG[:60]), (4, "".join(LONG[60:90])), *paced(LONG[90:], 4.3)],
            id="one hiccup of the network",
        ),
        pytest.param(
            [*paced(CALL[:4], 2), (20, "".join(CALL[4:]))], id="the API holds back an argument"
        ),
        pytest.param(
            [*paced(SHORT[:2]), (30.5, PING), (61, ": alive\n\n"), *paced(SHORT[2:], 90)],
            id="pings and comments",
        ),
        pytest.param(
            [(9, wire(message((THINKING, {"type": "signature_delta", "signature": "s" * 9000}))))],
            id="hidden thinking",
        ),
    ],
)
def test_an_ordinary_answer_has_no_finding(chunks):
    assert rules(judged(chunks)) == []


@pytest.mark.parametrize(
    "chunks",
    [
        pytest.param([(4, "".join(LONG))], id="all at once"),
        pytest.param(paced(LONG, 4, 0.0002), id="in many small reads"),
        pytest.param([*paced(LONG[:2]), (4, "".join(LONG[2:]))], id="after an early start"),
        pytest.param([(4, wire(message((TEXT, text("word " * 500)))))], id="in one delta"),
        pytest.param([(4, "".join(CALL))], id="a tool call with its start"),
        pytest.param(
            [(1 + at / 4000, "".join(LONG)[at : at + 4096]) for at in range(0, 16384, 4096)],
            id="a buffer at a time",
        ),
        pytest.param(
            [(4, "".join(LONG[:110])), (4.08, "".join(LONG[110:]))], id="the rest soon after"
        ),
    ],
)
def test_a_buffered_answer(chunks):
    report = judged(chunks)
    assert (report["verdict"], rules(report)) == ("complete", ["answer-in-bursts"])


def test_a_long_silence():
    def found(seconds):
        return judged([(1, "".join(SHORT[:3])), (1 + seconds, "".join(SHORT[3:]))])["findings"]

    assert found(LONG_SILENCE - 0.5) == []
    assert [f["text"] for f in found(61.5)] == ["Nothing came for 61 s, not even a `ping`."]
    assert rules(judged(paced(SHORT[:3]), "client-left", wait=60)) == [
        "long-silence",
        "client-left",
    ]
    assert rules(judged(paced(SHORT, 60), headers_at=60)) == []


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("ending", "found"),
    [
        ("client-left", {"client-left"}),
        ("interrupted", {"watch-interrupted"}),
        ("drop", {"connection-dropped", "ends-early", "message-stop-missing"}),
    ],
)
def test_who_ended_it_at_any_byte(ending, found):
    body = "".join(SHORT)
    seen = set()
    for end in [*range(0, len(body) - 60, 23), *range(len(body) - 59, len(body), 2)]:
        report = judged([(1, body[:end])], ending)
        assert report["verdict"] == "incomplete", end
        seen |= set(rules(report))
    assert seen == found | ({"last-event-unfinished"} if ending == "drop" else set())


def test_after_the_last_event_only_a_drop_matters():
    endings = ("end", "client-left", "interrupted", "drop")
    assert [rules(judged(paced(SHORT), e)) for e in endings] == [[], [], [], ["connection-dropped"]]


def test_a_client_that_left_does_not_excuse_a_fault():
    assert judged(paced([SHORT[0], SHORT[2]]), "client-left")["verdict"] == "malformed"


def test_a_client_that_left_before_the_stream_began():
    assert rules(judged([(1, ": wait\n\n")], "client-left")) == ["client-left"]
    unanswered = har([], "client-left", headers_at=None)
    unanswered["log"]["entries"][0]["response"] = {"status": 0, "content": {"text": ""}}
    assert rules(check(json.dumps(unanswered))) == ["client-left"]
    unanswered["log"]["entries"][0]["_streamref"]["ended_at"] = 30
    first, second = check(json.dumps(unanswered))["findings"]
    assert (first["text"][:25], second["rule"]) == ("No headers came in 30.0 s", "client-left")


KEEP_ALIVES = [PING, ": alive\n\n", frame(message((TEXT, text("")))[2])]


@pytest.mark.parametrize("filler", KEEP_ALIVES, ids=["ping", "comment", "empty delta"])
def test_a_wait_that_keep_alives_hide(filler):
    waiting = [*paced(SHORT[:3], 1, 0.5), *paced([filler] * 11, 7, 5)]
    for ending in ("client-left", "drop", "end"):
        report = judged(waiting, ending, wait=5)
        assert report["findings"][0]["text"].startswith("No content came in the last 60 s")
    resumed = judged([*waiting, *paced(SHORT[3:], 62)])
    assert (resumed["verdict"], rules(resumed)) == ("complete", [])
    for [timing] in (report["timing"], resumed["timing"]):
        wait = timing["longest_wait"]
        assert (wait["at"], wait["seconds"], wait["pings"]) == (2, 60, 11 * (filler is PING))
        assert (
            "longest wait for content 60.00 s after content_block_delta in block 0 (text), "
            "longest silence 5.00 s"
        ) in describe_timing(timing)


def test_a_wait_before_the_first_block_and_one_that_ends_in_an_error():
    error = frame({"type": "error", "error": {"type": "api_error", "message": "x"}})
    waiting = [(1, SHORT[0]), *paced([PING] * 4, 10, 10)]
    assert judged(waiting, "client-left")["timing"][0]["longest_wait"]["at"] == 0
    assert "content-stalled" in rules(judged([*waiting, (41, error)]))
    assert "content-stalled" not in rules(judged([*waiting[:2], (11, error)], wait=30))


def unstreamed(body, ending="end", **more):
    saved = har([(1, body)], ending)
    [entry] = saved["log"]["entries"]
    entry["response"]["headers"] = [{"name": "content-type", "value": "application/json"}]
    entry["_streamref"] |= more
    return check(json.dumps(saved))


def test_a_call_without_streaming():
    [whole] = check("".join(SHORT))["messages"]
    for marks in ({}, {"asked_for_stream": False}):
        report = unstreamed(json.dumps(whole), **marks)
        assert (report["verdict"], rules(report)) == ("complete", ["not-streamed"])
        assert report["messages"] == [whole]
    assert rules(unstreamed(json.dumps(whole), asked_for_stream=True)) == ["whole-message"]
    for ending in ("end", "drop", "client-left"):
        assert unstreamed(json.dumps(whole)[:150], ending)["verdict"] == "incomplete"


def test_a_body_that_ends_inside_a_character():
    saved, body = har([(1, "")], "client-left"), "".join(SHORT).encode()
    body = body[: body.index("🌊".encode()) + 2]
    [entry] = saved["log"]["entries"]
    entry["response"]["content"] |= {"text": base64.b64encode(body).decode(), "encoding": "base64"}
    entry["_streamref"]["chunks"] = [[1, len(body)]]
    assert rules(check(json.dumps(saved))) == ["client-left"]
    [(head, sent, clock)] = watched_responses(json.dumps(saved))
    assert (head.status, sent, clock.ending) == (200, body, "client-left")


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"chunks": [[1, 5]]},
        {"chunks": [[1]]},
        {"chunks": [["1", 5]]},
        {"chunks": None},
        {"headers_at": 9},
        {"headers_at": "0"},
        {"ended_at": None},
        {"ended_at": 1e300},
    ],
)
def test_damaged_times_are_named_and_a_drop_stays_a_drop(damage):
    saved = har([(1, wire(tricky()))], "drop")
    saved["log"]["entries"][0]["_streamref"] |= damage
    report = check(json.dumps(saved))
    assert rules(report) == ["times-unreadable", "connection-dropped"]
    assert "timing" not in report


def test_the_inspectors_samples():
    found = {file.stem: rules(check(file.read_bytes())) for file in SAMPLES.glob("*.har")}
    assert found == {
        "steady": [],
        "stall": ["long-silence", "connection-dropped", "ends-early"],
        "buffering": ["answer-in-bursts"],
    }
