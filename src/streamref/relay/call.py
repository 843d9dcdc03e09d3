"""What the relay saw of one request and its response."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Literal

from streamref.capture.containers.exchange import MAX_BYTES
from streamref.capture.http.inflate import InflateError, Inflater
from streamref.capture.http.masking import masked, masked_body, secrets_in
from streamref.replay.queued import json_object
from streamref.stream.jsontext import Json

Ending = Literal["end", "drop", "client-left", "interrupted"]
Headers = list[tuple[str, str]]

# The Messages endpoint of the API, of a gateway and of Vertex AI.
_MESSAGES_PATH = re.compile(r"(?:/messages/?|/anthropic/models/(?!count-tokens)[^/]+)$")
# What a sender writes only to keep the connection open: ping events, and SSE comments.
_KEEP_ALIVE = re.compile(rb'(?:(?:event: ?ping|data: ?\{"type": ?"ping" *\}|:[^\r\n]*)?\r?\n)+')


def value_of(headers: Headers, name: str) -> str:
    """`name` is in lower case. A header that is absent gives an empty text."""
    return next((value for key, value in headers if key.lower() == name), "")


@dataclass
class Call:
    """Times are in seconds since the request began."""

    number: int
    method: str
    path: str
    # These three are never shown or saved.
    query: str
    request_headers: Headers
    request_body: bytearray = field(default_factory=bytearray)
    # What the relay itself adds to the request: the upstream's path, and a proxy's password.
    added_secrets: list[str] = field(default_factory=list)
    started: float = field(default_factory=time.monotonic)
    date: datetime = field(default_factory=lambda: datetime.now(UTC))

    status: int | None = None
    headers: Headers = field(default_factory=list)
    headers_at: float | None = None
    # Decompressed, and kept only for a response that `is_judged`.
    body: bytearray = field(default_factory=bytearray)
    # When each piece of the body could be read, and its size.
    chunks: list[tuple[float, int]] = field(default_factory=list)
    # Why the body could not be kept.
    unread: str | None = None
    # When anything last came, and when something other than a ping did.
    last_heard_at: float = 0
    last_progress_at: float = 0
    # When its silence last got a notice.
    noticed_at: float = 0

    ending: Ending = "end"
    ended_at: float = 0
    # What went wrong below the level of the stream, such as a connection that was refused.
    failure: str | None = None
    # The status with which the relay answered in the upstream's place.
    own_status: int | None = None
    _inflater: Inflater | None = None

    @property
    def label(self) -> str:
        return f"watch #{self.number}:"

    @property
    def is_messages(self) -> bool:
        return self.method == "POST" and bool(_MESSAGES_PATH.search(self.path))

    @property
    def is_judged(self) -> bool:
        return self.is_messages or "event-stream" in value_of(self.headers, "content-type").lower()

    @property
    def last_silence(self) -> float:
        """The seconds from the last thing that came to the end of the call."""
        return self.ended_at - self.last_heard_at

    @cached_property
    def request_json(self) -> Json:
        """The request's body, or an empty object if it cannot be read."""
        inflater = Inflater(value_of(self.request_headers, "content-encoding"), MAX_BYTES)
        with suppress(InflateError):
            return json_object(inflater.feed(bytes(self.request_body))) or {}
        return {}

    def now(self) -> float:
        return time.monotonic() - self.started

    def begin_response(self, status: int, headers: Headers) -> None:
        self.status, self.headers = status, headers
        self.headers_at = self.last_heard_at = self.last_progress_at = self.now()
        if self.is_judged:
            self._inflater = Inflater(value_of(headers, "content-encoding"), MAX_BYTES)

    def keep(self, piece: bytes) -> None:
        at = self.now()
        try:
            piece = self._inflater.feed(piece) if self._inflater else piece
        except InflateError as error:
            self.unread, self._inflater, self.body, self.chunks = str(error), None, bytearray(), []
        if not piece:
            return
        self.last_heard_at = at
        if not _KEEP_ALIVE.fullmatch(piece):
            self.last_progress_at = at
        if self._inflater:
            self.body += piece
            self.chunks.append((at, len(piece)))

    def end(self, ending: Ending) -> None:
        if ending == "end" and self._inflater and self._inflater.stops_short:
            ending = "drop"
            self.failure = "Its compressed data stops short, which the SDK takes for a drop."
        self.ending, self.ended_at, self._inflater = ending, self.now(), None
        if not self.is_judged:
            self.request_body = bytearray()

    # Some servers quote the request that they refuse. Whatever is shown or saved comes from here.

    def masked(self, text: str) -> str:
        return masked(text, self._secrets)

    def masked_body(self) -> bytes:
        return masked_body(bytes(self.body), self.status, self._secrets)

    def header(self, name: str) -> str:
        return self.masked(value_of(self.headers, name))

    @cached_property
    def _secrets(self) -> list[str]:
        # A client may have a gateway's token in its own path, before the API's.
        own = f"{self.path.rpartition('/v1/')[0]}?{self.query}"
        return secrets_in(self.request_headers, [own, *self.added_secrets], self.request_json)
