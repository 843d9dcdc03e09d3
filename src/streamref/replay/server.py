"""Puts the replay core on a loopback port."""

import math
import selectors
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from streamref.replay.calls import Call
from streamref.replay.core import Exchange, Replay
from streamref.replay.credentials import TOKEN, TOKEN_PATH
from streamref.replay.delivery import Delivery, as_it_is
from streamref.replay.faults import Fault
from streamref.replay.loopback import ApiHandler, LoopbackServer, Tell
from streamref.replay.queued import Response
from streamref.stream.jsontext import Json
from streamref.stream.shipped import shipped_spec

Observer = Callable[[Exchange], None]
_POLL_SECONDS = 0.1


class ReplayServer(LoopbackServer):
    """Fills `requests`, unless `observe` is given to take the exchanges."""

    def __init__(
        self,
        turns: Sequence[Response],
        fault: Fault | None = None,
        port: int = 0,
        delay: float = 0,
        tell: Tell = lambda message: None,
        check_requests: bool = False,
        observe: Observer | None = None,
    ) -> None:
        super().__init__(port, _Handler)
        self.delay, self.tell = delay, tell
        # Set when any client hangs up before its response has ended.
        self.client_left = threading.Event()
        self.hang_up = threading.Event()
        self.was_asked = False
        # Held while the queue is read or changed. A test's `when` may queue a response under it.
        self.lock = threading.RLock()
        self.load(turns, fault, check_requests, observe)

    def load(
        self,
        turns: Sequence[Response],
        fault: Fault | None = None,
        check_requests: bool = False,
        observe: Observer | None = None,
    ) -> None:
        """Starts afresh at the same address. Answers that are still being sent are dropped."""
        with self.lock:
            self.hang_up.set()
            self.hang_up = threading.Event()
            self.client_left.clear()
            self.turns = turns
            self.requests: list[Json] = []
            self.replay = Replay(shipped_spec(), turns, fault, self.delay, check_requests)
            self._observe = observe

    def answer(self, method: str, url: str, body: bytes, call: Call) -> Delivery:
        with self.lock:
            return self.report(self.replay.handle(method, url, call.headers, body))

    def report(self, exchange: Exchange) -> Delivery:
        self.was_asked = True
        if self._observe:
            self._observe(exchange)
        elif exchange.request is not None:
            self.requests.append(exchange.request)
        for message in filter(None, (exchange.refusal, exchange.warning)):
            self.tell(message)
        return exchange.answer

    def __exit__(self, *exception: object) -> None:
        self.hang_up.set()
        super().__exit__(*exception)


class _Handler(ApiHandler):
    server: ReplayServer

    def refuse(self, status: int, why: str) -> None:
        with self.server.lock:
            refusal = self.server.report(self.server.replay.refuse(status, why))
        self._send(refusal, self.server.hang_up)

    def respond(self, body: bytes) -> None:
        if self.path == TOKEN_PATH:
            self._send(as_it_is(Response.of_json(TOKEN)), self.server.hang_up)
            return
        call, hang_up = Call(self.path, self.headers.items(), body), self.server.hang_up
        answer = self.server.answer(self.command, self.path, body, call)
        client_left = False
        try:
            self._send(answer, hang_up)
        except ConnectionError:
            client_left = not hang_up.is_set()
        call.end(client_left)
        if client_left:
            self.server.client_left.set()

    def _send(self, answer: Delivery, hang_up: threading.Event) -> None:
        # Each pause counts from when the last was due to end, so that lateness does not add up.
        due = time.monotonic() + answer.wait
        self._wait_until(due, hang_up)
        if answer.status:
            self.begin(answer.status, answer.headers, may_drop=answer.ending != "end")
        for pause, data in answer.chunks():
            self._wait_until(due := due + pause, hang_up)
            self.send_chunk(data)
        self._wait_until(math.inf if answer.ending == "stall" else due + answer.last_pause, hang_up)
        if answer.ending == "end" and answer.status:
            # A client that leaves right after the last event has missed nothing.
            with suppress(ConnectionError):
                self.send_chunk(b"")

    def _wait_until(self, deadline: float, hang_up: threading.Event) -> None:
        """Raises ConnectionError as soon as the client leaves, or the server hangs up."""
        if deadline <= time.monotonic():
            return
        with selectors.DefaultSelector() as selector:
            selector.register(self.connection, selectors.EVENT_READ)
            while (left := deadline - time.monotonic()) > 0:
                is_readable = selector.select(min(left, _POLL_SECONDS))
                if hang_up.is_set() or (is_readable and not self.connection.recv(1)):
                    raise ConnectionResetError
