"""Answers the requests of one run of a program, and notes what it asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from urllib.parse import urlsplit

from streamref.probe.model import ANSWER, PLAIN, AgentCase, ProgramCase
from streamref.probe.program.call import Call, results_for
from streamref.probe.trickle import pausing_inside_characters
from streamref.replay.core import Exchange, Replay
from streamref.replay.faults import Fault
from streamref.replay.queued import JSON_HEADERS, Response, json_object
from streamref.replay.routes import ENDPOINT
from streamref.replay.send_back.history import blocks_of
from streamref.replay.sources.compose import Reply, compose
from streamref.stream.assemble import as_dict
from streamref.stream.emit import PIECE_SIZE, emit, frame
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

TIMEOUT_SECONDS = 30
WHOLE_ANSWER = ProgramCase(PLAIN, {}, "")
_ERROR_EVENT = replace(WHOLE_ANSWER, fault="error")
# A program that loops without end makes thousands.
_KEPT_REQUESTS = 100


@dataclass
class Run:
    """What one run did. Every value is plain JSON."""

    # The text of a whole answer.
    answer: str
    # The request that was to get the case, counted from 0, and the message that it got.
    target: int
    served: Json = field(default_factory=dict)
    # For each request in turn, whether it was answered with a stream.
    streamed: list[bool] = field(default_factory=list)
    # Their bodies. One that `continues` a thread has the thread's history filled in.
    requests: list[Json] = field(default_factory=list)
    # Why the first request that replay could not answer was turned away.
    refusal: str | None = None
    # None if the program had to be stopped.
    status: int | None = None
    stdout: str = ""
    stderr: str = ""

    @property
    def ending(self) -> str:
        return "did not end in time" if self.status is None else f"exited {self.status}"

    @property
    def later_requests(self) -> list[Json]:
        return self.requests[self.target + 1 :]


class Trial(Replay):
    """Gives one request the case, and every other request a whole answer.

    That request is number `target`. In an agent case, it is the first that offers the call's tool.
    """

    def __init__(
        self,
        case: ProgramCase,
        spec: Spec,
        target: int = 0,
        answer: str = ANSWER,
        call: Call | None = None,
    ) -> None:
        super().__init__(spec)
        self.case, self.call, self.seen = case, call, Run(answer, target)
        self._serials = count(1)
        # By the id of each message that was served: its request, with the message added.
        self._threads: dict[str, Json] = {}

    def handle(self, method: str, url: str, headers: Mapping[str, str], body: bytes) -> Exchange:
        # Some libraries take the base URL to end in /v1, and add only /messages.
        url = ENDPOINT if urlsplit(url).path == "/messages" else url
        seen, request = self.seen, self._with_history(json_object(body) or {})
        case = self._case_for(request)
        message = self._message(case, request, body)
        self.queue.clear()
        self.add(*self._response(case, message))
        exchange = super().handle(method, url, headers, body)
        seen.refusal = seen.refusal or exchange.refusal
        if exchange.request is not None:
            if case is self.case:
                seen.target, seen.served = len(seen.streamed), message
            seen.streamed.append(JSON_HEADERS[0] not in exchange.answer.headers)
            if len(seen.requests) < _KEPT_REQUESTS:
                seen.requests.append(request)
                self._threads[message["id"]] = _with_reply(request, message)
        return replace(exchange, answer=pausing_inside_characters(exchange.answer))

    def run(self, status: int | None, stdout: str, stderr: str) -> Run:
        return replace(self.seen, status=status, stdout=stdout, stderr=stderr)

    def _with_history(self, request: Json) -> Json:
        """The API holds the history of a thread, so a request in one has only what is new."""
        previous = as_dict(request.get("thread")).get("previous_message_id")
        if not (held := self._threads.get(str(previous))):
            return request
        messages = held["messages"] + blocks_of(request.get("messages"))
        whole = {"messages": messages, "thread": held.get("thread"), "continues": previous}
        return held | request | whole

    def _case_for(self, request: Json) -> ProgramCase:
        case, seen = self.case, self.seen
        if not (isinstance(case, AgentCase) and self.call):
            return case if len(seen.streamed) == seen.target else WHOLE_ANSWER
        if not seen.served:
            return case if self.call.is_offered_in(request) else WHOLE_ANSWER
        has_failed = any(results_for(seen.served, earlier) for earlier in seen.later_requests)
        if case.must == "keep-result" and results_for(seen.served, request) and not has_failed:
            return _ERROR_EVENT
        return WHOLE_ANSWER

    def _message(self, case: ProgramCase, request: Json, body: bytes) -> Json:
        answer = self.seen.answer
        content: list[str | Json] = [
            answer[: (len(answer) + 1) // 2] if case.stop_reason else answer
        ]
        if isinstance(case, AgentCase) and self.call:
            content = self.call.content_for(case, request)
        # A program that saves its history sends back the ids of earlier runs.
        serials = (number for number in self._serials if b"replay%06d" % number not in body)
        draft = compose(content, {"stop_reason": case.stop_reason}, self.spec, serials)
        reply = Reply((), draft=draft, spec=self.spec).given_to(request, "")
        return reply.message(self.spec) or {}

    def _response(self, case: ProgramCase, message: Json) -> tuple[Response, Fault | None]:
        if case.status:
            return Response.of_error(case.status, self.spec), None
        size = PIECE_SIZE
        if isinstance(case, AgentCase) and self.call:
            # However short a call is, it comes in several fragments.
            size = min(size, len(self.call.half) // 3 + 1)
        events = emit(message, self.spec, size)
        frames = [frame(_merged(event, case.adds.get(event["type"], {}))) for event in events]
        if case.padding:
            at = [event["type"] for event in events].index("content_block_delta")
            frames[at] = frames[at].removesuffix("}\n\n") + " " * case.padding + "}\n\n"
        after = len(frames) - case.left_out if case.left_out else None
        return Response(tuple(frames)), Fault(case.fault, after) if case.fault else None


def _with_reply(request: Json, message: Json) -> Json:
    """The program has no say in what a thread holds, so an empty text there is not its fault."""
    content = [block for block in message["content"] if block.get("text") != ""]
    reply = {"role": "assistant", "content": content}
    return request | {"messages": [*blocks_of(request.get("messages")), reply]}


def _merged(value: Json, added: Json) -> Json:
    return value | {
        name: _merged(value[name], inner) if isinstance(inner, dict) else inner
        for name, inner in added.items()
    }
