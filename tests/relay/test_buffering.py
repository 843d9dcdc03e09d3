"""The finding on bursts, for answers that came through a real nginx with buffering on and off."""

import http.client
import os
import re
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from streamref.relay.report import report
from streamref.stream.emit import frame
from tests.conftest import require
from tests.relay.scripted import (
    FRAMES,
    LAST_CHUNK,
    STREAM_HEAD,
    WAIT,
    Scripted,
    chunk,
    close,
    relaying,
)
from tests.snippets.test_nginx import CONFIG, GZIP, HTTP_11, OFF

pytestmark = pytest.mark.exhaustive

SETTINGS = {
    "on": "",
    "on-with-gzip": HTTP_11 + GZIP,
    "on-with-large-buffers": "proxy_buffer_size 64k; proxy_buffers 8 64k;",
    "off": OFF,
    "off-with-http-1.1": OFF + HTTP_11,
    "off-with-gzip": OFF + HTTP_11 + GZIP,
}
# The wait for the first word, the number of deltas, and the seconds between them.
ANSWERS = {
    "short": (0.2, 5, 0.03),
    "short-after-a-wait": (2, 8, 0.03),
    "ordinary": (0.5, 120, 0.03),
    "slow": (0.5, 60, 0.08),
    "fast": (0.5, 800, 0.005),
}
# By default, nginx passes a fast answer on five times a second, which may or may not be reported.
CASES = [case for case in product(SETTINGS, ANSWERS) if case != ("on", "fast")]
DELTA = {"type": "text_delta", "text": " and the tide"}


def writing(request):
    wait, count, gap = ANSWERS[re.search(rb"x-answer: (\S+)", request)[1].decode()]
    delta = frame({"type": "content_block_delta", "index": 0, "delta": DELTA}).encode()
    steps = [FRAMES[0], wait, FRAMES[1], *[delta, gap] * count, *FRAMES[-3:]]
    if b"HTTP/1.0" in request:  # What nginx speaks by default. It has no chunks.
        return STREAM_HEAD.replace(b"Transfer-Encoding: chunked\r\n", b""), *steps, close
    return STREAM_HEAD, *(chunk(s) if isinstance(s, bytes) else s for s in steps), LAST_CHUNK


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """All at once, so that the module takes as long as its longest answer."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    program = require(shutil.which("nginx", path=path), "nginx")
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]

    def watch(case):
        with relaying(f"http://127.0.0.1:{port}/{case[0]}") as relay:
            client = http.client.HTTPConnection(relay.url.removeprefix("http://"), timeout=WAIT)
            client.request(
                "POST", "/v1/messages", "{}", {"x-answer": case[1], "accept-encoding": "gzip"}
            )
            client.getresponse().read()
            client.close()
            return relay.calls.get(timeout=WAIT)

    with Scripted(writing) as model:
        locations = [
            f"location /{n}/ {{ proxy_pass {model.url}; {s} }}" for n, s in SETTINGS.items()
        ]
        (folder / "nginx.conf").write_text(CONFIG.format(port=port, locations="\n".join(locations)))
        with subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as nginx:
            try:
                while not (folder / "nginx.pid").exists():  # Written once it listens.
                    assert nginx.poll() is None
                    time.sleep(0.02)
                with ThreadPoolExecutor(len(CASES)) as pool:
                    calls = dict(zip(CASES, pool.map(watch, CASES), strict=True))
            finally:
                nginx.kill()
    return {case: report(call, "http://nginx", None) for case, call in calls.items()}


@pytest.mark.parametrize(("setting", "answer"), CASES)
def test_bursts_are_found_only_where_buffering_held_a_long_answer_back(reports, setting, answer):
    first, *findings = reports[setting, answer].split("\n")
    is_held_back = setting.startswith("on") and not answer.startswith("short")
    assert "end_turn" in first and "ended by the server" in first
    assert [line.split()[1] for line in findings] == ["answer-in-bursts:"] * is_held_back
