from itertools import pairwise

import anthropic
import pytest

from streamref import check
from streamref.errors import StreamrefError
from streamref.replay.sources.recording import names, open_recording, responses_of
from streamref.stream.assemble import type_of
from tests.support import CAPTURES, REPORTED, ROOT, sdk_message, sdk_reading, turns, without_nulls

BROKEN = {"cut", "error-mid-stream"}


def events_of(turn):
    return turn.events


@pytest.mark.parametrize("name", names())
def test_each_has_its_provenance_and_the_expected_verdict(name):
    recording = open_recording(name)
    assert recording.about["origin"] in ("constructed", "recorded")
    assert all(recording.about[key] for key in ("streamref-recording", "model", "en", "pt-BR"))
    for turn in recording.turns:
        report = check(turn.body)
        assert report["verdict"] == ("incomplete" if name in BROKEN else "complete")
        assert not [f for f in report["findings"] if f["rule"].startswith("unknown")]


@pytest.mark.parametrize("name", sorted({*names()} - {"error-mid-stream"}))
def test_the_real_sdk_reads_each(name):
    for turn in turns(name):
        ours, theirs = without_nulls(check(turn.body)["messages"][0]), sdk_message(turn.body)
        if name == "max-tokens-in-tool":
            # The SDK shortens a cut input, where the checker keeps its text.
            assert ours["content"][-1].pop("partial_json") and theirs["content"][-1].pop("input")
        assert ours == theirs


def test_the_real_sdk_raises_the_recorded_error():
    with pytest.raises(anthropic.APIStatusError, match="Overloaded"):
        sdk_message(turns("error-mid-stream")[0].body)


def test_together_they_show_every_event_and_delta(reference):
    events = [event for turn in turns(*names()) for event in events_of(turn)]
    shown = {type_of(event) for event in events} | {type_of(e.get("delta")) for e in events}
    assert shown >= {entry.name for entry in (*reference.events, *reference.deltas)}


@pytest.mark.parametrize(
    "name", [n for n in names() if open_recording(n).about["origin"] != "recorded"]
)
def test_constructed_ones_have_the_shape_of_live_ones(name):
    for events in map(events_of, turns(name)):
        assert [type_of(event) for event in events[1:3]] == ["content_block_start", "ping"]
        steps = [event for event in events if type_of(event) != "ping"]
        for start, following in pairwise(steps):
            if "input" in start.get("content_block", {}):
                assert following["delta"]["partial_json"] == ""


@pytest.mark.parametrize(
    "file",
    [f for f in sorted((CAPTURES / "forms").iterdir()) if "two" not in f.name],
    ids=lambda f: f.name,
)
def test_any_pasted_form_is_replayed_as_proper_sse(file):
    [turn] = turns(str(file))
    assert "data: {\n" not in turn.body
    assert sdk_message(turn.body) == sdk_message(
        (CAPTURES / "forms" / "clean.sse").read_text("utf-8")
    )


def test_a_log_with_a_cut_line_is_not_served_without_that_event():
    with pytest.raises(StreamrefError, match="were left out"):
        responses_of(str(ROOT / "src" / "streamref" / "examples" / "text-unread.txt"))


@pytest.mark.parametrize("file", sorted((REPORTED / "pastes").iterdir()), ids=lambda f: f.name)
def test_the_sdk_reads_from_a_paste_what_the_checker_does_or_replay_refuses(file):
    report = check(file.read_bytes())
    rules = {finding["rule"] for finding in report["findings"]}
    if report["verdict"] == "unreadable" or rules & {"shortened", "text-unread"}:
        with pytest.raises(StreamrefError, match=r"no response to serve|were left out"):
            responses_of(str(file))
        return
    responses = responses_of(str(file))
    assert responses
    if report["verdict"] == "complete":
        read = [sdk_reading(response.body)[0]["content"] for response in responses]
        assert read == [without_nulls(message["content"]) for message in report["messages"]]


@pytest.mark.parametrize("file", sorted((CAPTURES / "broken").iterdir()), ids=lambda f: f.name)
def test_a_fault_in_a_capture_is_replayed_as_it_is(file):
    assert "".join(turn.body for turn in turns(str(file))) == file.read_text("utf-8")


def test_a_log_of_two_responses_is_two_turns():
    assert len(turns(str(CAPTURES / "forms" / "two-responses.sse"))) == 2


def test_format_1_opens_and_a_newer_one_is_refused(tmp_path):
    file, cut = tmp_path / "old.sse", (CAPTURES / "cut" / "ends-mid-text.sse").read_text("utf-8")
    text = ": streamref-recording: 1\n: origin: recorded\n\n" + f": streamref-turn\n\n{cut}" * 2
    file.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    recording = open_recording(str(file))
    assert (recording.about["origin"], [t.body for t in recording.turns]) == ("recorded", [cut] * 2)
    file.write_text(text.replace("recording: 1", "recording: 2"), "utf-8")
    with pytest.raises(StreamrefError, match="Upgrade streamref"):
        open_recording(str(file))
