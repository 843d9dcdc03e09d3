"""Decompresses an HTTP body piece by piece, as its reader would, and never past a limit."""

import zlib

_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
_BARE_DEFLATE = -zlib.MAX_WBITS


class InflateError(ValueError):
    """Its text says why a body cannot be read."""


class TooLargeError(InflateError):
    """A few kilobytes of gzip can stand for gigabytes."""


class Inflater:
    """`encoding` is the body's Content-Encoding. With none, only the `limit` in bytes applies."""

    def __init__(self, encoding: str, limit: int) -> None:
        self._encoding, self._limit, self._size = encoding.lower() or "identity", limit, 0
        self._format = _GZIP_OR_ZLIB
        self._zlib: zlib._Decompress | None = None

    @property
    def stops_short(self) -> bool:
        """Whether the compressed data so far lacks its end."""
        return self._zlib is not None and not self._zlib.eof

    def feed(self, piece: bytes) -> bytes:
        """What can be read once this piece has come, which may be nothing."""
        plain = piece if self._encoding == "identity" else self._inflated(piece)
        self._size += len(plain)
        if self._size > self._limit:
            raise TooLargeError(f"it is over {self._limit / 1e6:g} MB")
        return plain

    def _inflated(self, piece: bytes) -> bytes:
        if self._encoding not in ("gzip", "x-gzip", "deflate"):
            why = f"it is compressed with {self._encoding}, and only gzip and deflate are read"
            raise InflateError(why)
        plain, rest, room = bytearray(), piece, self._limit - self._size
        try:
            while rest and len(plain) <= room:
                # A body may be several gzip files in a row, such as one for each event.
                if not self._zlib or self._zlib.eof:
                    self._zlib = zlib.decompressobj(self._format)
                plain += self._zlib.decompress(rest, room + 1 - len(plain))
                rest = self._zlib.unused_data
        except zlib.error:
            if (self._encoding, self._format, self._size) != ("deflate", _GZIP_OR_ZLIB, 0):
                why = f"its content-encoding says {self._encoding}, and it is not"
                raise InflateError(why) from None
            # Some servers send `deflate` without zlib's header, and clients accept that.
            self._format, self._zlib = _BARE_DEFLATE, None
            return self._inflated(piece)
        return bytes(plain)
