"""Reads what a program printed: how much of the answer is in it, and its error."""

import json
import re

from streamref.probe.program.trial import Run
from streamref.probe.result import quoted

_READ_CHARACTERS = 200_000
_JSON_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
_NODE_FOOTER = re.compile(r"(?m)^(?:Node\.js v\d|\(Use `node --trace).*")
# The first line after the frames of a traceback.
_PYTHON_ERROR = re.compile(r"(?m)^  File .*\n(?:  .*\n)*+(\S.*)")
# As in `RetryError [AI_RetryError]: Failed`, above its frames. Node indents an error's causes.
_NODE_ERROR = re.compile(r"(?m)^(\w+(?: \[\w+\])?: .*)(?:\n.+){0,20}?\n    at ")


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


def shows_answer(run: Run) -> bool:
    """Whether the output has the answer's last word or number. "Done." is nothing to compare."""
    last = re.findall(r"\w+", run.answer.casefold())[-1:] or [run.answer]
    return last[0] in printed(run).casefold() or holds_every_letter(run)


def joined_attempts(run: Run, lines_part: bool) -> int:
    """How often the answer follows a start of itself, with at most white space between them.

    With `lines_part`, a new line is enough to keep two attempts apart.
    """
    ignored = r"[^\S\n]" if lines_part else r"\s"
    answer, output = (re.sub(ignored, "", text) for text in (run.answer, printed(run)))
    starts = tuple(answer[:length] for length in range(2, len(answer) + 1))
    found = re.finditer(re.escape(answer), output)
    return sum(output.endswith(starts, 0, match.start()) for match in found)


def error_line(stderr: str) -> str:
    """The exception that ended a program, or else the last lines that it wrote."""
    # Python draws a bar down the left of a group of exceptions.
    text = re.sub(r"(?m)^ +\| ", "", _NODE_FOOTER.sub("", stderr[-_READ_CHARACTERS:]))
    errors = _PYTHON_ERROR.findall(text) or _NODE_ERROR.findall(text)
    # Above a caret, Node quotes the source line.
    last_lines = text.rpartition("^\n")[2].strip().splitlines()[-2:]
    return errors[-1].strip() if errors else "\n".join(last_lines)


def output_of(run: Run) -> str:
    """Lines to put after a sentence."""
    output = f"\nPrinted: {quoted(run.stdout) if run.stdout else 'nothing'}"
    error = error_line(run.stderr)
    return output + (f"\nOn standard error: {quoted(error)}" if error else "")
