"""Passes requests on to the API, and keeps the responses of the Messages endpoint."""

import hashlib
import http.client
import ssl
import urllib.error
import urllib.request
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from streamref.replay.answer import Answer, as_it_is
from streamref.replay.core import ENDPOINT
from streamref.replay.loopback import ApiHandler, LoopbackServer, end_to_end
from streamref.replay.response import Response
from streamref.replay.spec import shipped_replay_spec

UPSTREAM_TIMEOUT = 600
# The request's body goes on decompressed, and the response's must come back so.
_NOT_FORWARDED = {"host", "content-encoding", "accept-encoding", "expect"}


@dataclass
class Call:
    """One request to the endpoint, and as much of its response as came."""

    request_digest: bytes
    status: int | None = None
    body: bytearray = field(default_factory=bytearray)
    failure: str | None = None


class Relay(LoopbackServer):
    def __init__(self, upstream: str) -> None:
        super().__init__(0, _Handler)
        self.upstream = upstream.rstrip("/")
        # One context, since loading the certificates for each connection is slow.
        secure = urllib.request.HTTPSHandler(context=ssl.create_default_context())
        self.opener = urllib.request.build_opener(secure)
        # In the order of the requests, which is the order in which replay will be asked.
        self.calls: list[Call] = []


class _Handler(ApiHandler):
    server: Relay

    def refusal(self, status: int, why: str) -> Answer:
        error = Response.of_error(status, shipped_replay_spec(), f"streamref record: {why}")
        return as_it_is(error)

    def respond(self, body: bytes) -> None:
        call = Call(hashlib.sha256(body).digest())
        if (self.command, urlsplit(self.path).path) == ("POST", ENDPOINT):
            self.server.calls.append(call)
        try:
            response = self.server.opener.open(self._request(body), timeout=UPSTREAM_TIMEOUT)
        except urllib.error.HTTPError as error:
            response = error
        except (OSError, ValueError, http.client.HTTPException) as error:
            # Only the kind of error: its text can quote a header.
            call.failure = f"the upstream could not be reached ({type(error).__name__})"
            # The SDK retries a 502, as it would the failed connection itself.
            self.send_at_once(self.refusal(502, call.failure))
            return
        call.status = response.status
        # If either side leaves, the other sees the same drop.
        with response, suppress(OSError, http.client.HTTPException):
            self._pass_back(response, call)

    def _request(self, body: bytes) -> urllib.request.Request:
        url = self.server.upstream + self.path
        request = urllib.request.Request(url, body or None, method=self.command)
        for name, value in end_to_end(self.headers.items()):
            if name.lower() not in _NOT_FORWARDED:
                # A redirect must not take the key to another host.
                request.add_unredirected_header(name, value)
        return request

    def _pass_back(self, response: http.client.HTTPResponse, call: Call) -> None:
        self.begin(response.status, response.headers.items())
        while chunk := response.read1(65536):
            call.body += chunk
            self.send_chunk(chunk)
        # With a Content-Length, http.client ends a short body in silence.
        if not response.length:
            self.send_chunk(b"")
