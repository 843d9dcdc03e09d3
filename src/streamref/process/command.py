"""Starts someone's command, and stops it.

`run_command` gives it our terminal, and waits. `running_apart` runs it out of sight for a while.
"""

import ctypes
import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from streamref.errors import StreamrefError
from streamref.process.descendants import descendants

# How long a command gets to end by itself after Ctrl-C, and then after it is asked to.
INTERRUPT_SECONDS, TERMINATE_SECONDS = 2, 5
_STOPPING = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]
_KILL = getattr(signal, "SIGKILL", signal.SIGTERM)
_PR_SET_CHILD_SUBREAPER = 36


def run_command(command: Sequence[str], environment: Mapping[str, str]) -> int:
    """Returns the status as a shell would.

    The command stays in this process group, so its terminal works as it does without us. That
    leaves no group to signal, so the processes that it starts are found through their parents.
    """
    unrelated = descendants()
    if sys.platform == "linux":
        # A process whose parent has ended then becomes our child, and can still be found.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with catching_signals() as caught:
        process = _start(command, env=environment)
        wait_until(lambda: process.poll() is not None or caught)
        if caught:
            _stop(process, unrelated, caught)
        return shell_status(process)


@contextmanager
def running_apart(
    command: Sequence[str],
    environment: Mapping[str, str],
    stdout: IO[bytes],
    stderr: IO[bytes],
    folder: Path | None = None,
) -> Iterator[subprocess.Popen[bytes]]:
    """The command has no input and a process group of its own, which ends with the block."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
    process = _start(command, env=environment, cwd=folder, start_new_session=True, **streams)
    try:
        yield process
    finally:
        if os.name == "posix":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, _KILL)
        process.kill()
        process.wait()


def shell_status(process: subprocess.Popen[bytes]) -> int:
    """Waits for the process. One that a signal ended has 128 plus the signal's number."""
    status = process.wait()
    return status if status >= 0 else 128 - status


def exit_on_signals() -> None:
    """Python's default would end this process at once, and leave a command running apart."""
    for number in _STOPPING:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))


def wait_for_signal() -> None:
    """Returns on Ctrl-C, SIGTERM, SIGHUP or SIGQUIT."""
    with catching_signals() as caught:
        wait_until(lambda: caught)


@contextmanager
def catching_signals() -> Iterator[list[int]]:
    """A signal that was being ignored, as under nohup, stays ignored."""
    caught: list[int] = []
    previous = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in _STOPPING
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield caught
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def wait_until(done: Callable[[], object], seconds: float = math.inf, every: float = 0.01) -> bool:
    """Whether it happened in time."""
    deadline = time.monotonic() + seconds
    while not done():
        if time.monotonic() > deadline:
            return False
        time.sleep(every)
    return True


def _start(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(command, **options)
    except OSError as error:
        raise StreamrefError(f"Cannot run {command[0]!r}: {error.strerror}.") from error


def _stop(process: subprocess.Popen[bytes], unrelated: list[int], caught: list[int]) -> None:
    """Asks the command's processes to stop, then kills them. A further signal skips a wait."""
    started: list[int] = []

    def alive() -> list[int]:
        nonlocal started
        started = descendants(unrelated, started)
        return started or ([process.pid] if process.poll() is None else [])

    def send(number: int) -> None:
        # Parents come first. A shell whose child ended first would go on, and might exit 0.
        for pid in alive():
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, number)

    if caught[0] == signal.SIGINT:
        # Ctrl-C reached the command too.
        wait_until(lambda: not alive() or len(caught) > 1, INTERRUPT_SECONDS)
    seen = len(caught)
    send(signal.SIGTERM if caught[0] == signal.SIGINT else caught[0])
    wait_until(lambda: not alive() or len(caught) > seen, TERMINATE_SECONDS)
    send(_KILL)
    wait_until(lambda: not alive(), TERMINATE_SECONDS)
