"""Constructed responses with their times, in the form that `streamref watch --save` writes."""

import json
from collections.abc import Sequence

from streamref.capture.timing.clock import VERSION
from streamref.stream.emit import emit, frame
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

_THINKING = "The harbour is shallow, so the boat should leave near high water. Check both tides."
_ANSWER = (
    "High tide in Recife is at 04:12 and again at 16:31. The channel is deep enough for about "
    "two hours on either side of it, so leave between 14:30 and 18:30. The morning window is "
    "just as deep, but you would cross the reef in the dark. The wind turns to the south-east "
    "after noon, and the ebb runs against it from about 17:00, which makes a short, steep sea "
    "at the bar. If you can, be past the breakwater by then, and keep the green buoys close."
)
_MESSAGE = {
    "id": "msg_constructed",
    "type": "message",
    "role": "assistant",
    "model": "claude-sonnet-5",
    "content": [
        {"type": "thinking", "thinking": _THINKING, "signature": "constructed"},
        {"type": "text", "text": _ANSWER},
    ],
    "stop_reason": "end_turn",
    "usage": {"input_tokens": 31, "output_tokens": 142},
}
_PING = frame({"type": "ping"})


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


def timed_samples(spec: Spec) -> dict[str, str]:
    """One answer, as it comes when all is well, when it stalls, and through a proxy's buffer."""
    frames = list(map(frame, emit(_MESSAGE, spec)))
    steady = [(0.6 + 0.12 * at, text) for at, text in enumerate(frames)]
    # The model thinks for half a minute, which pings fill. Then the text stops halfway.
    stall = [
        *steady[:7],
        (16.0, _PING),
        (31.0, _PING),
        *((32 + 0.8 * at, text) for at, text in enumerate(frames[7:26])),
    ]
    samples = {
        "steady": timed_har(steady, 0.6, 6.0, "end"),
        "stall": timed_har(stall, 0.6, 106.4, "drop"),
        "buffering": timed_har([(5.9, "".join(frames))], 0.6, 6.0, "end"),
    }
    return {name: json.dumps(har, indent=1) for name, har in samples.items()}
