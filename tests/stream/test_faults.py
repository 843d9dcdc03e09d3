"""One fault gives one error, at the event that has it."""

import pytest

from streamref import check
from tests.stream.streams import TEXT, faults, message, recorded, text, wire
from tests.support import sdk_message, turns, without_nulls


def assert_each_fault_is_reported_once(events):
    for name, broken, at in faults(events):
        report = check(wire(broken))
        serious = [
            (f["severity"], f["line"]) for f in report["findings"] if f["severity"] != "note"
        ]
        assert serious == [("error", wire(broken[:at]).count("\n") + 1)], (name, report["findings"])
        assert report["verdict"] == "malformed"


@pytest.mark.matrix
@pytest.mark.parametrize("name", ["text", "thinking-tool", "parallel-tools", "web-search"])
def test_a_single_fault(name):
    assert_each_fault_is_reported_once(recorded(name))


def test_two_faults_are_both_reported():
    events = message((TEXT, text("a")), (TEXT, text("b")))
    report = check(wire([events[0], *events[2:6], *events[7:]]))
    assert [f["rule"] for f in report["findings"]] == ["delta-without-start", "block-left-open"]


@pytest.mark.parametrize(
    ("sent", "nearest"),
    [("stop", "end_turn"), ("length", "max_tokens"), ("tool_calls", "tool_use")],
)
def test_an_openai_finish_reason_is_a_warning_that_names_its_translation(sent, nearest):
    [finding] = check(turns("text")[0].body.replace("end_turn", sent))["findings"]
    assert (finding["rule"], finding["severity"]) == ("stop-reason-untranslated", "warning")
    assert f"`{nearest}`" in finding["text"]


def test_a_fallback_takes_the_index_of_an_incomplete_block():
    body = turns("fallback")[0].body
    report = check(body)
    assert (report["verdict"], report["findings"]) == ("complete", [])
    assert without_nulls(report["messages"]) == [sdk_message(body)]
    assert check(body.replace(',"incomplete":true', ""))["verdict"] == "malformed"


@pytest.mark.parametrize("name", ["text", "thinking-omitted", "no-arguments", "parallel-tools"])
def test_a_last_block_that_stops_incomplete_assembles_as_in_the_sdk(name):
    *events, stop, end, last = recorded(name)
    end["delta"]["stop_reason"] = "refusal"
    body = wire([*events, stop | {"incomplete": True}, end, last])
    report = check(body)
    assert report["verdict"] == "complete"
    assert without_nulls(report["messages"]) == [sdk_message(body)]
