"""What the gateway gets from its upstream in one case, and when."""

import re
import secrets
import time
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from urllib.parse import urlsplit

from streamref.probe.gateway import chat_completions
from streamref.probe.gateway.cases import Api, GatewayCase
from streamref.probe.gateway.client import Client, text_in
from streamref.probe.model import ANSWER
from streamref.probe.trickle import Paced, pausing_inside_characters
from streamref.process.command import wait_until
from streamref.replay.calls import Call
from streamref.replay.core import Exchange, Replay
from streamref.replay.delivery import Chunk, Delivery, as_it_is, without_streaming
from streamref.replay.faults import PING, PING_SECONDS, Fault
from streamref.replay.queued import Response, json_object
from streamref.replay.sources.compose import compose
from streamref.stream.emit import emit
from streamref.stream.jsontext import Json
from streamref.stream.shipped import shipped_spec

# A failure repeats for this long, and then the upstream is well again. A gateway that asks twice
# more, a second apart, must pass the failure on. One that keeps asking gets its answer soon.
OUTAGE_SECONDS = 2.9
# Few spaces, so that a gateway which sends one word at a time does not make it many times larger.
_LARGE_TEXT = "High_tide_is_at_6:42_and_low_tide_is_around_midday. " * 1400
_MARK = re.compile(rb"probe-[0-9a-f]{16}")


def _gzipped(frames: tuple[str, ...]) -> Iterator[Chunk]:
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    for frame in frames:
        yield Chunk(0, packer.compress(frame.encode()) + packer.flush(zlib.Z_SYNC_FLUSH))
    yield Chunk(0, packer.flush())


class Upstream(Replay):
    """`patience` is how long it waits for something that it sent to reach `client`."""

    client: Client

    def __init__(self, case: GatewayCase, api: Api, patience: float) -> None:
        super().__init__(shipped_spec())
        self.case, self.api, self.patience = case, api, patience
        self.is_openai = api.name == "openai"
        self._text_in = chat_completions.text_in if self.is_openai else text_in
        # The client puts this in its question. It tells a late retry of an earlier case from a
        # request of this one, and keeps a gateway from answering out of its cache.
        self.mark = f"probe-{secrets.token_hex(8)}"
        fields = case.fields | {"usage": api.usage}
        content = _LARGE_TEXT if case.style == "large" else case.content
        self.message = compose(content, fields, self.spec, count(1)) | {"model": "probe"}
        self.requests: list[Call] = []
        # The method and path of each request that was not for a message.
        self.strays: list[str] = []
        # The body of the first answer.
        self.sent = ""
        self.has_recovered = False
        # Whether what the upstream waited for reached the client: each piece of text, or a ping.
        self.got_through = False
        # What it waited for in vain. Neither is set if the response broke off during a wait.
        self.held_back: str | None = None
        self._first_asked = 0.0

    def handle(self, method: str, url: str, headers: Mapping[str, str], body: bytes) -> Exchange:
        path = urlsplit(url).path
        if method != "POST" or not path.endswith(self.api.endpoint):
            self.strays.append(f"{method} {path}")
            return self.refuse(404, f"the probe answers only POST …{self.api.endpoint}.")
        request, mark = json_object(body), _MARK.search(body)
        if request is None:
            return self.refuse(400, "the request body is not a JSON object.")
        if mark and mark[0].decode() != self.mark:
            return self.refuse(400, "this request belongs to a case that is over.")
        self._first_asked = self._first_asked or time.monotonic()
        self.requests.append(Call(url, headers.items(), body))
        answer = self._answer(request)
        self.sent = self.sent or "".join(answer.frames)
        return Exchange(self._paced(answer, self.requests[-1]), request)

    def _answer(self, request: Json) -> Delivery:
        case, outage = self.case, min(OUTAGE_SECONDS, self.patience)
        if case.check == "failure" and time.monotonic() - self._first_asked > outage:
            self.has_recovered = True
            return self._message_for(request, None)
        headers = tuple(case.answer_headers.items())
        if not case.status:
            answer = self._message_for(request, Fault(case.fault) if case.fault else None)
            return replace(answer, headers=answer.headers + headers)
        if self.is_openai:
            error = chat_completions.error(case.status, headers)
        else:
            error = Response.of_error(case.status, self.spec, headers=headers)
        return as_it_is(error, delay=self.patience if case.style == "late" else 0)

    def _message_for(self, request: Json, fault: Fault | None) -> Delivery:
        message = self.message | {"model": str(request.get("model", "probe"))}
        if self.is_openai:
            return chat_completions.answer(message, request, fault, self.case)
        response = Response.of_events(emit(message, self.spec, self.case.piece_size), message)
        whole = None if request.get("stream") else without_streaming(response, fault, self.spec)
        return whole or as_it_is(response, fault)

    def _paced(self, answer: Delivery, request: Call) -> Delivery:
        if self.case.style == "gzip" and "gzip" in request.headers.get("accept-encoding", ""):
            headers = (*answer.headers, ("content-encoding", "gzip"))
            return Paced(answer.status, headers, paced=_gzipped(answer.frames))
        paces = {
            "buffering": self._in_step,
            "pings": self._with_pause,
            "client-leaves": self._without_end,
        }
        if not (pace := paces.get(self.case.check)):
            return pausing_inside_characters(answer)
        if request.body.get("stream"):
            return Paced(answer.status, answer.headers, paced=pace(answer.frames))
        # A whole answer has no pace, but it can be slow enough for the client to leave first.
        return replace(answer, wait=3 * self.patience if pace == self._without_end else 0)

    def _in_step(self, frames: tuple[str, ...]) -> Iterator[Chunk]:
        """Sends nothing more until the last piece of text has reached the client."""
        sent = ""
        for frame in frames:
            yield Chunk(0, frame.encode())
            sent += self._text_in(frame)
            if not self.held_back and not self._has_arrived(sent):
                self.held_back = sent
            self.got_through = sent == ANSWER and not self.held_back

    def _with_pause(self, frames: tuple[str, ...]) -> Iterator[Chunk]:
        """After the first piece of text, sends only pings until one has reached the client."""
        first = self._first_text(frames)
        yield Chunk(0, "".join(frames[: first + 1]).encode())
        for _ in range(round(self.patience / PING_SECONDS) or 1):
            yield Chunk(0, PING.encode())
            if wait_until(self.client.has_ping_after_text, PING_SECONDS):
                self.got_through = True
                break
        else:
            self.held_back = PING
        yield Chunk(0, "".join(frames[first + 1 :]).encode())

    def _without_end(self, frames: tuple[str, ...]) -> Iterator[Chunk]:
        """Keeps writing, since many gateways notice that a client has left only when they write."""
        first = self._first_text(frames)
        yield Chunk(0, "".join(frames[: first + 1]).encode())
        while True:
            yield Chunk(PING_SECONDS / 5, frames[first].encode())

    def _has_arrived(self, sent: str) -> bool:
        # A gateway may keep the last word until it knows that the word is whole.
        length = len(sent.rpartition(" ")[0])
        return wait_until(lambda: len(self.client.text) >= length, self.patience)

    def _first_text(self, frames: tuple[str, ...]) -> int:
        return next(at for at, frame in enumerate(frames) if self._text_in(frame))
