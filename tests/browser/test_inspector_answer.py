"""What the inspector's Python tells the page. No browser is needed for this."""

import json

import pytest
import yaml

import streamref
from streamref.browser.inspector.answer import answer_for
from streamref.stream.emit import frame
from streamref.stream.shipped import shipped_spec
from tests.capture.test_bedrock import GOOD as BEDROCK_FRAMES
from tests.capture.timed import timed_har
from tests.support import CAPTURES, REPORTED, turns

KEY = "not-a-real-key"
FRAMES = turns("text")[0].frames
REUSED = (CAPTURES / "broken" / "index-reused.sse").read_text("utf-8")


def view(capture, wire=False):
    return answer_for(capture, shipped_spec(), wire)["view"]


def entry(body, status=200):
    request = {"method": "POST", "url": f"https://example.com/v1/messages?key={KEY}"}
    request |= {"headers": {"x-api-key": KEY}, "postData": {"text": '{"stream": true}'}}
    headers = {"set-cookie": KEY, "retry-after": "7", "content-type": "text/event-stream"}
    return {
        "request": request,
        "response": {"status": status, "headers": headers, "content": {"text": body}},
    }


def har(*entries, indent=None):
    return json.dumps({"log": {"entries": entries}}, indent=indent)


def saved_files():
    return [
        (folder / name, expected.get("wire", False))
        for folder in (CAPTURES, REPORTED)
        for name, expected in json.loads((folder / "expected.json").read_bytes()).items()
    ]


@pytest.mark.exhaustive
def test_every_file_gets_the_commands_report_and_a_kept_archive_gets_it_again():
    def essentials(report):
        said = [(f["rule"], f["text"], f.get("request")) for f in report["findings"]]
        return report["verdict"], sorted(said), report["messages"], report.get("timing")

    kept = 0
    for file, wire in saved_files():
        report = streamref.check(file.read_bytes(), wire)
        answer = answer_for(file.read_bytes(), shipped_spec(), wire)
        shown = answer["view"]
        assert shown["verdict"] == report["verdict"], file
        assert [f | {"source": ""} for f in shown["findings"]] == [
            f | {"source": ""} for f in report["findings"]
        ]
        assert [json.loads(m["json"]) for m in shown["messages"] if "json" in m] == (
            report["messages"][:20]
        )
        if answer["kept"]:
            kept += 1
            assert essentials(streamref.check(answer["kept"])) == essentials(report), file
    assert kept >= 4


@pytest.mark.parametrize("indent", [None, 2])
def test_a_kept_har_file_has_no_key_and_keeps_each_line_and_number(indent):
    other = {"request": {"url": "/logo.svg"}, "response": {"status": 404}}
    timed = timed_har([(1, "".join(FRAMES[:4]))], 1, 50, "client-left")["log"]["entries"]
    given = har(other, *timed, other, entry("", 429), entry(REUSED), other, indent=indent)
    answer = answer_for(given, shipped_spec())
    assert (answer["hidden"], KEY in json.dumps(answer)) == ("archive", False)
    assert streamref.check(answer["kept"]) == streamref.check(given)


def test_a_kept_cassette_has_no_key():
    answer = answer_for(yaml.dump({"interactions": [entry(REUSED)]}).encode(), shipped_spec())
    assert (answer["hidden"], KEY in json.dumps(answer)) == ("archive", False)
    assert streamref.check(answer["kept"])["verdict"] == answer["view"]["verdict"] == "malformed"


def test_a_damaged_archive_is_neither_shown_nor_kept():
    answer = answer_for(har(entry(REUSED))[:-9].encode(), shipped_spec())
    assert (answer["hidden"], answer["kept"], KEY in json.dumps(answer)) == ("archive", None, False)


def test_a_finding_in_an_archive_shows_its_own_event_and_no_other():
    [pasted] = view(REUSED)["findings"]
    assert pasted["source"].startswith("event: content_block_start\ndata: {")
    found = view(har(entry("".join(FRAMES[:4])), entry(REUSED), entry("{}", 429)))["findings"]
    assert {f["rule"]: f["source"] for f in found if f["rule"] != "known-error"} == {
        "ends-early": FRAMES[3].strip(),
        "index-reused": pasted["source"],
        "http-error": "",
    }


def test_a_file_is_decoded_for_the_box_unless_it_is_binary():
    assert answer_for(REUSED.encode("utf-16"), shipped_spec())["text"] == REUSED
    answer = answer_for(BEDROCK_FRAMES, shipped_spec())
    assert (answer["hidden"], answer["text"]) == ("binary", None)
    assert answer["view"]["verdict"] == "complete"


@pytest.mark.parametrize(
    ("text", "wire", "hint"),
    [
        ("".join(FRAMES[1:]), False, "as_sent"),
        (FRAMES[0], False, None),
        ("".join(f"Got {event}\n" for event in turns("text")[0].events[1:]), False, None),
        ("".join(FRAMES[1:]), True, "as_paste"),
        (REUSED, True, None),
    ],
    ids=["no start", "only a start", "a log with no start", "blamed as sent", "broken either way"],
)
def test_the_other_reading_is_offered_only_where_it_matters(text, wire, hint):
    assert view(text, wire)["hint"] == hint


def test_a_minute_of_pings_is_one_wait_and_a_long_silence_in_it_shows_too():
    pings = [(1 + 5 * n, frame({"type": "ping"})) for n in range(1, 13)]
    for ended_at, silences in ((62, []), (100, [{"start": 61, "end": 100, "is_long": True}])):
        saved = timed_har([(1, "".join(FRAMES[:4])), *pings], 0.5, ended_at, "client-left")
        [chart] = view(json.dumps(saved))["charts"]
        assert chart["pauses"] == [{"start": 1, "end": ended_at, "pings": 12}, *silences]
        assert chart["timing"]["longest_wait"]["seconds"] == ended_at - 1


def test_the_view_of_a_long_answer_stays_small():
    frames = [*FRAMES[:3], *[FRAMES[3]] * 2000, *FRAMES[3:]]
    saved = timed_har([(at / 100, text) for at, text in enumerate(frames)], 0, 21, "end")
    shown = view(json.dumps(saved))
    [bar], block = shown["charts"][0]["bars"], shown["messages"][0]["groups"][1]
    assert (bar["count"] > 2000, 200 < len(bar["marks"]) < 310) == (True, True)
    assert (block["count"] > 2000, len(block["events"])) == (True, 50)
