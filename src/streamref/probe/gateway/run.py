"""Takes a gateway through the cases."""

import time
from collections.abc import Sequence
from dataclasses import replace

from streamref.errors import StreamrefError
from streamref.probe.gateway.cases import GATEWAY_CASES, UPSTREAMS, GatewayCase
from streamref.probe.gateway.client import Client, endpoint_of, request_headers
from streamref.probe.gateway.compare import compare, spoilt
from streamref.probe.gateway.history import answered
from streamref.probe.gateway.seen import Seen
from streamref.probe.gateway.setup import why_untestable
from streamref.probe.gateway.upstream import Upstream
from streamref.probe.model import PLAIN
from streamref.probe.result import Result
from streamref.process.command import wait_until
from streamref.replay.send_back.judge import model_version
from streamref.replay.server import ReplayServer
from streamref.stream.assemble import type_of
from streamref.stream.jsontext import Json

TIMEOUT_SECONDS = 15
MODEL = "claude-sonnet-5-6"
_THIS_MACHINE = ("127.0.0.1", "localhost", "0.0.0.0")


class GatewayProbe:
    """Use it in a `with` block of its `server`, which is the upstream. Try the plain case first."""

    def __init__(
        self, url: str, port: int, upstream: str, model: str, headers: Sequence[str], timeout: float
    ) -> None:
        self.url, self.headers = endpoint_of(url), request_headers(headers)
        if self.url.host in _THIS_MACHINE and self.url.port == port:
            raise StreamrefError(
                "--port is the gateway's own. Give the port of the upstream that it calls."
            )
        self.api, self.model, self.timeout = UPSTREAMS[upstream], model, timeout
        # How long to wait for what should happen at once. A faithful gateway never uses it up.
        self.patience = timeout / 3
        self.server = ReplayServer([], port=port)
        self._plain_warnings: set[str] = set()
        # What earlier cases showed. Later ones then wait less, so a stuck gateway is reported soon.
        self._has_hung = False
        self._is_in_cooldown = False
        self._is_gone = False

    def try_case(self, case: GatewayCase) -> Result:
        if self.api.name not in case.upstreams:
            return Result(case.name, "not-tried", f"Only with --upstream {case.upstreams[0]}.")
        if self._is_gone:
            return Result(case.name, "not-reached", "The gateway no longer answers.")
        if case.name == PLAIN:
            return self._try_plain(case)
        seen = self._exchange(case)
        if not seen.upstream.requests:
            if not self._calls_upstream_again():
                self._is_gone = seen.client.status is None
                return _out_of_service(seen)
            seen = self._exchange(case)
        if case.check == "history" and seen.upstream.requests:
            # It sends back what arrived, with the gateway's ids, unless that was spoilt on its
            # way here. Other cases report that.
            said = seen.ideal["messages"][0]["content"] if any(spoilt(seen)) else seen.content
            seen = self._exchange(case, answered(said, case.reply))
        return compare(seen)

    def _try_plain(self, case: GatewayCase) -> Result:
        deadline = time.monotonic() + self.timeout
        # A gateway that was started a moment ago may not be listening yet.
        while (seen := self._exchange(case)).client.ending == "unreachable":
            if time.monotonic() > deadline:
                break
            time.sleep(self.patience / 20)
        if why := why_untestable(seen, self.server.url, self.model):
            return Result(case.name, "untestable", why, seen.evidence)
        self._plain_warnings = seen.warnings
        return compare(replace(seen, plain_warnings=seen.warnings))

    def _calls_upstream_again(self) -> bool:
        """Whether a plain request gets through, if need be after a wait.

        If so, the gateway refused one case's request, or had a short cooldown: a time in which it
        does not call an upstream that has failed.
        """
        plain, limit = GATEWAY_CASES[0], 0 if self._is_in_cooldown else self.timeout / 2
        does = wait_until(lambda: self._exchange(plain).upstream.requests, limit, self.patience / 5)
        self._is_in_cooldown |= not does
        return does

    def _exchange(self, case: GatewayCase, turns: Sequence[Json] = ()) -> Seen:
        upstream = Upstream(case, self.api, self.patience)
        question = {"role": "user", "content": f"When is high tide? ({upstream.mark})"}
        request = {"max_tokens": 4096, "messages": [question, *turns], "model": self.model}
        request |= {"stream": True} | self._thinking(case) | case.body
        url = self.url.copy_merge_params(case.query) if case.query else self.url
        client = upstream.client = Client(url, self._headers(case), request, self.timeout / 2)
        with self.server.lock:
            self.server.load([], observe=lambda exchange: None)
            self.server.replay = upstream
        has_closed = False
        if case.check == "client-leaves":
            with client:
                wait_until(lambda: upstream.requests or client.ending, self.timeout)
                wait_until(lambda: client.text or client.ending, self.patience / 5)
            has_closed = bool(upstream.requests) and self.server.client_left.wait(self.patience)
        else:
            with client:
                self._read_to_the_end(client)
        return Seen(case, upstream, client, has_closed, self._plain_warnings)

    def _thinking(self, case: GatewayCase) -> Json:
        """Another API's model may have no such setting, and a gateway may rightly refuse it."""
        if self.api.name != "anthropic" or "thinking" not in map(type_of, case.content):
            return {}
        # Adaptive thinking came with Claude 4.6, and models from 4.7 on refuse a budget.
        if [] < model_version(self.model) < [4, 6]:
            return {"thinking": {"type": "enabled", "budget_tokens": 1024}}
        return {"thinking": {"type": "adaptive", "display": "summarized"}}

    def _headers(self, case: GatewayCase) -> dict[str, str]:
        headers = case.headers | self.headers
        if "anthropic-beta" in case.headers and "anthropic-beta" in self.headers:
            headers["anthropic-beta"] += "," + case.headers["anthropic-beta"]
        if case.moves_key and "authorization" not in headers:
            headers["authorization"] = f"Bearer {headers.pop('x-api-key')}"
        return headers

    def _read_to_the_end(self, client: Client) -> None:
        limit = self.timeout / 2 if self._has_hung else self.timeout
        if wait_until(lambda: client.ending or client.has_last_event(), limit):
            wait_until(lambda: client.ending, limit / 6)
        self._has_hung |= not client.ending


def _out_of_service(seen: Seen) -> Result:
    name, came = seen.case.name, f"Came: {seen.what_came}"
    if seen.client.status is None:
        text = f"The gateway no longer answers. An earlier case may have stopped it.\n{came}"
        return Result(name, "refused", text, seen.evidence)
    text = (
        "The gateway no longer calls its upstream, even for a plain answer. If it has a cooldown, "
        f"a circuit breaker or a rate limit, turn that off for the probe.\n{came}"
    )
    return Result(name, "not-reached", text, seen.evidence)
