"""The relay changes nothing: not the request, the response, or the way that either ends."""

import gzip
import json
import os
import select
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import ExitStack

import anthropic
import httpx2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamref.errors import StreamrefError
from streamref.relay.framing import End, Head, Piece, Splitter
from streamref.relay.proxy import Relay
from streamref.relay.upstream import Upstream
from tests.conftest import require
from tests.relay.scripted import (
    BODY,
    FRAMES,
    HALF,
    HEALTHY,
    KEY,
    LAST_CHUNK,
    STREAM_HEAD,
    WAIT,
    Scripted,
    call_for,
    chunk,
    close,
    connect,
    error,
    read,
    relaying,
    request,
    reset,
    sent_by,
    whole,
)
from tests.support import REQUEST, client_for

UNTIL_CLOSE = b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n"
RESPONSES = {
    "chunked": (HEALTHY, "end", BODY),
    "sized": ((whole(200, BODY, "X-Twice: 1", "x-twice:2", "X-Note: maré"),), "end", BODY),
    "until-close": ((UNTIL_CLOSE, BODY, close), "end", BODY),
    "trailers": ((STREAM_HEAD, b"2;x=y\r\nab\r\n0\r\nX-Sum: 1\r\n\r\n"), "end", b"ab"),
    "bare-line-feeds": ((b"HTTP/1.1 200\nContent-Length: 2\n\nab",), "end", b"ab"),
    "continue": ((b"HTTP/1.1 100 Continue\r\n\r\n", *HEALTHY), "end", BODY),
    "no-content": ((b"HTTP/1.1 204 No Content\r\n\r\n",), "end", b""),
    "redirect": ((whole(307, b"", "Location: http://127.0.0.1:1/"),), "end", b""),
    "dropped": ((*HALF, close), "drop", b"".join(FRAMES[:4])),
    "dropped-in-a-chunk": ((STREAM_HEAD, b"ff\r\nab", close), "drop", b"ab"),
    "short-of-its-length": ((whole(200, BODY)[:-5], close), "drop", BODY[:-5]),
    "dropped-in-the-head": ((STREAM_HEAD[:30], close), "drop", b""),
    "no-response": ((close,), "drop", b""),
    "bad-chunk": ((STREAM_HEAD, chunk(b"ab"), BODY), "drop", b"ab"),
    "not-http": ((BODY, b"more"), "drop", b""),
    "bytes-after-the-end": ((whole(200, b"ab") + b"\r\n\r\nc\r\n\r\n", b"d"), "end", b"ab"),
}


@pytest.mark.parametrize(("script", "ending", "body"), RESPONSES.values(), ids=RESPONSES)
def test_a_response_passes_byte_for_byte_and_its_ending_is_seen(script, ending, body):
    call = call_for(script)
    assert (call.ending, call.body) == (ending, body)
    assert sum(size for _, size in call.chunks) == len(body)


@settings(max_examples=50, deadline=None)
@given(st.lists(st.integers(1, 200), min_size=1))
def test_messages_are_split_alike_wherever_the_reads_fall(sizes):
    data = sent_by(HEALTHY) + whole(200, b"\r\n\r\n") + sent_by(RESPONSES["trailers"][0])
    splitter, parts = Splitter(lambda head: head.body_length(0)), []
    rest = data
    while rest:
        size = sizes[len(rest) % len(sizes)]
        parts += splitter.feed(rest[:size])
        rest = rest[size:]
    pieces = [p.encode() if isinstance(p, Head) else getattr(p, "raw", b"") for p in parts]
    content = [part.content for part in parts if isinstance(part, Piece)]
    assert (b"".join(pieces), b"".join(content)) == (data, BODY + b"\r\n\r\nab")
    assert sum(isinstance(part, End) for part in parts) == 3


