"""Copies bytes between one client and the upstream, and keeps a `Call` for each request.

Each client connection has one upstream connection, and when either closes so does the other.
"""

import asyncio
import json
import socket
import struct
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import cast

from streamref.capture.containers.exchange import MAX_BYTES
from streamref.relay.call import Call, Ending
from streamref.relay.framing import UNTIL_CLOSE, FramingError, Head, Length, Piece, Splitter
from streamref.relay.upstream import UnreachableError, Upstream

_READ_BYTES = 65536
_MAX_UNSENT_BYTES = 1_000_000
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


@dataclass
class Traffic:
    """What all the connections of one relay share."""

    upstream: Upstream
    finished: Callable[[Call], None]
    uncompressed: bool
    # By their numbers.
    open_calls: dict[int, Call] = field(default_factory=dict)
    numbers: Iterator[int] = field(default_factory=lambda: count(1))
    connections: set["Connection"] = field(default_factory=set)


class Connection(asyncio.Protocol):
    """A client's connection. `_UpstreamSide` hands it what happens on the upstream's."""

    def __init__(self, traffic: Traffic) -> None:
        self.traffic = traffic
        self.requests = Splitter(lambda head: head.body_length(default=0))
        # None once the upstream has sent something that is not HTTP.
        self.responses: Splitter | None = Splitter(self._response_length)
        # The calls that await their response. The first is the one being answered.
        self.calls: deque[Call] = deque()
        self.upstream: asyncio.Transport | None = None
        self.connecting: asyncio.Task[None] | None = None
        # What the client sent before the upstream connection was open.
        self.unsent = bytearray()
        self.is_over = False
        # After a 101, as for a WebSocket, the bytes are no longer HTTP.
        self.is_upgraded = False
        # The response has neither a length nor chunks, so closing the connection is its end.
        self.ends_at_close = False

    # From the client to the upstream.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.client = cast(asyncio.Transport, transport)
        # Otherwise the system may hold a small event back, to send it with the next one.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A slow client must not hold up a response that is being timed: the wait would be taken
        # for the sender's silence. Past this size, a response is not judged.
        self.client.set_write_buffer_limits(MAX_BYTES)
        self.traffic.connections.add(self)

    def data_received(self, data: bytes) -> None:
        if self.is_over:
            return
        if self.is_upgraded:
            self._send_on(data)
            return
        outgoing = bytearray()
        try:
            for part in self.requests.feed(data):
                if isinstance(part, Head):
                    outgoing += self._begin_call(part).encode()
                elif isinstance(part, Piece):
                    outgoing += part.raw
                    if self.calls:
                        self.calls[-1].keep_request(part.content)
        except FramingError as error:
            self._refuse("400 Bad Request", f"the request is not valid HTTP: {error}")
        else:
            self._send_on(bytes(outgoing))

    def _begin_call(self, request: Head) -> Head:
        """Returns the head to send on."""
        if self.traffic.uncompressed:
            kept = (ln for ln in request.lines if not ln.lower().startswith("accept-encoding:"))
            request = Head(request.first_line, (*kept, "Accept-Encoding: identity"))
        addressed = self.traffic.upstream.addressed(request)
        call = Call(next(self.traffic.numbers), request)
        self.calls.append(call)
        self.traffic.open_calls[call.number] = call
        self.connecting = self.connecting or asyncio.create_task(self._connect())
        return addressed

    async def _connect(self) -> None:
        try:
            await self.traffic.upstream.connect(lambda: _UpstreamSide(self))
        except UnreachableError as error:
            # The SDK retries a 502, as it would the failed connection itself.
            self._refuse("502 Bad Gateway", str(error))

    def upstream_opened(self, transport: asyncio.Transport) -> None:
        self.upstream = transport
        if self.is_over:
            transport.abort()
            return
        self.client.resume_reading()
        transport.write(bytes(self.unsent))
        self.unsent.clear()

    def _send_on(self, data: bytes) -> None:
        if self.upstream:
            self.upstream.write(data)
            return
        self.unsent += data
        if len(self.unsent) > _MAX_UNSENT_BYTES:
            self.client.pause_reading()

    # From the upstream to the client.

    def pass_back(self, data: bytes) -> None:
        if self.is_over:
            return
        self.client.write(data)
        if not self.responses:
            return
        content = bytearray()
        try:
            for part in self.responses.feed(data):
                if isinstance(part, Piece):
                    content += part.content
                elif isinstance(part, Head):
                    self._begin_response(part)
                elif self.calls[0].response:
                    self._keep(content)
                    self._finish("end")
        except FramingError as error:
            # The bytes still pass, and the client makes of them what it can.
            self.responses = None
            self._keep(content)
            while self.calls:
                self._finish("drop", f"the response is not valid HTTP: {error}")
        self._keep(content)

    def _begin_response(self, response: Head) -> None:
        if not self.calls:
            raise FramingError("no request asked for it")
        self.is_upgraded = response.status() == 101
        # After a `100 Continue`, the real response is still to come.
        if response.status() >= 200 or self.is_upgraded:
            self.calls[0].begin_response(response)

    def _response_length(self, response: Head) -> Length:
        call = self.calls[0]
        has_no_body = call.status in (None, 204, 304) or call.method == "HEAD"
        length = 0 if has_no_body else response.body_length(default=UNTIL_CLOSE)
        self.ends_at_close = length == UNTIL_CLOSE
        return length

    def _keep(self, content: bytearray) -> None:
        """Bytes that were read together came at the same time, so they are kept as one chunk."""
        if content:
            self.calls[0].keep_response(bytes(content))
            content.clear()

    # A client that falls too far behind slows the upstream, as it would with no relay.

    def pause_writing(self) -> None:
        if self.upstream and not self.is_over:
            self.upstream.pause_reading()

    def resume_writing(self) -> None:
        if self.upstream and not self.is_over:
            self.upstream.resume_reading()

    # The ways in which a connection ends.

    def connection_lost(self, error: Exception | None) -> None:
        self.traffic.connections.discard(self)
        self.leave("client-left")

    def eof_received(self) -> None:
        self.leave("client-left")

    def leave(self, ending: Ending) -> None:
        self._close_upstream(ending)
        if ending == "interrupted" and self.ends_at_close:
            # A plain close would tell the client that such a body is whole.
            self._reset_on_close()
        self.client.abort()

    def upstream_closed(self, was_reset: bool) -> None:
        if self.is_over:
            return
        if self.ends_at_close and self.calls and not was_reset:
            self._finish("end")
        self._close_upstream("drop")
        if was_reset:
            self._reset_on_close()
            self.client.close()
        else:
            self._stop_sending()

    def _stop_sending(self) -> None:
        """Goes on reading, since a client may read the answer only once it has sent everything."""
        self.client.resume_reading()
        with suppress(OSError):
            self.client.write_eof()

    def _reset_on_close(self) -> None:
        with suppress(OSError):
            connection = self.client.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)

    def _refuse(self, status: str, why: str) -> None:
        """Answers in the upstream's place, with an error body like the API's."""
        kind = "api_error" if status.startswith("5") else "invalid_request_error"
        error = {"type": "error", "error": {"type": kind, "message": f"streamref: {why}"}}
        body = json.dumps(error).encode()
        lines = (
            "content-type: application/json",
            f"content-length: {len(body)}",
            "connection: close",
        )
        if not (self.calls and self.calls[0].response):
            self.client.write(Head(f"HTTP/1.1 {status}", lines).encode() + body)
        self._close_upstream("drop", why)
        self._stop_sending()

    def _close_upstream(self, ending: Ending, failure: str | None = None) -> None:
        self.is_over = True
        if self.connecting:
            self.connecting.cancel()
        if self.upstream:
            self.upstream.abort()
        while self.calls:
            self._finish(ending, failure)

    def _finish(self, ending: Ending, failure: str | None = None) -> None:
        call = self.calls.popleft()
        call.ending, call.ended_at, call.failure = ending, call.now(), failure
        del self.traffic.open_calls[call.number]
        self.traffic.finished(call)


class _UpstreamSide(asyncio.BufferedProtocol):
    """With a plain Protocol, asyncio would allocate 256 kB to read each small event."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.buffer = memoryview(bytearray(_READ_BYTES))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.connection.upstream_opened(cast(asyncio.Transport, transport))

    def get_buffer(self, sizehint: int) -> memoryview:
        return self.buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.connection.pass_back(bytes(self.buffer[:nbytes]))

    def eof_received(self) -> None:
        self.connection.upstream_closed(was_reset=False)

    def connection_lost(self, error: Exception | None) -> None:
        self.connection.upstream_closed(was_reset=error is not None)

    def pause_writing(self) -> None:
        self.connection.client.pause_reading()

    def resume_writing(self) -> None:
        self.connection.client.resume_reading()
