"""The notice that comes while a response is silent."""

import threading
import zlib
from queue import Queue

import pytest

from streamref.relay import silence
from tests.relay.scripted import (
    FRAMES,
    HALF,
    STREAM_HEAD,
    WAIT,
    Scripted,
    chunk,
    connect,
    relaying,
    request,
)

PING = b'event: ping\ndata: {"type": "ping"}\n\n'


def gzipped(*frames):
    packer = zlib.compressobj(wbits=31)
    yield STREAM_HEAD.replace(b"\r\n\r\n", b"\r\nContent-Encoding: gzip\r\n\r\n")
    yield from (chunk(packer.compress(frame) + packer.flush(zlib.Z_SYNC_FLUSH)) for frame in frames)


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ((), "no headers after"),
        (HALF, "silent for"),
        ((*HALF, *(0.02, chunk(PING), chunk(b": keep-alive\n\n")) * 3), "only pings for"),
        (tuple(gzipped(*FRAMES[:4], PING, PING)), "only pings for"),
    ],
    ids=["no-headers", "silent", "pings", "gzipped-pings"],
)
def test_it_comes_while_the_response_is_open(monkeypatch, script, said):
    monkeypatch.setattr(silence, "NOTICE_SECONDS", 0.05)
    notices, release = Queue(), threading.Event()
    with (
        Scripted((*script, release)) as upstream,
        relaying(upstream.url) as relay,
        silence.noticing_silence(relay.open_calls, notices.put),
        connect(relay.url) as client,
    ):
        client.sendall(request())
        # On a slow machine, an earlier stage of the response may get a notice first.
        while said not in (notice := notices.get(timeout=WAIT / 2)):
            pass
        assert notice.startswith("watch #1: still") and relay.calls.empty()
        release.set()
