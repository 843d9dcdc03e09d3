"""HAR files and VCR cassettes. Chromium, vcrpy and Ruby's VCR write the inputs."""

import base64
import gzip
import json
import re
import shutil
import urllib.request
from contextlib import suppress

import pytest
import vcr
import yaml

from streamref import check
from streamref.replay.queued import STREAM_HEADERS, Response
from streamref.replay.server import ReplayServer
from tests.conftest import require
from tests.reports import rules
from tests.stream.streams import recorded, tricky, wire
from tests.support import REQUEST, run, streamref

KEY = "sk-ant-not-a-real-key"
ASKS = json.dumps(REQUEST | {"stream": True})
GOOD, CUT = wire(tricky()), wire(recorded("text")[:-3])
RUBY = """
require "net/http"; require "vcr"
VCR.configure { |c| c.cassette_library_dir = ARGV[0]; c.hook_into :webmock }
VCR.use_cassette("tape", serialize_with: ARGV[4].to_sym) do
  headers = {"x-api-key" => ARGV[3], "accept-encoding" => "gzip"}
  2.times { Net::HTTP.post(URI(ARGV[1]), ARGV[2], headers) }
end
"""


def serving(packed):
    headers = (*STREAM_HEADERS, *[("content-encoding", "gzip")] * packed)
    bodies = (gzip.compress(body.encode()) if packed else body.encode() for body in (GOOD, CUT))
    return ReplayServer([Response.of_body(body, 200, headers) for body in bodies])


def assert_both_responses_are_judged(file):
    report = check(file.read_bytes())
    assert (report["verdict"], rules(report)) == ("incomplete", ["ends-early"])
    assert report["messages"] == check(GOOD)["messages"] + check(CUT)["messages"]
    assert KEY in file.read_text("utf-8")
    assert KEY not in json.dumps(report)


@pytest.mark.parametrize(
    ("serializer", "packed"), [("yaml", False), ("yaml", True), ("json", False)]
)
def test_vcrpy(tmp_path, serializer, packed):
    file = tmp_path / "tape"
    with serving(packed) as server, vcr.use_cassette(str(file), serializer=serializer):
        for _ in range(2):
            request = urllib.request.Request(f"{server.url}/v1/messages", ASKS.encode())
            request.add_header("x-api-key", KEY)
            urllib.request.urlopen(request).read()
    assert_both_responses_are_judged(file)


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("serializer", "packed"), [("yaml", False), ("yaml", True), ("json", False)]
)
def test_rubys_vcr(tmp_path, serializer, packed):
    require(
        shutil.which("ruby") and not run("ruby", "-rvcr", "-rmulti_json", "-e", "").returncode,
        "Ruby's VCR",
    )
    with serving(packed) as server:
        done = run("ruby", "-e", RUBY, tmp_path, f"{server.url}/v1/messages", ASKS, KEY, serializer)
    assert done.returncode == 0, done.stderr
    assert_both_responses_are_judged(next(tmp_path.iterdir()))


def test_chromiums_har(browser, tmp_path):
    file = tmp_path / "tab.har"
    with serving(packed=False) as server, browser.new_context(record_har_path=file) as context:
        page = context.new_page()
        page.route("**/page", lambda route: route.fulfill(body="A page"))
        page.goto(f"{server.url}/page")
        script = """([body, key]) => fetch("/v1/messages",
            { method: "POST", body, headers: { "x-api-key": key } }).then((r) => r.text())"""
        for _ in range(2):
            with page.expect_response("**/messages") as answer:
                page.evaluate(script, [ASKS, KEY])
            with suppress(Exception):
                answer.value.body()
    assert_both_responses_are_judged(file)


def har(*contents, status=200, url="https://example.com/v1/messages"):
    request = {"url": url, "headers": [{"name": "x-api-key", "value": KEY}]}
    responses = [
        {"status": status, "content": {"mimeType": "text/event-stream"} | content}
        for content in contents
    ]
    entries = [{"request": request, "response": response} for response in responses]
    return json.dumps({"log": {"entries": entries}}, indent=1)


def in_base64(body):
    return {"text": base64.b64encode(body).decode(), "encoding": "base64"}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_base64(pack):
    assert check(har(in_base64(pack(GOOD.encode())))) == check(har({"text": GOOD}))


def test_a_saved_body_is_judged_as_sent():
    report = check(har({"text": GOOD[:-1]}))
    assert [(f["rule"], f["line"]) for f in report["findings"]] == [("last-event-unfinished", 18)]


def test_a_body_that_was_not_saved_is_not_blamed():
    report = check(har({"text": GOOD}, {}))
    assert (report["verdict"], rules(report)) == ("incomplete", ["body-not-saved"])


def test_other_traffic_is_passed_over():
    assert rules(check(har({"text": "data: 1\n\n"}, url="https://example.com/feed"))) == [
        "not-a-stream"
    ]
    report = check(har({"text": GOOD}, url="https://example.com/chat"))
    assert (report["verdict"], report["messages"]) == ("complete", check(GOOD)["messages"])


