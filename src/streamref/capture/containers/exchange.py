"""One request with its response, in whichever way a HAR file or a cassette stores them.

Requests hold keys, so nothing of them leaves this module but their method and their path.
"""

import base64
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from streamref.capture.http.inflate import InflateError, Inflater, TooLargeError
from streamref.capture.lines import Head
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json, UnreadableError
from streamref.stream.naming import error_message

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1_000_000
GZIP = b"\x1f\x8b"

# The path alone: the user name, the password and the query of a URL may each hold a key.
_PATH = re.compile(r"(?:[\w+.-]+://[^/?#]*)?([^?#]*)", re.ASCII)
# The Messages API's own path, Vertex AI's and Bedrock's.
_API_PATH = re.compile(r"/v1/messages/?$|/anthropic/models/|/model/.*anthropic.*/invoke")
_ASKS_FOR_STREAM = re.compile(r"""["']stream["'] ?: ?[Tt]rue""")
# Vertex AI and Bedrock have a path of their own for a stream.
_STREAM_PATH = re.compile(r":streamRawPredict$|/invoke-with-response-stream$")
_MAX_PATH = 300
_FIELD = re.compile(r"event:|data:")


@dataclass(frozen=True)
class Exchange:
    # Its place among the file's entries, from 1.
    number: int
    request: Json
    response: Json
    line: int
    body_line: int
    # The lines of the input that the body spans, if there are several.
    body_source: Sequence[str] = ()
    # The entry's `_streamref`, if `streamref watch` saved it.
    times: Json | None = None

    @property
    def method(self) -> str:
        method = self.request.get("method")
        return method.upper()[:20] if isinstance(method, str) else ""

    @property
    def path(self) -> str:
        """Empty where the URL was not saved."""
        url = self.request.get("url") or self.request.get("uri")
        found = _PATH.match(url) if isinstance(url, str) else None
        return (found[1][:_MAX_PATH] or "/") if found else ""

    @property
    def label(self) -> str:
        """Such as `#3 POST /v1/messages`."""
        return " ".join(filter(None, (f"#{self.number}", self.method, self.path)))

    def place(self, texts: list[str]) -> list[int]:
        """The input's line for each of the body's. YAML folds them, so SSE fields are counted."""
        source = enumerate(self.body_source, self.body_line)
        places = [n for n, text in source for _ in _FIELD.finditer(text)] or [self.body_line]
        seen = accumulate((len(_FIELD.findall(text)) for text in texts[:-1]), initial=0)
        return [places[min(count, len(places) - 1)] for count in seen]

    def calls_the_api(self) -> bool:
        """Many other services have a path that ends in /messages, so that alone proves nothing."""
        if self.method not in ("POST", ""):
            return False
        if not self.path or _API_PATH.search(self.path):
            return True
        has_version = "anthropic-version" in _headers(self.request)
        is_near = has_version or self.path.rstrip("/").endswith("/messages")
        return is_near and self.asks_for_stream() is True

    def asks_for_stream(self) -> bool | None:
        """None where the request's body was not saved."""
        if _STREAM_PATH.search(self.path):
            return True
        if isinstance(parsed := self.request.get("parsed_body"), dict):
            return parsed.get("stream") is True
        body = self.request.get("postData") or self.request.get("body")
        text = as_dict(body).get("text") or as_dict(body).get("string") or body
        return bool(_ASKS_FOR_STREAM.search(text)) if text and isinstance(text, str) else None

    def head(self) -> Head:
        response = self.response
        given = response.get("status")
        codes = as_dict(given).get("code"), given, response.get("status_code"), response.get("code")
        # A browser writes the status 0 for a response that it did not finish.
        status = next((code for code in codes if type(code) is int and 100 <= code < 1000), 200)
        mime = as_dict(response.get("content")).get("mimeType")
        implied = {"content-type": mime} if isinstance(mime, str) and "/" in mime else {}
        return Head(self.line, status, implied | _headers(response))

    def body(self, room: int) -> str | bytes | None:
        """None where it was not saved. A packed body may unpack to `room` bytes."""
        if isinstance(parsed := self.response.get("parsed_body"), dict):
            # Some projects store a JSON body as data. Only its kind and its error matter here.
            said = {"type": type_of(parsed.get("error")), "message": error_message(parsed)}
            return json.dumps({"type": type_of(parsed), "error": said})
        held = self.response.get("body", self.response.get("content"))
        holder = as_dict(held)
        in_base64 = holder.get("base64_string") or holder.get("encoding") == "base64"
        body = holder.get("base64_string") or holder.get("string", holder.get("text", held))
        if isinstance(body, str) and in_base64:
            try:
                body = base64.b64decode(body)
            except ValueError as error:
                raise UnreadableError("archive-damaged") from error
        if isinstance(body, bytes) and body.startswith(GZIP):
            return _gunzip(body, room)
        return body if isinstance(body, str | bytes) else None


def entries_of(document: Any) -> list[Json]:
    top = as_dict(document)
    found = (
        as_dict(top.get("log")).get("entries")
        or top.get("interactions")
        or top.get("http_interactions")
    )
    return list(map(as_dict, found)) if isinstance(found, list) else []


def _headers(message: Json) -> dict[str, str]:
    """A HAR file lists names and values. A cassette maps each name to one value or to several."""
    given = message.get("headers")
    if isinstance(given, list):
        pairs = [(item.get("name"), item.get("value")) for item in map(as_dict, given)]
    else:
        pairs = list(as_dict(given).items())
    headers = {}
    for name, value in pairs:
        first = value[0] if value and isinstance(value, list) else value
        if isinstance(name, str) and (isinstance(first, str) or type(first) is int):
            headers[name.lower()] = str(first)
    return headers


def _gunzip(packed: bytes, room: int) -> bytes:
    """A body that was cut gives what came of it, as it would to a client."""
    try:
        return Inflater("gzip", room).feed(packed)
    except TooLargeError:
        raise UnreadableError("too-large", limit=MAX_MEGABYTES) from None
    except InflateError:
        return packed
