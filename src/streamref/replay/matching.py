"""Which queued response a request gets."""

import json
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from streamref.errors import StreamrefError, shortened
from streamref.replay.faults import Fault
from streamref.replay.queued import Response
from streamref.stream.assemble import as_dict
from streamref.stream.jsontext import Json

# A text that the last user message must hold, or a function of the request's body.
When = str | Callable[[Json], object]


class Queued(NamedTuple):
    response: Response
    fault: Fault | None = None
    # It stays in the queue when it is served, so that every retry gets it too.
    repeats: bool = False
    when: When | None = None
    delay: float = 0
    # How a message to the user names it.
    label: str = "a response"


def choose(queue: Sequence[Queued], request: Json) -> int | None:
    """The index of the first response that fits the request.

    Parallel calls arrive in any order. So a response that was recorded for another request gives
    way to one that was recorded for this request, if the queue has one.
    """
    first = next((at for at, queued in enumerate(queue) if _fits(queued, request)), None)
    if first is None or queue[first].response.request_key is None:
        return first
    key = request_key(request)
    own = (
        at
        for at, queued in enumerate(queue)
        if queued.response.request_key == key and _fits(queued, request)
    )
    return next(own, first)


def request_key(request: Json) -> str:
    """Tells requests apart without holding their text. Recordings store it, so it cannot change."""
    # Imported here, since only a recording with keys needs it and it is slow to load in a browser.
    import hashlib

    asked = {name: value for name, value in request.items() if name != "stream"}
    canonical = json.dumps(asked, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()[:16]


def last_user_text(request: Json) -> str:
    """The text of the last user message, with that of its tool results and text documents."""
    messages = request.get("messages")
    for message in reversed(messages if isinstance(messages, list) else []):
        if as_dict(message).get("role") == "user":
            return "\n".join(_texts(message))
    return ""


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        # A PDF or an image has `data` too, but in base64.
        document = value.get("data") if value.get("type") == "text" else None
        yield from _texts([value.get("text"), value.get("content"), value.get("source"), document])


def _fits(queued: Queued, request: Json) -> bool:
    if queued.when is None:
        return True
    if isinstance(queued.when, str):
        return queued.when in last_user_text(request)
    try:
        # A copy, so that the function cannot change what the test later reads in `requests`.
        return bool(queued.when(deepcopy(request)))
    except BaseException as error:  # What pytest.fail() raises is not an Exception.
        raise StreamrefError(
            f"the `when` of {queued.label} raised {shortened(repr(error), 200)}"
        ) from error
