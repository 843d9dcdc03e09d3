"""What the relay saw of one request and its response."""

import json
import re
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal
from urllib.parse import parse_qsl, unquote

from streamref.capture.exchange import MAX_BYTES, MAX_MEGABYTES
from streamref.relay.framing import Head
from streamref.stream.assemble import as_dict
from streamref.stream.jsontext import Json

Ending = Literal["end", "drop", "client-left", "interrupted"]
# When some bytes of a body came, and how many.
Chunk = tuple[float, int]

# The Messages endpoint of the API, of a gateway and of Vertex AI.
_MESSAGES_PATH = re.compile(r"(?:/messages/?|/anthropic/models/(?!count-tokens)[^/]+)$")
_CREDENTIAL_NAME = re.compile(r"(?:authorization|auth|key|token|secret)$", re.IGNORECASE)
# A shorter one is a placeholder, and to mask a key such as `x` would damage every `text`.
_MIN_KEY_LENGTH = 6
# What a sender writes only to keep the connection open: ping events, and SSE comments.
_KEEP_ALIVE = re.compile(rb'(?:(?:event: ?ping|data: ?\{"type": ?"ping"\}|:[^\r\n]*)?\r?\n)+')
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
_TOO_LARGE = f"it is over the checker's limit of {MAX_MEGABYTES} MB"


class UnreadBodyError(Exception):
    """Its text says why a body cannot be read."""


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
    last_heard_at: float = 0
    # When something other than a ping last came.
    last_progress_at: float = 0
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

    def now(self) -> float:
        return time.monotonic() - self.started

    def send(self, data: bytes) -> None:
        if self.is_messages and len(self.request_body) < MAX_BYTES:
            self.request_body += data

    def asked(self) -> Json:
        """The request's body, or an empty object if it cannot be read."""
        body, encoding = bytes(self.request_body), self.request.get("content-encoding")
        with suppress(UnreadBodyError, ValueError, RecursionError):
            return as_dict(json.loads(_decompressed(body, [(0, len(body))], encoding)[0]))
        return {}

    def begin(self, response: Head) -> None:
        self.response = response
        self.headers_at = self.last_heard_at = self.last_progress_at = self.now()
        self.is_judged |= "event-stream" in response.get("content-type").lower()

    def receive(self, data: bytes) -> None:
        self.last_heard_at = self.now()
        if not _KEEP_ALIVE.fullmatch(data):
            self.last_progress_at = self.last_heard_at
        self.size += len(data)
        if self.size > MAX_BYTES:
            self.body, self.chunks = bytearray(), []
        elif self.is_judged:
            self.body += data
            self.chunks.append((self.last_heard_at, len(data)))

    def content(self) -> tuple[bytes, list[Chunk]]:
        """The response's body, decompressed and with the key masked, and its chunks' new sizes."""
        if self.size > MAX_BYTES:
            raise UnreadBodyError(_TOO_LARGE)
        encoding = self.response.get("content-encoding") if self.response else ""
        body, chunks = _decompressed(bytes(self.body), self.chunks, encoding)
        for key in self._keys():
            body = body.replace(key.encode(), b"*" * len(key.encode()))
        return body, chunks

    def masked(self, text: str) -> str:
        """Some servers quote the key that they refuse, and a path can hold one."""
        for key in self._keys():
            text = text.replace(key, "*" * len(key))
        return text

    def _keys(self) -> list[str]:
        """The longest come first, since one may be a part of another."""
        # A query's values count both as they were sent and with `%2F` decoded.
        query = parse_qsl(self._query.replace("%", "%25").replace("+", "%2B"))
        named = [*self.request.fields, *query, *((name, unquote(value)) for name, value in query)]
        # The key in `Bearer sk-...` is the last word.
        keys = {value.rpartition(" ")[2] for name, value in named if _CREDENTIAL_NAME.search(name)}
        return sorted((key for key in keys if len(key) >= _MIN_KEY_LENGTH), key=len, reverse=True)


def _decompressed(body: bytes, chunks: list[Chunk], encoding: str) -> tuple[bytes, list[Chunk]]:
    """Each chunk gives what a client could read once it had come, which may be nothing."""
    if not body or encoding.lower() in ("", "identity"):
        return body, chunks
    if encoding.lower() not in ("gzip", "x-gzip", "deflate"):
        raise UnreadBodyError(
            f"it is compressed with {encoding}, and only gzip and deflate are read"
        )
    inflater, plain, sizes, start = zlib.decompressobj(_GZIP_OR_ZLIB), bytearray(), [], 0
    for at, size in chunks:
        try:
            piece = inflater.decompress(body[start : start + size], MAX_BYTES + 1 - len(plain))
        except zlib.error:
            raise UnreadBodyError(f"its content-encoding says {encoding}, and it is not") from None
        plain += piece
        start += size
        if len(plain) > MAX_BYTES:
            raise UnreadBodyError(_TOO_LARGE)
        if piece:
            sizes.append((at, len(piece)))
    return bytes(plain), sizes
