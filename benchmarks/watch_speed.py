"""How much `streamref watch` delays an event, beside a direct connection and nginx.

A server in its own process writes the time into each event, and the client here takes that from
the time at which it reads the event. The three routes take turns, so that a busy moment slows all
of them. Then `watch` passes many short responses, and its memory is read before and after. It
needs nginx and Linux. Exits 1 if a target is missed.
"""

import argparse
import asyncio
import multiprocessing
import os
import platform
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from streamref.reference.stored import write_data
from streamref.replay.sources.recording import open_recording
from streamref.stream.emit import frame

TARGET_MILLISECONDS = 1
TARGET_GROWTH_MEGABYTES = 2
STREAMS = 200
ROUNDS = 2
EVENTS = 150
# About the pace at which a model writes.
GAP_SECONDS = 0.03
RESPONSES = 5000
FRAMES = open_recording("text").turns[0].frames
HEAD = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n"
LAST_CHUNK = b"0\r\n\r\n"
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{ worker_connections 1024; }}
http {{
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        location / {{ proxy_pass {upstream}; proxy_http_version 1.1; proxy_buffering off; }}
    }}
}}
"""


def chunk(text: str) -> bytes:
    return b"%x\r\n%b\r\n" % (len(text.encode()), text.encode())


def serve(listener: socket.socket) -> None:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        events = int((await reader.readuntil(b"\r\n\r\n")).split()[1].partition(b"=")[2])
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        writer.write(HEAD + chunk("".join(FRAMES[:2])))
        for _ in range(events):
            await asyncio.sleep(GAP_SECONDS)
            delta = {"type": "text_delta", "text": f"<{time.monotonic_ns()}>"}
            writer.write(chunk(frame({"type": "content_block_delta", "index": 0, "delta": delta})))
        writer.write(chunk("".join(FRAMES[-3:])) + LAST_CHUNK)
        writer.close()

    async def forever() -> None:
        await (await asyncio.start_server(answer, sock=listener, backlog=1024)).serve_forever()

    asyncio.run(forever())


async def stream(port: int, events: int, start: float = 0) -> list[float]:
    """The delay of each event, in milliseconds."""
    await asyncio.sleep(start)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"POST /v1/messages?events=%d HTTP/1.1\r\nhost: localhost\r\n\r\n" % events)
    delays, received = [], b""
    while not received.endswith(b"\r\n" + LAST_CHUNK):
        if not (data := await reader.read(65536)):
            sys.exit("A stream was dropped.")
        now, (received, _, rest) = time.monotonic_ns(), (received + data).rpartition(b">")
        delays += [(now - int(sent)) / 1e6 for sent in re.findall(rb"<(\d+)", received)]
        received = rest
    writer.close()
    if len(delays) != events:
        sys.exit("Events were lost.")
    return delays


async def at_once(port: int, streams: int) -> list[float]:
    """The streams start within one gap, so that their events do not all come at one moment."""
    running = (stream(port, EVENTS, GAP_SECONDS * n / streams) for n in range(streams))
    return [delay for delays in await asyncio.gather(*running) for delay in delays]


def median_delays(ports: dict[str, int], streams: int) -> dict[str, float]:
    delays: dict[str, list[float]] = {name: [] for name in ports}
    for _ in range(ROUNDS):
        for name, port in ports.items():
            delays[name] += asyncio.run(at_once(port, streams))
    medians = {name: statistics.median(values) for name, values in delays.items()}
    print(f"{streams} at once:", ", ".join(f"{name} {ms:.2f} ms" for name, ms in medians.items()))
    return medians


@contextmanager
def running(*command: str | Path, log: Path) -> Iterator[subprocess.Popen[bytes]]:
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()


def start_nginx(stack: ExitStack, folder: Path, upstream: str) -> int:
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or sys.exit("No nginx.")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port: int = unused.getsockname()[1]
    (folder / "nginx.conf").write_text(NGINX.format(port=port, upstream=upstream))
    command = program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"
    nginx = stack.enter_context(running(*command, log=folder / "nginx.log"))
    while not (folder / "nginx.pid").exists() and nginx.poll() is None:
        time.sleep(0.02)
    return port


def megabytes(watch: int) -> float:
    """The resident memory of `watch` and of its second process, which judges."""
    pages = 0
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = file.read_text().rpartition(")")[2].split()
            pages += int(fields[21]) if str(watch) in (file.parent.name, fields[1]) else 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def pass_responses(port: int, count: int, log: Path) -> None:
    """Returns once each has been reported."""

    async def in_turn() -> None:
        for _ in range(count):
            await stream(port, events=0)

    expected = log.read_text().count("watch #") + count
    asyncio.run(in_turn())
    while log.read_text().count("watch #") < expected:
        time.sleep(0.1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="store the figures for the site")
    write = parser.parse_args().write
    os.environ["no_proxy"] = "127.0.0.1"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=1024))
        multiprocessing.Process(target=serve, args=(listener,), daemon=True).start()
        ports = {"direct": listener.getsockname()[1]}
        upstream, log = f"http://127.0.0.1:{ports['direct']}", folder / "watch.log"
        ports["nginx"] = start_nginx(stack, folder, upstream)
        command = sys.executable, "-m", "streamref", "watch", "--to", upstream, "--save", folder
        watch = stack.enter_context(running(*command, log=log))
        assert watch.stdout
        ports["watch"] = int(watch.stdout.readline().rpartition(b":")[2])

        pass_responses(ports["watch"], RESPONSES // 5, log)
        before = megabytes(watch.pid)
        pass_responses(ports["watch"], RESPONSES, log)
        growth = megabytes(watch.pid) - before
        print(f"memory {before:.1f} MB, and {growth:+.1f} MB after {RESPONSES} more responses")
        one, many = median_delays(ports, 1), median_delays(ports, STREAMS)

    if write:
        python = ".".join(platform.python_version_tuple()[:2])
        write_data(
            "watch-speed",
            {
                **{f"one_{name}_ms": round(ms, 2) for name, ms in one.items()},
                **{f"many_{name}_ms": round(ms, 2) for name, ms in many.items()},
                "streams": STREAMS,
                "responses": RESPONSES,
                "memory_mb": round(before),
                "growth_mb": round(growth, 1),
                "machine": f"{os.cpu_count()} cores, {platform.machine()}, Python {python}",
            },
        )
    if one["watch"] - one["direct"] > TARGET_MILLISECONDS:
        sys.exit(f"watch adds more than {TARGET_MILLISECONDS} ms to the median event.")
    if growth > TARGET_GROWTH_MEGABYTES:
        sys.exit("The memory of watch grows with the number of responses.")


if __name__ == "__main__":
    main()
