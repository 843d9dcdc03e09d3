"""A folder and an environment in which one subject runs, apart from the user's own."""

import os
import shlex
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from compatibility.measure.subjects import FOLDER, Subject

_TOOLS = FOLDER.parent / ".tools" / "compatibility"
# The first `python` here is the one that has the clients.
_PROGRAMS = [*(_TOOLS / name / "bin" for name in ("clients", "litellm", "node")), "/usr/sbin"]
_START_SECONDS = 300
_RUN_SECONDS = 1800
_OFFLINE = {
    "DO_NOT_TRACK": "1",
    "LANGSMITH_TRACING": "false",
    "PYDANTIC_AI_NO_BANNER": "1",
    # LiteLLM would download each of these.
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_LOCAL_AUTOROUTER_PRESETS": "True",
    "LITELLM_LOCAL_BLOG_POSTS": "True",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_POLICY_TEMPLATES": "True",
}


class NotMeasuredError(Exception):
    """A subject could not be run. The message holds what it printed."""


@dataclass(frozen=True)
class Workspace:
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        """Only PATH is inherited, so no key, address or proxy of the user's can be used."""
        path = os.pathsep.join([*map(str, _PROGRAMS), os.environ["PATH"]])
        return {"PATH": path, "HOME": str(self.folder), "LANG": "C.UTF-8"} | _OFFLINE

    def run(self, command: str) -> subprocess.CompletedProcess[str]:
        program, *arguments = shlex.split(command)
        start = [sys.executable, "-m", program] if program == "streamref" else [program]
        return subprocess.run(
            [*start, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=_RUN_SECONDS,
        )

    @contextmanager
    def serving(self, command: str, port: int, variables: dict[str, str]) -> Iterator[None]:
        """Runs a server for the length of the block, which starts once it listens."""
        log = self.folder / "server.log"
        with log.open("wb") as output:
            server = subprocess.Popen(
                shlex.split(command),
                cwd=self.folder,
                env=self.environment | variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            give_up = time.monotonic() + _START_SECONDS
            while not _is_listening(port):
                if server.poll() is not None or time.monotonic() > give_up:
                    raise NotMeasuredError(f"`{command}` did not start:\n{log.read_text('utf-8')}")
                time.sleep(0.1)
            yield
        finally:
            server.kill()
            server.wait()


@contextmanager
def workspace(subject: Subject, source: str) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / subject.file.name).write_text(source, "utf-8")
        for shared in ("node_modules", "package.json"):
            (folder / shared).symlink_to(FOLDER / shared)
        yield Workspace(folder)


def two_free_ports() -> tuple[int, int]:
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def _is_listening(port: int) -> bool:
    with socket.socket() as attempt:
        return attempt.connect_ex(("127.0.0.1", port)) == 0
