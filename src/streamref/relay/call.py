"""What the relay saw of one request and its response."""

import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import AnyStr, Literal

from streamref.capture.containers.exchange import MAX_BYTES
from streamref.capture.http.masking import keys_in, masked
from streamref.relay.content import TOO_LARGE, Chunk, Content, UnreadBodyError, decompressed
from streamref.relay.framing import Head
from streamref.stream.assemble import as_dict
from streamref.stream.jsontext import Json

Ending = Literal["end", "drop", "client-left", "interrupted"]

# The Messages endpoint of the API, of a gateway and of Vertex AI.
_MESSAGES_PATH = re.compile(r"(?:/messages/?|/anthropic/models/(?!count-tokens)[^/]+)$")
# What a sender writes only to keep the connection open: ping events, and SSE comments.
_KEEP_ALIVE = re.compile(rb'(?:(?:event: ?ping|data: ?\{"type": ?"ping"\}|:[^\r\n]*)?\r?\n)+')


@dataclass
class Call:
    """Times are in seconds since the request began."""

    number: int
    request: Head
    started: float = field(default_factory=time.monotonic)
    date: datetime = field(default_factory=lambda: datetime.now(UTC))
    # Kept for a call to the Messages endpoint, and never shown or saved.
    request_body: bytearray = field(default_factory=bytearray)

    response: Head | None = None
    headers_at: float | None = None
    # Of a response that is not `is_judged`, or is past the checker's limit, only the size is kept.
    body: bytearray = field(default_factory=bytearray)
    chunks: list[Chunk] = field(default_factory=list)
    size: int = 0
    # When anything last came.
    last_heard_at: float = 0
    # When something other than a ping last came.
    last_progress_at: float = 0
    # True for the Messages endpoint, and for an event stream from any path.
    is_judged: bool = False

    ending: Ending | None = None
    ended_at: float = 0
    # What went wrong below the level of the stream, such as a connection that was refused.
    failure: str | None = None

    def __post_init__(self) -> None:
        self.method, target, _ = self.request.request_line()
        self.path, _, self._query = target.partition("?")
        self.is_messages = self.method == "POST" and bool(_MESSAGES_PATH.search(self.path))
        self.is_judged = self.is_messages

    @property
    def status(self) -> int | None:
        return self.response.status() if self.response else None

    @property
    def last_silence(self) -> float:
        """The seconds from the last thing that came to the end of the call."""
        return self.ended_at - self.last_heard_at

    def now(self) -> float:
        return time.monotonic() - self.started

    def keep_request(self, data: bytes) -> None:
        if self.is_messages and len(self.request_body) < MAX_BYTES:
            self.request_body += data

    def request_json(self) -> Json:
        """The request's body, or an empty object if it cannot be read."""
        body, encoding = bytes(self.request_body), self.request.get("content-encoding")
        with suppress(UnreadBodyError, ValueError, RecursionError):
            return as_dict(json.loads(decompressed(body, [(0, len(body))], encoding).body))
        return {}

    def begin_response(self, response: Head) -> None:
        self.response = response
        self.headers_at = self.last_heard_at = self.last_progress_at = self.now()
        self.is_judged |= "event-stream" in response.get("content-type").lower()

    def keep_response(self, data: bytes) -> None:
        self.last_heard_at = self.now()
        if not _KEEP_ALIVE.fullmatch(data):
            self.last_progress_at = self.last_heard_at
        self.size += len(data)
        if self.size > MAX_BYTES:
            self.body, self.chunks = bytearray(), []
        elif self.is_judged:
            self.body += data
            self.chunks.append((self.last_heard_at, len(data)))

    def content(self) -> Content:
        """The response's body, decompressed and with the key masked. Raises UnreadBodyError."""
        if self.size > MAX_BYTES:
            raise UnreadBodyError(TOO_LARGE)
        content = decompressed(bytes(self.body), self.chunks, self.header("content-encoding"))
        return content._replace(body=self.masked(content.body))

    def ending_of(self, content: Content) -> Ending:
        """How the response ended for the client, which had to decompress it."""
        return "drop" if content.stops_short and self.ending == "end" else self.ending or "end"

    def header(self, name: str) -> str:
        """A header of the response, with the key masked, or an empty text if there is none."""
        return self.masked(self.response.get(name)) if self.response else ""

    def masked(self, text: AnyStr) -> AnyStr:
        """Some servers quote the key that they refuse, and a path can hold one."""
        return masked(text, self._keys)

    @cached_property
    def _keys(self) -> list[str]:
        return keys_in(self.request.fields, self._query)
