"""The relay changes nothing: not the request, the response, or the way that either ends."""

import gzip
import json
import threading
import time
from contextlib import ExitStack
from http.client import IncompleteRead

import anthropic
import httpx2
import pytest

from streamref.errors import StreamrefError
from streamref.relay.server import Relay
from streamref.relay.upstream import Upstream
from tests.relay.scripted import (
    BODY,
    FRAMES,
    HALF,
    HEALTHY,
    LAST_CHUNK,
    STREAM_HEAD,
    WAIT,
    Scripted,
    body_of,
    chunk,
    close,
    connect,
    error,
    read,
    received,
    relaying,
    request,
    reset,
    response_on,
    through,
    whole,
)
from tests.support import REQUEST, client_for

UNTIL_CLOSE = b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n"
RESPONSES = {
    "chunked": (HEALTHY, "end", BODY),
    "sized": ((whole(200, BODY),), "end", BODY),
    "until-close": ((UNTIL_CLOSE, BODY, close), "end", BODY),
    "trailers": ((STREAM_HEAD, b"2;x=y\r\nab\r\n0\r\nX-Sum: 1\r\n\r\n"), "end", b"ab"),
    "bare-line-feeds": ((b"HTTP/1.1 200\nContent-Length: 2\n\nab",), "end", b"ab"),
    "continue": ((b"HTTP/1.1 100 Continue\r\n\r\n", *HEALTHY), "end", BODY),
    "no-content": ((b"HTTP/1.1 204 No Content\r\n\r\n",), "end", b""),
    "dropped": ((*HALF, close), "drop", b"".join(FRAMES[:4])),
    "dropped-in-a-chunk": ((STREAM_HEAD, b"ff\r\nab", close), "drop", b"ab"),
    "short-of-its-length": ((whole(200, BODY)[:-5], close), "drop", BODY[:-5]),
    "dropped-in-the-head": ((STREAM_HEAD[:30], close), "drop", b""),
    "no-response": ((close,), "drop", b""),
    "bad-chunk": ((STREAM_HEAD, chunk(b"ab"), b"no size\r\n"), "drop", b"ab"),
    "not-http": ((BODY, b"more"), "drop", b""),
    "bytes-after-the-end": ((whole(200, b"ab") + b"\r\n\r\nc\r\n\r\n", b"d"), "end", b"ab"),
}


@pytest.mark.parametrize(("script", "ending", "body"), RESPONSES.values(), ids=RESPONSES)
def test_a_body_passes_unchanged_and_ends_as_it_ended(script, ending, body):
    with Scripted(script) as upstream:
        seen, call = through(upstream.url)
    assert seen[1:] == (body, ending) == (call.body, call.ending)
    assert sum(size for _, size in call.chunks) == len(body)
    assert bool(call.failure) == (script in (RESPONSES["bad-chunk"][0], RESPONSES["not-http"][0]))


