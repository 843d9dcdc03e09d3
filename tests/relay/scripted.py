"""An upstream that sends exactly the bytes it is told to, and a client that keeps what it gets."""

import http.client
import json
import re
import socket
import socketserver
import struct
import threading
import time
from contextlib import contextmanager, suppress
from queue import Queue

from streamref.relay.server import Relay
from streamref.relay.upstream import Upstream
from tests.support import turns

# Only a test that fails waits this long.
WAIT = 60
KEY = "sk-ant-dummy-key-that-must-not-show"
FRAMES = [frame.encode() for frame in turns("text")[0].frames]
BODY = b"".join(FRAMES)
STREAM_HEAD = (
    b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nrequest-id: req_1\r\n"
    b"Transfer-Encoding: chunked\r\n\r\n"
)
LAST_CHUNK = b"0\r\n\r\n"


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def whole(status, body, *headers):
    lines = "".join(f"{header}\r\n" for header in (*headers, f"Content-Length: {len(body)}"))
    return f"HTTP/1.1 {status} X\r\n{lines}\r\n".encode() + body


def error(status, message="No.", *headers):
    body = {"type": "error", "error": {"type": "api_error", "message": message}}
    return whole(status, json.dumps(body).encode(), "content-type: application/json", *headers)


def request(path="/v1/messages", method="POST", body=b'{"stream": true}', headers=()):
    lines = ("Host: relay", f"X-Api-Key: {KEY}", *headers, f"Content-Length: {len(body)}")
    return "\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode() + body


HEALTHY = (STREAM_HEAD, *map(chunk, FRAMES), LAST_CHUNK)
HALF = (STREAM_HEAD, *map(chunk, FRAMES[:4]))


def close(connection):
    connection.shutdown(socket.SHUT_WR)


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    socket.close(connection.detach())


class Scripted(socketserver.ThreadingTCPServer):
    """Each request gets the next script, and the last script is used again.

    A script may be a function of the request's bytes that gives one. Its steps are bytes to send,
    seconds to wait, an event to wait for, or a function of the socket.
    """

    daemon_threads = True
    request_queue_size = 1024

    def __init__(self, *scripts, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.scripts, self.requests, self.connections = list(scripts), [], 0
        self.peer_closed = threading.Event()
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_address[1]}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Handler(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections += 1
        with suppress(OSError):
            while received := self._request():
                self.server.requests.append(received)
                scripts = self.server.scripts
                script = scripts.pop(0) if len(scripts) > 1 else scripts[0]
                for step in script(received) if callable(script) else script:
                    self._do(step)
        self.server.peer_closed.set()

    def _request(self):
        received = b""
        while not received.endswith(b"\r\n\r\n"):
            if not (line := self.rfile.readline()):
                return None
            received += line
        if length := re.search(rb"(?i)content-length: (\d+)", received):
            return received + self.rfile.read(int(length[1]))
        while b"chunked" in received and not received.endswith(b"\r\n" + LAST_CHUNK):
            received += self.rfile.readline()
        return received

    def _do(self, step):
        if isinstance(step, bytes):
            self.request.sendall(step)
        elif isinstance(step, threading.Event):
            step.wait(WAIT)
        elif callable(step):
            step(self.request)
        else:
            time.sleep(step)


def connect(url):
    return socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), timeout=WAIT)


def read(connection, count):
    data = bytearray()
    while len(data) < count and (more := connection.recv(min(count - len(data), 1 << 20))):
        data += more
    return bytes(data)


def sent_by(script):
    return b"".join(step for step in script if isinstance(step, bytes))


@contextmanager
def relaying(url=None):
    """Yields a relay to `url`, whose `calls` is a queue of the calls that have ended."""
    calls = Queue()
    with Relay(Upstream(url), calls.put) as relay:
        relay.calls = calls
        yield relay


def response_on(client, method="POST"):
    response = http.client.HTTPResponse(client, method=method)
    response.begin()
    return response


def received(client, size=None):
    """The status, the body and the ending that the client sees. It stops after `size` bytes."""
    status, body = None, b""
    try:
        with response_on(client) as response:
            status = response.status
            while len(body) != size and (more := response.read1()):
                body += more
            return status, body, "drop" if response.length and size is None else "end"
    except (http.client.IncompleteRead, http.client.RemoteDisconnected):
        return status, body, "drop"
    except ConnectionResetError:
        return status, body, "reset"


def body_of(script):
    """For a script with a head, and then one chunk in each step."""
    return b"".join(s.partition(b"\r\n")[2][:-2] for s in script[1:] if isinstance(s, bytes))


def through(url, sent=None, size=None):
    """What a client receives through a relay to `url`, and the relay's call."""
    with relaying(url) as relay:
        with connect(relay.url) as client:
            client.sendall(sent or request())
            seen = received(client, size)
        return seen, relay.calls.get(timeout=WAIT)


def call_for(script, sent=None, path=""):
    """The call of a client that reads all that the script sends."""
    stays_open = STREAM_HEAD[:15] in sent_by(script) and script[-1] not in (close, LAST_CHUNK)
    with Scripted(script) as upstream:
        return through(upstream.url + path, sent, len(body_of(script)) if stays_open else None)[1]
