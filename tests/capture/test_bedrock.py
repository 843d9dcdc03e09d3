"""Bedrock's binary frames. The SDK's Bedrock client, which decodes with botocore, is the judge."""

import base64
import json
import struct
import urllib.request
from zlib import crc32

import anthropic
import httpx2
import pytest
import vcr
from botocore.eventstream import ChecksumMismatch, EventStreamBuffer, ParserError

from streamref import check
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from tests.reports import rules
from tests.stream.streams import compact, tricky, wire
from tests.support import REQUEST

CONTENT_TYPE = "application/vnd.amazon.eventstream"
PATH = "/model/us.anthropic.claude-sonnet-5/invoke-with-response-stream"
METRICS = {"amazon-bedrock-invocationMetrics": {"inputTokenCount": 9}}


def framed(headers, payload, more_headers=b""):
    packed = more_headers + b"".join(
        bytes([len(name)]) + name.encode() + struct.pack(">BH", 7, len(value)) + value.encode()
        for name, value in headers.items()
    )
    lengths = struct.pack(">II", 16 + len(packed) + len(payload), len(packed))
    body = lengths + struct.pack(">I", crc32(lengths)) + packed + payload
    return body + struct.pack(">I", crc32(body))


def chunk(event, more_headers=b""):
    payload = {"bytes": base64.b64encode(compact(event).encode()).decode(), "p": "abcdef"}
    headers = {":event-type": "chunk", ":message-type": "event"}
    return framed(headers, json.dumps(payload).encode(), more_headers)


FRAMES = list(map(chunk, tricky()))
GOOD = b"".join(FRAMES)


def sdk_reads(body):
    answer = httpx2.Response(200, headers={"content-type": CONTENT_TYPE}, content=body)
    client = anthropic.AnthropicBedrock(
        api_key="dummy",
        aws_region="us-east-1",
        base_url="http://127.0.0.1",
        http_client=httpx2.Client(transport=httpx2.MockTransport(lambda _: answer)),
    )
    with client.messages.stream(**REQUEST) as stream:
        return stream.get_final_message()


def test_frames_give_the_message_that_sse_gives():
    # A header of each type that has a fixed size, and one of bytes.
    sizes = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 6: 2, 8: 8, 9: 16}
    extra = b"".join(bytes([1, 97 + kind, kind]) + bytes(size) for kind, size in sizes.items())
    *events, last = tricky()
    body = b"".join([*(chunk(e, extra) for e in events), chunk(last | METRICS), chunk(METRICS)])
    report = check(body)
    assert (report["verdict"], report["reader"], rules(report)) == ("complete", "container", [])
    assert report["messages"] == check(wire(tricky()))["messages"]
    assert report["messages"][0]["content"][1]["input"] == sdk_reads(body).content[1].input


def test_the_real_response(corpus):
    [file] = (corpus / "bedrock").iterdir()
    report, expected = check(file.read_bytes()), sdk_reads(file.read_bytes())
    assert (report["verdict"], rules(report)) == ("complete", [])
    [message] = report["messages"]
    assert message["content"][0]["input"] == expected.content[0].input
    assert message["usage"]["output_tokens"] == expected.usage.output_tokens


def test_after_the_headers_that_curl_writes():
    headers = f"HTTP/1.1 100 Continue\r\n\r\nHTTP/2 200\r\ncontent-type: {CONTENT_TYPE}\r\n\r\n"
    assert check(headers.encode() + GOOD) == check(GOOD)


@pytest.mark.parametrize(
    ("headers", "payload"),
    [
        (
            {":message-type": "exception", ":exception-type": "throttlingException"},
            b'{"message": "Slow down"}',
        ),
        (
            {":message-type": "error", ":error-code": "InternalError", ":error-message": "Sorry"},
            b"",
        ),
    ],
)
@pytest.mark.parametrize("before", [0, 3])
def test_an_exception_is_the_error_that_the_sdk_raises(headers, payload, before):
    body = b"".join([*FRAMES[:before], framed(headers, payload)])
    with pytest.raises(anthropic.APIStatusError) as raised:
        sdk_reads(body)
    error, report = raised.value.body["error"], check(body)
    assert report["verdict"] == "incomplete"
    said = f"The server reported `{error['type']}`: {error['message']}"
    assert (before + 1, said) in [(f["line"], f["text"]) for f in report["findings"]]


@pytest.mark.exhaustive
def test_any_changed_byte_is_found_in_the_frame_where_botocore_finds_it():
    for at in range(len(FRAMES[0]) - 20, len(FRAMES[0]) + len(FRAMES[1]) + 20, 3):
        body = GOOD[:at] + bytes([GOOD[at] ^ 1]) + GOOD[at + 1 :]
        buffer, decoded = EventStreamBuffer(), []
        buffer.add_data(body)
        with pytest.raises((ChecksumMismatch, ParserError)):
            decoded.extend(buffer)
        found = [(f["rule"], f["line"]) for f in check(body)["findings"]]
        assert found == [("frame-damaged", len(decoded) + 1)]


@pytest.mark.exhaustive
def test_a_body_cut_anywhere_is_incomplete():
    for end in range(30, len(GOOD), 41):
        assert check(GOOD[:end])["verdict"] == "incomplete", end


@pytest.mark.parametrize(
    ("frame", "rule"),
    [
        (framed({":event-type": "chunk"}, b'{"bytes": 5}'), "data-not-json"),
        (framed({":event-type": "chunk"}, b"{}", b"\x01a\x63"), "frame-damaged"),
        (
            chunk({"index": 0, "delta": {"type": "text_delta", "text": "lost"}}),
            "unknown-event",
        ),
    ],
)
def test_a_frame_that_gives_no_event_is_never_passed_over(frame, rule):
    report = check(b"".join([*FRAMES[:3], frame, *FRAMES[3:]]))
    assert [(f["rule"], f["line"]) for f in report["findings"]] == [(rule, 4)]


def test_frames_that_were_saved_as_text_are_not_blamed():
    text = GOOD.decode(errors="replace")
    assert rules(check(text)) == rules(check(text.encode())) == ["bedrock-binary"]


def test_the_frames_of_another_api_are_unreadable():
    converse = framed({":event-type": "messageStart"}, b'{"role": "assistant"}')
    assert check(converse)["verdict"] == check(chunk({"generation": "Hi"}))["verdict"]
    assert check(converse)["verdict"] == "unreadable"


def test_inside_a_cassette(tmp_path):
    bodies = (GOOD, b"".join(FRAMES[:4]))
    responses = [Response.of_body(body, 200, (("content-type", CONTENT_TYPE),)) for body in bodies]
    file = tmp_path / "tape.yaml"
    with ReplayServer(responses) as server, vcr.use_cassette(str(file)):
        for _ in bodies:
            asks = json.dumps(REQUEST | {"stream": True}).encode()
            urllib.request.urlopen(f"{server.url}/v1/messages", asks).read()
    file.write_text(file.read_text("utf-8").replace("/v1/messages", PATH), "utf-8")
    report = check(file.read_bytes())
    assert [(f["rule"], f["request"]) for f in report["findings"]] == [
        ("ends-early", f"#2 POST {PATH}")
    ]
    assert report["messages"][0] == check(GOOD)["messages"][0]
