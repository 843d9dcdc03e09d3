"""The recording format: SSE, with its provenance in comments at the top.

    : streamref-recording: 1
    : origin: constructed
    : en: What it shows.

    : streamref-turn

    : streamref-request: 0f3a9c17b2e4d865

    event: message_start
    ...

The line with the key of the request is optional: see `saved.marks`. Being plain SSE, a recording
can be checked, inspected or served like any other capture.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from streamref import paths
from streamref.capture.containers.exchange import MAX_BYTES
from streamref.capture.forms import TURN
from streamref.capture.lines import split_lines
from streamref.errors import StreamrefError
from streamref.replay.queued import Response
from streamref.replay.sources.captured import frames_by_response, read_capture, responses_in
from streamref.replay.sources.saved import from_status
from streamref.stream.shipped import shipped_spec

FORMAT_VERSION = 1
_VERSION_KEY = "streamref-recording"
_MAX_HEADER_BYTES = 100_000


@dataclass(frozen=True)
class Recording:
    name: str
    turns: list[Response]
    about: dict[str, str]


def names() -> list[str]:
    return sorted(file.stem for file in paths.RECORDINGS.glob("*.sse"))


def locate(name: str) -> Path:
    """A shipped recording by name, or any file."""
    if name in names():
        return paths.RECORDINGS / f"{name}.sse"
    for file in (Path(name), Path(f"{name}.sse")):
        if file.exists():
            return file
    raise StreamrefError(
        f"No recording or file is named {name!r}. Recordings: {', '.join(names())}"
    )


def responses_of(name: str, wire: bool = False, pace: bool = False) -> list[Response]:
    """What replay serves for a name: a recording, a capture, saved JSON, or an HTTP status.

    With `pace`, a response that `streamref watch` saved keeps its times.
    """
    spec = shipped_spec()
    if error := from_status(name, spec):
        return [error]
    file = locate(name)
    responses = responses_in(str(file), _open(file)[1], spec, wire)
    return responses if pace else [replace(response, pace=None) for response in responses]


def responses_named(given: Sequence[str], wire: bool, pace: bool) -> list[Response]:
    responses = [response for name in given for response in responses_of(name, wire, pace)]
    if pace and not any(response.pace for response in responses):
        raise StreamrefError(
            f"There are no times to keep to in {', '.join(given)}. "
            "Only a file from `streamref watch --save` has them. For others, give a delay."
        )
    return responses


def open_recording(name: str) -> Recording:
    """The events of a recording or a capture, whatever headers it has."""
    file = locate(name)
    about, source = _open(file)
    responses = read_capture(str(file), source, shipped_spec(), wire=False)
    turns = [Response(frames) for found in responses for frames in frames_by_response(found)]
    return Recording(file.stem, turns, about)


def _open(file: Path) -> tuple[dict[str, str], bytes]:
    """A file's header, and all of its bytes."""
    try:
        with file.open("rb") as opened:
            source = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise StreamrefError(f"{file}: {error.strerror}") from error
    about = read_header(split_lines(source[:_MAX_HEADER_BYTES]).as_displayed().texts)
    if about.get(_VERSION_KEY, "1") != str(FORMAT_VERSION):
        raise StreamrefError(
            f"{file}: this release reads recordings of format {FORMAT_VERSION}. Upgrade streamref."
        )
    return about, source


def read_header(lines: list[str]) -> dict[str, str]:
    about = {}
    for line in lines:
        if not (entry := re.fullmatch(r": ([\w-]+): (.*)", line.strip())):
            break
        about[entry[1]] = entry[2]
    return about


def serialise(about: dict[str, str], bodies: list[str]) -> str:
    header = {_VERSION_KEY: str(FORMAT_VERSION)} | about
    lines = "".join(f": {key}: {' '.join(value.split())}\n" for key, value in header.items())
    return f"{lines}\n" + "".join(f"{TURN}\n\n{body}" for body in bodies)
