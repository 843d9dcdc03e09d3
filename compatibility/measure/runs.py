"""Measures one subject, and gives its entry in data/compatibility.json."""

import json
import re

import streamref
from compatibility.measure import evidence
from compatibility.measure.subjects import (
    GATEWAY_PORT,
    SILENCE_SECONDS,
    UPSTREAM_PORT,
    Gateway,
    RawReader,
    Subject,
)
from compatibility.measure.workspace import NotMeasuredError, Workspace, two_free_ports, workspace
from streamref.stream.jsontext import Json

# For one case. A busy machine can take longer than the probe's default to import a framework.
_CLIENT_TIMEOUT_SECONDS = 120
# What `streamref check` must say of the events that a raw reader prints, by replay's options.
_RAW_VERDICTS = {"": "complete", "--fault cut": "incomplete"}


def describe(subject: Subject) -> Json:
    """The part of an entry that needs no run. A test holds the stored one against it."""
    return {
        "title": subject.software.title,
        "versions": subject.software.locked_versions(),
        "file": subject.file.name,
        "source": subject.source,
        "commands": _commands(subject),
    }


def measure(subject: Subject) -> Json:
    if isinstance(subject, Gateway):
        return describe(subject) | _measure_gateway(subject)
    with workspace(subject, subject.source) as place:
        if isinstance(subject, RawReader):
            _require_every_event(subject, place)
            return describe(subject)
        (command,) = _commands(subject)
        lines = _probe(place, command, f"--timeout {_CLIENT_TIMEOUT_SECONDS}")
    results = {line["case"]: evidence.of_client(line) for line in lines}
    return describe(subject) | {"results": results}


def _commands(subject: Subject) -> list[str]:
    """As the page shows them. A gateway has two: its own, then the probe's."""
    if isinstance(subject, Gateway):
        variables = [f"{name}={value}" for name, value in subject.environment.items()]
        url = f"http://127.0.0.1:{GATEWAY_PORT}{subject.path}"
        probe = f"streamref probe --gateway {url} --port {UPSTREAM_PORT} {subject.options}"
        return [" ".join([*variables, subject.command]), probe.strip()]
    if isinstance(subject, RawReader):
        return [f"streamref replay text -- {subject.command} | streamref check -"]
    return [f"streamref probe --stall {3 * SILENCE_SECONDS} -- {subject.command}"]


def _measure_gateway(gateway: Gateway) -> Json:
    ports = dict(zip((GATEWAY_PORT, UPSTREAM_PORT), two_free_ports(), strict=True))

    def on_free_ports(text: str) -> str:
        named = rf"\b({GATEWAY_PORT}|{UPSTREAM_PORT})\b"
        return re.sub(named, lambda port: str(ports[int(port[0])]), text)

    variables = {name: on_free_ports(value) for name, value in gateway.environment.items()}
    with (
        workspace(gateway, on_free_ports(gateway.source)) as place,
        place.serving(on_free_ports(gateway.command), ports[GATEWAY_PORT], variables),
    ):
        lines = _probe(place, on_free_ports(_commands(gateway)[-1]))
        entry: Json = {"results": {line["case"]: evidence.of_gateway(line) for line in lines}}
        if gateway.software.lock is None:
            (program,) = gateway.software.packages
            version = re.findall(r"\d+(?:\.\d+)+", place.run(f"{program} -v").stderr)[0]
            entry["system_versions"] = {program: version}
    return entry


def _probe(place: Workspace, command: str, options: str = "") -> list[Json]:
    done = place.run(command.replace("streamref probe", f"streamref probe --json {options}"))
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    # Python exits 1 after a traceback too, and that must not pass for a failed case.
    if done.returncode not in (0, 1) or not lines or "Traceback" in done.stderr:
        raise NotMeasuredError(f"`{command}` could not test:\n{done.stdout}{done.stderr}")
    return lines


def _require_every_event(reader: RawReader, place: Workspace) -> None:
    for options, expected in _RAW_VERDICTS.items():
        done = place.run(f"streamref replay text {options} -- {reader.command}")
        verdict = streamref.check(done.stdout)["verdict"]
        if verdict != expected:
            raise NotMeasuredError(
                f"What {reader.file.name} printed is {verdict}, not {expected}:\n"
                f"{done.stdout}{done.stderr}"
            )
