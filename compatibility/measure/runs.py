"""Measures one subject, and gives its entry in data/compatibility.json."""

import json
import re
import shlex

import streamref
from compatibility.measure import evidence
from compatibility.measure.manifest import NotMeasuredError, Subject, without_extras
from compatibility.measure.workspace import Workspace, runtime_version, two_free_ports, workspace
from streamref.probe.cases import AGENT_CASES, PROGRAM_CASES
from streamref.stream.jsontext import Json

# The ports that the gateways' files and commands name. A run puts free ones in their place.
GATEWAY_PORT, UPSTREAM_PORT = 4000, 8100
# Three times the silence that the careful clients are told to allow.
_STALL_SECONDS = 15
# The tool that every agent offers, and the arguments of its whole call.
_CALL = """save_note '{"title": "Tides", "text": "High tide is at 6:42 today"}'"""
# For one case. A busy machine can take longer than the probe's default to import a framework.
_PATIENCE = "--timeout 120"
# What `streamref check` must say of the events that a raw reader prints, by replay's options.
_RAW_VERDICTS = {"": "complete", "--fault cut": "incomplete"}


def describe(subject: Subject) -> Json:
    """The part of an entry that needs no run. A test holds the stored one against it."""
    software, manifest = subject.software, subject.software.manifest
    named = [] if manifest.installer == "apt" else [*manifest.packages, *manifest.also_name]
    return {
        "title": manifest.title,
        "label": subject.setup.label,
        "kind": subject.setup.kind,
        "versions": {without_extras(each): software.locked_version(each) for each in named},
        "file": subject.file.name,
        "source": subject.file.read_text("utf-8"),
        "install": _install_line(subject),
        "commands": _commands(subject),
    }


def measure(subject: Subject) -> Json:
    entry, software = describe(subject), subject.software
    if software.manifest.installer == "apt":
        entry["system_versions"] = {software.manifest.packages[0]: runtime_version(software)}
    with workspace(software) as place:
        match subject.setup.kind:
            case "raw":
                _require_every_event(subject, place)
                return entry
            case "gateway":
                lines = _probe_gateway(subject, place)
            case "client":
                lines = _probe(place, *_commands(subject), _PATIENCE)
            case "agent":
                lines = _probe_agent(subject, place)
    return entry | {"results": {line["case"]: evidence.kept(subject, line) for line in lines}}


def _install_line(subject: Subject) -> str:
    installer = subject.software.manifest.installer
    packages = [*subject.software.manifest.packages, *subject.setup.packages]
    if installer != "apt":
        sign = "==" if installer == "pip" else "@"
        packages = [f"{each}{sign}{subject.software.locked_version(each)}" for each in packages]
    return shlex.join([installer, "install", *packages])


def _commands(subject: Subject) -> list[str]:
    """As the page shows them. A gateway has two: its own, then the probe's."""
    setup = subject.setup
    match setup.kind:
        case "gateway":
            variables = [f"{name}={value}" for name, value in setup.environment.items()]
            url = f"http://127.0.0.1:{GATEWAY_PORT}{setup.path}"
            probe = f"streamref probe --gateway {url} --port {UPSTREAM_PORT} {setup.options}"
            return [" ".join([*variables, subject.command]), probe.strip()]
        case "raw":
            return [f"streamref replay text -- {subject.command} | streamref check -"]
        case "agent":
            return [f"streamref probe --call {_CALL} -- {subject.command}"]
        case "client":
            return [f"streamref probe --stall {_STALL_SECONDS} -- {subject.command}"]


def _probe_agent(agent: Subject, place: Workspace) -> list[Json]:
    """The text cases are the clients' part. Only the plain one, which comes first, must run."""
    ignored = [f"--ignore {case.name}" for case in PROGRAM_CASES[1:]]
    lines = _probe(place, *_commands(agent), _PATIENCE, *ignored)
    return [line for line in lines if any(case.name == line["case"] for case in AGENT_CASES)]


def _probe_gateway(gateway: Subject, place: Workspace) -> list[Json]:
    ports = dict(zip((GATEWAY_PORT, UPSTREAM_PORT), two_free_ports(), strict=True))

    def on_free_ports(text: str) -> str:
        named = rf"\b({GATEWAY_PORT}|{UPSTREAM_PORT})\b"
        return re.sub(named, lambda port: str(ports[int(port[0])]), text)

    configuration = place.folder / gateway.file.name
    configuration.write_text(on_free_ports(configuration.read_text("utf-8")), "utf-8")
    variables = {name: on_free_ports(value) for name, value in gateway.setup.environment.items()}
    with place.serving(on_free_ports(gateway.command), ports[GATEWAY_PORT], variables):
        return _probe(place, on_free_ports(_commands(gateway)[-1]))


def _probe(place: Workspace, command: str, *options: str) -> list[Json]:
    start = "streamref probe"
    done = place.run(command.replace(start, " ".join([start, "--json", *options])))
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    # Python exits 1 after a traceback too, and that must not pass for a failed case.
    if done.status not in (0, 1) or not lines or "Traceback" in done.stderr:
        raise NotMeasuredError(f"`{command}` could not test:\n{done.stdout}{done.stderr}")
    return lines


def _require_every_event(reader: Subject, place: Workspace) -> None:
    for options, expected in _RAW_VERDICTS.items():
        done = place.run(f"streamref replay text {options} -- {reader.command}")
        verdict = streamref.check(done.stdout)["verdict"]
        if verdict != expected:
            raise NotMeasuredError(
                f"What {reader.file.name} printed is {verdict}, not {expected}:\n"
                f"{done.stdout}{done.stderr}"
            )
