"""Writes the requests that replay gets to a file, and keeps none in memory."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from streamref.errors import StreamrefError
from streamref.replay.core import Exchange
from streamref.replay.server import Observer


@contextmanager
def request_log(file: Path | None, served: Sequence[str]) -> Iterator[Observer]:
    """One line of JSON for each request, written before the request is answered."""
    if file is None:
        yield lambda exchange: None
        return
    # A forgotten file name makes the next word, a recording, the file to overwrite.
    if file.suffix == ".sse" or file.resolve() in [Path(name).resolve() for name in served]:
        raise StreamrefError(f"--requests would overwrite the recording {file}. Name another file.")
    try:
        log = file.open("w", encoding="utf-8", newline="\n")
    except OSError as error:
        raise StreamrefError(f"Cannot write {file}: {error.strerror}.") from error
    failures: list[OSError] = []

    def write(exchange: Exchange) -> None:
        if exchange.request is not None:
            try:
                print(json.dumps(exchange.request), file=log, flush=True)
            except OSError as error:
                failures.append(error)

    try:
        yield write
    finally:
        with suppress(OSError):
            log.close()
        if failures:
            raise StreamrefError(f"Cannot write {file}: {failures[0].strerror}.")
