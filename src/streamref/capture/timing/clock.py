"""The times that `streamref watch` saves with a response, under `_streamref` in its HAR entry."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from streamref.stream.assemble import as_dict
from streamref.stream.events import Event

VERSION = 1
# Who ended the response: the server as it should, the server or the network by breaking the
# connection, the client, or the person who stopped `streamref watch`.
ENDINGS = ("end", "drop", "client-left", "interrupted")
# No response takes a year. The bound also keeps out infinity, and a date in place of a duration.
_MAX_SECONDS = 365 * 24 * 3600


class Arrival(NamedTuple):
    event: Event
    # When its last byte came.
    at: float


@dataclass(frozen=True)
class Clock:
    """Times are seconds since the request was sent."""

    # None if the response never began.
    headers_at: float | None
    # When each chunk of the body came, and how many bytes had come with it and before it.
    chunk_times: list[float]
    chunk_ends: list[int]
    ended_at: float
    ending: str

    def time_of(self, offset: int) -> float:
        """When this many bytes of the body had come."""
        chunk = bisect_left(self.chunk_ends, offset)
        return self.chunk_times[min(chunk, len(self.chunk_times) - 1)]

    def silences(self) -> list[tuple[float, float]]:
        """The start and the end of each stretch in which nothing came."""
        headers = [] if self.headers_at is None else [self.headers_at]
        return list(pairwise([0, *headers, *self.chunk_times, self.ended_at]))


def read_clock(saved: Any, body_size: int) -> Clock | None:
    """None if the times are damaged, or are not those of this body, as after an edit to it."""
    saved = as_dict(saved)
    chunks, headers_at = saved.get("chunks"), saved.get("headers_at")
    version = saved.get("version")
    if not _is_number(version) or version != VERSION or saved.get("ending") not in ENDINGS:
        return None
    if not (isinstance(chunks, list) and all(map(_is_chunk, chunks))):
        return None
    times, ends = [at for at, _ in chunks], list(accumulate(size for _, size in chunks))
    moments = [0, 0 if headers_at is None else headers_at, *times, saved.get("ended_at")]
    if not all(map(_is_number, moments)) or moments != sorted(moments):
        return None
    if moments[-1] > _MAX_SECONDS or (ends[-1] if ends else 0) != body_size:
        return None
    return Clock(headers_at, times, ends, saved["ended_at"], saved["ending"])


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and value >= 0


def _is_chunk(chunk: Any) -> bool:
    is_pair = isinstance(chunk, list) and len(chunk) == 2
    return is_pair and all(map(_is_number, chunk)) and type(chunk[1]) is int
