"""Gives every httpx2 client a transport that answers from replay.

In a browser, httpx2 imports its two transports from a module named `httpx2_jsfetch`. `install`
puts this one in their place, so no client has a way to the network, whatever address it was given.
It cannot inherit from httpx2's classes, since httpx2 imports it while it is loading.
"""

import sys
import types
from typing import TYPE_CHECKING, ClassVar, Self

if TYPE_CHECKING:
    import httpx2

    from streamref.browser.playground.server import Server


class Transport:
    """For both the sync and the async client."""

    server: ClassVar["Server"]

    def __init__(self, *arguments: object, **options: object) -> None:
        """Certificates, proxies and connection limits mean nothing here."""

    def handle_request(self, request: "httpx2.Request") -> "httpx2.Response":
        response, body = self.server.answer(request, request.read())
        if not response:
            list(body)
        assert response, "a body with no response before it ends by raising"
        return response

    def close(self) -> None:
        """There is no connection."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    async def handle_async_request(self, request: "httpx2.Request") -> "httpx2.Response":
        response, body = self.server.answer(request, await request.aread())
        if not response:
            [chunk async for chunk in body]
        assert response, "a body with no response before it ends by raising"
        return response

    async def aclose(self) -> None:
        """There is no connection."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()


def install() -> None:
    module = sys.modules["httpx2_jsfetch"] = types.ModuleType("httpx2_jsfetch")
    vars(module).update(JavascriptFetchTransport=Transport, AsyncJavascriptFetchTransport=Transport)
