"""`streamref probe`, for a Python that forgets everything after each run.

The page keeps the finished runs. `progress` goes through the command's own judging from the start,
and stops at the first run that is missing. The page then makes that run, and asks again.
"""

import json
import pkgutil
from collections.abc import Mapping

from streamref.browser.playground.advice import Tell
from streamref.probe.model import AgentCase, ProgramCase
from streamref.probe.program.call import Call
from streamref.probe.program.plan import ProgramProbe
from streamref.probe.program.trial import Run, Trial
from streamref.replay.core import Exchange
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

# cases.yaml, as the build packed it.
_CASE_DATA = json.loads(pkgutil.get_data("streamref.probe", "cases.json") or b"")
_PROGRAM_CASES = [ProgramCase(**entry) for entry in _CASE_DATA["program"]]
_ALL_CASES = _PROGRAM_CASES + [AgentCase(**entry) for entry in _CASE_DATA["agent"]]


class ReportingTrial(Trial):
    """Reports after each request, since a program that hangs is stopped together with Python."""

    def __init__(self, job: Json, spec: Spec, tell: Tell) -> None:
        case = next(case for case in _ALL_CASES if case.name == job["trial"]["case"])
        super().__init__(case, spec, job["trial"]["target"], call=_call_of(job))
        self._tell = tell
        tell("trial", run=vars(self.seen))

    def handle(self, method: str, url: str, headers: Mapping[str, str], body: bytes) -> Exchange:
        exchange = super().handle(method, url, headers, body)
        self._tell("trial", run=vars(self.seen))
        return exchange


class _MissingRunError(Exception):
    pass


def progress(job: Json, spec: Spec) -> Json:
    """The results so far, and the run to make next, which is None at the end.

    A result's `run` is the place among the finished runs of the one that shows it, if one does.
    """
    finished, call = job["judge"], _call_of(job)
    made: list[str] = []
    results: list[Json] = []

    def run(case: ProgramCase, target: int) -> Run:
        if len(made) == len(finished):
            raise _MissingRunError({"case": case.name, "target": target})
        made.append(case.name)
        return Run(**finished[len(made) - 1])

    probe = ProgramProbe(run, spec, call)
    try:
        for case in _ALL_CASES if call else _PROGRAM_CASES:
            result = probe.try_case(case)
            places = [place for place, name in enumerate(made) if name == case.name] or [-1]
            # A case stops at the first run that fails.
            results.append(result.as_json() | {"run": places[-1 if result.result == "fail" else 0]})
            if result.ends_probe:
                break
    except _MissingRunError as missing:
        return {"results": results, "next": missing.args[0]}
    return {"results": results, "next": None}


def _call_of(job: Json) -> Call | None:
    return Call.of(*job["call"]) if job.get("call") else None
