"""What is measured: each folder of compatibility/ that has a manifest.yaml."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from streamref.reference import Language

FOLDER = Path(__file__).parents[1]
LOCKS = {"pip": "requirements.lock", "npm": "package-lock.json"}
# A client prints the answer's text, a raw reader prints the events, and an agent runs a tool.
Kind = Literal["client", "raw", "agent", "gateway"]


class NotMeasuredError(Exception):
    """Something could not be read, installed or run. The message holds what it printed."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Setup(_Strict):
    """A program or a gateway's configuration."""

    kind: Kind
    file: str
    # What runs the file, in its folder. A .py or .mjs file with no arguments needs none.
    command: str = ""
    # What tells it from the software's other set-ups in a table.
    label: dict[Language, str] = {}
    # Packages that only this file needs.
    packages: list[str] = []
    # For a gateway: its variables, the path of its base URL, and more options for the probe.
    environment: dict[str, str] = {}
    path: str = ""
    options: str = ""


class Manifest(_Strict):
    title: str
    # With `apt`, the package is a program that the system already has.
    installer: Literal["pip", "npm", "apt"]
    # As a user asks for them, such as `litellm[proxy]`.
    packages: list[str]
    # The packages that those bring in, and whose versions a page names too.
    also_name: list[str] = []
    # The variables that turn its telemetry and downloads off.
    offline: dict[str, str] = {}
    # Patterns for what changes in its output from run to run, with what to store instead.
    changing: dict[str, str] = {}
    measure: list[Setup]


@dataclass(frozen=True)
class Software:
    folder: Path
    manifest: Manifest

    @property
    def lock(self) -> Path:
        return self.folder / LOCKS[self.manifest.installer]

    @property
    def subjects(self) -> list["Subject"]:
        return [Subject(self, setup) for setup in self.manifest.measure]

    @property
    def files(self) -> list[Path]:
        """Not node_modules, nor what an editor or a file manager leaves behind."""
        return sorted(file for file in self.folder.glob("[!.]*") if file.is_file())

    def locked_version(self, package: str) -> str:
        name = without_extras(package)
        try:
            text = self.lock.read_text("utf-8")
            if self.manifest.installer == "npm":
                return str(json.loads(text)["packages"][f"node_modules/{name}"]["version"])
            return pins(text)[name]
        except (FileNotFoundError, KeyError) as error:
            raise NotMeasuredError(
                f"{name} is not locked. Run `make compatibility-upgrade ARGS={self.folder.name}`."
            ) from error


@dataclass(frozen=True)
class Subject:
    """One entry of data/compatibility.json, named after its file."""

    software: Software
    setup: Setup

    @property
    def file(self) -> Path:
        return self.software.folder / self.setup.file

    @property
    def name(self) -> str:
        return self.file.stem.replace("_", "-")

    @property
    def command(self) -> str:
        runner = "python" if self.file.suffix == ".py" else "node"
        return self.setup.command or f"{runner} {self.setup.file}"


def find_software(folder: Path = FOLDER) -> list[Software]:
    found = []
    for file in sorted(folder.glob("*/manifest.yaml")):
        try:
            manifest = Manifest.model_validate(yaml.safe_load(file.read_bytes()))
        except (ValidationError, yaml.YAMLError) as error:
            raise NotMeasuredError(f"{file}: {error}") from error
        found.append(Software(file.parent, manifest))
    return found


def find_subjects(folder: Path = FOLDER) -> list[Subject]:
    named: dict[str, Subject] = {}
    for subject in (each for software in find_software(folder) for each in software.subjects):
        if subject.name in named:
            raise NotMeasuredError(f"{subject.file} has the name of {named[subject.name].file}.")
        named[subject.name] = subject
    return list(named.values())


def without_extras(package: str) -> str:
    return package.partition("[")[0]


def pins(requirements: str) -> dict[str, str]:
    return dict(re.findall(r"^(\S+)==(\S+)", requirements, re.MULTILINE))
