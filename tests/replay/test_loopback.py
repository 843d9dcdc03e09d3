"""What the server must take: many clients at once, and a body however it is sent."""

import asyncio
import gzip
import http.client
import json
import socket
import zlib
from concurrent.futures import ThreadPoolExecutor

import anthropic
import pytest

from streamref.replay import loopback
from streamref.replay.server import ReplayServer
from tests.support import REQUEST, turns

[TEXT] = turns("text")
BODY = json.dumps(REQUEST | {"stream": True}).encode()


@pytest.fixture
def server():
    with ReplayServer([TEXT] * 200) as replay:
        yield replay


def post(server, body, headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.server_port, timeout=60)
    connection.request("POST", "/v1/messages", body, headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


@pytest.mark.exhaustive
def test_200_async_clients_at_once(server):
    async def one(client):
        async with client.messages.stream(**REQUEST) as stream:
            return (await stream.get_final_message()).stop_reason

    async def crowd():
        options = {"api_key": "dummy", "max_retries": 0, "timeout": 200}
        async with anthropic.AsyncAnthropic(base_url=server.url, **options) as client:
            return await asyncio.gather(*(one(client) for _ in range(200)))

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, crowd()).result() == ["end_turn"] * 200


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (gzip.compress(BODY), {"content-encoding": "gzip"}),
        (zlib.compress(BODY), {"content-encoding": "deflate"}),
        ([BODY[:9], BODY[9:]], {}),
        ([gzip.compress(BODY)], {"content-encoding": "GZIP"}),
    ],
    ids=["gzip", "deflate", "chunked", "both"],
)
def test_a_compressed_or_chunked_body_is_read(server, body, headers):
    assert post(server, body, headers) == (200, TEXT.body)
    assert server.requests == [json.loads(BODY)]


@pytest.mark.parametrize(
    ("body", "headers", "status", "said"),
    [
        (lambda: bytes(20_000_000), {}, 413, "request_too_large"),
        (lambda: [bytes(500_000)] * 40, {}, 413, "over 1 MB"),
        (lambda: gzip.compress(bytes(2_000_000)), {"content-encoding": "gzip"}, 413, "over 1 MB"),
        (lambda: BODY, {"content-encoding": "br"}, 400, "compressed with br"),
        (lambda: b"no size\r\n", {"transfer-encoding": "chunked"}, 400, "chunked body is broken"),
        (lambda: BODY, {"content-length": "-1"}, 400, "not a number"),
    ],
    ids=["large", "large-chunked", "large-inflated", "brotli", "bad-chunk", "bad-length"],
)
def test_a_body_that_cannot_be_taken_gets_an_answer(
    server, monkeypatch, body, headers, status, said
):
    monkeypatch.setattr(loopback, "MAX_REQUEST_BYTES", 1_000_000)
    answered, text = post(server, body(), headers)
    assert (answered, said in text, server.requests) == (status, True, [])


def test_a_request_in_http_1_0_gets_no_chunks(server):
    with socket.create_connection(("127.0.0.1", server.server_port)) as connection:
        head = b"POST /v1/messages HTTP/1.0\r\ncontent-length: %d\r\n\r\n" % len(BODY)
        connection.sendall(head + BODY)
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert (b"chunked" in head, body.decode()) == (False, TEXT.body)
