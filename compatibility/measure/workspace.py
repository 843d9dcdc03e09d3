"""A folder and an environment in which one subject runs, apart from the user's own."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from compatibility.measure.manifest import FOLDER, NotMeasuredError, Software
from streamref.process.command import running_apart

TOOLS = FOLDER.parent / ".tools" / "compatibility"
_START_SECONDS = 300
_OFFLINE = {"DO_NOT_TRACK": "1", "OTEL_SDK_DISABLED": "true"}


class Finished(NamedTuple):
    status: int
    stdout: str
    stderr: str


@dataclass(frozen=True)
class Workspace:
    software: Software
    folder: Path

    def run(self, command: str) -> Finished:
        with self._started(command, {}) as process:
            status = process.wait()
        return Finished(status, *self._output(command))

    @contextmanager
    def serving(self, command: str, port: int, variables: dict[str, str]) -> Iterator[None]:
        """Runs a server for the length of the block, which starts once it listens."""
        with self._started(command, variables) as server:
            give_up = time.monotonic() + _START_SECONDS
            while not _is_listening(port):
                if server.poll() is not None or time.monotonic() > give_up:
                    output = "".join(self._output(command))
                    raise NotMeasuredError(f"`{command}` did not start:\n{output}")
                time.sleep(0.1)
            yield

    @contextmanager
    def _started(
        self, command: str, variables: dict[str, str]
    ) -> Iterator[subprocess.Popen[bytes]]:
        """Only PATH is inherited, so no key, address or proxy of the user's can be used."""
        own = {"PATH": search_path(self.software), "HOME": str(self.folder), "LANG": "C.UTF-8"}
        environment = own | _OFFLINE | self.software.manifest.offline | variables
        words = shlex.split(command)
        start = [sys.executable, "-m"] if words[0] == "streamref" else []
        out, err = self._logs(command)
        with (
            out.open("wb") as stdout,
            err.open("wb") as stderr,
            running_apart([*start, *words], environment, stdout, stderr, self.folder) as process,
        ):
            yield process

    def _logs(self, command: str) -> list[Path]:
        return [self.folder / f"{command.split()[0]}.{name}" for name in ("stdout", "stderr")]

    def _output(self, command: str) -> list[str]:
        return [log.read_text("utf-8", "replace") for log in self._logs(command)]


@contextmanager
def workspace(software: Software) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as name:
        for file in software.files:
            shutil.copy(file, name)
        if software.manifest.installer == "npm":
            Path(name, "node_modules").symlink_to(software.folder / "node_modules")
        yield Workspace(software, Path(name))


def search_path(software: Software) -> str:
    """The first `python` on it is the one that has this software."""
    own = [TOOLS / name / "bin" for name in (software.folder.name, "node")]
    return os.pathsep.join([*map(str, own), os.environ["PATH"], "/usr/sbin"])


def runtime_version(software: Software) -> str:
    """Of what no lock holds: Python's minor version, Node's major one, or a system's program."""
    manifest = software.manifest
    if manifest.installer == "pip":
        return f"{sys.version_info.major}.{sys.version_info.minor}"
    with workspace(software) as place:
        if manifest.installer == "npm":
            return place.run("node -v").stdout.partition(".")[0]
        done = place.run(f"{manifest.packages[0]} -v")
    return str(re.findall(r"\d+(?:\.\d+)+", done.stdout + done.stderr)[0])


def two_free_ports() -> tuple[int, int]:
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def _is_listening(port: int) -> bool:
    with socket.socket() as attempt:
        return attempt.connect_ex(("127.0.0.1", port)) == 0