def test_the_status_line_the_headers_and_compressed_bytes_pass_as_they_came():
    headers = "X-Twice: 1", "x-twice: 2", "X-Note: maré", "Content-Encoding: gzip"
    sent = whole(418, gzip.compress(BODY), *headers)
    with (
        Scripted([sent]) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(request())
        assert read(client, len(sent)) == sent


@pytest.mark.parametrize(
    "sent",
    [
        request("/v1/m?beta=true&a=%2F", headers=["Accept-Encoding: br", "x-A: 1", "x-A: é"]),
        request("/v1/files//a%20b", "DELETE", b""),
        request("/anything", "PROPFIND", gzip.compress(b"{}"), ["Content-Encoding: gzip"]),
        request(body=b"x" * 3_000_000),
    ],
    ids=["headers", "path", "gzip", "large"],
)
def test_a_request_changes_only_in_its_address(sent):
    with Scripted([whole(200, b"ok")]) as upstream:
        assert through(f"{upstream.url}/gateway/", sent)[0] == (200, b"ok", "end")
    host = upstream.url.removeprefix("http://").encode()
    expected = sent.replace(b"Host: relay", b"Host: " + host).replace(b" /", b" /gateway/", 1)
    assert upstream.requests == [expected]


def test_a_client_may_wait_for_leave_to_send_and_then_send_in_chunks():
    head = (
        "POST /v1/files HTTP/1.1",
        "Host: r",
        "Transfer-Encoding: chunked",
        "Expect: 100-continue",
    )
    with (
        Scripted([whole(200, b"ok")]) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall("\r\n".join([*head, "", ""]).encode())
        assert read(client, 17) == b"HTTP/1.1 100 \r\n\r\n"
        client.sendall(chunk(b"a") + chunk(b"b") + LAST_CHUNK)
        assert received(client) == (200, b"ok", "end")
    assert upstream.requests[0].endswith(b"\r\nContent-Length: 2\r\n\r\nab")


def test_each_byte_passes_before_the_next_is_sent():
    pieces = [bytes([byte]) for byte in FRAMES[2]]
    taken = [threading.Event() for _ in pieces]
    steps = [step for pair in zip(pieces, taken, strict=True) for step in pair]
    with (
        Scripted((STREAM_HEAD, b"%x\r\n" % len(pieces), *steps)) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(request())
        client.settimeout(WAIT / 2)
        with response_on(client) as response:
            for piece, event in zip(pieces, taken, strict=True):
                assert response.read(1) == piece
                event.set()


def test_one_connection_carries_many_calls_and_a_head_request_has_no_body():
    only_head = whole(200, BODY).removesuffix(BODY)
    expected = only_head + whole(200, BODY) + error(429)
    with (
        Scripted([only_head], [whole(200, BODY)], [error(429)]) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(request("/", "HEAD", b"") + request() + request())
        assert read(client, len(expected)) == expected
        calls = [relay.calls.get(timeout=WAIT) for _ in range(3)]
    assert [(call.status, call.ending) for call in calls] == [(s, "end") for s in (200, 200, 429)]
    assert (upstream.connections, calls[1].body) == (1, BODY)


OLD_REQUEST = request().replace(b"HTTP/1.1", b"HTTP/1.0")


@pytest.mark.parametrize(
    ("start", "end", "sent"),
    [
        (HALF, reset, request()),
        ((UNTIL_CLOSE, FRAMES[0]), reset, request()),
        (HALF, close, OLD_REQUEST),
    ],
    ids=["chunked", "until-close", "a-drop-for-a-client-without-chunks"],
)
def test_a_reset_stays_a_reset(start, end, sent):
    taken = threading.Event()
    with (
        Scripted((*start, taken, end)) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(sent)
        with response_on(client) as response, pytest.raises(ConnectionResetError):
            taken.set()
            response.read()
        assert relay.calls.get(timeout=WAIT).ending == "drop"


@pytest.mark.exhaustive
def test_an_answer_that_comes_before_the_request_has_ended_is_not_lost(monkeypatch):
    def drain(connection):
        read(connection, 30_000_000)

    monkeypatch.setattr("tests.relay.scripted._Handler._request", lambda self: self.rfile.read(9))
    with Scripted((error(413), drain)) as upstream:
        seen, call = through(upstream.url, request(body=b"x" * 20_000_000))
    assert (seen[0], call.status, call.ending) == (413, 413, "end")


@pytest.mark.exhaustive
def test_a_slow_client_does_not_pass_for_a_silent_server():
    script = (STREAM_HEAD, chunk(b":" * 20_000_000), LAST_CHUNK)
    with (
        Scripted(script) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(request())
        assert relay.calls.get(timeout=WAIT).ending == "end"
        assert response_on(client).read() == body_of(script)


def test_the_sdk_raises_on_a_drop():
    with (
        Scripted((*HALF, close)) as upstream,
        relaying(upstream.url) as relay,
        pytest.raises((httpx2.RemoteProtocolError, anthropic.APIConnectionError)),
    ):
        list(client_for(relay).messages.create(**REQUEST, stream=True))


@pytest.mark.parametrize("start", [(), HALF], ids=["before-the-headers", "in-the-body"])
def test_a_client_that_leaves_in_a_silence_closes_the_upstream(start):
    silent = threading.Event()
    with Scripted((*start, lambda _: silent.set())) as upstream, relaying(upstream.url) as relay:
        with connect(relay.url) as client:
            client.sendall(request())
            assert silent.wait(WAIT)
        assert upstream.peer_closed.wait(WAIT)
        assert relay.calls.get(timeout=WAIT).ending == "client-left"


def leave_on_the_status(relay):
    """As urllib does, which raises on an error's status and reads no body."""
    with connect(relay.url) as client:
        client.sendall(request())
        response_on(client).close()
    while relay.connections:
        time.sleep(0.001)


def test_an_errors_body_is_kept_though_the_client_left_on_its_status():
    head, blank_line, body = error(422, "Too long.").partition(b"\r\n\r\n")
    has_left = threading.Event()
    # The pause lets the relay begin to stop, as it does when that client was the whole command.
    script = (head + blank_line, has_left, 0.3, body)
    with Scripted(script) as upstream, relaying(upstream.url) as relay:
        leave_on_the_status(relay)
        has_left.set()
    call = relay.calls.get_nowait()
    assert (call.status, call.body, call.ending) == (422, body, "end")


def test_an_errors_body_that_never_comes_is_given_up(monkeypatch):
    monkeypatch.setattr("streamref.relay.connection._ERROR_BODY_SECONDS", 0.05)
    with Scripted((error(500)[:-5],)) as upstream, relaying(upstream.url) as relay:
        leave_on_the_status(relay)
        assert upstream.peer_closed.wait(WAIT)
        assert relay.calls.get(timeout=WAIT).ending == "client-left"


@pytest.mark.parametrize("sent", [request(), OLD_REQUEST], ids=["1.1", "1.0"])
def test_stopping_the_relay_does_not_pass_for_the_end_of_a_body(sent):
    with Scripted((UNTIL_CLOSE,)) as upstream:
        with relaying(upstream.url) as relay:
            client = connect(relay.url)
            client.sendall(sent)
            response = response_on(client)
        with client, response, pytest.raises((ConnectionResetError, IncompleteRead)):
            response.read()
    assert relay.calls.get_nowait().ending == "interrupted"


@pytest.mark.exhaustive
def test_200_streams_are_open_at_once():
    all_open, half = threading.Event(), body_of(HALF)
    with (
        Scripted((*HALF, all_open, *HEALTHY[len(HALF) :])) as upstream,
        relaying(upstream.url) as relay,
        ExitStack() as stack,
    ):
        clients = [stack.enter_context(connect(relay.url)) for _ in range(200)]
        for client in clients:
            client.sendall(request())
        responses = list(map(response_on, clients))
        assert {response.read(len(half)) for response in responses} == {half}
        all_open.set()
        assert {response.read() for response in responses} == {BODY.removeprefix(half)}
    assert (relay.calls.qsize(), relay.open_calls) == (200, {})


def test_an_unreachable_upstream_gives_a_502_that_says_so():
    with Scripted() as gone:
        pass
    with relaying(gone.url) as relay, pytest.raises(anthropic.InternalServerError) as raised:
        client_for(relay).messages.create(**REQUEST, system="x" * 3_000_000)
    assert raised.value.status_code == 502
    assert f"{gone.url} could not be reached (connection refused)" in raised.value.message


@pytest.mark.parametrize(
    "sent",
    [
        b"hello\r\n\r\n",
        request("http://127.0.0.1:1/v1/messages"),
        request().replace(b"Length: 16", b"Length: -1"),
    ],
    ids=["not-http", "another-host", "bad-length"],
)
def test_a_request_that_cannot_be_passed_on_gets_a_400(sent):
    with (
        Scripted(HEALTHY) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(sent)
        status, body, _ = received(client)
    assert (status, upstream.requests) == (400, [])
    assert "not valid HTTP" in json.loads(body)["error"]["message"]


def test_it_listens_on_loopback_and_is_never_its_own_upstream():
    with Scripted() as gone, pytest.raises(StreamrefError, match="is in use"):
        Relay(Upstream("http://127.0.0.1:1"), print, gone.server_address[1])
    with pytest.raises(StreamrefError, match="own address"):
        Relay(Upstream(gone.url), print, gone.server_address[1])
    with relaying(gone.url) as relay:
        assert relay._listener.getsockname()[0] == "127.0.0.1"
