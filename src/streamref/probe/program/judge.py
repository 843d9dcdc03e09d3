"""What a program's exit status and output prove, in the cases that send only text."""

from collections.abc import Callable

from streamref.errors import shortened
from streamref.probe.model import PLAIN, ProgramCase
from streamref.probe.program.output import (
    holds_every_letter,
    printed,
    shown,
    output_of,
    words,
)
from streamref.probe.program.trial import Run, targets
from streamref.probe.result import Result, quoted

_KEPT_CHARACTERS = 10_000


def verdict(case: ProgramCase, plain: Run, run: Callable[[ProgramCase, int], Run]) -> Result:
    """The worst result of giving the case to each target. `run` takes a case and a target."""
    results = []
    for target in targets(plain):
        tried = run(case, target)
        result = judge(case, tried, plain)
        if result.outcome == "differs":
            result = judge(case, tried, plain, run(ProgramCase(PLAIN, {}, ""), 0))
        if result.result == "fail":
            return result
        results.append(result)
    return next((result for result in results if result.result == "skip"), results[0])


def judge(case: ProgramCase, run: Run, plain: Run, plain_again: Run | None = None) -> Result:
    """`plain_again` is a second plain run, which tells whether the output varies by itself."""
    if case.name == PLAIN:
        outcome, text = _judge_plain(run)
    elif len(run.streamed) <= run.target:
        outcome = "not-reached"
        text = (
            "This time it did not make the request that was to get the case. "
            f"If it keeps answers in a cache, turn that off.{output_of(run)}"
        )
    elif case.is_failure:
        outcome, text = _judge_failure(run, plain)
    else:
        outcome, text = _judge_sameness(run, plain, plain_again)
    if case.name != PLAIN and len(plain.streamed) > 1 and outcome in ("passed-off", "hung"):
        text = f"The case went to request {run.target + 1} of {len(plain.streamed)}. {text}"
    evidence = {
        "exit": run.status,
        "stdout": shortened(run.stdout, _KEPT_CHARACTERS),
        "stderr": shortened(run.stderr, _KEPT_CHARACTERS),
        "requests": len(run.streamed),
    }
    return Result(case.name, outcome, text, evidence)


def _judge_plain(run: Run) -> tuple[str, str]:
    refusal = f"\nA request was turned away: {run.refusal}" if run.refusal else ""
    ending = "did not end in time" if run.status is None else f"exited {run.status}"
    if not run.streamed:
        return "untestable", (
            f"It {ending}, and asked for no message. It must take the API's address from "
            f"ANTHROPIC_BASE_URL, and ask without waiting for input.{refusal}{output_of(run)}"
        )
    if run.status != 0:
        return "untestable", (
            f"It {ending} on a whole answer, the text {quoted(run.answer)}."
            f"{refusal}{output_of(run)}"
        )
    requests = f" after {len(run.streamed)} requests" if len(run.streamed) > 1 else ""
    whole = "" if any(run.streamed) else " It does not stream, so failures come before the status."
    tried = [str(target + 1) for target in targets(run)]
    is_partial = len(tried) < len(run.streamed)
    only = f" The cases go only to request {', '.join(tried)}." if is_partial else ""
    return "answered", f"It exited 0{requests}.{whole}{only}"


def _judge_failure(run: Run, plain: Run) -> tuple[str, str]:
    if run.status is None:
        return "hung", f"It neither failed nor finished in time.{output_of(run)}"
    if run.status != 0:
        return "exited", f"It exited {run.status}."
    if len(run.streamed) <= len(plain.streamed):
        if shown(plain) and shown(run) == shown(plain):
            return "passed-off", f"It exited 0, though with all of the text.{output_of(run)}"
        return "passed-off", f"It exited 0, as after a whole answer.{output_of(run)}"
    # A program that printed the answer's last word in the plain run must print it now too.
    last_word = words(run.answer)[-1:]
    if any(word in shown(plain) and word not in shown(run) for word in last_word):
        return (
            "passed-off",
            f"It asked again, but exited 0 without the answer.{output_of(run)}",
        )
    if len(shown(run)) > len(shown(plain)):
        return "asked-again", "It asked again and finished. Its output holds both attempts."
    return "asked-again", "It asked again and finished."


def _judge_sameness(run: Run, plain: Run, plain_again: Run | None) -> tuple[str, str]:
    if plain_again and plain_again.status != 0:
        return "varies", (
            "It failed on a second plain answer too, so the passes above prove nothing. "
            f"Make each run start afresh.{output_of(plain_again)}"
        )
    if run.status is None:
        return "hung", f"It did not finish in time.{output_of(run)}"
    if run.status != 0:
        return "differs", f"It exited {run.status} on a whole answer.{output_of(run)}"
    if run.stdout == plain.stdout:
        return "same", "It printed the same." if run.stdout else "It exited 0, and printed nothing."
    # A program may print a time or an id beside the answer, and those change in every run.
    if shown(run) == shown(plain) and "\ufffd" not in printed(run):
        if holds_every_letter(run):
            return "same", "It printed the same answer, among other output that differs."
        if plain_again and plain_again.stdout != plain.stdout:
            return "varies", (
                "Its output differs in every run. Have it print the answer, which can be compared."
            )
    return "differs", f"Its output changed.\nBefore: {quoted(plain.stdout)}{output_of(run)}"
