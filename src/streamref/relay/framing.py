"""Splits one direction of an HTTP/1.1 connection into heads and bodies. It does no I/O."""

import re
import sys
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

_MAX_HEAD_BYTES = 1_000_000
_LINE_END = re.compile(rb"\r?\n")
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")
_CHUNK_SIZE = re.compile(rb"([0-9a-fA-F]{1,16})[ \t]*(?:;.*)?\r?\n")
_REQUEST_LINE = re.compile(r"(\S+) (/\S*) (HTTP/1\.\d)")
_STATUS_LINE = re.compile(r"HTTP/1\.\d ([1-9]\d\d)(?: .*)?")

# The length of a body that has no end but that of its connection.
UNTIL_CLOSE = sys.maxsize
Length = int | Literal["chunked"]


class FramingError(Exception):
    """The bytes are not HTTP/1.1. The text never quotes them, as they may hold a key."""


@dataclass(frozen=True)
class Head:
    """The first line and the header lines of a message, each as sent but for its line end."""

    first_line: str
    lines: tuple[str, ...]

    @property
    def fields(self) -> list[tuple[str, str]]:
        parts = (line.partition(":") for line in self.lines)
        return [(name, value.strip(" \t")) for name, colon, value in parts if colon]

    def get(self, name: str) -> str:
        """`name` is in lower case. A header that is absent gives an empty text."""
        return next((value for key, value in self.fields if key.lower() == name), "")

    def request_line(self) -> tuple[str, str, str]:
        """The method, the path with its query, and the version."""
        if not (found := _REQUEST_LINE.fullmatch(self.first_line)):
            raise FramingError("it does not start with a method, a path and HTTP/1.1")
        return found[1], found[2], found[3]

    def status(self) -> int:
        if not (found := _STATUS_LINE.fullmatch(self.first_line)):
            raise FramingError("it does not start with HTTP/1.1 and a status")
        return int(found[1])

    def body_length(self, default: int) -> Length:
        if self.get("transfer-encoding").lower().endswith("chunked"):
            return "chunked"
        if not (length := self.get("content-length")):
            return default
        if not re.fullmatch("[0-9]{1,18}", length):
            raise FramingError("its Content-Length is not a number")
        return int(length)

    def encode(self) -> bytes:
        return "\r\n".join([self.first_line, *self.lines, "", ""]).encode("latin-1")


class Piece(NamedTuple):
    """Bytes that follow a head."""

    raw: bytes
    # The body's own bytes among them: `ab` in the chunk `2\\r\\nab\\r\\n`.
    content: bytes = b""


class End:
    """The message is whole."""


Part = Head | Piece | End


class Splitter:
    """`length_of` is asked about each head once the caller has taken that head from `feed`."""

    def __init__(self, length_of: Callable[[Head], Length]) -> None:
        self._length_of = length_of
        self._buffer = bytearray()
        # The generators below yield None when they need more bytes.
        self._parts = self._messages()

    def feed(self, data: bytes) -> Iterator[Part]:
        """After a FramingError there is no telling where the next message starts: feed no more."""
        self._buffer += data
        while (part := next(self._parts)) is not None:
            yield part

    def _messages(self) -> Iterator[Part | None]:
        while True:
            raw = yield from self._through(_BLANK_LINE)
            first, *lines = _LINE_END.split(raw.strip(b"\r\n"))
            head = Head(first.decode("latin-1"), tuple(line.decode("latin-1") for line in lines))
            yield head
            length = self._length_of(head)
            yield from self._chunks() if length == "chunked" else self._content(length)
            yield End()

    def _chunks(self) -> Iterator[Piece | None]:
        while True:
            while not self._buffer:
                yield None
            if piece := self._whole_chunk():
                yield piece
                continue
            line = yield from self._through(_LINE_END)
            if not (found := _CHUNK_SIZE.fullmatch(line)):
                raise FramingError("a chunk does not start with its size")
            yield Piece(line)
            if not (size := int(found[1], 16)):
                break
            yield from self._content(size)
            line = yield from self._through(_LINE_END)
            if line.strip(b"\r\n"):
                raise FramingError("a chunk is not of the size that it states")
            yield Piece(line)
        # Trailers may follow the last chunk. An empty line ends them.
        while line.strip(b"\r\n"):
            line = yield from self._through(_LINE_END)
            yield Piece(line)

    def _whole_chunk(self) -> Piece | None:
        """Nearly every event comes as one whole chunk, which is quicker to take in one step."""
        if not (found := _CHUNK_SIZE.match(self._buffer)):
            return None
        start = found.end()
        end = start + int(found[1], 16)
        if end == start or not self._buffer.startswith(b"\r\n", min(end, len(self._buffer))):
            return None
        raw = self._take(end + 2)
        return Piece(raw, raw[start:end])

    def _content(self, length: int) -> Iterator[Piece | None]:
        while length:
            data = self._take(length)
            length -= len(data)
            yield Piece(data, data) if data else None

    def _through(self, end: re.Pattern[bytes]) -> Generator[None, None, bytes]:
        while not (found := end.search(self._buffer)):
            if len(self._buffer) > _MAX_HEAD_BYTES:
                raise FramingError("a head or a chunk's size has no end")
            yield None
        return self._take(found.end())

    def _take(self, count: int) -> bytes:
        data = bytes(self._buffer[:count])
        del self._buffer[:count]
        return data
