"""A message as events: the inverse of assembly, for the checker and for the real SDK."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamref import check
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import names
from streamref.stream.emit import emit, frame
from streamref.stream.shipped import shipped_spec
from tests.support import REQUEST, client_for, turns, without_nulls

SPEC = shipped_spec()
TEXT = st.text(max_size=40) | st.just('\n\ndata: {"type":"message_stop"}\r\u2028 maré 🌊')
WORD = st.text("abcXYZ019", min_size=1, max_size=9)
COUNT = st.integers(1, 10**6)
VALUE = st.recursive(
    st.booleans() | st.integers(-(10**9), 10**9) | st.just(1.5) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)
INPUT = st.dictionaries(TEXT, VALUE, max_size=3)


def tagged(kind, optional=None, **fields):
    return st.fixed_dictionaries({"type": st.just(kind), **fields}, optional=optional)


CITATION = tagged("web_search_result_location", cited_text=TEXT, url=WORD, encrypted_index=WORD)
BLOCK = st.one_of(
    tagged("text", {"citations": st.lists(CITATION, max_size=2)}, text=TEXT),
    tagged("thinking", thinking=TEXT, signature=WORD),
    tagged("redacted_thinking", data=WORD),
    tagged("tool_use", id=WORD, name=WORD, input=INPUT),
    tagged("server_tool_use", id=WORD, name=st.just("web_search"), input=INPUT),
    tagged("mcp_tool_use", id=WORD, name=WORD, server_name=WORD, input=INPUT),
    tagged("web_search_tool_result", tool_use_id=WORD, content=st.just([])),
    tagged("compaction", {"encrypted_content": WORD}, content=WORD),
)
MESSAGE = tagged(
    "message",
    {"stop_sequence": st.none() | WORD, "context_management": st.just({"applied_edits": []})},
    id=WORD,
    role=st.just("assistant"),
    model=WORD,
    content=st.lists(BLOCK, max_size=4),
    stop_reason=st.sampled_from(sorted(SPEC["stop_reasons"])),
    usage=st.fixed_dictionaries(
        {"input_tokens": COUNT, "output_tokens": COUNT},
        optional={
            "cache_read_input_tokens": st.none() | COUNT,
            "service_tier": st.just("standard"),
            "server_tool_use": st.just({"web_search_requests": 1, "web_fetch_requests": 0}),
        },
    ),
)


def body_of(message, size=16):
    return "".join(map(frame, emit(message, SPEC, size)))


@pytest.fixture(scope="module")
def server():
    with ReplayServer([]) as running:
        yield running


@pytest.mark.exhaustive
@settings(deadline=None, max_examples=60, derandomize=True)
@given(message=MESSAGE, size=st.integers(1, 30))
def test_the_checker_the_core_and_the_sdk_get_the_message_back(server, message, size):
    before = json.dumps(message)
    response = Response((body_of(message, size),))
    assert json.dumps(message) == before
    assert check(response.body)["messages"] == [message]
    assert response.message(SPEC) == message
    server.load([response])
    with client_for(server).beta.messages.stream(**REQUEST) as stream:
        theirs = stream.get_final_message().to_dict(mode="json", warnings=False)
    assert without_nulls(theirs) == without_nulls(message)


def shape(events):
    """Each kind of event in order, however many deltas in a row there are of it."""
    # Omitted thinking comes with an empty delta or with none, and a message does not say which.
    events = [event for event in events if event.get("delta", {}).get("thinking") != ""]
    kinds = [event.get("delta", {}).get("type", event["type"]) for event in events]
    return [kind for kind, last in zip(kinds, [None, *kinds], strict=False) if kind != last]


@pytest.mark.parametrize("name", sorted({*names()} - {"cut", "error-mid-stream"}))
def test_a_recording_comes_back_complete_and_in_its_own_shape(name):
    for turn in turns(name):
        message = turn.message(SPEC)
        report = check(body_of(message))
        assert (report["verdict"], report["messages"]) == ("complete", [message])
        # A message does not show a dropped block or a later ping.
        if name not in ("fallback", "tool-loop", "write-file"):
            assert shape(emit(message, SPEC)) == shape(turn.events)


def test_every_live_message_comes_back(live_files):
    for file in live_files:
        for message in check(file.read_bytes())["messages"]:
            assert Response((body_of(message),)).message(SPEC) == message, file.name


def test_a_tool_starts_empty_and_so_does_its_first_fragment():
    message = turns("thinking-tool")[0].message(SPEC)
    start, first, *_ = [event for event in emit(message, SPEC) if event.get("index") == 2]
    assert (start["content_block"]["input"], first["delta"]["partial_json"]) == ({}, "")


@pytest.mark.parametrize(
    "change",
    [
        {"content": [{"type": "text", "text": "half \ud83c a pair"}]},
        {"content": [{"type": "hologram", "depth": 3}], "mood": "calm"},
        {"incomplete_content": [{"type": "incomplete_text", "text": "High ti"}]},
    ],
    ids=["surrogate", "unknown", "incomplete"],
)
def test_rare_messages_come_back(change):
    message = turns("text")[0].message(SPEC) | change
    assert Response((body_of(message).encode().decode(),)).message(SPEC) == message
