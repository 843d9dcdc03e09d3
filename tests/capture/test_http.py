"""A response with its headers: what curl or a terminal added is not the sender's doing."""

import json
import shutil

import pytest

from streamref import check
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from tests.conftest import require
from tests.reports import rules
from tests.stream.pastes import paste
from tests.stream.streams import TEXT, message, text, wire
from tests.support import REQUEST, run, serve_bodies

BODY = wire(message((TEXT, text("High tide is at five past two, " * 4), text("or so."))))
HEAD = "HTTP/1.1 200 OK\ncontent-type: text/event-stream; charset=utf-8\nrequest-id: req_1\n\n"
ERROR = json.dumps({"type": "error", "error": {"type": "rate_limit_error", "message": "Slow down"}})
WHOLE = check(HEAD + BODY)


def curl(server, *options):
    require(shutil.which("curl"), "curl")
    command = f"curl -N {' '.join(options)} -d '{json.dumps(REQUEST | {'stream': True})}'"
    return run("sh", "-c", f"{command} {server.url}/v1/messages 2>&1", encoding=None).stdout


@pytest.mark.parametrize("options", ["-si", "-sv", "-siv", "-si --raw", "-i", "-sD -"])
def test_what_curl_prints(options):
    with serve_bodies(BODY, BODY.replace("\n\n", "\n")) as server:
        good, bad = curl(server, options), curl(server, options)
    assert check(good) == WHOLE
    assert check(bad)["verdict"] == "malformed"


def test_what_curl_prints_of_an_error():
    refusal = Response.of_body(ERROR.encode(), 429, (("retry-after", "7"),))
    with ReplayServer([refusal]) as server:
        report = check(curl(server, "-sv"))
    assert (report["verdict"], rules(report)[0]) == ("incomplete", "http-error")
    for said in ("429", "retry-after: 7", "rate_limit_error: Slow down"):
        assert said in report["findings"][0]["text"]


@pytest.mark.parametrize("wire", [False, True])
@pytest.mark.parametrize(
    "before",
    [
        "HTTP/1.1 100 Continue\n\n",
        "HTTP/1.1 200 Connection established\n\n",
        "HTTP/1.0 200 Connection established\nProxy-agent: squid\n\nHTTP/1.1 100 Continue\n\n",
        "HTTP/2 307 \nlocation: /v1/messages\n\n",
    ],
)
def test_an_interim_response_is_passed_over(before, wire):
    assert check(before + HEAD + BODY, wire) == WHOLE


@pytest.mark.parametrize("form", ["indent", "quote", "comment", "docker", "log", "folded at 80"])
def test_a_prefix_or_a_wrap_is_not_the_senders(form):
    report = check(paste(form, HEAD + BODY)[0])
    assert (report["verdict"], report["messages"]) == ("complete", WHOLE["messages"])


def test_a_fault_shows_through_a_shared_prefix():
    indented = BODY.replace("data: ", "  data: ")
    assert set(rules(check(paste("quote", HEAD + indented)[0]))) == {"line-indented"}


@pytest.mark.parametrize("after", ["", "\n", "\n```\nAny idea?\n"])
def test_a_lost_last_blank_line_is_the_pastes(after):
    report = check(HEAD + BODY.rstrip() + after)
    assert report["verdict"] == "complete"
    assert {finding["severity"] for finding in report["findings"]} <= {"note"}
    assert check(HEAD + BODY.rstrip() + after, wire=True)["verdict"] != "complete"


@pytest.mark.parametrize("prose", ['"It hangs", they say.', "[The log](x)", '{"model": "m"}'])
def test_prose_after_the_body_is_a_persons(prose):
    assert check(f"{HEAD}{BODY}{prose}\n\nThanks") == WHOLE | {"passed_over": 2}
    assert rules(check(HEAD + wire(message()[:1]) + prose)) == ["ends-early", "ends-in-text"]


START, OPEN, *REST = message((TEXT, text("Low tide")))
SECOND_STREAMS = {
    "body": wire,
    "quoted": lambda events: paste("quote", wire(events))[0],
    "log": lambda events: paste("log", wire(events))[0],
    "dicts": lambda events: "".join(f"{event}\n" for event in events),
    "chunks": lambda events: "".join(f"{wire([event]).encode()}\n" for event in events),
}


@pytest.mark.parametrize("form", SECOND_STREAMS)
@pytest.mark.parametrize("between", ["```\nOurs:\n```\n", "$ curl -N $RELAY\n", "\nE o nosso:\n\n"])
def test_a_stream_after_a_response_is_read(between, form):
    def judged(first, events):
        return check(first + between + SECOND_STREAMS[form](events))

    healthy = judged(HEAD + BODY, [START, OPEN, *REST])
    assert (healthy["verdict"], len(healthy["messages"])) == ("complete", 2)
    assert "delta-without-start" in rules(judged(HEAD + BODY, [START, *REST]))
    assert "ends-early" in rules(judged(HEAD + BODY, [START, OPEN]))
    retried = judged(f"HTTP/2 429\n\n{ERROR}\n", [START, OPEN, *REST])
    assert (rules(retried)[0], retried["messages"]) == ("http-error", healthy["messages"][1:])


