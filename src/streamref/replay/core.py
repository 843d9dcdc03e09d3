"""Decides what each request gets. It does no I/O, and leaves locking to its caller."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from urllib.parse import parse_qs, urlsplit

from streamref.errors import StreamrefError, shortened
from streamref.replay.bedrock import as_bedrock, asked_to_count
from streamref.replay.delivery import Delivery, as_it_is, without_streaming
from streamref.replay.faults import Fault
from streamref.replay.matching import Queued, choose, last_user_text
from streamref.replay.queued import Response, json_object
from streamref.replay.routes import ENDPOINT, Route, route_of
from streamref.replay.send_back.judge import SendBackJudge
from streamref.replay.sources.compose import input_tokens
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec


@dataclass(frozen=True)
class Exchange:
    """One request and its answer.

    `request` is the body of a request for a message, as it was sent. `refusal` says why replay
    turned a request away, and `warning` what the user should know about an answer that it got.
    """

    answer: Delivery
    request: Json | None = None
    refusal: str | None = None
    warning: str | None = None
    # The API would refuse this request too.
    is_mistake: bool = False


class Replay:
    """A queue of responses."""

    def __init__(
        self,
        spec: Spec,
        responses: Iterable[Response] = (),
        fault: Fault | None = None,
        delay: float = 0,
        check_requests: bool = False,
    ) -> None:
        """A response that `fault` breaks is not used up, so that a retry gets the same one."""
        self.spec, self.delay, self.check_requests = spec, delay, check_requests
        self.queue: deque[Queued] = deque()
        self._requests = self._used = 0
        self._request_ids = (f"req_replay{number:06}" for number in count(1))
        self._judge = SendBackJudge(spec)
        for response in responses:
            if not fault or response.status != 200:
                self.add(response)
                continue
            repeats = fault.breaks and not fault.once
            self.queue.append(Queued(response, fault, repeats, delay=delay))
            if fault.once and fault.breaks:
                self.add(response)
            fault = None if fault.once else fault

    def repeat_last(self) -> None:
        """Lets the last response in the queue answer every later request too."""
        self.queue[-1] = self.queue[-1]._replace(repeats=True)

    def add(self, response: Response, fault: Fault | None = None) -> None:
        """Queues a response for one request, whether `fault` breaks it or not."""
        self.queue.append(Queued(response, fault, delay=self.delay))

    def handle(self, method: str, url: str, headers: Mapping[str, str], body: bytes) -> Exchange:
        """`url` may be just a path and a query. `body` has been decompressed."""
        address = urlsplit(url)
        if not (found := route_of(method, address.path)):
            return self.refuse(
                404,
                f"only POST {ENDPOINT} and its count_tokens are answered, also on Bedrock's and "
                f"Vertex AI's paths, not {method} {address.path}.",
            )
        route, moved_to_path = found
        if (sent := json_object(body)) is None:
            exchange = self.refuse(400, "the request body is not a JSON object.")
        elif route.counts_tokens:
            exchange = self._count(sent, route)
        else:
            is_beta = (
                parse_qs(address.query).get("beta") == ["true"]  # From older SDKs.
                or any(name.lower() == "anthropic-beta" for name in headers)
                or "anthropic_beta" in sent  # On Bedrock.
            )
            self._requests += 1
            exchange = replace(self._respond(sent | moved_to_path, is_beta), request=sent)
        if route.is_bedrock:
            return replace(exchange, answer=as_bedrock(exchange.answer, self.spec))
        return exchange

    def refuse(self, status: int, why: str) -> Exchange:
        return self._error(status, f"streamref replay: {why}")

    def _error(self, status: int, message: str) -> Exchange:
        request_id = next(self._request_ids)
        error = Response.of_error(status, self.spec, message).given_to({}, request_id)
        return Exchange(_with_request_id(as_it_is(error), request_id), refusal=message)

    def _count(self, request: Json, route: Route) -> Exchange:
        if route.is_bedrock:
            counted = {"inputTokens": input_tokens(asked_to_count(request))}
        else:
            counted = {"input_tokens": input_tokens(request)}
        answer = as_it_is(Response.of_json(counted))
        return Exchange(_with_request_id(answer, next(self._request_ids)))

    def _respond(self, request: Json, is_beta: bool) -> Exchange:
        try:
            index = choose(self.queue, request)
        except StreamrefError as error:
            return self.refuse(400, f"for request {self._requests}, {error}.")
        if index is None:
            return self.refuse(400, self._why_nothing_fits(request))
        breaches = self._judge.breaches(request) if self.check_requests else []
        if breaches and breaches[0].refused:
            refusal = f"{breaches[0].text} (streamref replay refused request {self._requests}.)"
            return replace(self._error(400, refusal), is_mistake=True)
        queued = self.queue[index]
        if not queued.repeats:
            del self.queue[index]
            self._used += 1
        request_id = next(self._request_ids)
        response = queued.response.given_to(request, request_id)
        if response.exact or request.get("stream"):
            answer = as_it_is(response, queued.fault, queued.delay)
        elif whole := without_streaming(response, queued.fault, self.spec, queued.delay):
            answer = whole
        else:
            return self.refuse(
                400,
                "this recording is incomplete or malformed, so it has no whole message. "
                'Ask for it with "stream": true.',
            )
        if self.check_requests and (message := response.message(self.spec)):
            self._judge.remember(request, message)
        losses = [f"streamref replay: request {self._requests}, {loss.text}" for loss in breaches]
        beta = None if is_beta else self._beta_warning(response)
        warning = "\n".join(filter(None, [*losses, beta])) or None
        return Exchange(_with_request_id(answer, request_id), warning=warning)

    def _why_nothing_fits(self, request: Json) -> str:
        if not self.queue:
            return (
                f"request {self._requests} is one too many; {self._used} response(s) were queued. "
                "Give one for each request, retries included."
            )
        return (
            f"request {self._requests} fits no queued response. Its last user message is "
            f"{shortened(last_user_text(request), 200)!r}. "
            f"Queued: {', '.join(queued.label for queued in self.queue)}."
        )

    def _beta_warning(self, response: Response) -> str | None:
        blocks, reasons = self.spec["beta"]["blocks"], self.spec["beta"]["stop_reasons"]
        body = response.body
        # Search the text first, since a long response is slow to parse and few have beta parts.
        if not any(f'"{name}"' in body for name in blocks + reasons):
            return None
        for event in response.read_events(self.spec):
            block = type_of(event.get("content_block"))
            reason = as_dict(event.get("delta")).get("stop_reason")
            if block in blocks or reason in reasons:
                found = f"block `{block}`" if block in blocks else f"stop reason `{reason}`"
                return (
                    f"streamref replay: request {self._requests} is not beta, but its response "
                    f"has the beta {found}. Call client.beta.messages and name the beta in "
                    "`betas`: client.messages can lose part of such a response without an error."
                )
        return None


def _with_request_id(answer: Delivery, request_id: str) -> Delivery:
    if any(name.lower() == "request-id" for name, _ in answer.headers):
        return answer
    return replace(answer, headers=(*answer.headers, ("request-id", request_id)))
