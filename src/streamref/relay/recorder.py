"""Runs a command through the relay, and saves what it was answered as a recording."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from streamref import paths
from streamref.errors import StreamrefError, printable
from streamref.process.command import run_command
from streamref.relay.call import Call
from streamref.relay.reporter import say
from streamref.relay.server import Relay
from streamref.relay.turns import Outcome, cautions, outcomes_of
from streamref.relay.upstream import Upstream
from streamref.replay.environment import pointed_at
from streamref.replay.sources.recording import read_header, serialise


def record(name: str, command: Sequence[str], force: bool) -> None:
    file, upstream = _destination(name), Upstream(uncompressed=True)
    calls: list[Call] = []
    with _reserved(file, force) as draft:
        with Relay(upstream, calls.append) as relay:
            say(printable(f"record: passing requests on to {upstream}."))
            status = run_command(command, pointed_at(relay.url, os.environ))
        # The order of the requests is the order in which replay will be asked.
        calls.sort(key=lambda call: call.number)
        outcomes = outcomes_of([call for call in calls if call.is_messages])
        problems = [
            *([f"the command exited with status {status}"] if status else []),
            *(f"response {n} {o.problem}" for n, o in enumerate(outcomes, 1) if o.problem),
            *([] if any(o.model for o in outcomes) else ["no streamed response or message came"]),
        ]
        if not problems and (problem := _save(outcomes, draft, file, force)):
            problems = [problem]
    if problems:
        raise StreamrefError(
            f"Nothing was saved to {file}: {'; '.join(problems)}.{_rescue(outcomes, file)}"
        )
    for line in (f"Saved {len(outcomes)} response(s) to {file}", *cautions(calls)):
        say(printable(line))


def _destination(name: str) -> Path:
    if name.endswith(".sse"):
        return Path(name)
    if not re.fullmatch(r"[\w-]+", name):
        raise StreamrefError("A name has only letters, digits, - and _. A path must end in .sse.")
    return (paths.RECORDINGS if paths.IN_CHECKOUT else Path()) / f"{name}.sse"


@contextmanager
def _reserved(file: Path, force: bool) -> Iterator[Path]:
    """Creates the draft before anything is paid for: the folder is writable, and the name ours."""
    draft = file.with_name(f"{file.name}.part")
    try:
        if not file.parent.is_dir() or file.is_dir():
            raise StreamrefError(f"Cannot write {file}: name a file in a folder that exists.")
        draft.touch(0o600, exist_ok=False)
    except FileExistsError:
        raise StreamrefError(
            f"Another run is recording {file}. If none is, delete {draft}."
        ) from None
    except OSError as error:
        raise StreamrefError(f"Cannot write {file}: {error.strerror}.") from error
    try:
        if file.exists() and not force:
            raise StreamrefError(f"{file} exists. Pass --force to replace it.")
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _text(outcomes: list[Outcome], described: dict[str, str]) -> bytes:
    about = {
        "origin": "recorded",
        "date": datetime.now(UTC).date().isoformat(),
        "model": ", ".join(dict.fromkeys(o.model for o in outcomes if o.model)),
    }
    return serialise(about | described, [o.text for o in outcomes if o.text]).encode()


def _save(outcomes: list[Outcome], draft: Path, file: Path, force: bool) -> str | None:
    """Returns what went wrong, or None. A file that is replaced keeps its descriptions."""
    try:
        old = {}
        if file.exists():
            if not force:
                return "another program made that file meanwhile"
            old = read_header(file.read_text("utf-8-sig", "replace").split("\n"))
        draft.write_bytes(_text(outcomes, {key: old[key] for key in ("en", "pt-BR") if key in old}))
        draft.replace(file)
    except OSError as error:
        return f"it cannot be written ({error.strerror})"
    return None


def _rescue(outcomes: list[Outcome], file: Path) -> str:
    """Whole responses were paid for, so a failed run keeps them aside. Returns where."""
    if not (paid := sum(bool(outcome.model) for outcome in outcomes)):
        return ""
    try:
        with tempfile.NamedTemporaryFile(
            prefix=f"{file.stem}-", suffix=".sse", delete=False
        ) as kept:
            kept.write(_text([outcome for outcome in outcomes if not outcome.problem], {}))
    except OSError as error:
        return f" Its {paid} complete response(s) could not be kept either: {error.strerror}."
    return f" Its {paid} complete response(s) are kept in {kept.name}"
