"""Answers the requests of one run of a program, and notes what it asked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from urllib.parse import urlsplit

from streamref.probe.model import ANSWER, ProgramCase
from streamref.probe.trickle import pausing_inside_characters
from streamref.replay.core import Exchange, Replay
from streamref.replay.faults import Fault
from streamref.replay.queued import JSON_HEADERS, Response
from streamref.replay.routes import ENDPOINT
from streamref.replay.sources.compose import Reply, compose
from streamref.stream.schema import Spec

TIMEOUT_SECONDS = 30
# Each case costs a run for each request that gets it, so only the first few and the last do.
_FIRST_TARGETS = 3


@dataclass(frozen=True)
class Run:
    """What one run did. Every value is plain JSON."""

    # None if the program had to be stopped.
    status: int | None
    stdout: str
    stderr: str
    # For each request in turn, whether it was answered with a stream.
    streamed: list[bool]
    # The request that was to get the case, counted from 0.
    target: int
    # The text of a whole answer.
    answer: str
    # Why the first request that replay could not answer was turned away.
    refusal: str | None


def targets(plain: Run) -> list[int]:
    """The requests that are worth breaking: those that stream or, if none does, any."""
    streams = [number for number, streamed in enumerate(plain.streamed) if streamed]
    numbers = streams or list(range(len(plain.streamed)))
    return sorted({*numbers[:_FIRST_TARGETS], *numbers[-1:]})


class Trial(Replay):
    """Gives one request the case, and every other request a whole answer.

    That request is `target`, or else the first that streamed in the `plain` run.
    """

    def __init__(
        self,
        case: ProgramCase,
        spec: Spec,
        plain: Run | None = None,
        target: int | None = None,
        answer: str = ANSWER,
    ) -> None:
        super().__init__(spec)
        self.case, self.answer = case, answer
        self.target = (targets(plain)[0] if plain else 0) if target is None else target
        self._streamed: list[bool] = []
        self._refusal: str | None = None

    @property
    def request_count(self) -> int:
        return len(self._streamed)

    def handle(self, method: str, url: str, headers: Mapping[str, str], body: bytes) -> Exchange:
        # Some libraries take the base URL to end in /v1, and add only /messages.
        url = ENDPOINT if urlsplit(url).path == "/messages" else url
        self.queue.clear()
        if len(self._streamed) == self.target:
            response, left_out = self._response_of_case(), self.case.left_out
            after = len(response.given_to({}, "").frames) - left_out if left_out else None
            self.add(response, Fault(self.case.fault, after) if self.case.fault else None)
        else:
            self.add(self._reply(self.answer))
        exchange = super().handle(method, url, headers, body)
        self._refusal = self._refusal or exchange.refusal
        if exchange.request is not None:
            self._streamed.append(JSON_HEADERS[0] not in exchange.answer.headers)
        return replace(exchange, answer=pausing_inside_characters(exchange.answer))

    def run(self, status: int | None, stdout: str, stderr: str) -> Run:
        streamed = list(self._streamed)
        return Run(status, stdout, stderr, streamed, self.target, self.answer, self._refusal)

    def _response_of_case(self) -> Response:
        if self.case.status:
            return Response.of_error(self.case.status, self.spec)
        if self.case.stop_reason:
            return self._reply(self.answer[: (len(self.answer) + 1) // 2], self.case.stop_reason)
        return self._reply(self.answer)

    def _reply(self, text: str, stop_reason: str | None = None) -> Response:
        draft = compose(text, {"stop_reason": stop_reason}, self.spec, count(1))
        return Reply((), draft=draft, spec=self.spec)