@pytest.mark.parametrize(
    "sent",
    [
        request("/v1/messages?beta=true&a=%2F", headers=["Accept-Encoding: br", "x-A:1", "x-A:2"]),
        request("/v1/files//a%20b", "DELETE", b""),
        request("/anything", "PROPFIND", gzip.compress(b"{}"), ["Content-Encoding: gzip"]),
        request(body=b"x" * 3_000_000),
        b"POST /v1/files HTTP/1.1\r\nHost: relay\r\nTransfer-Encoding: chunked\r\n\r\n"
        + chunk(b"ab")
        + LAST_CHUNK,
    ],
    ids=["headers", "path", "gzip", "large", "chunked"],
)
def test_a_request_changes_only_in_its_address(sent):
    script = (whole(200, b"ok"),)
    with (
        Scripted(script) as upstream,
        relaying(f"{upstream.url}/gateway/") as relay,
        connect(relay.url) as client,
    ):
        client.sendall(sent)
        assert read(client, len(script[0])) == script[0]
    host = upstream.url.removeprefix("http://").encode()
    expected = sent.replace(b"Host: relay", b"Host: " + host).replace(b" /", b" /gateway/", 1)
    assert upstream.requests == [expected]


def test_each_piece_passes_before_the_next_is_sent():
    pieces = [STREAM_HEAD, *(bytes([byte]) for byte in chunk(FRAMES[2])), LAST_CHUNK]
    taken = [threading.Event() for _ in pieces]
    script = [step for pair in zip(pieces, taken, strict=True) for step in pair]
    with (
        Scripted(script) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(request())
        client.settimeout(WAIT / 2)
        for piece, event in zip(pieces, taken, strict=True):
            assert read(client, len(piece)) == piece
            event.set()


def test_one_connection_carries_many_calls_and_a_head_request_has_no_body():
    only_head = whole(200, BODY).removesuffix(BODY)
    expected = only_head + sent_by(HEALTHY) + error(429)
    with (
        Scripted([only_head], HEALTHY, [error(429)]) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(request("/", "HEAD", b"") + request() + request())
        assert read(client, len(expected)) == expected
        calls = [relay.calls.get(timeout=WAIT) for _ in range(3)]
    assert [(call.status, call.ending) for call in calls] == [(s, "end") for s in (200, 200, 429)]
    assert (upstream.connections, calls[1].body) == (1, BODY)


def test_after_an_upgrade_any_bytes_pass_both_ways():
    switching = b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n"
    script = (switching, lambda connection: connection.sendall(connection.recv(1) * 2))
    with (
        Scripted(script) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(request("/socket", "GET", b""))
        assert read(client, len(switching)) == switching
        client.sendall(b"\x81")
        assert read(client, 2) == b"\x81\x81"


@pytest.mark.parametrize("start", [HALF, (UNTIL_CLOSE, FRAMES[0])], ids=["chunked", "until-close"])
def test_a_reset_stays_a_reset(start):
    taken = threading.Event()
    with (
        Scripted((*start, taken, reset)) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(request())
        assert read(client, len(sent_by(start))) == sent_by(start)
        taken.set()
        with pytest.raises(ConnectionResetError):
            client.recv(1)
        assert relay.calls.get(timeout=WAIT).ending == "drop"


@pytest.mark.exhaustive
def test_an_answer_that_comes_before_the_request_has_ended_is_not_lost():
    # The upstream reads only the head, as it finds no length there.
    head = b"POST /v1/files HTTP/1.1\r\nTransfer-Encoding: Chunked\r\n\r\n"
    with (
        Scripted((error(413), close, threading.Event())) as upstream,
        relaying(upstream.url) as relay,
        connect(relay.url) as client,
    ):
        client.sendall(head)
        assert relay.calls.get(timeout=WAIT).status == 413
        client.sendall(chunk(b"x" * 20_000_000) + LAST_CHUNK)
        assert read(client, 10_000) == error(413)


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
        assert read(client, len(sent_by(script))) == sent_by(script)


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
            read(client, len(sent_by(start)))
            assert silent.wait(WAIT)
        assert upstream.peer_closed.wait(WAIT)
        assert relay.calls.get(timeout=WAIT).ending == "client-left"


def test_stopping_the_relay_does_not_pass_for_the_end_of_a_body():
    with Scripted((UNTIL_CLOSE,)) as upstream:
        with relaying(upstream.url) as relay:
            client = connect(relay.url)
            client.sendall(request())
            read(client, len(UNTIL_CLOSE))
        with client, pytest.raises(ConnectionResetError):
            client.recv(1)
    assert relay.calls.get_nowait().ending == "interrupted"


@pytest.mark.exhaustive
def test_200_streams_are_open_at_once():
    all_open = threading.Event()
    rest = sent_by(HEALTHY).removeprefix(sent_by(HALF))
    with (
        Scripted((*HALF, all_open, rest)) as upstream,
        relaying(upstream.url) as relay,
        ExitStack() as stack,
    ):
        clients = [stack.enter_context(connect(relay.url)) for _ in range(200)]
        for client in clients:
            client.sendall(request())
        assert {read(client, len(sent_by(HALF))) for client in clients} == {sent_by(HALF)}
        all_open.set()
        assert {read(client, len(rest)) for client in clients} == {rest}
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
        head, _, body = read(client, 10_000).partition(b"\r\n\r\n")
    assert (head[:12], upstream.requests) == (b"HTTP/1.1 400", [])
    assert "not valid HTTP" in json.loads(body)["error"]["message"]


@pytest.mark.parametrize(
    "url",
    ["", "127.0.0.1:1", f"http://a:{KEY}@127.0.0.1:1", f"http://127.0.0.1:1?key={KEY}", "http://["],
)
def test_a_bad_upstream_is_refused_and_not_quoted(url):
    with pytest.raises(StreamrefError, match="--to") as raised:
        Upstream(url)
    assert KEY not in str(raised.value)


def test_it_listens_on_loopback_and_is_never_its_own_upstream():
    with Scripted() as gone, pytest.raises(StreamrefError, match="is in use"):
        Relay(Upstream("http://127.0.0.1:1"), print, gone.server_address[1])
    with pytest.raises(StreamrefError, match="own address"):
        Relay(Upstream(gone.url), print, gone.server_address[1])
    with relaying(gone.url) as relay:
        assert relay._listener.getsockname()[0] == "127.0.0.1"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    file = tmp_path_factory.mktemp("tls") / "loopback.pem"
    key = file.with_suffix(".key")
    options = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
    command = [require(shutil.which("openssl"), "openssl"), *options.split()]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", file]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file, key)
    return file, context


def through(url, script):
    with relaying(url) as relay, connect(relay.url) as client:
        client.sendall(request())
        return read(client, len(sent_by(script))), relay.calls.get(timeout=WAIT)


def test_https_passes_only_with_a_certificate_that_is_trusted(certificate, monkeypatch):
    file, context = certificate
    with Scripted(HEALTHY, (*HALF, close), tls=context) as upstream:
        assert "SSL_CERT_FILE" in through(upstream.url, HEALTHY)[1].failure
        assert upstream.requests == []
        monkeypatch.setenv("SSL_CERT_FILE", str(file))
        assert through(upstream.url, HEALTHY)[0] == sent_by(HEALTHY)
        received, call = through(upstream.url, HALF)
    assert (received, call.ending) == (sent_by(HALF), "drop")


def test_it_goes_through_the_proxy_of_the_environment(certificate, monkeypatch):
    def tunnel(near):
        with socket.create_connection(upstream.server_address) as far:
            while ready := select.select([near, far], [], [], WAIT)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                (far if ready[0] is near else near).sendall(data)

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    scripts = (b"HTTP/1.1 200 OK\r\n\r\n", tunnel), [whole(407, b"")], HEALTHY
    with Scripted(HEALTHY, tls=certificate[1]) as upstream, Scripted(*scripts) as proxy:
        for name in ("https_proxy", "http_proxy"):
            monkeypatch.setenv(name, proxy.url.replace("//", "//me:pass%20word@"))
        assert through(upstream.url, HEALTHY)[0] == sent_by(HEALTHY)
        failure = through(upstream.url, HEALTHY)[1].failure
        assert through("http://127.0.0.1:1", HEALTHY)[0] == sent_by(HEALTHY)
    assert "HTTP 407" in failure and "word" not in failure
    assert b"Basic bWU6cGFzcyB3b3Jk" in proxy.requests[0] and KEY.encode() not in proxy.requests[0]
    assert proxy.requests[2].startswith(b"POST http://127.0.0.1:1/v1/messages ")
