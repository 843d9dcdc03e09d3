"""Passes a command's requests on to the API, and saves the streamed bodies as a recording."""

import http.client
import os
import re
import tempfile
import urllib.error
import urllib.request
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from streamref import paths
from streamref.errors import StreamrefError
from streamref.replay.loopback import ApiHandler, LoopbackServer, pointed_at, run_command
from streamref.replay.recording import read_header, serialise
from streamref.stream import check

API = "https://api.anthropic.com"
UPSTREAM_TIMEOUT = 600
# These describe one connection. Dropping accept-encoding keeps the body uncompressed.
_NOT_FORWARDED = {
    "host",
    "connection",
    "keep-alive",
    "content-length",
    "transfer-encoding",
    "accept-encoding",
    "server",
    "date",
}


def record(name: str, command: Sequence[str], force: bool) -> tuple[Path, int]:
    """Returns the file and how many turns it holds."""
    file = _destination(name)
    if file.exists() and not force:
        raise StreamrefError(f"{file} exists. Pass --force to replace it.")
    if not file.parent.is_dir() or file.is_dir():
        raise StreamrefError(f"Cannot write {file}: name a file in a folder that exists.")
    with _Recorder(os.environ.get("ANTHROPIC_BASE_URL") or API) as server:
        status = run_command(command, pointed_at(server.url, os.environ))
    bodies = [body.decode(errors="replace") for body in server.bodies]
    reports = [check(body) for body in bodies]
    problems = [
        *server.failures,
        *([f"the command exited with status {status}"] if status else []),
        *([] if bodies else ["no streamed response came"]),
        *(
            f"response {number} is {report['verdict']}"
            for number, report in enumerate(reports, 1)
            if report["verdict"] != "complete"
        ),
    ]
    if problems:
        raise StreamrefError(f"Nothing was saved: {'; '.join(problems)}.")
    models = dict.fromkeys(str(m.get("model")) for report in reports for m in report["messages"])
    about = {
        "origin": "recorded",
        "date": datetime.now(UTC).date().isoformat(),
        "model": ", ".join(models),
    }
    _replace(file, about, [body.rstrip("\r\n") + "\n\n" for body in bodies])
    return file, len(bodies)


def _destination(name: str) -> Path:
    if name.endswith(".sse"):
        return Path(name)
    if not re.fullmatch(r"[\w-]+", name):
        raise StreamrefError("A name has only letters, digits, - and _. A path must end in .sse.")
    return (paths.RECORDINGS if paths.IN_CHECKOUT else Path()) / f"{name}.sse"


def _replace(file: Path, about: dict[str, str], bodies: list[str]) -> None:
    try:
        old = (
            read_header(file.read_text("utf-8-sig", "replace").split("\n")) if file.exists() else {}
        )
        described = about | {
            language: old[language] for language in ("en", "pt-BR") if language in old
        }
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, file.name)
            draft.write_bytes(serialise(described, bodies).encode())
            draft.replace(file)
    except OSError as error:
        raise StreamrefError(f"Cannot write {file}: {error.strerror}.") from error


class _Recorder(LoopbackServer):
    def __init__(self, upstream: str) -> None:
        super().__init__(0, _Handler)
        self.upstream = upstream.rstrip("/")
        self.bodies: list[bytearray] = []
        self.failures: list[str] = []


class _Handler(ApiHandler):
    server: _Recorder

    def do_GET(self) -> None:
        self._forward(None)

    def do_POST(self) -> None:
        if (body := self.read_body()) is not None:
            self._forward(body)

    def _forward(self, body: bytes | None) -> None:
        try:
            request = urllib.request.Request(self.server.upstream + self.path, body)
            for name, value in _end_to_end(self.headers.items()).items():
                # A redirect must not take the key to another host.
                request.add_unredirected_header(name, value)
            response = urllib.request.urlopen(request, timeout=UPSTREAM_TIMEOUT)
        except urllib.error.HTTPError as error:
            response = error
        except (OSError, ValueError, http.client.HTTPException) as error:
            # Only the kind of error: its text can quote a header.
            problem = f"the upstream could not be reached ({type(error).__name__})"
            self.server.failures.append(problem)
            self.refuse(400, f"streamref record: {problem}")
            return
        with response:
            self._relay(response)

    def _relay(self, response: http.client.HTTPResponse) -> None:
        saved = bytearray()
        if response.status == 200 and response.headers.get_content_type() == "text/event-stream":
            self.server.bodies.append(saved)
        headers = _end_to_end(response.headers.items())
        self.begin(response.status, headers | {"transfer-encoding": "chunked"})
        try:
            while chunk := response.read1(65536):
                saved += chunk
                self.send_chunk(chunk)
            self.send_chunk(b"")
        except (OSError, http.client.HTTPException):
            # The client sees the same drop, and a body that lacks its end is never saved.
            self.close_connection = True


def _end_to_end(headers: Sequence[tuple[str, str]]) -> dict[str, str]:
    return {name: value for name, value in headers if name.lower() not in _NOT_FORWARDED}
