"""Reads what a program printed: how much of the answer is in it, and its error."""

import json
import re

from streamref.probe.program.trial import Run
from streamref.probe.result import quoted

_JSON_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")


def printed(run: Run) -> str:
    """The output with JSON's escapes undone, since `json.dumps` writes "ã" as `\\u00e3`."""
    return _JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), run.stdout)


def shown(run: Run) -> list[str]:
    """The words of the answer that the program printed, in order."""
    of_answer = set(words(run.answer))
    return [word for word in words(printed(run)) if word in of_answer]


def holds_every_letter(run: Run) -> bool:
    """Whether the answer's letters were printed in order, even if split over the lines of a log."""
    letters, rest = "".join(words(run.answer)), iter(printed(run))
    # `in` uses the iterator up to the letter that it finds, so each search goes on from there.
    return bool(letters) and all(letter in rest for letter in letters)


def words(text: str) -> list[str]:
    """Runs of letters, and each other character that is not ASCII. Numbers could be times."""
    return re.findall(r"[^\W\d_]+|[^\x00-\x7f]", text)


def output_of(run: Run) -> str:
    """Lines to put after a sentence. The end of a traceback says more than its start."""
    printed = f"\nPrinted: {quoted(run.stdout) if run.stdout else 'nothing'}"
    last_lines = "\n".join(run.stderr.strip().splitlines()[-2:])
    return printed + (f"\nOn standard error: {quoted(last_lines)}" if last_lines else "")
