"""The paths that replay answers: those of the API, of Vertex AI and of Bedrock."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from streamref.stream.jsontext import Json

ENDPOINT = "/v1/messages"
_VERTEX = "(?:/v1)?/projects/[^/]+/locations/[^/]+/publishers/anthropic/models"
_MODEL = "(?P<model>[^/]+)"


class Route(NamedTuple):
    # A regular expression for the whole path.
    pattern: str
    counts_tokens: bool = False
    is_bedrock: bool = False
    # Whether the path itself asks for a stream.
    streams: bool = False


ROUTES = (
    Route(ENDPOINT),
    Route(f"{ENDPOINT}/count_tokens", counts_tokens=True),
    Route(f"{_VERTEX}/count-tokens:rawPredict", counts_tokens=True),
    Route(f"{_VERTEX}/{_MODEL}:(?:rawPredict|streamRawPredict)"),
    Route(f"/model/{_MODEL}/count-tokens", counts_tokens=True, is_bedrock=True),
    Route(f"/model/{_MODEL}/invoke", is_bedrock=True),
    Route(f"/model/{_MODEL}/invoke-with-response-stream", is_bedrock=True, streams=True),
)


def route_of(method: str, path: str) -> tuple[Route, Json] | None:
    """The route, and the parameters that a cloud's client moved from the body to the path."""
    for route in ROUTES if method == "POST" else ():
        if found := re.fullmatch(route.pattern, path):
            moved: Json = {name: unquote(value) for name, value in found.groupdict().items()}
            return route, moved | ({"stream": True} if route.streams else {})
    return None
