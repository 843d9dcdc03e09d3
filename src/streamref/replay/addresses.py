"""Which addresses a test must not reach, and the path at replay that stands for each."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

# Where the SDK's clients send their requests when they are given no address.
_PAID_HOST = re.compile(
    r"""(
        api\.anthropic\.com
      | ([\w-]+\.)?bedrock(-runtime|-mantle)?(-fips)?\.[a-z]{2}-[a-z-]+-\d+
        \.((vpce\.)?amazonaws\.com(\.cn)?|api\.aws)
      | aws-external-anthropic\.[\w-]+\.api\.aws
      | ([\w-]+-)?aiplatform\.(\w+\.rep\.)?googleapis\.com
      | claude\.googleapis\.com
      | [\w-]+\.services\.ai\.azure\.com
    )\.?""",
    re.VERBOSE | re.IGNORECASE,
)
# What Foundry, Bedrock Mantle and Claude on Google Cloud put before the API's own path.
_CLOUD_PREFIX = re.compile(r"^(/anthropic|/v1/projects/.+/invoke)(?=/v1/)")


def is_paid_host(host: str) -> bool:
    return bool(_PAID_HOST.fullmatch(host))


def path_at_replay(url: str, hidden: Iterable[str]) -> str | None:
    """The path and query to send to replay in place of `url`, or None to leave it alone.

    `hidden` are the base URLs that the user's variables held. With `https://proxy/claude` among
    them, `https://proxy/claude/v1/messages` gives `/v1/messages`.
    """
    address = urlsplit(url)
    query = f"?{address.query}" if address.query else ""
    if is_paid_host(address.hostname or ""):
        return _CLOUD_PREFIX.sub("", address.path) + query
    place = _place(url) or ""
    bases = [base.rstrip("/") for base in map(_place, hidden) if base]
    if under := [base for base in bases if place.startswith(f"{base}/")]:
        return place.removeprefix(max(under, key=len)) + query
    return None


def _place(url: str) -> str | None:
    """The host, port and path, written in one way. None if the text is no URL."""
    try:
        address = urlsplit(url.strip())
        port = address.port or (443 if address.scheme == "https" else 80)
    except ValueError:
        return None
    return address.hostname and f"{address.hostname}:{port}{address.path}"
