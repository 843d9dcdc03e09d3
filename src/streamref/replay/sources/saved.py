"""What is not a stream, as a recording holds it: a whole message, an HTTP error, a turn's marks."""

import json
import re
from dataclasses import replace
from typing import cast

from streamref.capture.forms import TURN
from streamref.replay.faults import Ending
from streamref.replay.queued import Response, json_object
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.emit import frame
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

# In a recording, an error event with a status stands for an HTTP error, and the status 0 for no
# response at all. It may have the error's headers, and a body that is not the API's own JSON.
_STATUS, _HEADERS, _BODY = "http_status", "http_headers", "http_body"
_NOT_STREAMED = ": This response was not streamed. Its events are constructed from its message.\n\n"
_LAST_EVENT = re.compile(r"event: ?(?:message_stop|error)\s.*\n\r?\n", re.DOTALL)
# A server that has not ended its response this long after the last event is holding it open.
_WAIT_SECONDS = 1
# A turn's first lines, such as ": streamref-turn", ": streamref-request: 0f3a9c17b2e4d865".
TURN_START = re.compile(
    rb"^%b\s+(?:: streamref-request: (\w+)\s+)?(?:: streamref-ending: (drop|stall)\s+)?"
    % TURN.encode(),
    re.MULTILINE,
)


def from_json(body: str | bytes, spec: Spec) -> Response | None:
    """The response that a JSON document is the body of, if it is a message or an error."""
    try:
        value = json.loads(body)
        if type_of(value) == "error" and isinstance(value.get("error"), dict):
            return Response.of_json(value, spec["error_statuses"].get(type_of(value["error"]), 500))
        return Response.of_message(value, spec) if _is_message(value) else None
    except (ValueError, TypeError, RecursionError):
        return None


def from_status(name: str, spec: Spec) -> Response | None:
    if not re.fullmatch("[45][0-9][0-9]", name):
        return None
    # The API's own 429 says how long to wait.
    headers = (("retry-after", "1"),) if name == "429" else ()
    return Response.of_error(int(name), spec, headers=headers)


def message_text(response: Response) -> str:
    """A message that `from_json` gave, as a turn."""
    return _NOT_STREAMED + response.body


def error_text(response: Response, status: int, headers: dict[str, str]) -> str:
    """An error that `from_json` gave, as a turn."""
    extra = {_HEADERS: headers} if headers else {}
    return frame(json.loads(response.body) | {_STATUS: status} | extra)


def failure_text(status: int, body: str, headers: dict[str, str]) -> str:
    """An HTTP error with any other body, such as a proxy's page, as a turn."""
    error = {"type": "api_error", "message": f"HTTP {status}" if status else "No response came."}
    return frame({"type": "error", "error": error, _STATUS: status, _HEADERS: headers, _BODY: body})


def from_turn(turn: Response) -> Response:
    """Undoes `error_text` and `failure_text`. Any other turn stays as it is."""
    if len(turn.frames) != 1 or _STATUS not in turn.body:
        return turn
    error = json_object(turn.body.partition("data:")[2]) or {}
    status, body = error.pop(_STATUS, None), error.pop(_BODY, None)
    if type_of(error) != "error" or status not in (0, *range(400, 600)):
        return turn
    headers = tuple(
        (name, value)
        for name, value in as_dict(error.pop(_HEADERS, None)).items()
        if isinstance(value, str) and re.fullmatch(r"[\w-]+:[ -~]*", f"{name}:{value}", re.ASCII)
    )
    if isinstance(body, str):
        return Response.of_body(body.encode(errors="replace"), int(status), headers)
    return Response.of_json(error, int(status), headers)


def marks(request_key: str, ending: Ending) -> str:
    """The comments that open a turn: which request it answered, and how it ended if not cleanly."""
    broken = "" if ending == "end" else f": streamref-ending: {ending}\n"
    return f": streamref-request: {request_key}\n{broken}\n"


def replayed_ending(body: bytes, ending: str | None, last_silence: float) -> Ending:
    """`ending` is what the relay saw, `last_silence` seconds after the last byte of `body`."""
    if ending in ("end", "drop"):
        return cast(Ending, ending)
    # Many clients hang up as soon as they have the last event, and miss only the end of the HTTP
    # body. Any other response that the client left, or that was interrupted, never ended.
    return "end" if _has_last_event(body) and last_silence < _WAIT_SECONDS else "stall"


def is_held_open(body: bytes, ending: str | None, last_silence: float) -> bool:
    """Whether the server sent every event, and then left the client waiting for the end."""
    return replayed_ending(body, ending, last_silence) == "stall" and _has_last_event(body)


def _has_last_event(body: bytes) -> bool:
    return any(map(_LAST_EVENT.fullmatch, Response.of_body(body).frames[-1:]))


def with_marks(responses: list[Response], source: bytes) -> list[Response]:
    """Undoes `marks`. If an edit has left turns and responses out of step, order alone decides."""
    found = TURN_START.findall(source)
    if len(found) != len(responses):
        return responses
    return [
        replace(r, request_key=key.decode() or None, ending=cast(Ending, ending.decode() or "end"))
        for r, (key, ending) in zip(responses, found, strict=True)
    ]


def _is_message(value: Json) -> bool:
    return (
        type_of(value) == "message"
        and isinstance(value.get("content"), list)
        and all(map(type_of, value["content"]))
    )
