"""The hash of all that a result depends on, so that an unchanged one need not be measured again.

It covers the subject's folder with its lock, what runs it, the code that measures it, the code of
streamref that the probe loads for its kind, the cases, and the reference. Comments, docstrings and
the wording of pages are left out.
"""

import ast
import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from compatibility.measure.manifest import Kind, Subject, pins
from compatibility.measure.workspace import runtime_version
from streamref import paths
from streamref.stream.shipped import shipped_spec


class _Reach(NamedTuple):
    """How much of streamref one kind of subject meets."""

    # The modules from which imports are followed.
    starts: tuple[str, ...]
    # What is imported inside functions that this kind never calls.
    unused: tuple[str, ...] = ()
    # The sections of the files of cases that are for other kinds.
    other_cases: tuple[str, ...] = ()


class _Module(NamedTuple):
    code: str
    top_imports: list[str]
    all_imports: list[str]


_REACH: dict[Kind, _Reach] = {
    "client": _Reach(("cli.probe",), ("probe.gateway", "capture"), ("agent",)),
    "agent": _Reach(("cli.probe",), ("probe.gateway", "capture")),
    "gateway": _Reach(("cli.probe",), ("probe.program",), ("program", "agent")),
    "raw": _Reach(("cli.replay", "capture")),
}
# These turn reference.yaml into the spec, which is hashed in their place.
_SPEC_MAKERS = ("reference", "stream.shipped", "stream.spec")
# The modules here that make a result. The others choose, install and compare.
_MEASURING = ("manifest", "runs", "workspace", "evidence")
# What streamref's own ends of a connection run on.
_PROBE_PACKAGES = ("h11", "httpx2")
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def hash_of(subject: Subject) -> str:
    software = subject.software
    files = {file.name: file.read_text("utf-8") for file in software.files}
    inputs = [files, runtime_version(software), of_streamref(subject.setup.kind)]
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:16]


@cache
def of_streamref(kind: Kind) -> list[Any]:
    modules = modules_met(kind)
    own = [Path(__file__).with_name(f"{name}.py") for name in _MEASURING]
    code, cases = [_read(file).code for file in (*modules, *own)], _cases(kind, modules)
    recording = (paths.RECORDINGS / "text.sse").read_text("utf-8") if kind == "raw" else None
    locked = pins((paths.PROJECT / "requirements.lock").read_text("utf-8"))
    spec = _spec(kind, words=set(re.findall(r"\w+", f"{code} {cases} {recording}")))
    return [code, cases, spec, recording, [locked[name] for name in _PROBE_PACKAGES]]


def modules_met(kind: Kind) -> list[Path]:
    starts, unused, _ = _REACH[kind]
    found, waiting = set[Path](), list(starts)
    while waiting:
        name = waiting.pop()
        stem = paths.PACKAGE.joinpath(*name.split("."))
        file = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
        if file.is_file() and file not in found and not _is_in(_SPEC_MAKERS, name):
            found.add(file)
            _, at_top, anywhere = _read(file)
            waiting += [*at_top, *(each for each in anywhere if not _is_in(unused, each))]
    return sorted(found)


def _is_in(packages: tuple[str, ...], module: str) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def _read(file: Path) -> _Module:
    return _parse(file.read_bytes())


@cache
def _parse(source: bytes) -> _Module:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            del node.body[0]
    return _Module(ast.dump(tree), list(_imports(tree.body)), list(_imports(ast.walk(tree))))


def _imports(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """`from a import b` gives a and a.b, since b may be a module."""
    for node in nodes:
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
        yield from (name.partition(".")[2] for name in names if name.startswith("streamref."))


def _cases(kind: Kind, modules: list[Path]) -> list[Any]:
    """Each cases.yaml lies beside the module that reads it."""
    files = {module.with_name("cases.yaml") for module in modules}
    return [
        [_without_wording(case) for case in section] if isinstance(section, list) else section
        for file in sorted(filter(Path.is_file, files))
        for name, section in yaml.load(file.read_bytes(), yaml.CSafeLoader).items()
        if name not in _REACH[kind].other_cases
    ]


def _without_wording(case: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in case.items() if key not in ("about", "link")}


def _spec(kind: Kind, words: set[str]) -> dict[str, Any]:
    """`words` are those of the code and the cases. They cannot send a name that they lack."""
    spec: dict[str, Any] = dict(shipped_spec())
    # These explain error messages, which no result holds.
    del spec["symptoms"], spec["answers"]
    if kind in ("gateway", "raw"):
        # What these print is judged by the checker, and may hold any name.
        return spec
    del spec["rules"]
    reasons = spec["stop_reasons"].keys() & words
    spec["stop_reasons"] = {name: spec["stop_reasons"][name] for name in reasons}
    spec["beta"] = spec["beta"] | {
        "stop_reasons": sorted(reasons & {*spec["beta"]["stop_reasons"]})
    }
    return spec | {key: _without_unsent(spec[key], words) for key in ("events", "types")}


def _without_unsent(part: Any, words: set[str]) -> Any:
    """Drops the lists of known values, and each optional field that nothing names."""
    if not isinstance(part, dict):
        return part
    return {
        key: _without_unsent(value, words)
        for key, value in part.items()
        if key != "values"
        and (key in words or not (isinstance(value, dict) and value.get("optional") is True))
    }
