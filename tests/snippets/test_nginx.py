"""The advice on buffering in guides/sse.md, against a real nginx on loopback."""

import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2
import pytest

from tests.conftest import require
from tests.support import turns

FRAMES = turns("text")[0].frames
START, REST = "".join(FRAMES[:4]), "".join(FRAMES[4:])
WAIT_SECONDS = 60
# A slow machine can only delay bytes, so a short wait for none cannot fail by chance.
HELD_SECONDS = 0.5

GZIP = "gzip_types text/event-stream;"
OFF = "proxy_buffering off;"
HTTP_11 = "proxy_http_version 1.1;"
SETTINGS = [a + b + c for a in ("", HTTP_11) for b in ("", GZIP) for c in ("", OFF)]
CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    sendfile on; tcp_nopush on; gzip on;  # As in Debian's nginx.conf.
    server {{ listen 127.0.0.1:{port}; {locations} }}
}}
"""


class Application(BaseHTTPRequestHandler):
    """Sends the first words, and the rest only when the test says so."""

    protocol_version = "HTTP/1.1"

    def do_POST(self):
        release, chunked = self.server.release, self.request_version == "HTTP/1.1"
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        if "x-test-no-buffering" in self.headers:
            self.send_header("x-accel-buffering", "no")
        if chunked:
            self.send_header("transfer-encoding", "chunked")
        self.end_headers()
        self.close_connection = True
        for part in (START, REST, ""):
            data = part.encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data) if chunked else data)
            if "x-test-crash" in self.headers:
                return
            release.wait(WAIT_SECONDS)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    program = require(shutil.which("nginx", path=path), "nginx")
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    with ThreadingHTTPServer(("127.0.0.1", 0), Application) as application:
        threading.Thread(target=application.serve_forever, args=(0.01,), daemon=True).start()
        target = f"proxy_pass http://127.0.0.1:{application.server_port};"
        locations = [f"location /{i} {{ {target} {text} }}" for i, text in enumerate(SETTINGS)]
        (folder / "nginx.conf").write_text(CONFIG.format(port=port, locations="\n".join(locations)))
        process = subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"])
        try:
            give_up = time.monotonic() + WAIT_SECONDS
            while not (folder / "nginx.pid").exists():  # Written once it listens.
                assert process.poll() is None and time.monotonic() < give_up
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}", application
        finally:
            process.kill()
            process.wait()
            application.shutdown()


@contextmanager
def reading(nginx, settings, headers):
    """Yields an event that is set at the first words, then lets the response finish."""
    url, application = nginx
    application.release, arrived, got = threading.Event(), threading.Event(), {"body": ""}

    def read():
        with httpx2.stream(
            "POST", f"{url}/{SETTINGS.index(settings)}", headers=headers, timeout=WAIT_SECONDS
        ) as response:
            got["encoding"] = response.headers.get("content-encoding")
            for text in response.iter_text():
                got["body"] += text
                if START in got["body"]:
                    arrived.set()

    reader = threading.Thread(target=read)
    reader.start()
    try:
        yield arrived
    finally:
        application.release.set()
        reader.join()
    assert got == {"body": START + REST, "encoding": "gzip" if GZIP in settings else None}


@pytest.mark.matrix
@pytest.mark.parametrize("header", [False, True], ids=["", "X-Accel-Buffering"])
@pytest.mark.parametrize("settings", SETTINGS)
def test_which_settings_hold_events_back(nginx, settings, header):
    passes = header or OFF in settings or settings == HTTP_11
    with reading(nginx, settings, {"x-test-no-buffering": "1"} if header else {}) as arrived:
        assert arrived.wait(WAIT_SECONDS if passes else HELD_SECONDS) == passes


def test_only_http_1_1_shows_the_client_that_the_application_died(nginx):
    url, crash = nginx[0], {"x-test-crash": "1"}
    nginx[1].release = threading.Event()
    assert httpx2.post(f"{url}/{SETTINGS.index(OFF)}", headers=crash, timeout=60).text == START
    with pytest.raises(httpx2.RemoteProtocolError):
        httpx2.post(f"{url}/{SETTINGS.index(HTTP_11 + OFF)}", headers=crash, timeout=60)
