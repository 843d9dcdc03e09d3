"""Asks the gateway, and keeps what arrives where other threads can watch it."""

import json
import re
import socket
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from itertools import dropwhile, takewhile
from typing import Any, Literal, Self

import httpx2

from streamref.capture.http.masking import masked, masked_body, secrets_in
from streamref.errors import StreamrefError
from streamref.probe.gateway.cases import SDK_HEADERS
from streamref.replay.queued import Response
from streamref.replay.routes import ENDPOINT
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json

MAX_BODY_BYTES = 2_000_000
_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+):([ -~\t]*)", re.ASCII)
# Clients raise on an event with this name, whatever its data holds.
_ERROR_EVENT = re.compile(r"(?:^|[\r\n])event: ?error[\r\n]")
# Loading the certificates takes longer than most cases do.
_tls = cache(httpx2.create_ssl_context)


def endpoint_of(base_url: str) -> httpx2.URL:
    """`base_url` is what a client takes as its own. It may go on to /v1 or /v1/messages."""
    example = "Write the gateway's URL like http://127.0.0.1:4000"
    try:
        url = httpx2.URL(base_url.strip())
    except (httpx2.InvalidURL, ValueError):
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise StreamrefError(f"{example}.")
    if url.userinfo:
        raise StreamrefError(f"{example}, and give its key with --header.")
    path = url.raw_path.decode().partition("?")[0].rstrip("/")
    return url.copy_with(path=path.removesuffix(ENDPOINT).removesuffix("/v1") + ENDPOINT)


def request_headers(given: Iterable[str]) -> dict[str, str]:
    """`given` are the user's, each as `Name: value`. They may hold a key, so none is shown."""
    headers = {}
    for number, header in enumerate(given, 1):
        if not (found := _HEADER.fullmatch(header.strip())):
            raise StreamrefError(f"Write header {number} as 'Name: value', in ASCII, on one line.")
        headers[found[1].lower()] = found[2].strip()
    if not headers.keys() & {"authorization", "x-api-key"}:
        headers = {"authorization": "Bearer probe-needs-no-key"} | headers
    return SDK_HEADERS | headers


def text_in(*frames: str) -> str:
    """The answer's text in these events of a Messages stream."""
    parts = (as_dict(e.get("delta") or e.get("content_block")) for e in Response(frames).events)
    return "".join(part["text"] for part in parts if isinstance(part.get("text"), str))


class Client:
    """One request, which a thread reads until it ends or the `with` block does."""

    def __init__(
        self, url: httpx2.URL, headers: Mapping[str, str], request: Json, timeout: float
    ) -> None:
        self.sent_headers, self.request = headers, request
        self.status: int | None = None
        self.headers = httpx2.Headers()
        # None while the response is open, and it stays None if the client leaves first.
        self.ending: Literal["end", "drop", "unreachable", "unreadable"] | None = None
        # The reason for an ending that is `unreachable` or `unreadable`.
        self.problem = ""
        self._url, self._timeout, self._body = url, timeout, bytearray()
        own_path = url.raw_path.decode().replace(ENDPOINT, "")
        # A gateway may quote the key that it refuses, and its response is shown in the report.
        self._secrets = secrets_in(headers.items(), [own_path], {})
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
    def body(self) -> bytes:
        return masked_body(bytes(self._body), self.status, self._secrets)

    @property
    def frames(self) -> list[str]:
        """The events that have arrived whole, up to their blank line."""
        frames = Response.of_body(self.body).frames
        return [frame for frame in frames if re.search(r"(\r\n|\n|\r(?!\n)){2}\Z", frame)]

    @property
    def text(self) -> str:
        return text_in(*self.frames)

    @property
    def error_event(self) -> str:
        return next(filter(_ERROR_EVENT.search, self.frames), "").strip()

    def has_last_event(self) -> bool:
        events = Response(tuple(self.frames)).events
        return bool(self.error_event) or "message_stop" in map(type_of, events)

    def looks_finished(self) -> bool:
        """Whether a stop reason or `message_stop` came, with no error event before it."""
        frames = takewhile(lambda frame: not _ERROR_EVENT.search(frame), self.frames)
        return any(
            type_of(event) == "message_stop" or as_dict(event.get("delta")).get("stop_reason")
            for event in Response(tuple(frames)).events
        )

    def has_ping_after_text(self) -> bool:
        """Every stream has a ping before its text. An SSE comment serves as well as a ping."""
        later = tuple(dropwhile(lambda frame: not text_in(frame), self.frames))[1:]
        has_comment = any(frame.startswith(":") for frame in later)
        return has_comment or "ping" in map(type_of, Response(later).events)

    def _run(self) -> None:
        ending: Literal["end", "drop", "unreachable", "unreadable"] = "end"
        try:
            self._ask()
        except (httpx2.HTTPError, ValueError) as error:
            self.problem = masked(str(error), self._secrets)
            if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
                ending = "unreachable"
            else:
                is_broken = isinstance(error, httpx2.NetworkError | httpx2.RemoteProtocolError)
                ending = "drop" if is_broken else "unreadable"
        if not self._has_left:
            self.ending = ending

    def _ask(self) -> None:
        # Once connected, whoever holds the `with` block decides when to give up.
        timeout = httpx2.Timeout(None, connect=self._timeout)
        body = json.dumps(self.request, ensure_ascii=False, separators=(",", ":"))
        with (
            httpx2.Client(verify=_tls(), trust_env=False, timeout=timeout) as client,
            client.stream(
                "POST",
                self._url,
                headers=self.sent_headers,
                content=body,
                extensions={"trace": self._keep_socket},
            ) as response,
        ):
            self.headers, self.status = response.headers, response.status_code
            for piece in response.iter_bytes():
                self._body += piece
                if len(self._body) > MAX_BODY_BYTES:
                    raise ValueError(f"the response is over {MAX_BODY_BYTES // 1_000_000} MB")

    def _keep_socket(self, step: str, details: dict[str, Any]) -> None:
        """Only shutting the socket down ends a read that another thread is waiting in."""
        if step.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._socket = details["return_value"].get_extra_info("socket")