def test_bare_json_right_after_a_response_is_not_its_body():
    report = check(HEAD + BODY + "".join(f"{json.dumps(event)}\n" for event in (START, OPEN)))
    assert (report["verdict"], len(report["messages"])) == ("incomplete", 2)


def test_curls_own_error_is_counted_and_shown():
    said = "curl: (18) transfer closed with outstanding read data remaining"
    assert check(f"{HEAD}{BODY}{said}\n")["passed_over"] == 1
    for cut in (wire([START, OPEN]), wire([START, OPEN])[:-20] + "\n", wire([START, OPEN])[:-20]):
        assert check(f"{HEAD}{cut}{said}\n")["verdict"] == "incomplete"
    assert said in str(check(f"{HEAD}{wire([START, OPEN])}{said}\n")["findings"])


@pytest.mark.parametrize(
    ("words", "is_status"),
    [
        ("error code: 524", False),
        ("<html>\n<p>Error 502: Bad gateway</p>", False),
        ("anthropic.OverloadedError: 529 Overloaded (type: overloaded_error)", True),
    ],
)
def test_a_5xx_in_a_gateways_last_words_is_not_the_status(words, is_status):
    assert ("#overloaded" in str(check(HEAD + wire([START, OPEN]) + words))) == is_status


def test_a_sentence_that_quotes_an_event_is_no_second_stream():
    report = check(f'Hi!\n{HEAD}{BODY}Why is {{"type":"message_stop"}} sent?\n')
    assert (report["verdict"], rules(report)) == ("complete", ["text-skipped"])
    assert report["passed_over"] == 2


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("\nupstream connect error\n", "upstream connect error"),
        ("Tempo esgotado", "Tempo esgotado"),
        ("\n<html>\n<h1>504 Gateway\n\nTime-out</h1>\n</html>\n", "504 Gateway Time-out"),
        ('\n{"message": "Endpoint request timed out"}', "Endpoint request timed out"),
    ],
)
@pytest.mark.parametrize(
    ("head", "as_sent"), [(HEAD, False), (HEAD, True), ("", True), ("", False)]
)
def test_a_gateways_last_words_are_shown(head, as_sent, words, said):
    def quoted(events):
        findings = check(head + wire(events)[:-1] + words, as_sent)["findings"]
        return "".join(f["text"] for f in findings if f["rule"] == "ends-in-text")

    assert said in quoted([START, OPEN])
    assert not quoted([START, OPEN, *REST])


def test_a_200_with_only_a_gateways_words():
    assert "no healthy upstream" in check(f"{HEAD}no healthy upstream")["findings"][1]["text"]


def test_dots_are_a_persons():
    frames = BODY.split("\n\n")
    for hidden in ("...", frames[2][:60] + "...", frames[2].replace('"index":0', "...")):
        report = check(HEAD + "\n\n".join([*frames[:2], hidden, *frames[3:]]))
        assert report["verdict"] == "incomplete"
        assert "error" not in [finding["severity"] for finding in report["findings"]]


@pytest.mark.parametrize("header", ["content-type: application/json", "server: x"])
def test_the_content_type_is_judged(header):
    assert rules(check(f"HTTP/2 200\n{header}\n\n{BODY}")) == ["content-type-wrong"]


def test_a_missing_header_proves_nothing_where_headers_were_left_out():
    assert check(f"HTTP/2 200\nserver: x\n...\n\n{BODY}") == check(f"HTTP/2 200\n\n{BODY}") == WHOLE


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (ERROR, "Slow down"),
        (f"event: error\ndata: {ERROR}\n\n", "Slow down"),
        ('{"detail": "No route"}', "No route"),
        ("<html><h1>Bad\n Gateway</h1></html>", "Bad Gateway"),
        ("", "502"),
    ],
)
def test_a_status_that_is_not_2xx_is_no_failure_in_mid_stream(body, said):
    report = check(f"HTTP/1.1 502 Bad Gateway\n\n{body}")
    assert (report["verdict"], rules(report)[0]) == ("incomplete", "http-error")
    assert said in report["findings"][0]["text"]
    assert "error-event" not in rules(report)


def test_an_error_body_with_no_head():
    assert rules(check(ERROR, wire=True))[0] == "http-error"
    assert rules(check(f"Error code: 429 - {json.loads(ERROR)}"))[0] == "http-error"


def test_every_response_is_judged():
    report = check(f"HTTP/2 429\n\n{ERROR}\n{HEAD}{BODY}{HEAD}{BODY[:400]}")
    assert [rule for rule in rules(report) if rule != "known-error"] == ["http-error", "ends-early"]
    assert len(report["messages"]) == 2


def test_a_200_that_is_no_stream():
    assert rules(check(HEAD)) == ["ends-early"]
    report = check(HEAD + json.dumps(WHOLE["messages"][0]))
    assert (report["verdict"], rules(report)) == ("unreadable", ["whole-message"])
