"""Limits, floods and hostile shapes. A quadratic step would stall these tests."""

import gzip
import json

import pytest

from streamref import check
from streamref.capture.containers.exchange import MAX_BYTES
from streamref.stream.assemble import totals
from tests.reports import rules
from tests.stream import hostile
from tests.stream.streams import TEXT, TOOL, message, text, wire


@pytest.mark.exhaustive
def test_size_is_counted_in_bytes():
    body = wire(message())
    assert check(body + ":" + " " * (MAX_BYTES - len(body) - 1))["verdict"] == "complete"
    for capture in (b" " * (MAX_BYTES + 1), "é" * (MAX_BYTES // 2 + 1)):
        assert rules(check(capture)) == ["too-large"]


@pytest.mark.parametrize("nested", [hostile.nested_event, hostile.nested_input])
def test_depth(nested):
    assert check(nested(200))["verdict"] == "complete"
    for depth in (201, 100_000):
        report = check(nested(depth))
        assert (report["verdict"], rules(report)) == ("unreadable", ["too-deep"])


def test_brackets_in_text_are_not_depth():
    assert check(hostile.saying("[{" * 5000))["verdict"] == "complete"


def test_binary_data_is_named():
    report = check(gzip.compress(wire(message()).encode(), mtime=0))
    assert rules(report) == ["binary-data", "known-error"]
    assert report["findings"][1]["text"].endswith("#compressed")


def test_a_flood_of_one_finding_is_counted():
    report = check(wire(message((TEXT, *[text(1)] * 5000))))
    assert [(f["rule"], f["line"], f["count"]) for f in report["findings"]] == [
        ("field-wrong-type", 7, 5000)
    ]


def test_a_flood_of_different_values_is_counted():
    start, *rest = message()
    findings = check(wire([start, *({"type": f"e{n}"} for n in range(5000)), *rest]))["findings"]
    assert (len(findings), sum(finding["count"] for finding in findings)) == (10, 5000)


def test_many_blocks_that_leave_the_message():
    start, *rest = message()
    opened = [
        {"type": "content_block_start", "index": n, "content_block": TOOL} for n in range(9000)
    ]
    left = [{"type": "content_block_stop", "index": n, "incomplete": True} for n in range(9000)]
    report = check(wire([start, *opened, *left, *rest]))
    assert (report["verdict"], report["messages"][0]["content"]) == ("complete", [])


@pytest.mark.exhaustive
def test_a_long_run_of_anything_gives_a_short_report():
    for capture in hostile.repeated(20_000):
        report = check(capture)
        assert report["verdict"] != "complete"
        assert len(json.dumps(report["findings"])) < 10_000


@pytest.mark.exhaustive
def test_a_huge_delta_printed_in_small_chunks():
    said = "a b " * 1_500_000
    sent = hostile.saying(said).encode()
    report = check("\n".join(repr(sent[at : at + 100]) for at in range(0, len(sent), 100)))
    assert (report["verdict"], report["messages"][0]["content"][0]["text"]) == ("complete", said)


def test_a_huge_line_behind_a_huge_prefix():
    lines = hostile.saying("a " * 1_000_000).split("\n")
    report = check("\n".join("x-1 " * 20_000 + line for line in lines))
    assert (report["verdict"], report["findings"]) == ("complete", [])


def test_a_lone_surrogate_is_kept():
    for source in ("\\ud83c", "\ud83c"):
        assert check(hostile.saying(source))["messages"][0]["content"][0]["text"] == "\ud83c"


@pytest.mark.parametrize("source", hostile.ODD_INPUTS, ids=lambda source: source[:12])
def test_the_report_is_always_json(source):
    report = check(hostile.with_input(source))
    assert json.loads(json.dumps(report, allow_nan=False)) == report


def test_totals_include_the_cache_and_skip_what_is_no_count():
    usage = {"input_tokens": 9, "cache_read_input_tokens": 900, "output_tokens": 5}
    assert totals(usage | {"cache_creation_input_tokens": 90}) == (999, 5)
    assert totals(usage | {"input_tokens": True, "output_tokens": 10**30}) == (900, 0)
    assert totals(None) == (0, 0)
