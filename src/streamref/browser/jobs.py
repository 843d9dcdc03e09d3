"""Reads the commands in snippets/runs/ as jobs that a page can run."""

import argparse
import re
import shlex
from typing import Any

from streamref import paths
from streamref.errors import StreamrefError
from streamref.replay.faults import FAULT_KINDS
from streamref.replay.sources.recording import names

# The shape that runtime.js calls Job.
Job = dict[str, Any]

_COMMAND = re.compile(
    r"streamref replay (?:<\(python snippets/(?P<producer>\w+\.py)\)|(?P<replay>[^<>|]+?))"
    r" -- python snippets/(?P<snippet>[\w/]+\.py)(?P<arguments>(?: [^<>|&;$]+)?)"
)


def all_jobs() -> dict[str, Job]:
    runs = sorted((paths.SNIPPETS / "runs").glob("*.txt"), key=lambda file: file.stem)
    jobs = {file.stem: job_of(file.read_text("utf-8-sig").partition("\n")[0]) for file in runs}
    return {name: job for name, job in jobs.items() if job}


def job_of(command: str) -> Job | None:
    """None for a command that needs a shell or another program."""
    found = _COMMAND.fullmatch(command.removeprefix("$ ").strip())
    if not found:
        return None
    job: Job = {"snippet": found["snippet"], "arguments": shlex.split(found["arguments"])}
    if found["producer"]:
        return job | {"producer": found["producer"]}
    return job | replay_options(shlex.split(found["replay"]))


def replay_options(words: list[str]) -> Job:
    """An option that the page would ignore stops the build: the two runs must be the same."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--fault", choices=FAULT_KINDS)
    parser.add_argument("--after", type=int)
    parser.add_argument("--once", action="store_true")
    try:
        options, recordings = parser.parse_known_args(words)
    except argparse.ArgumentError as error:
        raise StreamrefError(str(error)) from error
    if unknown := [word for word in recordings if word not in names()]:
        raise StreamrefError(f"a page cannot replay `{unknown[0]}`. It takes recordings and faults")
    fault = {"kind": options.fault, "after": options.after, "once": options.once}
    return {"recordings": recordings} | ({"fault": fault} if options.fault else {})


def runnable_snippets() -> dict[str, str]:
    """The source of each snippet that a job runs."""
    used = {job.get(role) for job in all_jobs().values() for role in ("snippet", "producer")}
    return {
        name: (paths.SNIPPETS / name).read_text("utf-8-sig") for name in sorted(filter(None, used))
    }
