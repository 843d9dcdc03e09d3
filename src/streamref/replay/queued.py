"""A response that waits to be served."""

import json
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from http import HTTPStatus
from typing import NamedTuple, Self

from streamref.errors import StreamrefError
from streamref.replay.faults import Ending
from streamref.stream.emit import emit, frame
from streamref.stream.events import Event
from streamref.stream.jsontext import Json, UnreadableError
from streamref.stream.schema import Spec
from streamref.stream.shipped import shipped_spec

Headers = tuple[tuple[str, str], ...]
JSON_HEADERS: Headers = (("content-type", "application/json"),)
STREAM_HEADERS: Headers = (("content-type", "text/event-stream; charset=utf-8"),)

_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
_FRAME = re.compile(rf".+?(?:{_LINE_END}{{2}}|\Z)", re.DOTALL)


class Pace(NamedTuple):
    """When each part of a captured response came, in seconds since its request was sent."""

    headers_at: float
    # The time and the size in bytes of each piece of the body.
    chunks: tuple[tuple[float, int], ...]
    ended_at: float


@dataclass(frozen=True)
class Response:
    """`frames` is the body, one piece for each event. The last one may be unfinished.

    A request without streaming gets the message that the events make, unless the response is
    `exact`. A byte that is not UTF-8 stands in a frame as Python's `surrogateescape` writes it.
    """

    frames: tuple[str, ...]
    # With 0, not even the headers are sent.
    status: int = 200
    headers: Headers = STREAM_HEADERS
    exact: bool = False
    # The `matching.request_key` of the request that it was recorded for.
    request_key: str | None = None
    # How it ends when no fault breaks it.
    ending: Ending = "end"
    pace: Pace | None = None
    # The message that the events were made from, which a test may have made odd on purpose.
    source: Json | None = field(default=None, compare=False, repr=False)

    @staticmethod
    def of_message(message: Json, spec: Spec) -> "Response":
        return Response.of_events(emit(message, spec), message)

    @staticmethod
    def of_events(events: list[Json], message: Json) -> "Response":
        """`message` is what the events assemble to."""
        return Response(tuple(map(frame, events)), source=message)

    @classmethod
    def of_body(cls, body: bytes, status: int = 200, headers: Headers = STREAM_HEADERS) -> Self:
        """Sent byte for byte, whatever the request."""
        frames = _FRAME.findall(body.decode(errors="surrogateescape"))
        return cls(tuple(frames), status, headers, exact=True)

    @classmethod
    def of_json(cls, value: object, status: int = 200, headers: Headers = ()) -> Self:
        if not any(name.lower() == "content-type" for name, _ in headers):
            headers = JSON_HEADERS + headers
        return cls((json.dumps(value),), status, headers, exact=True)

    @staticmethod
    def of_error(
        status: int, spec: Spec, message: str | None = None, headers: Headers = ()
    ) -> "Response":
        """An HTTP error with the API's body."""
        if not (isinstance(status, int) and 400 <= status <= 599):
            raise StreamrefError(f"An HTTP error has a status from 400 to 599, not {status!r}.")
        kinds = {code: kind for kind, code in spec["error_statuses"].items()}
        kind = kinds.get(status) or kinds[500 if status >= 500 else 400]
        phrases = {known.value: known.phrase for known in HTTPStatus} | {529: "Overloaded"}
        said = phrases.get(status, "Error") if message is None else message
        body = {"type": "error", "error": {"type": kind, "message": said}}
        return _ApiError.of_json(body, status, headers)

    @property
    def body(self) -> str:
        return "".join(self.frames)

    @cached_property
    def events(self) -> list[Json]:
        return self.read_events(shipped_spec())

    def read_events(self, spec: Spec) -> list[Json]:
        """The data of each event that a client would get."""
        # The readers are slow to load in a browser, and a streamed recording needs none of them.
        from streamref.capture.http.wire import read_wire
        from streamref.capture.lines import split_lines

        items = read_wire(split_lines(self.body), spec)
        try:
            return [item.data for item in items if isinstance(item, Event)]
        except UnreadableError:
            return []

    def given_to(self, request: Json, request_id: str) -> "Response":
        """A response that depends on its request overrides this."""
        return self

    def message(self, spec: Spec) -> Json | None:
        """The message that the events make, or None unless the checker finds them complete."""
        if self.source is not None:
            return self.source
        from streamref.capture.judge import judge

        report = judge(self.body, spec).report
        return report["messages"][0] if report["verdict"] == "complete" else None


class _ApiError(Response):
    def given_to(self, request: Json, request_id: str) -> Response:
        body = json.loads(self.body) | {"request_id": request_id}
        return replace(self, frames=(json.dumps(body),))


def json_object(body: str | bytes) -> Json | None:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
