"""Reads Amazon Bedrock's binary event stream.

Each event is one frame, with its integers big-endian:

    total length (4 bytes) | length of the headers (4) | CRC-32 of those 8 bytes (4)
    headers | payload | CRC-32 of everything before it (4)

The payload of a `chunk` frame is JSON whose `bytes` hold the event in base64. Frames have no
lines, so the `line` of an event is the number of its frame.
"""

import base64
import json
import struct
from collections.abc import Iterable
from zlib import crc32

from streamref.capture.lines import as_bytes, split_lines
from streamref.capture.unreadable import name_the_cause
from streamref.stream.assemble import type_of
from streamref.stream.events import Event, Gap, Item, Notice, frame_of
from streamref.stream.jsontext import UnreadableError, parse_object
from streamref.stream.schema import Spec

PRELUDE = struct.Struct(">III")
CHECKSUM = struct.Struct(">I")
# The size of a header's value, by the number of its type. Types 6 (bytes) and 7 (a string) state
# their own size, in two bytes.
_VALUE_SIZES = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 8: 8, 9: 16}
_SIZED_TYPES = (6, 7)
# A header's name after its length, and then the type of a string.
_FIRST_HEADERS = (b"\x0b:event-type\x07", b"\x0d:message-type\x07", b"\x0f:exception-type\x07")
# Bedrock adds this field to the last event, or sends it in a chunk of its own.
_METRICS = "amazon-bedrock-invocationMetrics"
_REPLACEMENT_CHARACTER = "\ufffd".encode()


def is_framed(body: bytes) -> bool:
    """A first frame that is damaged still shows the names of its headers."""
    return _has_prelude(body, 0) or any(name in body[:200] for name in _FIRST_HEADERS)


def read_frames(body: bytes, spec: Spec) -> tuple[list[Item], list[int]]:
    """The events, and the offset at which each frame ends.

    Like a client, it stops at the first damaged frame. Raises UnreadableError if the frames hold
    the events of another API, or were saved as text.
    """
    items: list[Item] = []
    ends: list[int] = []
    start = 0
    while start < len(body):
        number = len(ends) + 1
        try:
            frame = _frame_at(body, start)
        except (ValueError, LookupError) as error:  # The frame is damaged.
            # Saving as text puts this character in place of each byte that is not UTF-8.
            if _REPLACEMENT_CHARACTER in body[start:]:
                raise UnreadableError("bedrock-binary") from error
            items += Notice(number, "frame-damaged", {"number": number}), Gap(number, "damaged")
            break
        if frame is None:
            items.append(Gap(number, "cut"))
            break
        headers, payload, start = frame
        ends.append(start)
        items += _items_of(headers, payload, number)
    events = [item for item in items if isinstance(item, Event) and item.name != "error"]
    if events and not any(event.name in spec["events"] for event in events):
        shown = (json.dumps({e.name: e.data} if e.name else e.data) for e in events)
        raise UnreadableError(name_the_cause(split_lines("\n".join(shown))))
    return items, ends


def as_sse(items: Iterable[Item]) -> bytes:
    """The body that the SDK makes of the frames, before it reads them like any other stream."""
    events = (item for item in items if isinstance(item, Event))
    return as_bytes("".join(frame_of(event.name, event.raw) for event in events))


def _has_prelude(body: bytes, start: int) -> bool:
    lengths, checksum = body[start : start + 8], body[start + 8 : start + PRELUDE.size]
    return checksum == CHECKSUM.pack(crc32(lengths))


def _frame_at(body: bytes, start: int) -> tuple[dict[str, str], str, int] | None:
    """A frame's headers, its payload and its end. None if the body ends inside the frame."""
    if start + PRELUDE.size > len(body):
        return None
    length, headers_length, _ = PRELUDE.unpack_from(body, start)
    headers_start, end = start + PRELUDE.size, start + length
    payload_start, payload_end = headers_start + headers_length, end - CHECKSUM.size
    if not _has_prelude(body, start) or payload_start > payload_end:
        raise ValueError
    if end > len(body):
        return None
    if CHECKSUM.unpack_from(body, payload_end)[0] != crc32(body[start:payload_end]):
        raise ValueError
    payload = body[payload_start:payload_end].decode(errors="replace")
    return _headers(body[headers_start:payload_start]), payload, end


def _headers(packed: bytes) -> dict[str, str]:
    """Each header is the length of its name, the name, the type of its value, and the value."""
    headers, at = {}, 0
    while at < len(packed):
        name_end = at + 1 + packed[at]
        name, kind = packed[at + 1 : name_end].decode(errors="replace"), packed[name_end]
        if kind in _SIZED_TYPES:
            value_start = name_end + 3
            at = value_start + int.from_bytes(packed[name_end + 1 : value_start])
            headers[name] = packed[value_start:at].decode(errors="replace")
        else:
            at = name_end + 1 + _VALUE_SIZES[kind]
    return headers


def _items_of(headers: dict[str, str], payload: str, number: int) -> list[Item]:
    if headers.get(":message-type") in ("exception", "error"):
        return [_error_event(headers, payload, number)]
    # The Converse API names each frame after its event, and does not wrap the payload.
    is_chunk = (kind := headers.get(":event-type")) == "chunk"
    raw = _chunk_text(payload, number) if is_chunk else payload
    if (data := parse_object(raw, number)) is None:
        return [Notice(number, "data-not-json"), Gap(number, "damaged")]
    if data.pop(_METRICS, None) and not data:
        return []
    return [Event(number, (type_of(data) if is_chunk else kind) or None, data, raw)]


def _error_event(headers: dict[str, str], payload: str, number: int) -> Event:
    """The SDK turns an exception or an error frame into an `error` event."""
    said = parse_object(payload, number) or {}
    error = {
        "type": headers.get(":exception-type") or headers.get(":error-code", ""),
        "message": headers.get(":error-message") or said.get("message") or said.get("Message", ""),
    }
    data = {"type": "error", "error": error}
    return Event(number, "error", data, json.dumps(data))


def _chunk_text(payload: str, number: int) -> str:
    try:
        return base64.b64decode((parse_object(payload, number) or {})["bytes"]).decode()
    except (KeyError, TypeError, ValueError):
        return ""
