"""A call as a HAR file, with the time of each chunk and with no header or body of the request."""

import base64
import json
from pathlib import Path

from streamref.capture.http.masking import CREDENTIAL_NAME
from streamref.capture.timing.clock import VERSION
from streamref.relay.call import Call, value_of


def as_har(call: Call, origin: str) -> bytes:
    """As HAR asks, a body that came compressed is saved decompressed."""
    body = call.masked_body()
    # The content type decides how the body is read, so it stays even if the key is `stream`.
    headers = [
        {"name": name, "value": value if name.lower() == "content-type" else call.masked(value)}
        for name, value in call.headers
        if not CREDENTIAL_NAME.search(name)
    ]
    wait = call.ended_at if call.headers_at is None else call.headers_at
    unknown = {"httpVersion": "HTTP/1.1", "cookies": [], "headersSize": -1, "bodySize": -1}
    entry = {
        "startedDateTime": call.date.isoformat(timespec="milliseconds"),
        "time": round(1000 * call.ended_at, 1),
        "request": {
            "method": call.method,
            "url": origin + call.masked(call.path),
            "headers": [],
            "queryString": [],
            **unknown,
        },
        "response": {
            # Browsers too write the status 0 where no response came.
            "status": call.status or 0,
            "statusText": "",
            "headers": headers,
            "content": {
                "size": len(body),
                "mimeType": value_of(call.headers, "content-type"),
                **_text(body),
            },
            "redirectURL": "",
            **unknown,
        },
        "cache": {},
        "timings": {
            "send": 0,
            "wait": round(1000 * wait, 1),
            "receive": round(1000 * (call.ended_at - wait), 1),
        },
        "_streamref": {
            "version": VERSION,
            "headers_at": None if call.headers_at is None else round(call.headers_at, 4),
            "chunks": [(round(at, 4), size) for at, size in call.chunks],
            "ended_at": round(call.ended_at, 4),
            "ending": call.ending,
            "asked_for_stream": bool(call.request_json.get("stream")),
        },
    }
    creator = {"name": "streamref watch", "version": str(VERSION)}
    log = {"version": "1.2", "creator": creator, "entries": [entry]}
    return json.dumps({"log": log}, ensure_ascii=False).encode() + b"\n"


def save_har(har: bytes, call: Call, folder: Path) -> Path:
    """Names sort in the order of the requests. No file is replaced, and none is left half made."""
    moment = call.date.astimezone().strftime("%Y%m%d-%H%M%S.%f")
    file = folder / f"{moment}-{call.number}.har"
    draft = file.with_suffix(".part")
    try:
        draft.touch(0o600, exist_ok=False)
        draft.write_bytes(har)
        return draft.rename(file)
    finally:
        draft.unlink(missing_ok=True)


def _text(body: bytes) -> dict[str, str]:
    try:
        return {"text": body.decode()}
    except UnicodeDecodeError:
        return {"text": base64.b64encode(body).decode(), "encoding": "base64"}
