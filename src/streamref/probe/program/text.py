"""What a program's exit status and output prove, in the cases that send only text."""

import json
import re

from streamref.probe.program.output import output_of
from streamref.probe.program.trial import Run
from streamref.probe.result import Verdict, quoted

# Each case costs a run for each request that gets it, so only the first few and the last do.
_FIRST_TARGETS = 3
_JSON_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")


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
        if _shown(plain) and _shown(run) == _shown(plain):
            return "passed-off", f"It exited 0, though with all of the text.{output_of(run)}"
        return "passed-off", f"It exited 0, as after a whole answer.{output_of(run)}"
    # A program that printed the answer's last word in the plain run must print it now too.
    last_word = _words(run.answer)[-1:]
    if any(word in _shown(plain) and word not in _shown(run) for word in last_word):
        return "passed-off", f"It asked again, but exited 0 without the answer.{output_of(run)}"
    # A terminal shows a notice on standard error between the two lines.
    told = run.stderr != plain.stderr
    if _repeats_request(run) and _joined_attempts(run, told) > _joined_attempts(plain, told):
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
        if _shows_answer(run):
            return "same", "It printed the same."
        return "silent", "It exited 0, with nothing to compare. Have it print the answer."
    # A program may print a time or an id beside the answer, and those change in every run.
    if _shown(run) == _shown(plain) and "\ufffd" not in _printed(run):
        if _holds_every_letter(run):
            return "same", "It printed the same answer, among other output that differs."
        if plain_again and plain_again.stdout != plain.stdout:
            return "varies", (
                "Its output differs in every run. Have it print the answer, which can be compared."
            )
    return "differs", f"Its output changed.\nBefore: {quoted(plain.stdout)}{output_of(run)}"


def _printed(run: Run) -> str:
    """The output with JSON's escapes undone, since `json.dumps` writes "ã" as `\\u00e3`."""
    return _JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), run.stdout)


def _shown(run: Run) -> list[str]:
    """The words of the answer that the program printed, in order."""
    of_answer = set(_words(run.answer))
    return [word for word in _words(_printed(run)) if word in of_answer]


def _holds_every_letter(run: Run) -> bool:
    """Whether the answer's letters were printed in order, even if split over the lines of a log."""
    letters, rest = "".join(_words(run.answer)), iter(_printed(run))
    # `in` uses the iterator up to the letter that it finds, so each search goes on from there.
    return bool(letters) and all(letter in rest for letter in letters)


def _words(text: str) -> list[str]:
    """Runs of letters, and each other character that is not ASCII. Numbers could be times."""
    return re.findall(r"[^\W\d_]+|[^\x00-\x7f]", text)


def _shows_answer(run: Run) -> bool:
    """Whether the output has the answer's last word or number. "Done." is nothing to compare."""
    last = re.findall(r"\w+", run.answer.casefold())[-1:] or [run.answer]
    return last[0] in _printed(run).casefold() or _holds_every_letter(run)


def _joined_attempts(run: Run, lines_part: bool) -> int:
    """How often the answer follows a start of itself, with at most white space between them.

    With `lines_part`, a new line is enough to keep two attempts apart.
    """
    ignored = r"[^\S\n]" if lines_part else r"\s"
    answer, output = (re.sub(ignored, "", text) for text in (run.answer, _printed(run)))
    starts = tuple(answer[:length] for length in range(2, len(answer) + 1))
    found = re.finditer(re.escape(answer), output)
    return sum(output.endswith(starts, 0, match.start()) for match in found)
