"""Runs a command through the relay, and saves what it was answered as a recording."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from streamref import check, paths
from streamref.errors import StreamrefError
from streamref.relay.proxy import Call, Relay
from streamref.replay.command import pointed_at, run_command
from streamref.replay.recording import read_header, serialise
from streamref.replay.saved import as_turn_text, from_json
from streamref.replay.spec import shipped_replay_spec

API = "https://api.anthropic.com"


class _Outcome(NamedTuple):
    """A call as the text of a turn, or the reason why it cannot be one."""

    text: str = ""
    model: str | None = None
    problem: str | None = None


def record(name: str, command: Sequence[str], force: bool) -> tuple[Path, int]:
    """Returns the file and how many turns it holds."""
    file = _destination(name)
    with _reserved(file, force) as draft:
        with Relay(os.environ.get("ANTHROPIC_BASE_URL") or API) as relay:
            status = run_command(command, pointed_at(relay.url, os.environ))
        outcomes = _outcomes(relay.calls)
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
    return file, len(outcomes)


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
        draft.touch(exist_ok=False)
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


def _outcomes(calls: list[Call]) -> list[_Outcome]:
    """A failed attempt is left out if the command sent the same request again."""
    last_attempt = {call.request_digest: call for call in calls}
    judged = [(call, _outcome(call)) for call in calls]
    return [o for call, o in judged if o.model or last_attempt[call.request_digest] is call]


def _outcome(call: Call) -> _Outcome:
    if call.status is None:
        return _Outcome(problem=f"never came, as {call.failure or 'the command left first'}")
    body = call.body.decode(errors="replace")
    plain = from_json(body, shipped_replay_spec())
    if call.status != 200:
        if plain and plain.status != 200:
            return _Outcome(as_turn_text(plain, call.status))
        return _Outcome(problem=f"is an HTTP {call.status} without the API's error body")
    if plain and plain.status == 200:
        body = as_turn_text(plain, call.status)
    report = check(body)
    if report["verdict"] != "complete":
        return _Outcome(problem=f"is {report['verdict']}")
    return _Outcome(body.rstrip("\r\n") + "\n\n", str(report["messages"][0].get("model")))


def _text(outcomes: list[_Outcome], described: dict[str, str]) -> bytes:
    about = {
        "origin": "recorded",
        "date": datetime.now(UTC).date().isoformat(),
        "model": ", ".join(dict.fromkeys(o.model for o in outcomes if o.model)),
    }
    return serialise(about | described, [o.text for o in outcomes if o.text]).encode()


def _save(outcomes: list[_Outcome], draft: Path, file: Path, force: bool) -> str | None:
    """Returns what went wrong."""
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


def _rescue(outcomes: list[_Outcome], file: Path) -> str:
    """Whole responses were paid for, so a failed run keeps them aside. Returns where."""
    if not (paid := sum(bool(outcome.model) for outcome in outcomes)):
        return ""
    try:
        with tempfile.NamedTemporaryFile(
            prefix=f"{file.stem}-", suffix=".sse", delete=False
        ) as kept:
            kept.write(_text(outcomes, {}))
    except OSError as error:
        return f" Its {paid} complete response(s) could not be kept either: {error.strerror}."
    return f" Its {paid} complete response(s) are kept in {kept.name}"
