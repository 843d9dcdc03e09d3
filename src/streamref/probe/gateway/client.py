"""Asks the gateway, and keeps what arrives where other threads can watch it."""

import http.client
import json
import re
import socket
import threading
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, Self
from urllib.parse import urlsplit

from streamref.capture.http.masking import masked, secrets_in
from streamref.errors import StreamrefError
from streamref.replay.queued import Response
from streamref.replay.routes import ENDPOINT
from streamref.stream.jsontext import Json

MAX_BODY_BYTES = 500_000
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+):([ -~\t]*)", re.ASCII)
_DEFAULT_HEADERS = {
    "content-type": "application/json",
    "anthropic-version": "2023-06-01",
    # The SDK asks for compression too, and a gateway that compresses may hold events back.
    "accept-encoding": "gzip",
}


@dataclass(frozen=True)
class Address:
    is_secure: bool
    host: str
    port: int
    path: str

    @classmethod
    def of(cls, url: str) -> Self:
        """`url` is what a client takes as its base URL. It may go on to /v1 or /v1/messages."""
        example = "Write the gateway's URL like http://127.0.0.1:4000"
        try:
            parts = urlsplit(url.strip())
            port = parts.port
        except ValueError:
            raise StreamrefError(f"{example}.") from None
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise StreamrefError(f"{example}.")
        if not re.fullmatch("[!-~]+", parts.geturl()):
            raise StreamrefError(f"{example}, in ASCII and with no spaces.")
        if parts.username is not None:
            raise StreamrefError(f"{example}, and give its key with --header.")
        base = parts.path.rstrip("/").removesuffix(ENDPOINT).removesuffix("/v1")
        path = base + ENDPOINT + (f"?{parts.query}" if parts.query else "")
        is_secure = parts.scheme == "https"
        return cls(is_secure, parts.hostname, port or (443 if is_secure else 80), path)


def request_headers(given: Iterable[str]) -> dict[str, str]:
    """`given` are the user's, each as `Name: value`. They may hold a key, so none is shown."""
    headers = {}
    for number, header in enumerate(given, 1):
        if not (found := _HEADER.fullmatch(header.strip())):
            raise StreamrefError(f"Write header {number} as 'Name: value', in ASCII, on one line.")
        headers[found[1].lower()] = found[2].strip()
    key = {} if "authorization" in headers else {"x-api-key": "probe-needs-no-key"}
    return _DEFAULT_HEADERS | key | headers


class Client:
    """One request, which a thread reads until it ends or the `with` block does."""

    def __init__(
        self, address: Address, headers: Mapping[str, str], request: Json, timeout: float
    ) -> None:
        self.status: int | None = None
        self.headers: dict[str, str] = {}
        self.body = b""
        # None while the response is open, and it stays None if the client leaves first.
        self.ending: Literal["end", "drop", "unreachable", "unreadable"] | None = None
        # The reason for any ending but `end`.
        self.problem = ""
        kind = http.client.HTTPSConnection if address.is_secure else http.client.HTTPConnection
        self._connection = kind(address.host, address.port, timeout=timeout)
        self._request = ("POST", address.path, json.dumps(request).encode(), headers)
        # A gateway may quote the key that it refuses, and its response is shown in the report.
        self._keys = secrets_in(headers.items(), ["?" + address.path.partition("?")[2]], {})
        self._socket: socket.socket | None = None
        self._has_left = False

    def __enter__(self) -> Self:
        threading.Thread(target=self._run, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._has_left = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    @property
    def frames(self) -> list[str]:
        """The events that have arrived whole, up to their blank line."""
        frames = Response.of_body(self.body).frames
        return [frame for frame in frames if re.search(r"(\r\n|\n|\r(?!\n)){2}\Z", frame)]

    def _run(self) -> None:
        try:
            self._connection.connect()
        except (OSError, UnicodeError) as error:
            self.problem = getattr(error, "strerror", None) or str(error)
            self.ending = "unreachable"
            return
        self._socket = self._connection.sock
        # From here on, whoever holds the `with` block decides when to give up.
        self._socket.settimeout(None)
        ending: Literal["end", "drop", "unreadable"] = "end"
        try:
            self._connection.request(*self._request)
            with self._connection.getresponse() as response:
                self._read(response)
        except (OSError, http.client.IncompleteRead):
            ending = "drop"
        except (http.client.HTTPException, ValueError, zlib.error) as error:
            ending, self.problem = (
                "unreadable",
                masked(f"{type(error).__name__}: {error}", self._keys),
            )
        finally:
            self._connection.close()
        if not self._has_left:
            self.ending = ending

    def _read(self, response: http.client.HTTPResponse) -> None:
        self.headers = {name.lower(): value for name, value in response.getheaders()}
        self.status = response.status
        is_packed = self.headers.get("content-encoding", "identity").lower() != "identity"
        unpacker = zlib.decompressobj(_GZIP_OR_ZLIB)
        while not self._has_left and (data := response.read1(MAX_BODY_BYTES)):
            plain = unpacker.decompress(data, MAX_BODY_BYTES + 1) if is_packed else data
            self.body = masked(self.body + plain, self._keys)
            if len(self.body) > MAX_BODY_BYTES:
                raise ValueError(f"the response is over {MAX_BODY_BYTES // 1000} kB")
        if response.length:  # Fewer bytes came than Content-Length promised.
            raise ConnectionResetError