def entry(method, url, status, body, kind="text/event-stream", **request):
    response = {"status": status, "content": {"mimeType": kind, "text": body}}
    return {"request": {"method": method, "url": url} | request, "response": response}


def beside_a_good_stream(other):
    good = entry("POST", "https://api.anthropic.com/v1/messages?beta=true", 200, GOOD)
    return check(json.dumps({"log": {"entries": [good, other]}}, indent=1))


@pytest.mark.parametrize(
    "other",
    [
        entry("GET", "https://chat.example/api/rooms/1/messages", 404, "Not found", "text/plain"),
        entry("GET", "https://chat.example/api/v1/messages", 404, "Not found", "text/plain"),
        entry("POST", "https://chat.example/rooms/1/messages", 404, "Not found", "text/plain"),
        entry("OPTIONS", "https://api.anthropic.com/v1/messages", 403, ""),
        entry("POST", "https://sms.example/v1/messages", 400, "{}", "", postData={"text": "to=1"}),
        entry("GET", "https://chat.example/messages", 200, "event: ping\ndata: {}\n\n"),
        entry("GET", "https://example.com/guide.md", 200, f"# Streams\n\n{CUT}", "text/markdown"),
        entry("POST", "https://example.com/app", 200, 'data: {"a": {"type": "message_start"}}\n\n'),
        {"request": {"url": "/logo"}, "response": {"content": {"text": "a", "encoding": "base64"}}},
    ],
)
def test_other_traffic_does_not_spoil_the_verdict(other):
    report = beside_a_good_stream(other)
    assert (report["verdict"], rules(report), len(report["messages"])) == ("complete", [], 1)


URL = f"https://me:{KEY}@example.com/chat?key={KEY}"
VERSION = [{"name": "Anthropic-Version", "value": "2023-06-01"}]


@pytest.mark.parametrize(
    ("other", "rule"),
    [
        (entry("POST", URL, 200, GOOD.split("\n\n", 1)[1]), "message-start-missing"),
        (entry("POST", URL, 200, GOOD, "application/json"), "content-type-wrong"),
        (entry("POST", URL, 200, ": wait\n\n" * 100 + CUT), "ends-early"),
        (entry("POST", URL, 200, re.sub("(?m)^event:.*\n", "", CUT)), "event-name-missing"),
        (entry("POST", URL, 404, "", headers=VERSION, postData={"text": ASKS}), "http-error"),
    ],
)
def test_a_broken_stream_is_found_at_any_path_and_its_request_is_named(other, rule):
    report = beside_a_good_stream(other)
    assert rule in rules(report)
    assert {finding["request"] for finding in report["findings"]} == {"#2 POST /chat"}


def test_the_same_fault_is_listed_for_each_request():
    findings = check(har({"text": CUT}, {"text": GOOD}, {"text": CUT}))["findings"]
    assert [finding["request"] for finding in findings] == ["#1 /v1/messages", "#3 /v1/messages"]


def test_aliases_count_for_what_they_expand_to():
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 10))
    cassette = "interactions:\n- response:\n    headers: [{name: %s}]\n"
    assert rules(check("a0: &a0 text\n" + "".join(levels) + cassette % "*a9")) == ["too-large"]
    assert rules(check(cassette % "&itself [*itself]")) == ["too-large"]


def test_an_alias_stands_for_its_anchor():
    response = {"body": {"string": CUT}}
    cassette = yaml.dump({"interactions": [{"response": response}, {"response": response}]})
    assert "*id001" in cassette
    assert [f["request"] for f in check(cassette)["findings"]] == ["#1", "#2"]


@pytest.mark.exhaustive
def test_packed_bodies_count_together():
    body = in_base64(gzip.compress(b" " * 26_000_000))
    assert rules(check(har(body, body, url="https://example.com/other"))) == ["too-large"]


def test_a_saved_error():
    report = check(har({"text": '{"error": "Busy"}'}, status=529))
    assert rules(report) == ["http-error", "known-error"]
    assert report["findings"][1]["text"].endswith("#overloaded")


def test_a_body_that_unpacks_past_the_limit_is_refused():
    assert rules(check(har(in_base64(gzip.compress(b"\n" * 50_000_001))))) == ["too-large"]


@pytest.mark.parametrize(
    "damaged",
    [
        har({"text": GOOD})[:-30],
        har({"text": "a", "encoding": "base64"}),
        f"interactions:\n- request:\n    headers: {{x-api-key: [{KEY}\n  response: 1\n",
    ],
)
def test_a_damaged_file_is_named_and_its_key_is_not_shown(damaged):
    assert rules(check(damaged)) == ["archive-damaged"]
    assert KEY not in streamref("check", "-", input=damaged).stdout
