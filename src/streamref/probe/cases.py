"""Reads cases.yaml. A page has no PyYAML, so the playground is given these cases as JSON."""

from pathlib import Path

import yaml

from streamref.probe.model import AgentCase, ProgramCase
from streamref.stream.jsontext import Json


def read_cases(folder: Path) -> dict[str, list[Json]]:
    sections: dict[str, list[Json]] = yaml.safe_load((folder / "cases.yaml").read_bytes())
    return sections


CASE_DATA = read_cases(Path(__file__).parent)
PROGRAM_CASES = tuple(ProgramCase(**entry) for entry in CASE_DATA["program"])
AGENT_CASES = tuple(AgentCase(**entry) for entry in CASE_DATA["agent"])
