"""Each capture gives what expected.json says of it."""

import json

import pytest

from streamref import check
from tests.support import CAPTURES, without_nulls

EXPECTED = json.loads((CAPTURES / "expected.json").read_bytes())
CAUSES = {
    "empty.txt": "empty-input",
    "proxy-page.html": "web-page",
    "whole-message.json": "whole-message",
    "chat-completions.sse": "other-api",
}


def report_of(name):
    return check((CAPTURES / name).read_bytes())


def at(value, path):
    for key in path.split("."):
        value = value[int(key)] if isinstance(value, list) else value.get(key)
    return value


def test_every_capture_has_an_expectation():
    assert {f"{file.parent.name}/{file.name}" for file in CAPTURES.glob("*/*")} == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_capture(name):
    expected, report = EXPECTED[name], report_of(name)
    messages, findings = report["messages"], report["findings"]
    severities = [finding["severity"] for finding in findings]
    assert report["verdict"] == expected["verdict"]
    assert findings or report["verdict"] == "complete"
    assert severities.count("error") == (report["verdict"] in ("malformed", "unreadable"))
    if name.startswith(("valid/", "forms/")):
        # A sender that pretty-prints its data makes the same text as a person who does.
        mended = [f["rule"] for f in findings if f["severity"] != "note"]
        assert mended == ["json-rejoined"] * (name == "forms/wrapped-json.txt")
    if "finding" in expected:
        assert expected["finding"] in [{k: f[k] for k in ("severity", "line")} for f in findings]
    for path, value in expected.get("values", {}).items():
        assert at(messages[0], path) == value
    if message := EXPECTED[expected.get("same_as", name)].get("message"):
        assert without_nulls(messages) == [without_nulls(message)]
    if "messages" in expected:
        assert len(messages) == expected["messages"]


@pytest.mark.parametrize(("name", "rule"), CAUSES.items())
def test_the_cause_is_named(name, rule):
    assert [finding["rule"] for finding in report_of(f"not-a-stream/{name}")["findings"]] == [rule]
