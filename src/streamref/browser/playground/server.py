"""Delivers replay's answers as a connection would, and reports each step to the page."""

import asyncio
import itertools
import json
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial

import httpx2

from streamref.browser.playground.advice import Adviser, Tell
from streamref.browser.playground.waiting import LONG_WAIT
from streamref.replay.core import Replay
from streamref.replay.delivery import Delivery

SHOWN_CHARACTERS = 20_000
# A wait of this many seconds, with nothing on the screen, looks like a hang.
_NOTICEABLE_SECONDS = 3
# What httpx2 says on a real connection, so that the page and a terminal print the same.
_DROPPED = "peer closed connection without sending complete message body (incomplete chunked read)"
_UNANSWERED = "Server disconnected without sending a response."


class Server:
    def __init__(self, replay: Replay, tell: Tell, adviser: Adviser) -> None:
        self.replay, self.tell, self.adviser = replay, tell, adviser
        self._numbers = itertools.count(1)

    def answer(
        self, request: httpx2.Request, content: bytes
    ) -> tuple[httpx2.Response | None, "Body"]:
        """With no response, reading the body waits and raises as the request would."""
        path = request.url.raw_path.decode()
        exchange = self.replay.handle(request.method, path, request.headers, content)
        answer, tell = exchange.answer, partial(self.tell, request=next(self._numbers))
        # Of the headers only this one is shown. Another may hold a key.
        tell(
            "request",
            line=f"{request.method} {path}",
            beta=request.headers.get("anthropic-beta"),
            text=shortened(
                content.decode(errors="replace")
                if exchange.request is None
                else json.dumps(exchange.request, indent=2, ensure_ascii=False)
            ),
            status=answer.status,
        )
        for note in filter(None, (exchange.refusal, exchange.warning)):
            tell("note", text=note)
        body = Body(answer, request.extensions.get("timeout", {}).get("read"), tell)
        if answer.status is None:
            return None, body
        headers = [(name.encode(), value.encode()) for name, value in answer.headers]
        response = httpx2.Response(answer.status, headers=headers, stream=body)
        seconds = response.headers.get("retry-after", "")
        if response.is_error and seconds.isdecimal() and float(seconds) >= _NOTICEABLE_SECONDS:
            self.adviser.advise("retry_after", seconds)
        return response, body


class Body(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    def __init__(self, answer: Delivery, timeout: float | None, tell: Tell) -> None:
        self.answer, self.timeout, self.tell = answer, timeout, tell
        self.has_ended = False

    def __iter__(self) -> Iterator[bytes]:
        for step in self._steps():
            if isinstance(step, bytes):
                yield step
            else:
                time.sleep(step)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        for step in self._steps():
            if isinstance(step, bytes):
                yield step
            else:
                await asyncio.sleep(step)

    def close(self) -> None:
        self._end("closed")

    async def aclose(self) -> None:
        self.close()

    def _steps(self) -> Iterator[float | bytes]:
        """Seconds to wait and bytes to deliver, so that sync and async reads share the rest."""
        # A chunk may be one byte of an event. The pings of a stall come after the last frame.
        sizes = (len(f.encode(errors="surrogateescape")) for f in self.answer.frames if f)
        event, size = bytearray(), next(sizes, 0)
        yield from self._silence(self.answer.wait)
        for pause, data in self.answer.chunks():
            yield from self._silence(pause)
            if self.has_ended:
                raise httpx2.ReadError("[Errno 9] Bad file descriptor")
            event += data
            if len(event) >= size:
                self.tell("event", text=shortened(event.decode(errors="replace")))
                event, size = bytearray(), next(sizes, 0)
            yield data
        yield from self._silence(self.answer.last_pause)
        if self.answer.ending == "stall":
            self.tell("ending", ending="stall")
            while True:
                yield from self._silence(max(LONG_WAIT, self.timeout or 0))
        self._end(self.answer.ending)
        if self.answer.ending == "drop":
            raise httpx2.RemoteProtocolError(_DROPPED if self.answer.status else _UNANSWERED)

    def _silence(self, seconds: float) -> Iterator[float]:
        if not seconds:
            return
        if self.timeout is None or seconds < self.timeout:
            yield seconds
            return
        yield self.timeout
        self._end("timeout")
        raise httpx2.ReadTimeout("timed out")

    def _end(self, ending: str) -> None:
        if not self.has_ended:
            self.has_ended = True
            self.tell("ending", ending=ending)


def shortened(text: str) -> str:
    return text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "…"
