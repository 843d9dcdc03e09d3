"""Finds the secrets in a request, and hides them where a server quotes one back.

A server quotes a request in its errors and headers. What the model wrote is never touched: with
the placeholder key `ollama`, the answer "Run `ollama pull`" must stay as it is.
"""

import re
from collections.abc import Iterable, Iterator
from typing import AnyStr
from urllib.parse import parse_qsl, unquote

from streamref.stream.assemble import as_dict
from streamref.stream.jsontext import Json

Fields = Iterable[tuple[str, object]]

CREDENTIAL_NAME = re.compile(
    r"(?:auth|secret)\b|(?:authorization|key|token|password|credentials?|cookie|session|jwt"
    r"|sig|signature)$",
    re.IGNORECASE,
)
# A shorter key is a placeholder. Masking the key `x` would turn every `text` into `te*t`.
_MIN_LENGTH = 6
# A segment of a path that only names a route, as in `/gateway/anthropic`.
_ROUTE = re.compile(r"[a-z]{,9}")
# A body is cut into parts at each blank line, and before each event in case it has none.
_PART_START = re.compile(rb"(?<=\n)(?=\r?\n)|(?<=[\r\n])(?=event:)")
_ANSWER = re.compile(rb'(?:^event: ?|"type"\s*:\s*")(?:message|content_block)|"choices"\s*:')
_ERROR = re.compile(
    rb'\s*(?:event: ?error|(?:data:\s*)?\{\s*(?:"type"\s*:\s*)?"error"(?!\s*:\s*null))'
)


def credentials_in(fields: Fields) -> list[str]:
    """The value of each field whose name says that it is a credential."""
    found: list[str] = []
    for name, value in fields:
        if value and isinstance(value, str) and CREDENTIAL_NAME.search(name):
            if name.lower() == "cookie":
                found += (pair.partition("=")[2].strip(' "') for pair in value.split(";"))
            else:
                # The key in `Bearer sk-...` is the last word.
                found.append(value.rpartition(" ")[2])
    return found


def secrets_in(headers: Fields, addresses: Iterable[str], body: Json) -> list[str]:
    """`addresses` are paths with any query. The longest comes first, as it may hold another."""
    servers = body.get("mcp_servers")
    servers = list(map(as_dict, servers)) if isinstance(servers, list) else []
    found = credentials_in([*headers, *body.items(), *(f for s in servers for f in s.items())])
    urls = (re.sub(r"^\w+://[^/?]*", "", str(server.get("url", ""))) for server in servers)
    found += (secret for address in (*addresses, *urls) for secret in _in_address(address))
    return sorted({s for s in found if len(s) >= _MIN_LENGTH}, key=len, reverse=True)


def _in_address(address: str) -> Iterator[str]:
    path, _, query = address.partition("?")
    yield unquote(path)
    yield from (unquote(segment) for segment in path.split("/") if not _ROUTE.fullmatch(segment))
    yield from credentials_in(parse_qsl(query.replace("+", "%2B")))


def masked(text: AnyStr, secrets: Iterable[str]) -> AnyStr:
    """Keeps the text's length. Mask a text before shortening it, as half a secret is not found."""
    for secret in secrets:
        pattern = "".join(map(_spellings, secret))
        if isinstance(text, bytes):
            text = re.sub(pattern.encode(errors="replace"), lambda m: b"*" * len(m[0]), text)
        else:
            text = re.sub(pattern, lambda m: "*" * len(m[0]), text)
    return text


def _spellings(character: str) -> str:
    r"""A server may quote `/` as `\/`, `\u002f`, `%2F` or `&#47;`."""
    if character.isascii() and character.isalnum():
        return character
    code = ord(character)
    return rf"(?i:&#?\w+;|%{code:02x}|\\{{1,4}}u{code:04x}|\\{{,4}}{re.escape(character)})"


def masked_body(body: bytes, status: int | None, secrets: list[str]) -> bytes:
    """Masks all of a response's body but a message, or the events that build one."""
    hidden = masked(body, secrets)
    if hidden == body or status != 200:
        return hidden
    return b"".join(
        part if _ANSWER.search(part) and not _ERROR.match(part) else masked(part, secrets)
        for part in _PART_START.split(body)
    )
