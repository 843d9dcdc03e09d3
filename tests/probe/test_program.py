"""The judge of programs, on programs that run in this process."""

import json
import subprocess
import sys
from itertools import count

import pytest

from streamref.probe.cases import PROGRAM_CASES
from streamref.probe.model import ANSWER
from streamref.probe.program.judge import judge, verdict
from streamref.probe.program.trial import Trial
from streamref.replay.queued import Response
from streamref.stream.shipped import shipped_spec
from tests.support import REQUEST

SPEC = shipped_spec()
CASES = [case for case in PROGRAM_CASES if not case.stalls]
FAILURES = [case.name for case in CASES if case.is_failure]


def ask(trial, path="/v1/messages", stream=True, decode=lambda chunks: b"".join(chunks).decode()):
    """The text of one answer, and whether it was finished."""
    answer = trial.handle(
        "POST", path, {}, json.dumps(REQUEST | {"stream": stream}).encode()
    ).answer
    response = Response((decode(chunk.data for chunk in answer.chunks()),))
    text = "".join(event.get("delta", {}).get("text", "") for event in response.events)
    return text, (response.message(SPEC) or {}).get("stop_reason") == "end_turn"


def outcomes(program, only=None):
    """`program` takes a trial, and returns its status and its output."""

    def run(case, target):
        trial = Trial(case, SPEC, target=target)
        return trial.run(*program(trial), "")

    plain = run(CASES[0], 0)
    first = judge(CASES[0], plain, plain)
    cases = [case for case in CASES[1:] if only in (None, case.name)]
    others = [verdict(case, plain, run) for case in cases] if first.result == "pass" else []
    return {result.case: result.outcome for result in [first, *others]}


def careful(trial, **options):
    text, is_finished = ask(trial, **options)
    return int(not is_finished), text


def careless(trial):
    return 0, ask(trial)[0]


def retrying(trial):
    status, text = careful(trial)
    return careful(trial) if status else (status, text)


def retrying_in_vain(trial):
    status, text = careful(trial)
    return (careful(trial)[0] if status else 0), text


def with_title(trial):
    ask(trial, stream=False)
    return careful(trial)


PROGRAMS = {
    "careful": (careful, "exited"),
    "careless": (careless, "passed-off"),
    "retrying": (retrying, "asked-again"),
    "a second request that is no retry": (lambda t: careless(t) and careless(t), "passed-off"),
    "careful only at first": (lambda t: (careful(t)[0] and (1, "")) or careless(t), "passed-off"),
    "an unstreamed request first": (with_title, "exited"),
    "a base URL that ends in /v1": (lambda trial: careful(trial, path="/messages"), "exited"),
    "stopped": (lambda t: (None, "") if careful(t)[0] else (0, ""), "hung"),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_each_failure_is_judged_by_what_the_program_did(name):
    program, outcome = PROGRAMS[name]
    expected = {"plain": "answered", "bytes": "same"} | dict.fromkeys(FAILURES, outcome)
    assert outcomes(program) == expected


def test_a_retry_whose_answer_is_not_used_fails():
    assert outcomes(retrying_in_vain, "cut")["cut"] == "passed-off"


def test_the_last_of_many_requests_is_tried_and_those_left_out_are_named():
    def program(trial):
        failed = any(careful(trial)[0] for _ in range(5))
        return (1, "") if failed else careless(trial)

    assert outcomes(program, "cut")["cut"] == "passed-off"
    trial = Trial(CASES[0], SPEC)
    plain = trial.run(*program(trial), "")
    assert "only to request 1, 2, 3, 6." in judge(CASES[0], plain, plain).text


def test_a_program_that_works_only_once_is_neither_passed_nor_blamed():
    runs = count()
    found = outcomes(lambda trial: careless(trial) and (min(next(runs), 1), ""))
    assert found["bytes"] == "varies"


def by_chunk(errors):
    return lambda chunks: "".join(chunk.decode(errors=errors) for chunk in chunks)


@pytest.mark.parametrize(
    ("errors", "show", "outcome"),
    [
        ("replace", "{text}", "differs"),
        ("ignore", "{text}", "differs"),
        ("ignore", "{text} in {time} ms", "differs"),
        ("ignore", "{length}", "differs"),
        ("replace", "{text!a}", "differs"),
        ("replace", "{text!a} in {time} ms", "differs"),
        ("ignore", "{escaped} in {time} ms", "differs"),
        ("ignore", "{log}", "differs"),
        (None, "{escaped} in {time} ms", "same"),
        (None, "{log}", "same"),
        (None, "{text} in {time} ms", "same"),
        (None, "{time}", "varies"),
    ],
)
def test_bytes_must_give_the_same_answer(errors, show, outcome):
    clock = count()

    def program(trial):
        status, text = careful(trial, **({"decode": by_chunk(errors)} if errors else {}))
        log = "".join(f"{next(clock)}: {text[at : at + 7]}\n" for at in range(0, len(text), 7))
        forms = {"text": text, "length": len(text), "escaped": json.dumps(text), "log": log}
        return status, show.format(**forms, time=next(clock))

    assert outcomes(program, "bytes")["bytes"] == outcome


@pytest.mark.parametrize("program", [lambda trial: (0, ""), lambda trial: (1, ask(trial)[0])])
def test_nothing_is_tried_unless_the_plain_answer_works(program):
    assert outcomes(program) == {"plain": "untestable"}


@pytest.mark.parametrize("case", PROGRAM_CASES, ids=lambda case: case.name)
def test_each_case_sends_what_it_says(case):
    text, is_finished = ask(Trial(case, SPEC))
    assert is_finished != case.is_failure and ANSWER.startswith(text)
    assert (text == ANSWER) == (case.name in ("plain", "cut-before-stop", "bytes"))
    assert bool(text) != bool(case.status)


def test_the_judge_imports_nothing_that_a_browser_lacks():
    code = "import sys, streamref.probe.program.judge; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"socket", "subprocess", "yaml", "click", "pydantic"} & set(loaded)
