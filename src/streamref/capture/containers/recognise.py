"""Reads a file that holds whole responses: a HAR file, a VCR cassette or Bedrock's frames.

This reader comes first and sees the bytes as given, since decoding them as text would destroy
Bedrock's frames.
"""

import re
from typing import Literal

from streamref.capture.containers import bedrock
from streamref.capture.containers.archive import json_exchanges, read_archive
from streamref.capture.containers.exchange import MAX_BYTES, Exchange
from streamref.capture.lines import CapturedResponse, Head, as_bytes, split_lines
from streamref.capture.timing.clock import Clock, read_clock
from streamref.stream.schema import Spec

# Each form shows itself within this many bytes.
_OPENING = 100_000
_JSON_ARCHIVE = re.compile(
    r'\s*\{\s*(?:"log"\s*:\s*\{|(?:"\w+"\s*:[^{\[,]*,\s*)*"(?:http_)?interactions"\s*:\s*\[)',
    re.ASCII,
)
_YAML_ARCHIVE = re.compile(r"^(?:http_)?interactions:[ \t]*(?:\[\])?$", re.MULTILINE)
# What `curl -i` writes before a body: one or more blocks of headers.
_HTTP_HEADERS = re.compile(rb"(?:HTTP/(?:[^\r\n]+\r\n)+\r\n)*")


def container_form(capture: str | bytes) -> Literal["json", "yaml", "bedrock"] | None:
    opening = capture[:_OPENING]
    if isinstance(opening, bytes) and bedrock.is_framed(_without_headers(opening)):
        return "bedrock"
    text = "\n".join(split_lines(opening).texts).removeprefix("\ufeff")
    if _JSON_ARCHIVE.match(text):
        return "json" if '"entries"' in text or 'interactions"' in text else None
    return "yaml" if _YAML_ARCHIVE.search(text) else None


def read_container(capture: str | bytes, spec: Spec) -> list[CapturedResponse] | None:
    """None if the capture is no container. Raises UnreadableError if it holds no stream."""
    form = container_form(capture)
    if form in ("json", "yaml"):
        return read_archive(exchanges_in(capture), spec)
    if form == "bedrock":
        assert isinstance(capture, bytes)
        items, _ = bedrock.read_frames(_without_headers(capture), spec)
        return [CapturedResponse(items, None, lambda: bedrock.as_sse(items))]
    return None


def exchanges_in(archive: str | bytes) -> list[Exchange]:
    """Those of a HAR file or a cassette."""
    if container_form(archive) == "json":
        return json_exchanges(split_lines(archive))
    # Importing PyYAML takes time, and in a page a download.
    from streamref.capture.containers.cassette import yaml_exchanges

    return yaml_exchanges(split_lines(archive))


def watched_responses(capture: str | bytes) -> list[tuple[Head, bytes, Clock]]:
    """Each response that `streamref watch` saved here with its times, whether a stream or not."""
    found, room = [], MAX_BYTES
    exchanges = exchanges_in(capture) if container_form(capture) == "json" else []
    for exchange in (exchange for exchange in exchanges if exchange.times is not None):
        body = as_bytes(exchange.body(room) or "")
        room -= len(body)
        if clock := read_clock(exchange.times, len(body)):
            found.append((exchange.head(), body, clock))
    return found


def _without_headers(capture: bytes) -> bytes:
    headers = _HTTP_HEADERS.match(capture, 0, _OPENING)
    return capture[headers.end() if headers else 0 :]
