"""Runs a command once for each case."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from streamref.probe.model import ProgramCase
from streamref.probe.program.call import Call
from streamref.probe.program.trial import Run, Trial
from streamref.process.command import running_apart, shell_status
from streamref.replay.environment import keyless
from streamref.replay.server import ReplayServer
from streamref.stream.shipped import shipped_spec

MAX_OUTPUT_BYTES = 10_000_000
_POLL_SECONDS = 0.01
# So that a Python program which is stopped has printed what it had, in an encoding that we know.
_PYTHON_SETTINGS = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}


@dataclass(frozen=True)
class Command:
    words: Sequence[str]
    timeout: float
    # How long the program may wait on a silent stream.
    stall: float | None
    answer: str
    call: Call | None

    def run(self, case: ProgramCase, target: int) -> Run:
        trial = Trial(case, shipped_spec(), target, self.answer, self.call)
        # Files, since a pipe stays open for as long as any process that the program left behind.
        with (
            ReplayServer([], observe=lambda exchange: None) as server,
            tempfile.TemporaryFile() as stdout,
            tempfile.TemporaryFile() as stderr,
        ):
            server.replay = trial
            environment = keyless(server.url) | _PYTHON_SETTINGS
            with running_apart(self.words, environment, stdout, stderr) as process:
                status = self._wait(process, trial, (stdout, stderr))
            return trial.run(status, _text_of(stdout), _text_of(stderr))

    def _wait(
        self, process: subprocess.Popen[bytes], trial: Trial, outputs: Sequence[IO[bytes]]
    ) -> int | None:
        """The status as a shell gives it, or None when the time is up."""
        deadline, requests_seen = time.monotonic() + self.timeout, trial.seen.target
        while process.poll() is None:
            if trial.case.stalls and requests_seen < len(trial.seen.streamed):
                if requests_seen == trial.seen.target:
                    # The stall has begun.
                    deadline = time.monotonic() + (self.stall or 0)
                else:
                    # A further request may be a retry, which needs time to finish.
                    deadline = max(deadline, time.monotonic() + self.timeout)
                requests_seen += 1
            if time.monotonic() > deadline:
                return None
            if any(os.fstat(file.fileno()).st_size > MAX_OUTPUT_BYTES for file in outputs):
                return None
            time.sleep(_POLL_SECONDS)
        return shell_status(process)


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT_BYTES).decode(errors="backslashreplace")
