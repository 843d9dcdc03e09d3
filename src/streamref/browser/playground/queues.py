"""The responses that a job names, queued as `streamref replay` would queue them."""

from collections.abc import Mapping

from streamref.browser.playground.advice import Adviser
from streamref.errors import StreamrefError
from streamref.replay.core import Exchange, Replay
from streamref.replay.faults import Fault
from streamref.replay.queued import Response
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

# Slow enough to watch, unless the stream is long.
EVENT_SECONDS, STREAM_SECONDS = 0.04, 4


def responses_of(job: Json, data: Json) -> list[Response]:
    """`data` is what downloads.py packed."""
    responses = [
        Response(tuple(r["frames"]), r["status"], tuple(map(tuple, r["headers"])), r["exact"])
        for name in job.get("recordings", [])
        for r in data["recordings"][name]
    ]
    if capture := job.get("capture"):
        responses += _responses_in(capture, data["spec"])
    return responses


def _responses_in(capture: Json, spec: Spec) -> list[Response]:
    # Importing the readers takes time, which a run on a recording need not spend.
    from streamref.replay.sources.captured import responses_in

    # bytes.js writes a byte that is not UTF-8 as this error handler does.
    source = capture["text"].encode(errors="surrogateescape")
    try:
        return responses_in("The stream", source, spec, capture["wire"])
    except ModuleNotFoundError as error:
        raise StreamrefError(
            f"Reading this stream needs {error.name}, which the page lacks. Use a terminal."
        ) from error


def replay_of(job: Json, responses: list[Response], spec: Spec, adviser: Adviser) -> Replay:
    longest = max((len(response.frames) for response in responses), default=0)
    replay = _AdvisingReplay(
        spec,
        responses,
        Fault(**job["fault"]) if job.get("fault") else None,
        min(EVENT_SECONDS, STREAM_SECONDS / (longest or 1)),
        job.get("check_requests", False),
    )
    replay.adviser, replay.fresh = adviser, len(replay.queue)
    if job.get("repeat"):
        replay.repeat_last()
    return replay


class _AdvisingReplay(Replay):
    """Says so when a response is served again, since the API would write a new one."""

    adviser: Adviser
    # How many more requests get a response that has not been served yet.
    fresh: int

    def handle(self, method: str, url: str, headers: Mapping[str, str], body: bytes) -> Exchange:
        exchange = super().handle(method, url, headers, body)
        if exchange.request is not None and not exchange.refusal:
            self.fresh -= 1
            if self.fresh < 0:
                self.adviser.advise("repeated")
        return exchange
