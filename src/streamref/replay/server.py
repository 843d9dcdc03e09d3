"""Answers POST /v1/messages with recorded turns, one for each request."""

import json
import select
import threading
from collections.abc import Sequence
from urllib.parse import urlsplit

from streamref.reference import load
from streamref.replay.faults import PING, PING_SECONDS, Fault
from streamref.replay.loopback import ApiHandler, LoopbackServer, Report
from streamref.replay.recording import Turn
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.spec import Json


class ReplayServer(LoopbackServer):
    def __init__(
        self,
        turns: Sequence[Turn],
        fault: Fault | None = None,
        port: int = 0,
        delay: float = 0,
        report: Report = lambda message: None,
    ) -> None:
        super().__init__(port, _Handler)
        self.turns, self.fault, self.delay, self.report = turns, fault, delay, report
        self.requests: list[Json] = []
        self.client_left = threading.Event()
        self._served = 0
        self._lock = threading.Lock()

    def take(self, request: Json) -> tuple[Turn, Fault | None] | None:
        with self._lock:
            self.requests.append(request)
            if self._served == len(self.turns):
                return None
            spared = self.fault and self.fault.once and len(self.requests) > 1
            fault = None if spared else self.fault
            turn = self.turns[self._served]
            # A broken turn is not used up, so that a retry gets the same one.
            self._served += not (fault and fault.breaks)
            return turn, fault


class _Handler(ApiHandler):
    server: ReplayServer

    def do_GET(self) -> None:
        self.refuse(404, "streamref replay answers only POST /v1/messages.", "not_found_error")

    def do_POST(self) -> None:
        body = self.read_body()
        if body is None:
            return
        if urlsplit(self.path).path != "/v1/messages":
            self.do_GET()
            return
        try:
            request = json.loads(body)
        except (ValueError, RecursionError):
            request = None
        if not isinstance(request, dict):
            self.refuse(400, "The request body is not a JSON object.")
        elif not (taken := self.server.take(request)):
            self._one_too_many()
        elif request.get("stream"):
            self._stream(*taken)
        else:
            self._whole(*taken)

    def _one_too_many(self) -> None:
        message = (
            f"streamref replay: request {len(self.server.requests)} is one too many; "
            f"the recordings hold {len(self.server.turns)} response(s). Name one for each request."
        )
        self.server.report(message)
        self.refuse(400, message)

    def _stream(self, turn: Turn, fault: Fault | None) -> None:
        kind = fault.kind if fault else None
        self.begin(
            200,
            {"content-type": "text/event-stream; charset=utf-8", "transfer-encoding": "chunked"},
        )
        try:
            for frame in fault.frames(turn.frames) if fault else turn.frames:
                data = frame.encode()
                size = 1 if kind == "bytes" else len(data)
                for start in range(0, len(data), size):
                    self.send_chunk(data[start : start + size])
                if self.server.delay:
                    self.server.closing.wait(self.server.delay)
            if kind in ("stall", "stall-pings"):
                self._stall(pings=kind == "stall-pings")
            elif kind != "drop":
                self.send_chunk(b"")
        except ConnectionError:
            self.server.client_left.set()

    def _stall(self, pings: bool) -> None:
        while not self.server.closing.is_set():
            # The client has nothing more to send, so a readable socket is a closed one.
            if select.select([self.connection], [], [], PING_SECONDS)[0]:
                self.server.client_left.set()
                return
            if pings:
                self.send_chunk(PING.encode())

    def _whole(self, turn: Turn, fault: Fault | None) -> None:
        """Without streaming, a failure comes before the status, so it is an HTTP error."""
        if fault and fault.kind in ("stall", "stall-pings"):
            self._stall(pings=False)
        elif fault and fault.kind in ("cut", "drop"):
            self.close_connection = True
        else:
            self._assembled(Turn(fault.frames(turn.frames)) if fault and fault.breaks else turn)

    def _assembled(self, turn: Turn) -> None:
        report, events = turn.judgement.report, [record.data for record in turn.judgement.records]
        if error := next((event for event in events if type_of(event) == "error"), None):
            statuses = {entry.name: entry.http for entry in load().error_types}
            self.send_json(statuses.get(type_of(as_dict(error).get("error")), 500), error)
        elif report["verdict"] == "complete" and report["messages"]:
            message = report["messages"][0]
            # A tool_use block always has an input, so one that was cut gets the empty one.
            content = [
                ({"input": {}} | b) if "partial_json" in b else b for b in message["content"]
            ]
            self.send_json(200, message | {"content": content})
        else:
            self.refuse(
                400,
                f"streamref replay: this recording is {report['verdict']}, so it has no whole "
                'message. Ask for it with "stream": true.',
            )
