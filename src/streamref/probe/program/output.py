"""Quotes what a program printed, and finds the error in it."""

import re

from streamref.probe.program.trial import Run
from streamref.probe.result import quoted

_READ_CHARACTERS = 200_000
_NODE_FOOTER = re.compile(r"(?m)^(?:Node\.js v\d|\(Use `node --trace).*")
# The first line after the frames of a traceback.
_PYTHON_ERROR = re.compile(r"(?m)^  File .*\n(?:  .*\n)*+(\S.*)")
# As in `RetryError [AI_RetryError]: Failed`, above its frames. Node indents an error's causes.
_NODE_ERROR = re.compile(r"(?m)^(\w+(?: \[\w+\])?: .*)(?:\n.+){0,20}?\n    at ")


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
