"""The server that requests go on to, and how to reach it."""

import asyncio
import base64
import os
import socket
import ssl
import urllib.request
from collections.abc import Callable
from urllib.parse import SplitResult, quote, unquote, urlsplit

from streamref.errors import StreamrefError
from streamref.relay.framing import FramingError, Head

API = "https://api.anthropic.com"
# The client's own connect timeout never fires, since the relay accepts its connection at once.
CONNECT_SECONDS = 10
_PORTS = {"http": 80, "https": 443}


class UnreachableError(Exception):
    """Its text says why, and holds nothing of a request."""


class Upstream:
    def __init__(self, url: str | None = None) -> None:
        """With no `url`, it is where the SDK would go. Like the SDK, it obeys HTTPS_PROXY."""
        source = "--to" if url is not None else "ANTHROPIC_BASE_URL"
        if url is None:
            url = os.environ.get("ANTHROPIC_BASE_URL") or API
        parts, self.host, self.port = _address(url, source)
        if "@" in parts.netloc or parts.query:
            raise StreamrefError(
                f"{source} has a password or a query. Let your program send those, and give "
                "only the server's address and path here."
            )
        self._authority = parts.netloc.encode("idna").decode()
        self._prefix = quote(parts.path.rstrip("/"), safe="/%:@!$&'()*+,;=")
        # The only part that is ever shown or saved: a gateway's path can hold a token.
        self.origin = f"{parts.scheme}://{self._authority}"
        self._tls = ssl.create_default_context() if parts.scheme == "https" else None
        self._proxy: tuple[str, int] | None = None
        self._proxy_login: list[str] = []
        proxy = urllib.request.getproxies().get(parts.scheme)
        if proxy and not urllib.request.proxy_bypass(parts.netloc):
            self._use_proxy(proxy, f"{parts.scheme.upper()}_PROXY")

    def _use_proxy(self, url: str, source: str) -> None:
        parts, host, port = _address(url if "://" in url else f"http://{url}", source)
        self._proxy = host, port
        if parts.username:
            login = unquote(f"{parts.username}:{parts.password or ''}").encode()
            self._proxy_login = [f"Proxy-Authorization: Basic {base64.b64encode(login).decode()}"]

    def addressed(self, request: Head) -> Head:
        """The request with the host and path that it would have had without the relay."""
        method, target, version = request.request_line()
        lines = [f"Host: {self._authority}"]
        lines += (line for line in request.lines if not line.lower().startswith("host:"))
        target = self._prefix + target
        if self._proxy and not self._tls:
            target, lines = self.origin + target, lines + self._proxy_login
        return Head(f"{method} {target} {version}", tuple(lines))

    async def connect(self, protocol: Callable[[], asyncio.BaseProtocol]) -> None:
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                if self._proxy and self._tls:
                    tunnel = await self._tunnel(*self._proxy)
                    await loop.create_connection(
                        protocol, sock=tunnel, ssl=self._tls, server_hostname=self.host
                    )
                else:
                    host, port = self._proxy or (self.host, self.port)
                    await loop.create_connection(protocol, host, port, ssl=self._tls)
        except (OSError, EOFError, FramingError, asyncio.LimitOverrunError) as error:
            route = " through the proxy {}:{}".format(*self._proxy) if self._proxy else ""
            raise UnreachableError(
                f"the upstream {self.origin} could not be reached{route} ({_cause(error)})"
            ) from error

    async def _tunnel(self, host: str, port: int) -> socket.socket:
        target = f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
        ask = Head(f"CONNECT {target} HTTP/1.1", (f"Host: {target}", *self._proxy_login))
        reader, writer = await asyncio.open_connection(host, port)
        try:
            writer.write(ask.encode())
            first_line = (await reader.readuntil(b"\r\n\r\n")).splitlines()[0]
            if (status := Head(first_line.decode("latin-1"), ()).status()) != 200:
                raise OSError(f"it answered HTTP {status}")
            tunnel: socket.socket = writer.get_extra_info("socket").dup()
            return tunnel
        finally:
            writer.close()


def _address(url: str, source: str) -> tuple[SplitResult, str, int]:
    """The message leaves the URL out, as it may hold a key."""
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in _PORTS and parts.hostname:
            return parts, parts.hostname.encode("idna").decode(), parts.port or _PORTS[parts.scheme]
    except ValueError:
        pass
    raise StreamrefError(
        f"{source} is not an http:// or https:// address, such as http://127.0.0.1:4000."
    )


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return f"no connection after {CONNECT_SECONDS} s"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"{error.verify_message}; SSL_CERT_FILE names the certificates to trust"
    if isinstance(error, ConnectionRefusedError):
        return "connection refused"
    return getattr(error, "strerror", None) or str(error) or "the connection was closed"
