"""A reported fault is reproduced: the status, headers and body go out as they were captured."""

import http.client
import json

import anthropic
import pytest

from streamref.errors import StreamrefError
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import responses_of
from tests.support import REQUEST, ROOT, client_for, streamref, turns

REPORTED = ROOT / "tests" / "reported"
[TEXT] = turns("text")
BODIES = [file for file in sorted(REPORTED.rglob("*.sse")) if file.parent.name != "suspect"]


def served(file, wire=False):
    with ReplayServer(responses_of(str(file), wire)) as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.server_port, timeout=60)
        connection.request("POST", "/v1/messages", '{"stream": true}')
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def saved(tmp_path, content):
    (tmp_path / "capture").write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / "capture"


@pytest.mark.parametrize("file", BODIES, ids=lambda file: file.name)
def test_wire_mends_nothing(file):
    assert served(file, wire=True)[2] == file.read_bytes()


@pytest.mark.parametrize(
    "body", [b"", b"<html>", b"\xef\xbb\xbfevent: ping\r\ndata: \xff\r\r", b'{"type": "error"}']
)
def test_wire_serves_any_bytes(tmp_path, body):
    assert served(saved(tmp_path, body), wire=True)[::2] == (200, body)


@pytest.mark.parametrize("wire", [False, True])
@pytest.mark.parametrize("file", sorted(REPORTED.rglob("*.http")), ids=lambda file: file.name)
def test_a_capture_with_headers_goes_out_as_it_was(file, wire):
    head, _, body = file.read_bytes().replace(b"\r\n\r\n", b"\n\n", 1).partition(b"\n\n")
    first, *lines = head.decode().splitlines()
    status, headers, sent = served(file, wire)
    assert (status, sent) == (int(first.split()[1]), body)
    for name, value in (line.split(": ", 1) for line in lines):
        assert headers[name] == value or name.lower() in ("content-length", "connection")


def test_a_capture_that_powershell_saved_goes_out_as_utf_8(tmp_path):
    capture = f"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n{TEXT.body}"
    assert served(saved(tmp_path, capture.encode("utf-16")))[2] == TEXT.body.encode()


def test_a_capture_that_ends_before_its_real_status_is_refused(tmp_path):
    with pytest.raises(StreamrefError, match="no response after its HTTP 100"):
        served(saved(tmp_path, "HTTP/1.1 100 Continue\r\n\r\n"))


def test_a_429_and_its_retry_come_in_turn_and_the_stream_can_be_asked_for_whole(tmp_path):
    error = json.dumps({"type": "error", "error": {"type": "rate_limit_error", "message": "Slow."}})
    capture = (
        f"HTTP/2 429\r\nretry-after: 7\r\nrequest-id: req_1\r\n\r\n{error}\n"
        "HTTP/2 200\r\ncontent-type: text/event-stream\r\ncontent-encoding: gzip\r\n"
        f"x-note: maré 🌊\r\n\r\n{TEXT.body}"
    )
    with ReplayServer(responses_of(str(saved(tmp_path, capture)))) as server:
        with pytest.raises(anthropic.RateLimitError) as raised:
            client_for(server).messages.create(**REQUEST)
        assert client_for(server).messages.create(**REQUEST).stop_reason == "end_turn"
    assert (raised.value.request_id, raised.value.response.headers["retry-after"]) == ("req_1", "7")


def test_an_archive_is_served_and_one_without_its_body_is_refused(tmp_path):
    def har(content):
        headers = [{"name": ":status", "value": "200"}, {"name": "x-a", "value": "1\n2"}]
        content |= {"mimeType": "text/event-stream"}
        entry = {"response": {"status": 200, "headers": headers, "content": content}}
        return saved(tmp_path, json.dumps({"log": {"entries": [entry]}}))

    _, headers, body = served(har({"text": TEXT.body}))
    assert (headers["x-a"], body.decode()) == ("1 2", TEXT.body)
    with pytest.raises(StreamrefError, match="no response to serve"):
        served(har({}))


def test_a_recording_with_wire_keeps_its_turns():
    assert [r.body for r in responses_of("tool-loop", True)] == [t.body for t in turns("tool-loop")]


@pytest.mark.exhaustive
def test_the_flag_and_the_fixture_reproduce_what_replay_would_mend(tmp_path, anthropic_replay):
    file = saved(tmp_path, TEXT.body.replace("\n\n", "\n"))
    show = (
        "import os, urllib.request as u; url = os.environ['ANTHROPIC_BASE_URL'] + '/v1/messages';"
        """print(u.urlopen(url, b'{"stream": true}').read().decode())"""
    )
    command = ("--", "python", "-c", show)
    assert "\n\nevent:" in streamref("replay", file, *command).stdout
    assert streamref("replay", file, "--wire", *command).stdout == file.read_text("utf-8") + "\n"
    anthropic_replay.recording(file, wire=True)
    assert list(anthropic.Anthropic().messages.create(**REQUEST, stream=True)) == []
