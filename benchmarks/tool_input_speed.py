"""How many times less CPU the tool snippets use than messages.stream(), on a large tool input.

Each snippet file runs whole against a replay server. The figure is its median CPU time after a
warm-up, so the server and the import of the SDK are left out. Exits 1 if a target is missed.

glibc returns freed memory to the system, and faulting it in again can pass for the cost of
parsing. So everything is measured again with that turned off, and the lower ratio counts.
"""

import argparse
import gc
import io
import multiprocessing
import os
import platform
import re
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any
from unittest import mock

import anthropic

from streamref import check, paths
from streamref.reference.stored import write_data
from streamref.replay.environment import keyless
from streamref.replay.queued import Response
from streamref.replay.sources.recording import open_recording
from streamref.stream.emit import emit, frame
from streamref.stream.shipped import shipped_spec

INPUT_BYTES = 100_000
FRAGMENT_BYTES = 20
ROUNDS = 5
HELPER, ARGUMENTS, PREVIEW = "messages.stream()", "tool_arguments.py", "tool_preview.py"
ALLOCATORS = {
    "default allocator": {},
    "freed memory kept": {
        "MALLOC_MMAP_THRESHOLD_": str(2**25),
        "MALLOC_TRIM_THRESHOLD_": str(2**30),
    },
}
TARGETS = {"arguments_ratio": 10, "preview_ratio": 3}


def array_input(size: int) -> dict[str, Any]:
    def row(number: int) -> dict[str, Any]:
        return {"port": f"port {number:04}", "height": number % 90 / 10}

    return {"rows": [row(number) for number in range(size // len(f"{row(0)}, "))]}


def string_input(size: int) -> dict[str, Any]:
    return {"body": "High tide. " * (size // len("High tide. "))}


def turn_with(tool_input: dict[str, Any]) -> Response:
    """The write-file recording, with another input."""
    [message] = check(open_recording("write-file").turns[0].body)["messages"]
    message["content"][0]["input"] = tool_input
    return Response(tuple(map(frame, emit(message, shipped_spec(), FRAGMENT_BYTES))))


@contextmanager
def replaying(turn: Response, times: int) -> Iterator[None]:
    """Points the SDK at a server in another process, which cannot compete for the GIL."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "large.sse")
        file.write_bytes(turn.body.encode())
        command = [sys.executable, "-m", "streamref", "replay", *[str(file)] * times]
        with subprocess.Popen(command, stdout=PIPE, stderr=DEVNULL, text=True) as server:
            try:
                url = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
                if not url:
                    sys.exit("streamref replay did not start.")
                with mock.patch.dict(os.environ, keyless(url[0]), clear=True):
                    yield
            finally:
                server.terminate()


def read_with_helper() -> None:
    with anthropic.Anthropic().messages.stream(
        model="claude-sonnet-5-6", max_tokens=16_000, messages=[{"role": "user", "content": "Go."}]
    ) as stream:
        stream.until_done()


def cpu_seconds(snippet: str, tool_input: dict[str, Any]) -> float:
    gc.collect()  # So that no snippet pays for the garbage of the one before.
    with redirect_stdout(io.StringIO()) as output:
        start = time.process_time()
        if snippet == HELPER:
            read_with_helper()
        else:
            runpy.run_path(str(paths.SNIPPETS / snippet), run_name="__main__")
        seconds = time.process_time() - start
    if snippet == ARGUMENTS and str(tool_input) not in output.getvalue():
        sys.exit(f"{snippet} did not print the whole input.")
    return seconds


def medians(shape: str, tool_input: dict[str, Any]) -> dict[str, float]:
    snippets = (HELPER, ARGUMENTS, PREVIEW)
    with replaying(turn_with(tool_input), (1 + ROUNDS) * len(snippets)):
        _warm_up, *rounds = [
            {name: cpu_seconds(name, tool_input) for name in snippets} for _ in range(1 + ROUNDS)
        ]
    seconds = {name: statistics.median(taken[name] for taken in rounds) for name in snippets}
    for name in snippets:
        print(f"{shape:<8}{name:<20}{seconds[name]:6.2f} s{seconds[HELPER] / seconds[name]:7.1f}x")
    return seconds


def measure() -> dict[str, float]:
    array = medians("array", array_input(INPUT_BYTES))
    string = medians("string", string_input(INPUT_BYTES))
    return {
        "arguments_ratio": array[HELPER] / array[ARGUMENTS],
        "preview_ratio": array[HELPER] / array[PREVIEW],
        "string_ratio": string[HELPER] / string[ARGUMENTS],
    }


def measure_with(allocator: str) -> dict[str, float]:
    """In a new process, because glibc reads its settings only at the start."""
    print(allocator, flush=True)
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("MALLOC_")}
    with (
        mock.patch.dict(os.environ, inherited | ALLOCATORS[allocator], clear=True),
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        return process.submit(measure).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="store the figures for the site")
    write = parser.parse_args().write
    measured = [measure_with(allocator) for allocator in ALLOCATORS]
    ratios = {name: min(each[name] for each in measured) for name in measured[0]}
    if write:
        python = ".".join(platform.python_version_tuple()[:2])
        machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {python}"
        figures = {name: round(ratio, 1) for name, ratio in ratios.items()}
        write_data("tool-input-speed", figures | {"machine": machine})
    if missed := [name for name, target in TARGETS.items() if ratios[name] < target]:
        sys.exit(f"Below the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
