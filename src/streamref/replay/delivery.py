"""What a request gets: a status, headers, chunks with their pauses, and an ending."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from streamref.replay.faults import NO_EFFECT, PING, PING_SECONDS, Ending, Fault
from streamref.replay.queued import Headers, Pace, Response
from streamref.stream.assemble import type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec


class Chunk(NamedTuple):
    """Wait `pause` seconds, then send `data`."""

    pause: float
    data: bytes


@dataclass(frozen=True)
class Delivery:
    """With no `status`, nothing is sent before the ending."""

    status: int | None
    headers: Headers = ()
    frames: tuple[str, ...] = ()
    ending: Ending = "end"
    fault: Fault | None = None
    # Seconds between one frame and the next.
    delay: float = 0
    # Seconds before the status.
    wait: float = 0
    # Decides the chunks and their pauses, in place of the frames and `delay`.
    pace: Pace | None = None

    @property
    def last_pause(self) -> float:
        """Seconds between the last chunk and the ending."""
        if not self.pace:
            return 0
        times = [self.pace.headers_at, *(at for at, size in self.pace.chunks if size)]
        return max(0, self.pace.ended_at - max(times))

    def chunks(self) -> Iterator[Chunk]:
        """Never yields an empty chunk, which HTTP takes for the end. Pings go on without end."""
        if self.pace:
            yield from _paced("".join(self.frames).encode(errors="surrogateescape"), self.pace)
            return
        effect = self.fault.effect if self.fault else NO_EFFECT
        for number, frame in enumerate(filter(None, self.frames)):
            data = frame.encode(errors="surrogateescape")
            size = effect.chunk_bytes or len(data)
            for at in range(0, len(data), size):
                yield Chunk(self.delay if number and not at else 0, data[at : at + size])
        while effect.pings:
            yield Chunk(PING_SECONDS, PING.encode())


def _paced(body: bytes, pace: Pace) -> Iterator[Chunk]:
    start, now = 0, pace.headers_at
    for at, size in pace.chunks:
        if data := body[start : start + size]:
            yield Chunk(max(0, at - now), data)
            start, now = start + size, max(now, at)
    if body[start:]:
        yield Chunk(0, body[start:])


def as_it_is(response: Response, fault: Fault | None = None, delay: float = 0) -> Delivery:
    """`delay` stands between the events of a stream, and before an HTTP error."""
    frames = fault.frames(response.frames) if fault else response.frames
    ending = fault.effect.ending if fault and fault.breaks else response.ending
    pace = None if fault else response.pace
    wait = pace.headers_at if pace else 0 if response.status == 200 else delay
    return Delivery(
        response.status or None, response.headers, frames, ending, fault, delay, wait, pace
    )


def without_streaming(
    response: Response, fault: Fault | None, spec: Spec, delay: float = 0
) -> Delivery | None:
    """The answer to a request that does not stream, or None if the events make no whole message.

    Such a request gets its status only when the message is done, so a failure comes before that.
    """
    if fault and fault.effect.unanswered:
        return Delivery(None, ending=fault.effect.unanswered, wait=delay)
    if fault and fault.breaks:
        response, fault = Response(fault.frames(response.frames)), None
    headers = tuple(pair for pair in response.headers if pair[0].lower() != "content-type")
    events = response.read_events(spec)
    if error := next((event for event in events if type_of(event) == "error"), None):
        status = spec["error_statuses"].get(type_of(error.get("error")), 500)
        whole = Response.of_json(error, status, headers)
    elif message := response.message(spec):
        content = list(map(_without_partial_json, message["content"]))
        whole = Response.of_json(message | {"content": content}, 200, headers)
    else:
        return None
    return Delivery(whole.status, whole.headers, whole.frames, fault=fault, wait=delay)


def _without_partial_json(block: Json) -> Json:
    """Only a stream shows unfinished JSON. In a whole message, a cut call has an empty input."""
    if "partial_json" not in block:
        return block
    return {"input": {}} | {name: value for name, value in block.items() if name != "partial_json"}
