"""Measures `streamref check --wire`, as a whole process, against bare parsing and against the SDK.

The SDK gets the same stream from a replay server on loopback, whose CPU is not counted. With
glibc's default allocator, the SDK spends much of its time on page faults. So everything is
measured again with an allocator that keeps its memory, and the figure less kind to `check` counts.
It also measures `check` on a log of the same events, with a prefix on every line, and on 5 MB
of them as Python prints the SDK's objects, against Python's own parser.
Exits 1 if a target is missed. With --write, stores the figures that the site shows.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from anthropic.types import RawMessageStreamEvent
from pydantic import TypeAdapter

from streamref.reference.stored import write_data
from streamref.replay.environment import keyless
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.stream.emit import emit, frame
from streamref.stream.shipped import shipped_spec

TEXT_DELTAS = 100_000
ARRAY_BYTES = 200_000
FRAGMENT_BYTES = 20
AT_LEAST = {"text_ratio": 2.0, "array_ratio": 20.0}
AT_MOST = {"text_floor_ratio": 3.5, "log_floor_ratio": 5.0, "memory_ratio": 6.0, "scale_time": 12.0}
AT_MOST |= {"printed_floor_ratio": 1.0}
PRINTED_DELTAS = 43_000
ALLOCATORS = {
    "default": {},
    "keeps memory": dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(2**30)),
}
# The first size of each pair. Ten times the text stays under the checker's limit of 50 MB.
SCALE_DELTAS = 40_000
RUNS = 3

SDK = """
import anthropic
messages = [{"role": "user", "content": "When is high tide?"}]
with anthropic.Anthropic().messages.stream(model="m", max_tokens=1, messages=messages) as stream:
    assert stream.get_final_message().stop_reason
"""
FLOOR = """
import json, sys
for line in open(sys.argv[1], encoding="utf-8"):
    if line.startswith("data:"):
        json.loads(line[5:])
"""
LOG_FLOOR = """
import json, sys
for line in open(sys.argv[1], encoding="utf-8"):
    if data := line.partition("data: ")[2]:
        json.loads(data)
"""
PRINTED_FLOOR = """
import ast, sys
for line in open(sys.argv[1], encoding="utf-8"):
    ast.parse(line)
"""
# A child starts with its parent's peak memory as its own, so a small process starts each one.
METER = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def stream(block: object, reason: str, piece_size: int) -> str:
    usage = {"input_tokens": 9, "output_tokens": 1}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m", "usage": usage}
    events = emit(message | {"content": [block], "stop_reason": reason}, shipped_spec(), piece_size)
    return "".join(map(frame, events))


def text_stream(count: int) -> str:
    text = "".join(f"tide {n % 100:02} " for n in range(count))
    return stream({"type": "text", "text": text}, "end_turn", len(text) // count)


def array_stream(size: int) -> str:
    rows = [{"id": n % 1000, "port": "Natal"} for n in range(size // 30)]
    call = {"type": "tool_use", "id": "t", "name": "save", "input": {"rows": rows}}
    return stream(call, "tool_use", FRAGMENT_BYTES)


def as_log(body: str) -> str:
    def time(ms: int) -> str:
        return f"09:{ms // 60_000:02}:{ms // 1000 % 60:02},{ms % 1000:03}"

    lines = enumerate(body.splitlines())
    return "".join(f"2026-03-02 {time(ms)} DEBUG [relay] {line}\n" for ms, line in lines)


def as_printed(body: str) -> str:
    """What `print(event)` gives in a loop over `messages.create(stream=True)`."""
    adapter: TypeAdapter[object] = TypeAdapter(RawMessageStreamEvent)
    data = (line[5:] for line in body.splitlines() if line.startswith("data:"))
    return "".join(f"{adapter.validate_json(each)!r}\n" for each in data if '"ping"' not in each)


def measure(env: dict[str, str], *arguments: str) -> Cost:
    command = [sys.executable, "-c", METER, *arguments]
    return Cost(*map(float, subprocess.check_output(command, env=env).split()))


def median_on_file(body: str, allocator: dict[str, str], *arguments: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "stream.sse")
        file.write_bytes(body.encode())
        costs = (measure(os.environ | allocator, *arguments, str(file)) for _ in range(RUNS))
        return sorted(costs)[RUNS // 2]


def check(body: str, allocator: dict[str, str]) -> Cost:
    return median_on_file(body, allocator, "-m", "streamref", "check", "--wire", "--json")


def sdk(body: str, allocator: dict[str, str]) -> Cost:
    with ReplayServer([Response((body,))]) as server:
        return measure(keyless(server.url) | allocator, "-c", SDK)


def show(label: str, cost: Cost) -> Cost:
    print(f"{label:<44}{cost.seconds:>9.2f}{cost.megabytes:>10.0f}", flush=True)
    return cost


def figures_with(allocator: dict[str, str]) -> dict[str, float]:
    found = {}
    for name, body in (("text", text_stream(TEXT_DELTAS)), ("array", array_stream(ARRAY_BYTES))):
        helper = show(f"{name}: messages.stream()", sdk(body, allocator))
        checker = show(f"{name}: streamref check", check(body, allocator))
        floor = show(f"{name}: json.loads", median_on_file(body, allocator, "-c", FLOOR))
        found[f"{name}_ratio"] = helper.seconds / checker.seconds
        found[f"{name}_floor_ratio"] = checker.seconds / floor.seconds
    for name, log, parser in (
        ("log", as_log(text_stream(TEXT_DELTAS)), LOG_FLOOR),
        ("printed", as_printed(text_stream(PRINTED_DELTAS)), PRINTED_FLOOR),
    ):
        reader = median_on_file(log, allocator, "-m", "streamref", "check", "--json")
        show(f"{name}: streamref check", reader)
        floor = show(f"{name}: parsing alone", median_on_file(log, allocator, "-c", parser))
        found[f"{name}_floor_ratio"] = reader.seconds / floor.seconds
    times = []
    for make, size in ((array_stream, ARRAY_BYTES), (text_stream, SCALE_DELTAS)):
        bodies = make(size), make(10 * size)
        small, large = (show(f"check, {len(b):,} bytes", check(b, allocator)) for b in bodies)
        times.append(large.seconds / small.seconds)
    return found | {
        "scale_time": max(times),
        "memory_ratio": large.megabytes * 1e6 / len(bodies[1]),
    }


def figures() -> dict[str, float]:
    runs = []
    for name, allocator in ALLOCATORS.items():
        print(f"\n{f'Allocator: {name}':<44}{'CPU, s':>9}{'peak, MB':>10}")
        runs.append(figures_with(allocator))
    return {
        name: round((min if name in AT_LEAST else max)(run[name] for run in runs), 1)
        for name in runs[0]
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="store the figures")
    write = parser.parse_args().write
    found = figures()
    print()
    for name, value in found.items():
        target = f"at least {AT_LEAST[name]}" if name in AT_LEAST else ""
        target = f"at most {AT_MOST[name]}" if name in AT_MOST else target
        print(f"{name:<20}{value:>7}x  {target}".rstrip())
    if write:
        python = ".".join(platform.python_version_tuple()[:2])
        machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {python}"
        write_data("check-speed", found | {"machine": machine})
    missed = [name for name, least in AT_LEAST.items() if found[name] < least]
    missed += [name for name, most in AT_MOST.items() if found[name] > most]
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
