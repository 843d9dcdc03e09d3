"""Judges, saves and reports calls in a second process.

Judging a large response takes seconds. On a thread, it would hold Python's lock, delay the other
streams, and so spoil the very times that are being measured. A slow disk or a blocked terminal
would do the same.
"""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Self

import click

from streamref.relay.call import Call

# How much may wait to be judged. Past that, a call is left out rather than let memory grow.
MAX_WAITING_BYTES = 200_000_000
# About what a call takes besides its bodies.
_OVERHEAD_BYTES = 10_000


def say(text: str) -> None:
    """A closed or full standard error must not stop the traffic or the saving."""
    with suppress(OSError):
        click.echo(text, err=True)


class Reporter:
    """Leaving the `with` block waits until every call has been reported."""

    def __init__(self, origin: str, folder: Path | None) -> None:
        self._origin, self._folder = origin, folder
        # Writing to the process waits while it is busy, so a thread does that.
        self._writer = ThreadPoolExecutor(1)
        # Each count has one thread that writes it, so neither needs a lock.
        self._bytes_taken = self._bytes_handed_on = 0
        self.calls = self._left_out = 0

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(
            # -P, so that a file such as json.py in the user's folder is not imported.
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            # Out of Ctrl-C's reach, since the calls that Ctrl-C ends are still to be saved.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        return self

    def __exit__(self, *exception: object) -> None:
        self._writer.shutdown()
        self._process.communicate()
        if self._left_out:
            say(
                f"watch: {self._left_out} response(s) were passed on but not judged or saved, "
                "as they came faster than they could be judged."
            )

    def take(self, call: Call) -> None:
        """Never blocks."""
        self.calls += 1
        if self._bytes_taken - self._bytes_handed_on > MAX_WAITING_BYTES:
            self._left_out += 1
            return
        weight = _OVERHEAD_BYTES + len(call.request_body) + len(call.body)
        self._bytes_taken += weight
        self._writer.submit(self._hand_on, call, weight)

    def _hand_on(self, call: Call, weight: int) -> None:
        assert self._process.stdin
        try:
            pickle.dump((call, self._origin, self._folder), self._process.stdin)
            self._process.stdin.flush()
        except OSError:
            say(f"{call.label} passed on, but the process that judges has ended.")
        self._bytes_handed_on += weight


def _serve() -> None:
    from streamref.relay.report import report

    # The input ends when `watch` does, even if it is killed in the middle of a call.
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            call, origin, folder = pickle.load(sys.stdin.buffer)
            try:
                say(report(call, origin, folder))
            except Exception as error:
                # Only the kind of error, as its text could quote the response.
                say(f"{call.label} passed on, but judging it failed ({type(error).__name__}).")


if __name__ == "__main__":
    _serve()
