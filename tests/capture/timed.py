"""Constructed responses with their times, in the form that `streamref watch --save` writes."""

from collections.abc import Sequence

from streamref.capture.timing.clock import VERSION
from streamref.stream.jsontext import Json


def timed_har(
    chunks: Sequence[tuple[float, str]], headers_at: float | None, ended_at: float, ending: str
) -> Json:
    """`chunks` has the time and the text of each."""
    times = {
        "version": VERSION,
        "headers_at": headers_at,
        "chunks": [[round(at, 3), len(text.encode())] for at, text in chunks],
        "ended_at": ended_at,
        "ending": ending,
    }
    content = {"mimeType": "text/event-stream", "text": "".join(text for _, text in chunks)}
    entry = {
        "request": {"method": "POST", "url": "http://127.0.0.1/v1/messages"},
        "response": {"status": 200, "content": content},
        "_streamref": times,
    }
    comment = "Constructed: not recorded from the API."
    return {"log": {"version": "1.2", "comment": comment, "entries": [entry]}}
