"""Answers one client with what the upstream answers, and keeps a `Call` for each request.

Each piece of a body passes unchanged and at once, and a response ends for the client as it ended
for the relay: whole, closed early, or reset. When the client leaves, the upstream is left too.
"""

import asyncio
import json
import socket
import struct
from collections.abc import Iterable
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING, Any, cast

import h11
import httpx2

from streamref.capture.containers.exchange import MAX_BYTES
from streamref.relay.call import Call, Ending, Headers

if TYPE_CHECKING:
    from streamref.relay.server import Relay

_MAX_HEAD_BYTES = 1_000_000
_ERROR_BODY_SECONDS = 3
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)
_ERROR_TYPES = {400: "invalid_request_error", 403: "permission_error", 502: "api_error"}
_UNREACHABLE = httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError


class Connection(asyncio.Protocol):
    def __init__(self, relay: "Relay") -> None:
        self.relay, self.upstream = relay, relay.upstream
        self.http = h11.Connection(h11.SERVER, _MAX_HEAD_BYTES)
        self.has_data, self.has_room = asyncio.Event(), asyncio.Event()
        self.has_room.set()
        self.call: Call | None = None

    # What asyncio reports of the client.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.client = cast(asyncio.Transport, transport)
        # Otherwise the system may hold a small event back, to send it with the next one.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A slow client must not hold up a response that is being timed: the wait would be taken
        # for the sender's silence. Past this size, a response is not judged.
        self.client.set_write_buffer_limits(MAX_BYTES)
        self.relay.connections.add(self)
        self.task = asyncio.create_task(self._serve())

    def data_received(self, data: bytes) -> None:
        if not self.task.done():
            self.http.receive_data(data)
            self.has_data.set()

    def pause_writing(self) -> None:
        self.has_room.clear()

    def resume_writing(self) -> None:
        self.has_room.set()

    def connection_lost(self, error: Exception | None) -> None:
        self.relay.connections.discard(self)
        if self.call and (self.call.status or 0) >= 400:
            # Some clients, such as urllib, leave on an error's status. Its body still says why.
            asyncio.get_running_loop().call_later(_ERROR_BODY_SECONDS, self.leave, "client-left")
        else:
            self.leave("client-left")

    def leave(self, ending: Ending) -> None:
        if self.call:
            self._finish(ending)
            self._break_off(was_reset=False)
        if not self.task.cancelling():
            self.task.cancel()
        self.client.abort()

    # One request after another.

    async def _serve(self) -> None:
        async with self.upstream.client() as sender:
            try:
                while True:
                    await self._pass_on(await self._read_request(), sender)
                    if self.http.our_state is not h11.DONE or self.client.is_closing():
                        break
                    self.http.start_next_cycle()
            except (h11.RemoteProtocolError, httpx2.InvalidURL):
                # The error's own text may quote a header, and so a key.
                self._refuse(400, "the request is not valid HTTP, or does not ask for a path")
            finally:
                # A close could lose the answer of a client that is still sending.
                with suppress(OSError):
                    self.client.write_eof()

    async def _next_event(self) -> Any:
        while (event := self.http.next_event()) is h11.NEED_DATA:
            self.has_data.clear()
            await self.has_data.wait()
        return event

    async def _read_request(self) -> Call:
        request: h11.Request = await self._next_event()
        path, _, query = request.target.decode().partition("?")
        if not path.startswith("/"):
            raise httpx2.InvalidURL("The client takes the relay for a proxy.")
        number, headers = next(self.relay.numbers), _decoded(request.headers.raw_items())
        call = Call(number, request.method.decode(), path, query, headers)
        call.added_secrets = self.upstream.secrets
        self.call = self.relay.open_calls[number] = call
        if self.http.they_are_waiting_for_100_continue:
            self._send(h11.InformationalResponse(status_code=100, headers=[]))
        while isinstance(event := await self._next_event(), h11.Data):
            call.request_body += event.data
        return call

    async def _pass_on(self, call: Call, sender: httpx2.AsyncClient) -> None:
        if why := self.upstream.refusal(call):
            # The SDK does not retry a 403.
            self._refuse(403, why)
            return
        try:
            async with aclosing(await self.upstream.send(sender, call)) as response:
                await self._pass_back(call, response)
        except (*_UNREACHABLE, httpx2.TooManyRedirects, httpx2.UnsupportedProtocol) as error:
            # The SDK retries a 502, as it would the failed connection itself.
            self._refuse(502, self.upstream.why_unreachable(error))
        except (httpx2.TransportError, h11.LocalProtocolError) as error:
            was_reset = isinstance(error, httpx2.NetworkError)
            # httpx2 has one exception for a connection that closed early and for broken HTTP.
            if not (was_reset or "closed" in str(error) or "disconnected" in str(error)):
                call.failure = f"the response is not valid HTTP: {str(error).partition(':')[0]}"
            self._finish("drop")
            self._break_off(was_reset)

    async def _pass_back(self, call: Call, response: httpx2.Response) -> None:
        status, headers = response.status_code, response.headers.raw
        reason = response.extensions.get("reason_phrase", b"")
        self._send(h11.Response(status_code=status, headers=headers, reason=reason))
        call.begin_response(status, _decoded(headers))
        # Unlike aiter_raw(), this does not pause after the last piece. In that pause a client
        # that has all it needs may close, and seem to have left early.
        async for piece in cast(httpx2.AsyncByteStream, response.stream):
            self._send(h11.Data(piece))
            call.keep(piece)
            await self.has_room.wait()
        self._send(h11.EndOfMessage())
        self._finish("end")

    def _send(self, event: h11.Event) -> None:
        if (data := self.http.send(event)) and not self.client.is_closing():
            self.client.write(data)

    def _refuse(self, status: int, why: str) -> None:
        """Answers in the upstream's place, with an error body like the API's."""
        error = {"type": _ERROR_TYPES[status], "message": f"streamref: {why}"}
        headers = [("content-type", "application/json"), ("connection", "close")]
        self._send(h11.Response(status_code=status, headers=headers))
        if self.call:
            self.call.own_status, self.call.failure = status, why
        if not (self.call and self.call.method == "HEAD"):
            self._send(h11.Data(json.dumps({"type": "error", "error": error}).encode()))
        self._send(h11.EndOfMessage())
        self._finish("drop")

    def _break_off(self, was_reset: bool) -> None:
        """HTTP/1.0 has no chunks, so its client would take a plain close for the body's end."""
        if was_reset or self.http.their_http_version == b"1.0":
            with suppress(OSError):
                connection = self.client.get_extra_info("socket")
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
        self.client.close()

    def _finish(self, ending: Ending) -> None:
        if call := self.call:
            self.call = None
            call.end(ending)
            del self.relay.open_calls[call.number]
            self.relay.finished(call)


def _decoded(headers: Iterable[tuple[bytes, bytes]]) -> Headers:
    return [(name.decode("latin-1"), value.decode("latin-1")) for name, value in headers]
