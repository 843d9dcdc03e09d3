"""The server that requests go on to, and which requests may go there."""

import base64
import os
import ssl
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote
from urllib.request import getproxies, proxy_bypass

import httpx2

from streamref.capture.http.masking import credentials_in
from streamref.errors import StreamrefError
from streamref.relay.call import Call
from streamref.relay.profile import active_profile

API = "https://api.anthropic.com"
# The client's own connect timeout never fires, since the relay accepts its connection at once.
CONNECT_SECONDS = 10
_GIVE_TO = "Give watch --to URL, or set ANTHROPIC_BASE_URL before you start streamref."
# They are about the client's connection to the relay, which has read the whole request by now.
_NOT_SENT_ON = ("host", "expect", "transfer-encoding", "upgrade")


class Upstream:
    def __init__(self, to: str | None = None, uncompressed: bool = False) -> None:
        """With no `to`, it is where the SDK would go. `uncompressed` asks it for plain bodies."""
        self._uncompressed, self._profile, self._tokens = uncompressed, None, []
        # The values of the cookies that the upstream has set. They may go back to it.
        self._cookies: set[str] = set()
        if to is not None:
            url, self._source = to, "--to"
        elif url := os.environ.get("ANTHROPIC_BASE_URL", ""):
            self._source = "ANTHROPIC_BASE_URL"
        elif profile := active_profile():
            url, self._source = profile.base_url, f"the profile {profile.name}"
            self._profile, self._tokens = profile, [profile.token()]
        else:
            url, self._source = API, ""
        self.url = _address(url, self._source)
        self._prefix = self.url.raw_path.decode().rstrip("/")
        # The only part that is ever shown or saved: a gateway's path can hold a token.
        self.origin = f"{self.url.scheme}://{self.url.netloc.decode()}"
        self.secrets = [self._prefix, *_proxy_logins()]
        try:
            self._tls = httpx2.create_ssl_context()
            self.client()
        except (ValueError, ImportError, httpx2.InvalidURL, OSError):
            raise StreamrefError(
                "Cannot use HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY or SSL_CERT_FILE as it "
                "is set. A socks5:// proxy needs `pip install socksio`."
            ) from None

    def __str__(self) -> str:
        why = f"from {self._source}" if self._source else "the default, for sk-ant- keys only"
        return f"{self.origin} ({why})"

    def client(self) -> httpx2.AsyncClient:
        """Like the SDK's, it obeys the proxy variables. The program decides how long to wait."""
        timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)
        return httpx2.AsyncClient(verify=self._tls, timeout=timeout)

    def refusal(self, call: Call) -> str | None:
        """Why the request may be meant for another server.

        A program can choose its key and address after streamref has started, as from a `.env`
        file. So unless the user named the upstream, the key must show that it belongs there.
        """
        if self._profile:
            if (token := self._profile.token()) not in self._tokens:
                self._tokens.append(token)
            if not any(key in self._tokens for key in credentials_in(call.request_headers)):
                return f"not sent to {self}, as its key is not that profile's. {_GIVE_TO}"
        elif not self._source:
            # This name sounds like a credential's, and clients send it to Anthropic's API as well.
            headers = [h for h in call.request_headers if h[0].lower() != "idempotency-key"]
            keys = {*credentials_in([*headers, *parse_qsl(call.query)])} - self._cookies
            # A request that renews a token has the old one in its body.
            keys = keys or {*credentials_in(call.request_json.items())}
            if not keys or not all(key.startswith("sk-ant-") for key in keys):
                why = "it has a credential that is not Anthropic's" if keys else "it has no key"
                return f"not sent to {self}, as {why}. {_GIVE_TO}"
        return None

    async def send(self, client: httpx2.AsyncClient, call: Call) -> httpx2.Response:
        """Follows a redirect on the same host: the program would leave the relay to do so."""
        target = self._prefix + call.path + (f"?{call.query}" if call.query else "")
        headers = httpx2.Headers(
            [field for field in call.request_headers if field[0].lower() not in _NOT_SENT_ON],
            encoding="latin-1",
        )
        if self._uncompressed:
            headers["accept-encoding"] = "identity"
        url = self.url.copy_with(raw_path=target.encode())
        request = httpx2.Request(
            call.method, url, headers=headers, content=bytes(call.request_body)
        )
        request.extensions["trace"] = _keep_early_answer
        for _ in range(client.max_redirects + 1):
            response = await client.send(request, stream=True)
            for cookie in response.headers.get_list("set-cookie"):
                self._cookies.update(credentials_in([("cookie", cookie.partition(";")[0])]))
            if not response.next_request:
                return response
            request = response.next_request
            if request.url.netloc != url.netloc or request.url.scheme not in (url.scheme, "https"):
                # Only the program knows whether its key may go there.
                response.headers["location"] = str(request.url)
                return response
            await response.aclose()
        raise httpx2.TooManyRedirects("it redirects without end")

    def why_unreachable(self, error: Exception) -> str:
        cause: BaseException = error
        while deeper := cause.__cause__ or cause.__context__:
            cause = deeper
        if isinstance(error, httpx2.ConnectTimeout):
            why = f"no connection after {CONNECT_SECONDS} s"
        elif isinstance(cause, ssl.SSLCertVerificationError):
            why = f"{cause}; SSL_CERT_FILE names the certificates to trust"
        elif isinstance(error, httpx2.ProxyError):
            why = f"the proxy answered {error}"
        else:
            why = "connection refused" if isinstance(cause, ConnectionRefusedError) else str(error)
        has_proxy = {self.url.scheme, "all"} & set(getproxies()) and not proxy_bypass(self.url.host)
        route = " through the proxy" if has_proxy else ""
        return f"the upstream {self.origin} could not be reached{route} ({why or 'no answer'})"


async def _keep_early_answer(step: str, details: dict[str, Any]) -> None:
    """A server may answer 413 and reset the connection while a large body is still being sent.

    asyncio then closes the socket with that answer unread, so this reads it first. httpx2 has no
    public way to its transport. Should this one go, only such an answer is lost, and a test fails.
    """
    with suppress(AttributeError):
        if step.endswith("connect_tcp.complete"):
            transport = details["return_value"]._stream._transport
            reader = transport.get_protocol()
            tell_of_loss = reader.connection_lost

            def read_first(error: Exception | None) -> None:
                with suppress(OSError), transport.get_extra_info("socket").dup() as connection:
                    while error and (data := connection.recv(65536)):
                        reader.data_received(data)
                tell_of_loss(error)

            reader.connection_lost = read_first


def _address(url: str, source: str) -> httpx2.URL:
    """A message leaves the URL out, as it may hold a key."""
    try:
        address = httpx2.URL(url.strip())
    except (httpx2.InvalidURL, ValueError):
        address = httpx2.URL()
    # httpx2 escapes what a host's name cannot hold, such as a space.
    has_host = address.host and "%" not in address.host and (address.port or 0) < 65536
    if address.scheme not in ("http", "https") or not has_host:
        raise StreamrefError(f"The address from {source} is not like http://127.0.0.1:4000.")
    if address.userinfo or address.query:
        raise StreamrefError(
            f"The address from {source} has a password or a query. Let your program send those, "
            "and give only the server's address and path here."
        )
    return address


def _proxy_logins() -> list[str]:
    """As they are sent. A proxy's error page may quote the request's headers."""
    logins = (url.rpartition("@")[0].rpartition("//")[2] for url in getproxies().values())
    return [base64.b64encode(unquote(login).encode()).decode() for login in logins]
