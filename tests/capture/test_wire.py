"""A body as sent is read as a client reads it. The real SDK is the judge."""

import random

import pytest

from streamref import check
from tests.capture.framing import DAMAGE, LEGAL
from tests.reports import judged, rules
from tests.stream.streams import TEXT, frame, message, recorded, text, tricky, wire
from tests.support import sdk_reading, turns, without_nulls

HELLO = message((TEXT, text("High tide "), text("is at 14:05.")))
HEAD = "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n"
STREAMS = [HELLO, tricky(), *map(recorded, ("text", "thinking-tool", "parallel-tools"))]


def reframed(events, change, at=None):
    return "".join(change(frame(e)) if at in (None, i) else frame(e) for i, e in enumerate(events))


def assert_agrees_with_the_sdk(body, events):
    report, (got, names) = check(body.encode(), wire=True), sdk_reading(body)
    if report["verdict"] == "complete":
        assert without_nulls(report["messages"]) == [got] == [sdk_reading(wire(events))[0]], body
        assert names[-1] == "message_stop", body
    else:
        assert {f["severity"] for f in report["findings"]} != {"note"}, body


@pytest.mark.parametrize("name", DAMAGE)
def test_what_the_sdk_cannot_read_whole_is_never_complete(name):
    for at in (None, *range(len(HELLO))):
        assert_agrees_with_the_sdk(reframed(HELLO, DAMAGE[name], at), HELLO)


@pytest.mark.exhaustive
def test_nor_is_a_mix_of_damage():
    chance = random.Random(9)
    changes = [*LEGAL.values(), *DAMAGE.values()]
    for _ in range(300):
        events = chance.choice(STREAMS)
        frames = list(map(frame, events))
        for at in chance.sample(range(len(frames)), chance.randint(1, 3)):
            frames[at] = chance.choice(changes)(frames[at])
        body = "".join(frames)
        if chance.random() < 0.3:
            at = chance.choice([i for i, character in enumerate(body) if character in "\n:"])
            body = body[:at] + chance.choice(["", "\r", "\n\n", " \n"]) + body[at + 1 :]
        # A line end that became other text inside a string is a different, valid stream.
        if without_nulls(check(body.encode(), wire=True)["messages"]) != [sdk_reading(body)[0]]:
            assert check(body.encode(), wire=True)["verdict"] != "complete", body
        elif body.count(":") == "".join(frames).count(":"):
            assert_agrees_with_the_sdk(body, events)


def test_legal_framing_draws_no_finding():
    chance = random.Random(9)
    bodies = [(events, reframed(events, change)) for change in LEGAL.values() for events in STREAMS]
    for events in STREAMS * 10:
        changes = list(LEGAL.values())
        bodies.append((events, "".join(chance.choice(changes)(frame(e)) for e in events)))
    bodies.append((HELLO, wire(HELLO).replace("\n", "\r")))
    for events, body in bodies:
        report = check(body.encode(), wire=True)
        assert (report["verdict"], report["findings"]) == ("complete", []), body
        # In a paste, a line that is no known field may be a person's, and so gets a note.
        pasted = check(HEAD + body)
        assert judged(pasted)[:2] == judged(report)[:2]
        assert set(rules(pasted)) <= ({"text-skipped"} if "trace: " in body else set())
        assert without_nulls(report["messages"]) == [sdk_reading(body)[0]]
        assert report["messages"] == check(wire(events))["messages"]


@pytest.mark.parametrize(
    ("name", "rule", "line"),
    [
        ("no blank line", "events-not-separated", 9),
        ("space on the blank line", "blank-line-not-empty", 9),
        ("blank line inside", "blank-line-inside-event", 7),
        ("run together", "lines-run-together", 7),
        ("indented", "line-indented", 7),
        ("data indented", "line-indented", 8),
        ("pretty", "data-line-broken", 9),
        ("no name", "event-name-missing", 7),
        ("no data", "data-missing", 7),
        ("JSON frame", "stray-line", 7),
        ("capitals", "stray-line", 7),
        ("Python dict", "data-not-json", 7),
        ("dots", "data-not-json", 7),
        ("byte order mark", "byte-order-mark", 7),
    ],
)
def test_a_framing_fault_is_named_once_with_its_line(name, rule, line):
    report = check(reframed(HELLO, DAMAGE[name], at=2), wire=True)
    assert [(f["rule"], f["line"]) for f in report["findings"]] == [(rule, line)]
    assert report["verdict"] == "malformed"


@pytest.mark.parametrize("name", DAMAGE)
def test_a_paste_never_loses_content_with_no_finding(name):
    whole = check(wire(HELLO))["messages"]
    for at in (None, *range(len(HELLO))):
        report = check(reframed(HELLO, DAMAGE[name], at))
        assert report["messages"] == whole or report["verdict"] != "complete", at


@pytest.mark.exhaustive
def test_a_body_cut_anywhere_is_incomplete():
    body = wire(message((TEXT, text("maré 🌊")))).encode()
    assert {check(body[:end], True)["verdict"] for end in range(1, len(body))} == {"incomplete"}


def test_bytes_that_are_not_utf_8_are_a_fault():
    body = wire(message((TEXT, text("maré")))).encode("latin-1")
    assert ("not-utf-8", 8) in [(f["rule"], f["line"]) for f in check(body, True)["findings"]]


def test_a_body_holds_one_message_from_its_start():
    assert rules(check(wire(HELLO * 2), wire=True)) == ["second-message"]
    assert rules(check(wire(HELLO[1:]), wire=True)) == ["message-start-missing"]
    assert rules(check(wire(HELLO[1:]))) == ["excerpt"]


def test_each_response_of_a_recording_is_a_body():
    body = "".join(f": streamref-turn\n\n{turn.body}" for turn in turns("tool-loop"))
    report = check(body, wire=True)
    assert (report["verdict"], len(report["messages"])) == ("complete", len(turns("tool-loop")))
