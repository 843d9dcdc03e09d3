"""A HAR file or a cassette without its keys, for the tab's storage and for the playground."""

import base64
import json
from collections.abc import Sequence

from streamref.capture.containers.exchange import MAX_BYTES, Exchange
from streamref.capture.containers.recognise import exchanges_in
from streamref.capture.lines import CapturedResponse
from streamref.stream.jsontext import Json

# The headers that a report or the SDK reads. Others, such as `set-cookie`, may be secret.
_KEPT_HEADERS = ("content-type", "request-id", "retry-after", "retry-after-ms", "x-should-retry")


def without_requests(archive: str | bytes, judged: Sequence[CapturedResponse]) -> str | None:
    """A HAR file that gives the same findings, or None if no response was judged.

    Only the judged responses are in it. Empty entries and line ends stand for the rest, so that
    each entry keeps its number, and each response and each body the line on which it starts.
    """
    if not (labels := {response.request for response in judged}):
        return None
    entries: list[str] = []
    line = 1
    for exchange in (each for each in exchanges_in(archive) if each.label in labels):
        entries += ["{}"] * (exchange.number - 1 - len(entries))
        body_line = exchange.place([""])[0]
        before, inside = "\n" * (exchange.line - line), "\n" * (body_line - exchange.line)
        times = "" if exchange.times is None else f',"_streamref":{json.dumps(exchange.times)}'
        request, response = json.dumps(_request(exchange)), json.dumps(_response(exchange))
        entries.append(f'{{"request":{request},{before}"response":{inside}{response}{times}}}')
        line = body_line
    return f'{{"log":{{"entries":[{",".join(entries)}]}}}}'


def _request(exchange: Exchange) -> Json:
    """Only what decides whether its response is judged."""
    stream = exchange.asks_for_stream()
    return {
        "method": exchange.method,
        "url": exchange.path or None,
        "headers": {"anthropic-version": ""} if exchange.calls_the_api() else {},
        "parsed_body": None if stream is None else {"stream": stream},
    }


def _response(exchange: Exchange) -> Json:
    head, body = exchange.head(), exchange.body(MAX_BYTES)
    held: Json = {"text": body}
    if isinstance(body, bytes):
        held = {"text": base64.b64encode(body).decode(), "encoding": "base64"}
    # An empty `content` is a body that a browser did not save, and an empty `body` was empty.
    key = "content" if isinstance(exchange.response.get("content"), dict) else "body"
    headers = {name: value for name, value in head.headers.items() if name in _KEPT_HEADERS}
    return {"status": head.status, "headers": headers, key: held}
