"""An uncaught exception, told twice: by the reader's own lines, and in full."""

from collections.abc import Iterator
from traceback import StackSummary, TracebackException
from typing import NamedTuple


class Failure(NamedTuple):
    """`full` is None when it would say the same as `own`. `line` is the reader's last one."""

    own: str
    full: str | None
    line: int | None


def describe(error: BaseException, file: str) -> Failure:
    told = TracebackException.from_exception(error)
    # The frames before the reader's first one belong to the runner.
    first = next((n for n, frame in enumerate(told.stack) if frame.filename == file), None)
    told.stack = StackSummary.from_list([] if first is None else told.stack[first:])
    full = "".join(told.format())
    for each in _with_members(told):
        each.stack = StackSummary.from_list([f for f in each.stack if f.filename == file])
    own = "".join(told.format(chain=False))
    if isinstance(error, SyntaxError) and error.filename == file:
        line = error.lineno
    else:
        line = told.stack[-1].lineno if told.stack else None
    return Failure(own, None if full == own else full, line)


def _with_members(told: TracebackException) -> Iterator[TracebackException]:
    yield told
    for member in getattr(told, "exceptions", None) or []:
        yield from _with_members(member)
