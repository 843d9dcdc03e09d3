"""A body as its client reads it: decompressed, chunk by chunk."""

import zlib
from typing import NamedTuple

from streamref.capture.containers.exchange import MAX_BYTES, MAX_MEGABYTES

# When some bytes of a body came, and how many.
Chunk = tuple[float, int]
TOO_LARGE = f"it is over the checker's limit of {MAX_MEGABYTES} MB"
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
# Some servers send `deflate` without zlib's header, and clients accept that.
_BARE_DEFLATE = -zlib.MAX_WBITS
_FORMATS = {
    "gzip": (_GZIP_OR_ZLIB,),
    "x-gzip": (_GZIP_OR_ZLIB,),
    "deflate": (_GZIP_OR_ZLIB, _BARE_DEFLATE),
}


class UnreadBodyError(Exception):
    """Its text says why a body cannot be read."""


class Content(NamedTuple):
    body: bytes
    # The sizes add up to the length of `body`.
    chunks: list[Chunk]
    # The compressed data lacks its end. The Python SDK raises then, as for a dropped connection.
    stops_short: bool = False


def decompressed(body: bytes, chunks: list[Chunk], encoding: str) -> Content:
    if not body or encoding.lower() in ("", "identity"):
        return Content(body, chunks)
    if encoding.lower() not in _FORMATS:
        raise UnreadBodyError(
            f"it is compressed with {encoding}, and only gzip and deflate are read"
        )
    for data_format in _FORMATS[encoding.lower()]:
        try:
            return _inflated(body, chunks, data_format)
        except zlib.error:
            continue
    raise UnreadBodyError(f"its content-encoding says {encoding}, and it is not")


def _inflated(body: bytes, chunks: list[Chunk], data_format: int) -> Content:
    """Each chunk gives what a client could read once it had come, which may be nothing."""
    inflater, plain, plain_chunks, start = zlib.decompressobj(data_format), bytearray(), [], 0
    for at, size in chunks:
        packed, before = body[start : start + size], len(plain)
        start += size
        while packed:
            # A body may be several gzip files in a row, such as one for each event.
            if inflater.eof:
                inflater = zlib.decompressobj(data_format)
            plain += inflater.decompress(packed, MAX_BYTES + 1 - len(plain))
            if len(plain) > MAX_BYTES:
                raise UnreadBodyError(TOO_LARGE)
            packed = inflater.unused_data
        if len(plain) > before:
            plain_chunks.append((at, len(plain) - before))
    return Content(bytes(plain), plain_chunks, stops_short=not inflater.eof)
