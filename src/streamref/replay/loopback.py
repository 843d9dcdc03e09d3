"""What the replay and record servers share: HTTP on loopback, and running a command against it."""

import errno
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from streamref.errors import StreamrefError

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 64_000_000
Report = Callable[[str], None]


class LoopbackServer(ThreadingHTTPServer):
    """Serves from a thread for the length of a `with` block."""

    def __init__(self, port: int, handler: Callable[..., BaseHTTPRequestHandler]) -> None:
        self.closing = threading.Event()
        try:
            super().__init__((HOST, port), handler)
        except OSError as error:
            why = (
                "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
            )
            raise StreamrefError(f"Port {port} {why}. Choose another with --port.") from error

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class ApiHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the user's command."""

    def read_body(self) -> bytes | None:
        length = self.headers.get("content-length", "")
        if length.isdecimal() and int(length) <= MAX_REQUEST_BYTES:
            return self.rfile.read(int(length))
        limit = MAX_REQUEST_BYTES // 1_000_000
        self.refuse(400, f"Send a JSON body with a Content-Length of at most {limit} MB.")
        return None

    def refuse(self, status: int, message: str, kind: str = "invalid_request_error") -> None:
        self.send_json(status, {"type": "error", "error": {"type": kind, "message": message}})

    def send_json(self, status: int, value: object) -> None:
        body = json.dumps(value).encode()
        self.begin(status, {"content-type": "application/json", "content-length": str(len(body))})
        self.wfile.write(body)

    def begin(self, status: int, headers: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in {**headers, "connection": "close"}.items():
            self.send_header(name, value)
        self.end_headers()

    def send_chunk(self, data: bytes) -> None:
        """Chunks tell a clean end, which is an empty one, from a dropped connection."""
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))


def pointed_at(url: str, environment: Mapping[str, str]) -> dict[str, str]:
    """The environment with the SDK sent to this server, past any proxy."""
    direct = ",".join(
        filter(None, [environment.get("no_proxy") or environment.get("NO_PROXY"), HOST])
    )
    return {**environment, "ANTHROPIC_BASE_URL": url, "NO_PROXY": direct, "no_proxy": direct}


def keyless(url: str) -> dict[str, str]:
    """As `pointed_at`, with a dummy key in place of every real Anthropic setting."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("ANTHROPIC_")}
    return pointed_at(url, clean) | {"ANTHROPIC_API_KEY": "replay-needs-no-key"}


def run_command(command: Sequence[str], environment: Mapping[str, str]) -> int:
    """Returns the status as a shell would."""
    try:
        process = subprocess.Popen(command, env=environment)
    except OSError as error:
        raise StreamrefError(f"Cannot run {command[0]!r}: {error.strerror}.") from error
    previous = signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    try:
        status = process.wait()
    except KeyboardInterrupt:
        # Ctrl-C reached the command too. Give it a moment to end by itself.
        try:
            status = process.wait(2)
        except subprocess.TimeoutExpired:
            process.terminate()
            status = process.wait()
    finally:
        signal.signal(signal.SIGTERM, previous)
    return status if status >= 0 else 128 - status
