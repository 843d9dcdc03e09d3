"""`streamref probe`, for a Python that forgets everything after each run.

The page keeps the finished runs. `progress` goes through the command's own judging from the start,
and stops at the first run that is missing. The page then makes that run, and asks again.
"""

import json
import pkgutil
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from streamref.browser.playground.advice import Tell
from streamref.probe.model import ProgramCase
from streamref.probe.program.judge import judge, verdict
from streamref.probe.program.trial import Run, Trial
from streamref.probe.result import Result
from streamref.replay.core import Exchange
from streamref.stream.schema import Spec

Json = dict[str, Any]
# cases.yaml, as the build packed it.
_CASE_DATA = json.loads(pkgutil.get_data("streamref.probe", "cases.json") or b"")
PROGRAM_CASES = [ProgramCase(**entry) for entry in _CASE_DATA["program"]]


class ReportingTrial(Trial):
    """Reports after each request, since a program that hangs is stopped together with Python."""

    def __init__(self, case: str, target: int, spec: Spec, tell: Tell) -> None:
        found = next(each for each in PROGRAM_CASES if each.name == case)
        super().__init__(found, spec, target=target)
        self._tell = tell
        self._report()

    def handle(self, method: str, url: str, headers: Mapping[str, str], body: bytes) -> Exchange:
        exchange = super().handle(method, url, headers, body)
        self._report()
        return exchange

    def _report(self) -> None:
        self._tell("trial", run=asdict(self.run(None, "", "")))


class _MissingRunError(Exception):
    pass


def progress(finished: list[Json]) -> Json:
    """The results so far, and the run to make next, which is None at the end.

    A result's `run` is the place in `finished` of the run that shows it.
    """
    made: list[str] = []
    results: list[Json] = []

    def run(case: ProgramCase, target: int) -> Run:
        if len(made) == len(finished):
            raise _MissingRunError({"case": case.name, "target": target})
        made.append(case.name)
        return Run(**finished[len(made) - 1])

    def record(result: Result) -> None:
        places = [place for place, name in enumerate(made) if name == result.case]
        # `verdict` stops at the first run that fails.
        results.append(result.as_json() | {"run": places[-1 if result.result == "fail" else 0]})

    first, *others = PROGRAM_CASES
    try:
        plain = run(first, 0)
        record(result := judge(first, plain, plain))
        if result.result == "pass":
            # As in the command, a stall is not tried unasked: nobody has said how long is too long.
            for case in (case for case in others if not case.stalls):
                record(verdict(case, plain, run))
    except _MissingRunError as missing:
        return {"results": results, "next": missing.args[0]}
    return {"results": results, "next": None}
