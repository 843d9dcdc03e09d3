"""What holds for any input. The examples are seeded."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from streamref import check
from tests.stream.hostile import PIECES
from tests.stream.streams import TEXT, THINKING, TOOL, fragment, message, recorded, text, wire

seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
words = st.lists(st.text(max_size=8) | st.sampled_from(PIECES), max_size=4).map("".join)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)


@st.composite
def blocks(draw):
    """A block's start and deltas, and what they add up to."""
    kind, pieces = draw(st.sampled_from([TEXT, THINKING, TOOL])), draw(st.lists(words, max_size=4))
    if kind is TEXT:
        return (TEXT, *map(text, pieces)), TEXT | {"text": "".join(pieces)}
    if kind is THINKING:
        thoughts = ({"type": "thinking_delta", "thinking": piece} for piece in pieces)
        signed = (THINKING, *thoughts, {"type": "signature_delta", "signature": "c2ln"})
        return signed, THINKING | {"thinking": "".join(pieces), "signature": "c2ln"}
    given_input = draw(st.dictionaries(words, values, max_size=2))
    source, size = json.dumps(given_input), draw(st.integers(5, 40))
    fragments = (fragment(source[at : at + size]) for at in range(0, len(source), size))
    return (TOOL, fragment(""), *fragments), TOOL | {"input": given_input}


@st.composite
def streams(draw):
    drawn = draw(st.lists(blocks(), max_size=4))
    content = [block for _, block in drawn]
    reason = "tool_use" if any("input" in block for block in content) else "end_turn"
    events = message(*(parts for parts, _ in drawn), reason=reason)
    for _ in range(draw(st.integers(0, 2))):
        events.insert(draw(st.integers(1, len(events) - 1)), {"type": "ping"})
    return wire(events), content


def assert_is_a_report(report):
    assert report["findings"] or report["verdict"] == "complete"
    assert all(finding["line"] >= 1 for finding in report["findings"])
    assert json.dumps(report, allow_nan=False)


@seeded
@given(streams())
def test_a_valid_stream_is_complete(stream):
    body, content = stream
    report = check(body)
    assert (report["verdict"], report["messages"][0]["content"]) == ("complete", content)


@pytest.mark.exhaustive
@seeded
@given(streams(), st.data())
def test_a_cut_before_message_stop_is_incomplete(stream, data):
    body = stream[0].encode()
    for _ in range(10):
        end = data.draw(st.integers(1, body.rindex(b"}")))
        assert check(body[:end])["verdict"] == "incomplete"


@pytest.mark.exhaustive
def test_every_cut_of_one_stream_is_incomplete():
    body = wire(
        message((TEXT, text("maré 🌊")), (TOOL, fragment("{}")), reason="tool_use")
    ).encode()
    verdicts = {check(body[:end])["verdict"] for end in range(1, body.rindex(b"}") + 1)}
    assert verdicts == {"incomplete"}


@seeded
@given(st.binary() | st.text() | st.lists(words).map("".join))
def test_no_input_raises(capture):
    assert_is_a_report(check(capture))


@pytest.mark.exhaustive
@seeded
@given(st.data())
def test_no_edit_raises(data):
    body = wire(recorded("thinking-tool"))
    for _ in range(5):
        at, length = data.draw(st.integers(0, len(body))), data.draw(st.integers(0, 30))
        body = body[:at] + data.draw(words) + body[at + length :]
    assert_is_a_report(check(body))


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.exhaustive
@seeded
@given(st.sampled_from(["thinking-tool", "web-search", "fallback", "compaction"]), st.data())
def test_no_value_anywhere_raises(name, data):
    events = recorded(name)
    names, spots = [event["type"] for event in events], list(places(events))
    for _ in range(8):
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        holder[key] = data.draw(values)
    frames = (f"event: {n}\ndata: {json.dumps(e)}\n\n" for n, e in zip(names, events, strict=True))
    assert_is_a_report(check("".join(frames)))
    assert_is_a_report(check(json.dumps(events)))
