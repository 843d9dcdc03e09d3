"""The judge of programs, on programs that run in this process."""

import json
import subprocess
import sys
from itertools import count

import pytest

from streamref.probe.cases import PROGRAM_CASES
from streamref.probe.model import ANSWER
from streamref.probe.program.output import error_line
from streamref.probe.program.trial import Trial
from streamref.replay.queued import Response
from tests.probe.programs import SPEC, outcomes, results
from tests.support import REQUEST

CASES = [case for case in PROGRAM_CASES if not case.stalls]
FAILURES = [case.name for case in CASES if case.is_failure]
WHOLE = ["bytes", "nulls", "large-event"]


def ask(trial, path="/v1/messages", decode=lambda chunks: b"".join(chunks).decode(), **fields):
    """The text of one answer, and whether it was finished."""
    answer = trial.handle(
        "POST", path, {}, json.dumps(REQUEST | {"stream": True} | fields).encode()
    ).answer
    response = Response((decode(chunk.data for chunk in answer.chunks()),))
    text = "".join(event.get("delta", {}).get("text", "") for event in response.events)
    return text, (response.message(SPEC) or {}).get("stop_reason") == "end_turn"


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
    "stopped": (lambda t: (None, "") if careful(t)[0] else (0, ANSWER), "hung"),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_each_failure_is_judged_by_what_the_program_did(name):
    program, outcome = PROGRAMS[name]
    expected = dict.fromkeys(WHOLE, "same") | dict.fromkeys(FAILURES, outcome)
    assert outcomes(program) == {"plain": "answered"} | expected


def test_a_retry_whose_answer_is_not_used_fails():
    assert outcomes(retrying_in_vain, "cut")["cut"] == "passed-off"


def test_the_last_of_many_requests_is_tried_and_those_left_out_are_named():
    def program(trial):
        failed = any(careful(trial)[0] for _ in range(5))
        return (1, "") if failed else careless(trial)

    found = results(program, ["cut"])
    assert found["cut"].outcome == "passed-off" and "request 6 of 6" in found["cut"].text
    assert "only to request 1, 2, 3, 6." in found["plain"].text


@pytest.mark.parametrize(
    ("between", "stderr", "outcome"),
    [
        ("", "", "run-together"),
        ("\n", "", "run-together"),
        ("", "Starting again", "run-together"),
        ("\n", "Starting again", "asked-again"),
        ("\n[Starting again]\n", "", "asked-again"),
    ],
)
def test_a_retry_must_not_run_its_attempts_together(between, stderr, outcome):
    def program(trial):
        status, text = careful(trial)
        return (0, text + between + careful(trial)[1], stderr) if status else (0, text)

    names = ["cut", "cut-before-stop", "error-event", "max-tokens"]
    assert outcomes(program, *names) == {"plain": "answered"} | dict.fromkeys(names, outcome)


def test_printing_an_answer_twice_or_asking_to_go_on_is_no_such_fault():
    def going_on(trial):
        status, text = careful(trial)
        messages = [{"role": "user", "content": f"Go on from: {text}"}]
        return 0, text + ask(trial, messages=messages)[0] if status else text

    assert outcomes(going_on, "cut")["cut"] == "asked-again"
    assert outcomes(lambda trial: (0, retrying(trial)[1] * 2), "cut")["cut"] == "asked-again"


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
        (None, "", "silent"),
        ("ignore", "The answer is saved.", "silent"),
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
    assert (text == ANSWER) == (case.name in ("plain", "cut-before-stop", *WHOLE))
    assert bool(text) != bool(case.status)


def losing_long_lines(chunks):
    return "".join(chunk.decode(errors="ignore") for chunk in chunks if len(chunk) < 65_536)


def adding_counts(chunks):
    body = b"".join(chunks).decode()
    for event in Response((body,)).events:
        sum(event.get("usage", {}).values())
    return body


@pytest.mark.parametrize(
    ("name", "decode"), [("large-event", losing_long_lines), ("nulls", adding_counts)]
)
def test_a_whole_answer_finds_the_fault_that_it_is_for(name, decode):
    def program(trial):
        try:
            return careful(trial, decode=decode)
        except TypeError:
            return 1, ""

    found = outcomes(program, "nulls", "large-event")
    assert [case for case in found if found[case] == "differs"] == [name]


NODE_CRASH = """file:///app/main.mjs:3
  throw error;
  ^

AI_RetryError [Retry]: Failed
    at main (file:///app/main.mjs:3:9) {
  [cause]: TypeError: terminated
      at abort (node:internal/deps/undici:1:1)
}

Node.js v22.1.0
"""
PYTHON_CRASH = """Traceback (most recent call last):
  File "app.py", line 1, in <module>
KeyError: 'a'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "app.py", line 3, in <module>
agents.UnexpectedBehavior: No tool, body:
Details: none
"""


@pytest.mark.parametrize(
    ("stderr", "line"),
    [
        (NODE_CRASH, "AI_RetryError [Retry]: Failed"),
        (PYTHON_CRASH, "agents.UnexpectedBehavior: No tool, body:"),
        ("^\nCut\n(Use `node --trace-uncaught ...` to show)\n\nNode.js v22.1.0\n", "Cut"),
        ("Warning: slow\nThe stream was cut.\n", "Warning: slow\nThe stream was cut."),
    ],
)
def test_a_crash_is_quoted_by_its_error_line(stderr, line):
    assert error_line(stderr) == line


def test_the_judge_imports_nothing_that_a_browser_lacks():
    code = "import sys, streamref.probe.program.plan; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"socket", "subprocess", "yaml", "click", "pydantic"} & set(loaded)
