"""What a program's exit status and output prove, in the cases that send only text."""

from streamref.probe.program.output import (
    holds_every_letter,
    joined_attempts,
    output_of,
    printed,
    shown,
    shows_answer,
    words,
)
from streamref.probe.program.trial import Run
from streamref.probe.result import Verdict, quoted

# Each case costs a run for each request that gets it, so only the first few and the last do.
_FIRST_TARGETS = 3


def targets(plain: Run) -> list[int]:
    """The requests that are worth breaking: those that stream or, if none does, any."""
    streams = [number for number, streamed in enumerate(plain.streamed) if streamed]
    numbers = streams or list(range(len(plain.streamed)))
    return sorted({*numbers[:_FIRST_TARGETS], *numbers[-1:]})


def judge_plain(run: Run) -> Verdict:
    refusal = f"\nA request was turned away: {run.refusal}" if run.refusal else ""
    if not run.streamed:
        return "untestable", (
            f"It {run.ending}, and asked for no message. It must take the API's address from "
            f"ANTHROPIC_BASE_URL, and ask without waiting for input.{refusal}{output_of(run)}"
        )
    if run.status != 0:
        return "untestable", (
            f"It {run.ending} on a whole answer, the text {quoted(run.answer)}."
            f"{refusal}{output_of(run)}"
        )
    requests = f" after {len(run.streamed)} requests" if len(run.streamed) > 1 else ""
    whole = "" if any(run.streamed) else " It does not stream, so failures come before the status."
    tried = [str(target + 1) for target in targets(run)]
    is_partial = len(tried) < len(run.streamed)
    only = f" The cases go only to request {', '.join(tried)}." if is_partial else ""
    return "answered", f"It exited 0{requests}.{whole}{only}"


def judge_failure(run: Run, plain: Run) -> Verdict:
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
        return "passed-off", f"It asked again, but exited 0 without the answer.{output_of(run)}"
    # A terminal shows a notice on standard error between the two lines.
    told = run.stderr != plain.stderr
    if _repeats_request(run) and joined_attempts(run, told) > joined_attempts(plain, told):
        return "run-together", (
            f"It asked again, and ran both attempts together.{output_of(run)}\n"
            "Fix: Print only the last attempt, or say on standard output that it starts again."
        )
    return "asked-again", "It asked again and finished."


def _repeats_request(run: Run) -> bool:
    """A program that asks the model to go on is right to join the texts. The model would not
    start again, though the probe does."""
    asked = [request.get("messages") for request in run.requests[run.target :]]
    return any(later == asked[0] for later in asked[1:])


def judge_sameness(run: Run, plain: Run, plain_again: Run | None = None) -> Verdict:
    """`plain_again` is a second plain run, which tells whether the output varies by itself."""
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
        if shows_answer(run):
            return "same", "It printed the same."
        return "silent", "It exited 0, with nothing to compare. Have it print the answer."
    # A program may print a time or an id beside the answer, and those change in every run.
    if shown(run) == shown(plain) and "\ufffd" not in printed(run):
        if holds_every_letter(run):
            return "same", "It printed the same answer, among other output that differs."
        if plain_again and plain_again.stdout != plain.stdout:
            return "varies", (
                "Its output differs in every run. Have it print the answer, which can be compared."
            )
    return "differs", f"Its output changed.\nBefore: {quoted(plain.stdout)}{output_of(run)}"
