"""Finds the processes that this one started."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path


def descendants(unrelated: Sequence[int] = (), known: Sequence[int] = ()) -> list[int]:
    """The running processes that this one started, directly or not, with parents first.

    `known` ones count even if their parent has ended. `unrelated` ones were running before the
    command began, so they and their children are left out.
    """
    parents = {pid: parent for pid, parent in running_processes() if pid not in unrelated}
    found = [os.getpid(), *(pid for pid in known if pid in parents)]
    while children := [pid for pid in parents if parents[pid] in found and pid not in found]:
        found += children
    return found[1:]


def running_processes() -> Iterator[tuple[int, int]]:
    """Each process that has not ended, with its parent. Linux may lack `ps`."""
    if sys.platform == "linux":
        for file in Path("/proc").glob("[0-9]*"):
            with suppress(OSError, ValueError):
                state, parent = (file / "stat").read_bytes().rpartition(b")")[2].split()[:2]
                if state != b"Z":
                    yield int(file.name), int(parent)
    elif os.name == "posix":
        listing = ["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "state="]
        with subprocess.Popen(listing, stdout=subprocess.PIPE) as ps:
            for pid, parent, state in map(bytes.split, ps.communicate()[0].splitlines()):
                if not state.startswith(b"Z") and int(pid) != ps.pid:
                    yield int(pid), int(parent)
