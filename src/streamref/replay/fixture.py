"""What a test gets from the `anthropic_replay` fixture."""

import os
import re
from collections.abc import Mapping
from copy import deepcopy
from inspect import iscoroutinefunction
from itertools import count
from typing import Any

from streamref.errors import StreamrefError, shortened
from streamref.replay.compose import Content, Reply, compose
from streamref.replay.faults import Fault, FaultKind
from streamref.replay.ledger import Ledger
from streamref.replay.matching import Queued, When
from streamref.replay.named import responses_named
from streamref.replay.response import Headers, Response
from streamref.replay.server import ReplayServer

MAX_DELAY_SECONDS = 60


class AnthropicReplay:
    """Queues the responses that the code under test will get.

    A request gets the first queued response that fits it. A response fits any request, unless
    its `when` is a text that the last user message must hold, or a function of the request's body.
    """

    def __init__(self, server: ReplayServer, ledger: Ledger) -> None:
        self.url = server.url
        """Where the server listens. It is the same for every test of a process."""
        self.requests = ledger.requests
        """The body of each request for a message, refused ones too."""
        self.calls = ledger.calls
        """Every request, with its `path`, `headers`, `body` and `client_left`."""
        self.allow_unused = False
        """Whether the test may pass with responses still queued."""
        self._serials = count(1)
        self._cut_blocks: dict[str, dict[str, Any]] = {}
        self._replay, self._lock = server.replay, server.lock

    @property
    def check_requests(self) -> bool:
        """Whether lost thinking and unmatched tool results get a 400, as from the API."""
        return self._replay.check_requests

    @check_requests.setter
    def check_requests(self, value: bool) -> None:
        self._replay.check_requests = value

    def reply(
        self,
        content: Content,
        *,
        when: When | None = None,
        delay: float = 0,
        fault: FaultKind | None = None,
        after: int | None = None,
        **fields: Any,
    ) -> dict[str, Any]:
        """Queues a message of text or blocks, and returns it with its ids filled in.

        `fields` are those of a message, such as `stop_reason`, `usage` and `model`. `delay` is
        the seconds between its events.
        """
        spec, broken = self._replay.spec, _fault(fault, after)
        message = compose(content, fields, spec, self._serials)
        response = Reply((), draft=deepcopy(message), spec=spec, cut_blocks=self._cut_blocks)
        self._queue(f"reply({shortened(repr(content), 60)})", response, broken, when, delay)
        return message

    def recording(
        self,
        name: str | os.PathLike[str],
        *,
        when: When | None = None,
        delay: float = 0,
        fault: FaultKind | None = None,
        after: int | None = None,
        wire: bool = False,
        pace: bool = False,
    ) -> None:
        """Queues each response of a shipped recording or a file. The options apply to each.

        `pace` sends a response that `streamref watch` saved at the times at which it came.
        """
        broken = _fault(fault, after)
        name = os.fspath(name) if isinstance(name, os.PathLike) else str(name)
        for number, turn in enumerate(responses_named([name], wire, pace), 1):
            self._queue(f"response {number} of recording({name!r})", turn, broken, when, delay)

    def error(
        self,
        status: int,
        message: str | None = None,
        *,
        retry_after: float | None = None,
        headers: Mapping[str, str] | None = None,
        when: When | None = None,
        delay: float = 0,
    ) -> None:
        """Queues an HTTP error with the API's body. The SDK's own retry is another request."""
        sent = _error_headers(headers, retry_after)
        error = Response.of_error(status, self._replay.spec, message, sent)
        self._queue(f"error({status})", error, None, when, delay)

    def _queue(
        self, label: str, response: Response, fault: Fault | None, when: When | None, delay: float
    ) -> None:
        if not (when is None or isinstance(when, str) or callable(when)):
            raise StreamrefError(f"when is a text or a function of the request, not {when!r}.")
        if iscoroutinefunction(when):
            raise StreamrefError("when cannot be an async function. Write it with a plain def.")
        if not (isinstance(delay, int | float) and 0 <= delay <= MAX_DELAY_SECONDS):
            raise StreamrefError(f"delay is from 0 to {MAX_DELAY_SECONDS} seconds, not {delay!r}.")
        if when is not None:
            label += f" when {getattr(when, '__name__', repr(when))}"
        with self._lock:
            self._replay.queue.append(Queued(response, fault, when=when, delay=delay, label=label))


def _fault(kind: FaultKind | None, after: int | None) -> Fault | None:
    if kind is None and after is not None:
        raise StreamrefError("after needs a fault.")
    return None if kind is None else Fault(kind, after)


def _error_headers(headers: Mapping[str, str] | None, retry_after: float | None) -> Headers:
    if not isinstance(retry_after, int | float | None):
        raise StreamrefError(f"retry_after is a number of seconds, not {retry_after!r}.")
    if not isinstance(headers, Mapping | None):
        raise StreamrefError(f"headers is a dict of names and values, not {headers!r}.")
    sent = {str(name).lower(): str(value) for name, value in (headers or {}).items()}
    for name, value in sent.items():
        if not re.fullmatch(r"[\w.-]+: [\t -~]*", f"{name}: {value}", re.ASCII):
            raise StreamrefError(f"{name!r}: {value!r} is no header. Use ASCII, on one line.")
    if retry_after is not None:
        sent["retry-after"] = f"{retry_after:g}"
    if retry_after == 0:
        # The SDK takes zero for no advice, and would wait half a second.
        sent["retry-after-ms"] = "1"
    return tuple(sent.items())
