"""Puts the guard in the way of every client, whenever it was made.

A client reads its address once, so variables cannot redirect one that exists already. So we wrap
the transports that the SDK sends through, and the name lookup that any other library needs.

The wrappers stay once they are in place, since taking one off could undo another library's patch.
They change nothing in a request that belongs to no guarded test.
"""

import os
import socket
import ssl
import sys
from collections.abc import Callable
from functools import cache, partial, wraps
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from streamref.replay.guard import GUARD
from streamref.replay.retries import LATE

Function = Callable[..., Any]
# Each HTTP library that a version of the SDK uses, and the module of its aiohttp transport.
_TRANSPORTS = {"httpx2": "anthropic._vendor.httpx_aiohttp", "httpx": "httpx_aiohttp"}
_MARK = "streamref_guard"
# Replay speaks plain HTTP. Without this, each new transport would load the system's certificates.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_LATE_BODY = {
    "type": "error",
    "error": {"type": "invalid_request_error", "message": f"streamref replay: {LATE}"},
}


def apply_patches() -> None:
    """Runs before each test, since another library may have replaced a wrapper."""
    _wrap(socket, "getaddrinfo", _checking_lookups)
    for name, aiohttp_name in _TRANSPORTS.items():
        if httpx := _installed(name):
            _patch_transports(httpx, sys.modules.get(aiohttp_name))
    if anthropic := _installed("anthropic"):
        _patch_clients(anthropic)


@cache
def _installed(name: str) -> ModuleType | None:
    """Imports it now, since the code under test may do so only when it runs."""
    return import_module(name) if sys.modules.get(name) or find_spec(name) else None


def _patch_transports(httpx: ModuleType, aiohttp: ModuleType | None) -> None:
    redirecting_async = partial(_redirecting_async, httpx)
    _wrap(httpx.HTTPTransport, "handle_request", partial(_redirecting, httpx))
    _wrap(httpx.AsyncHTTPTransport, "handle_async_request", redirecting_async)
    if aiohttp:
        _wrap(aiohttp.transport.AiohttpTransport, "handle_async_request", redirecting_async)


def _patch_clients(anthropic: ModuleType) -> None:
    base = getattr(anthropic, "_base_client", None)
    _wrap(getattr(base, "SyncAPIClient", None), "request", _as_one_call)
    _wrap(getattr(base, "AsyncAPIClient", None), "request", _as_one_async_call)
    for name in ("Anthropic", "AsyncAnthropic"):
        _wrap(getattr(anthropic, name, None), "_validate_headers", _needing_no_key)
        _wrap(getattr(anthropic, f"{name}Foundry", None), "__init__", _taking_a_resource)


def _wrap(owner: object, name: str, make_wrapper: Callable[[Function], Function]) -> None:
    """Does nothing if the wrapper is in place, or if this version of a library lacks the name."""
    original = owner and getattr(owner, name, None)
    if callable(original) and not hasattr(original, _MARK):
        wrapper = wraps(original)(make_wrapper(original))
        setattr(wrapper, _MARK, True)
        setattr(owner, name, wrapper)


def _redirecting(httpx: ModuleType, original: Function) -> Function:
    """A redirected request gets a new transport, since the client's own may lead to a proxy."""

    def send(transport: Any, request: Any) -> Any:
        if GUARD.is_late(str(request.url)):
            return httpx.Response(400, json=_LATE_BODY)
        if moved := _redirected(httpx, request):
            return httpx.HTTPTransport(verify=_NO_CERTIFICATES).handle_request(moved)
        return original(transport, request)

    return send


def _redirecting_async(httpx: ModuleType, original: Function) -> Function:
    async def send(transport: Any, request: Any) -> Any:
        if GUARD.is_late(str(request.url)):
            return httpx.Response(400, json=_LATE_BODY)
        if moved := _redirected(httpx, request):
            direct = httpx.AsyncHTTPTransport(verify=_NO_CERTIFICATES)
            return await direct.handle_async_request(moved)
        return await original(transport, request)

    return send


def _redirected(httpx: ModuleType, request: Any) -> Any:
    """The same request addressed to replay, or None if it may go where it was going."""
    if not (url := GUARD.redirect(str(request.url))):
        return None
    kept = {name: getattr(request, name) for name in ("headers", "stream", "extensions")}
    return httpx.Request(request.method, url, **kept)


def _checking_lookups(original: Function) -> Function:
    def look_up(host: str | bytes | None, *rest: Any, **options: Any) -> Any:
        GUARD.check_lookup(os.fsdecode(host or ""))
        return original(host, *rest, **options)

    return look_up


def _as_one_call(original: Function) -> Function:
    """The SDK's `request` method holds its retry loop."""

    def request(*arguments: Any, **options: Any) -> Any:
        with GUARD.sdk_call():
            return original(*arguments, **options)

    return request


def _as_one_async_call(original: Function) -> Function:
    async def request(*arguments: Any, **options: Any) -> Any:
        with GUARD.sdk_call():
            return await original(*arguments, **options)

    return request


def _needing_no_key(original: Function) -> Function:
    """A client that was made at import, on a machine with no key, would refuse to send."""

    def validate(client: Any, *arguments: Any, **options: Any) -> None:
        if not GUARD.redirect(str(client.base_url)):
            original(client, *arguments, **options)

    return validate


def _taking_a_resource(original: Function) -> Function:
    """Foundry's client refuses a `resource` while its address variable is set, as by replay."""

    def make(client: Any, **options: Any) -> None:
        test = GUARD.running
        is_ours = test and os.getenv("ANTHROPIC_FOUNDRY_BASE_URL") == test.replay_url
        if is_ours and not options.get("base_url"):
            options.pop("resource", None)
        original(client, **options)

    return make
