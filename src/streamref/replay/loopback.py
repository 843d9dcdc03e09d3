"""HTTP on loopback: a server that runs in a thread, and a handler that reads any request."""

import errno
import re
import socket
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from streamref.capture.http.inflate import InflateError, Inflater, TooLargeError
from streamref.errors import StreamrefError
from streamref.replay.environment import HOST

MAX_REQUEST_BYTES = 64_000_000
# Shows a line to the person who runs the server.
Tell = Callable[[str], None]
_BLOCK_BYTES = 65536
_LINGER_SECONDS = 5
# These describe one connection, so each server on the way writes its own.
_HOP_BY_HOP = {"connection", "keep-alive", "content-length", "transfer-encoding"}


class LoopbackServer(ThreadingHTTPServer):
    """Serves from a thread for the length of a `with` block."""

    # With the default of 5, the system resets clients that connect at the same moment.
    request_queue_size = 1024

    def __init__(self, port: int, handler: Callable[..., BaseHTTPRequestHandler]) -> None:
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
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _BadBodyError(Exception):
    """Its arguments are the status to answer with and the reason."""


class ApiHandler(BaseHTTPRequestHandler):
    """Reads a request of any method, and hands its body to `respond`."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self, body: bytes) -> None:
        raise NotImplementedError

    def refuse(self, status: int, why: str) -> None:
        raise NotImplementedError

    def do_POST(self) -> None:
        self.close_connection = True
        try:
            body = self._body()
        except _BadBodyError as error:
            self.refuse(*error.args)
            self._linger()
        else:
            self.respond(body)

    do_GET = do_HEAD = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = do_POST

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the user's command."""

    def begin(
        self, status: int, headers: Iterable[tuple[str, str]], may_drop: bool = False
    ) -> None:
        """`may_drop` leaves out `connection: close`, after which Node takes a drop for an end.

        Every other response says it, so that no async client keeps a connection past its loop.
        """
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in _HOP_BY_HOP:
                self.send_header(name, value)
        if self._takes_chunks:
            self.send_header("transfer-encoding", "chunked")
        if not may_drop:
            self.send_header("connection", "close")
        self.end_headers()

    def send_chunk(self, data: bytes) -> None:
        """Chunks tell a clean end, which is an empty one, from a dropped connection."""
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data) if self._takes_chunks else data)

    @property
    def _takes_chunks(self) -> bool:
        """HTTP/1.0, which nginx speaks by default, has none. A drop then looks like an end."""
        return self.request_version != "HTTP/1.0"

    def _body(self) -> bytes:
        body = bytearray()
        for size in self._sizes():
            if len(body) + size > MAX_REQUEST_BYTES:
                megabytes = MAX_REQUEST_BYTES // 1_000_000
                raise _BadBodyError(413, f"the request body is over {megabytes} MB.")
            body += self.rfile.read(size)
        inflater = Inflater(self.headers.get("content-encoding", ""), MAX_REQUEST_BYTES)
        try:
            return inflater.feed(bytes(body))
        except InflateError as error:
            status = 413 if isinstance(error, TooLargeError) else 400
            raise _BadBodyError(status, f"the request body cannot be read: {error}.") from None

    def _sizes(self) -> Iterator[int]:
        """The length of each piece of the body, which the caller reads before the next."""
        if self.headers.get("transfer-encoding", "").lower() != "chunked":
            length = self.headers.get("content-length", "0").strip()
            if not re.fullmatch("[0-9]{1,20}", length):
                raise _BadBodyError(400, "the request's Content-Length is not a number.")
            yield int(length)
            return
        while line := re.match(rb"[0-9a-fA-F]+", self.rfile.readline(_BLOCK_BYTES)):
            if not (size := int(line[0], 16)):
                while self.rfile.readline(_BLOCK_BYTES).strip():
                    pass  # Trailers.
                return
            yield size
            self.rfile.readline(2)
        raise _BadBodyError(400, "the request's chunked body is broken.")

    def _linger(self) -> None:
        """A client reads its answer only once it has sent everything, so take the rest."""
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_WR)
            self.connection.settimeout(_LINGER_SECONDS)
            while self.connection.recv(_BLOCK_BYTES):
                pass
