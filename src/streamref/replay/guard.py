"""Keeps a test's requests from a paid address, whenever its client was made.

A client reads its address once, so variables cannot redirect one that exists already. The guard
wraps the transports that the SDK sends through, and hands such requests to replay. It stops any
other library where that looks up a paid host's name.

The wrappers stay once they are in place, since taking one off could undo another library's patch.
Between tests they let everything pass, except the retry of a request that they redirected.
"""

import os
import socket
import ssl
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from streamref.errors import StreamrefError
from streamref.replay.addresses import is_paid_host, path_at_replay
from streamref.replay.retries import retry_count

Function = Callable[..., Any]
# Each HTTP library that a version of the SDK uses, and the module of its aiohttp transport.
_TRANSPORTS = {"httpx2": "anthropic._vendor.httpx_aiohttp", "httpx": "httpx_aiohttp"}
_MARK = "streamref_guard"


@dataclass
class Watch:
    """What the guard knows of the test that is running."""

    replay_url: str
    # Takes the reason why the test must fail.
    fail: Callable[[str], None]
    # The base URLs that the hidden variables held.
    hidden: set[str] = field(default_factory=set)


class Guard:
    def __init__(self) -> None:
        self.watch: Watch | None = None
        # Where each redirected request went, by a hash of the request.
        self._redirected: dict[int, str] = {}
        self._libraries: dict[str, ModuleType] | None = None
        # Replay speaks plain HTTP. Without this, each new transport would load the certificates.
        self._no_certificates = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def start(self, watch: Watch) -> None:
        if self._libraries is None:
            # Imported now, since the code under test may import them only when it runs.
            names = [n for n in (*_TRANSPORTS, "anthropic") if sys.modules.get(n) or find_spec(n)]
            self._libraries = {name: import_module(name) for name in names}
        for name, library in self._libraries.items():
            if name in _TRANSPORTS:
                self._wrap_transports(library, sys.modules.get(_TRANSPORTS[name]))
            else:
                self._wrap_clients(library)
        _wrap(socket, "getaddrinfo", self._stopping_lookups)
        self.watch = watch

    def stop(self) -> None:
        self.watch = None

    def _wrap_transports(self, httpx: ModuleType, aiohttp: ModuleType | None) -> None:
        def redirecting(original: Function) -> Function:
            def send(transport: Any, request: Any) -> Any:
                if not (moved := self._moved(httpx, request)):
                    return original(transport, request)
                return httpx.HTTPTransport(**direct).handle_request(moved)

            return send

        def redirecting_async(original: Function) -> Function:
            async def send(transport: Any, request: Any) -> Any:
                if not (moved := self._moved(httpx, request)):
                    return await original(transport, request)
                return await httpx.AsyncHTTPTransport(**direct).handle_async_request(moved)

            return send

        # A new transport for each request, since the client's own may lead to a proxy.
        direct = {"verify": self._no_certificates}
        _wrap(httpx.HTTPTransport, "handle_request", redirecting)
        _wrap(httpx.AsyncHTTPTransport, "handle_async_request", redirecting_async)
        if aiohttp:
            _wrap(aiohttp.transport.AiohttpTransport, "handle_async_request", redirecting_async)

    def _moved(self, httpx: ModuleType, request: Any) -> Any:
        """The same request addressed to replay, or None if it may go where it was going."""
        url, watch = str(request.url), self.watch
        key = hash((url, request.read() if isinstance(request.stream, httpx.ByteStream) else b""))
        if watch and (path := path_at_replay(url, watch.hidden)) is not None:
            self._redirected[key] = watch.replay_url + path
        elif not retry_count(request.headers):
            self._redirected.pop(key, None)
        if not (target := self._redirected.get(key)):
            return None
        kept = {name: getattr(request, name) for name in ("headers", "stream", "extensions")}
        return httpx.Request(request.method, target, **kept)

    def _stopping_lookups(self, original: Function) -> Function:
        def look_up(host: str | bytes | None, *rest: Any, **options: Any) -> Any:
            name = os.fsdecode(host or "")
            if self.watch and is_paid_host(name):
                why = (
                    f"streamref replay: stopped a connection to {name}, which could cost money. "
                    "It did not come through httpx, so it cannot be redirected. "
                    "Give that client the address anthropic_replay.url."
                )
                self.watch.fail(why)
                raise StreamrefError(why)
            return original(host, *rest, **options)

        return look_up

    def _wrap_clients(self, anthropic: ModuleType) -> None:
        for prefix in ("", "Async"):
            client = getattr(anthropic, f"{prefix}Anthropic", None)
            _wrap(client, "_validate_headers", self._needing_no_key)
            foundry = getattr(anthropic, f"{prefix}AnthropicFoundry", None)
            _wrap(foundry, "__init__", self._taking_a_resource)

    def _needing_no_key(self, original: Function) -> Function:
        """A client that was made at import, on a machine with no key, would refuse to send."""

        def validate(client: Any, *arguments: Any, **options: Any) -> None:
            watch = self.watch
            if not watch or path_at_replay(str(client.base_url), watch.hidden) is None:
                original(client, *arguments, **options)

        return validate

    def _taking_a_resource(self, original: Function) -> Function:
        """Foundry's client refuses a `resource` while its address variable is set, as by replay."""

        def make(client: Any, **options: Any) -> None:
            is_ours = (
                self.watch and os.getenv("ANTHROPIC_FOUNDRY_BASE_URL") == self.watch.replay_url
            )
            if is_ours and not options.get("base_url"):
                options.pop("resource", None)
            original(client, **options)

        return make


def _wrap(owner: object, name: str, make_wrapper: Callable[[Function], Function]) -> None:
    """Does nothing if the wrapper is in place, or if this version of a library lacks the name."""
    original = owner and getattr(owner, name, None)
    if callable(original) and not hasattr(original, _MARK):
        wrapper = wraps(original)(make_wrapper(original))
        setattr(wrapper, _MARK, True)
        setattr(owner, name, wrapper)


# One for the process, as its wrappers are.
GUARD = Guard()
