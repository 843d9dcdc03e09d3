"""Goes through the cases in turn, prints their results, and says what the whole run proves."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

import click

from streamref.errors import StreamrefError, printable
from streamref.probe.model import Case
from streamref.probe.result import Result, quoted

AnyCase = TypeVar("AnyCase", bound=Case)
_COLOURS = {"pass": "green", "fail": "red", "skip": "yellow"}


def report(
    cases: Sequence[AnyCase],
    try_case: Callable[[AnyCase], Result],
    ignored: Collection[str],
    as_json: bool,
) -> int:
    """Prints each result as soon as it is known, and returns the exit status.

    The first case is the plain answer. If it does not get through, no other is tried.
    """
    plain, *others = names = [case.name for case in cases]
    for name in ignored:
        if name not in others:
            why = "cannot be ignored" if name == plain else "is not a case"
            raise StreamrefError(f"{name!r} {why}. Choose among: {', '.join(others)}")
    results: list[Result] = []
    for case in cases:
        if is_over := bool(results) and results[0].ends_probe:
            result = Result(case.name, "not-tried", "The plain case failed.")
        elif case.name in ignored:
            result = Result(case.name, "not-tried", "Ignored.")
        else:
            _progress(f"      {case.name}…")
            result = try_case(case)
            _progress("")
        if as_json:
            click.echo(json.dumps(result.as_json()))
        elif not is_over:
            _show(case, result, width=max(map(len, names)) + 2)
        results.append(result)
    status, text = summary(results)
    if not as_json:
        click.echo(f"\n{text}")
    return status


def summary(results: Sequence[Result]) -> tuple[int, str]:
    """The exit status, and the last lines."""
    if results[0].ends_probe:
        return 2, "Nothing else could be tried."
    grades = Counter(result.result for result in results)
    text = f"{grades['pass']} passed, {grades['fail']} failed, {grades['skip']} skipped."
    if untested := [result.case for result in results if result.is_inconclusive]:
        text += (
            f"\nCould not test: {', '.join(untested)}. "
            "Mend the cause given above, or leave a case out with --ignore."
        )
    if tools := results[0].evidence.get("untried_tools"):
        text += (
            f"\nThe program's tools were not tried: {quoted(tools)}. "
            "Name a harmless one, and its arguments, with --call NAME JSON."
        )
    return 1 if grades["fail"] else 2 if untested else 0, text


def _progress(text: str) -> None:
    """Replaces the last line of a terminal."""
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{text}", err=True, nl=False)


def _show(case: Case, result: Result, width: int) -> None:
    lines = result.text.split("\n")
    if result.result == "fail" and not result.ends_probe:
        lines = [case.about["en"], *lines, f"Read: {case.link.replace('.md', '/')}"]
    grade = click.style(result.result, fg=_COLOURS[result.result])
    margin = "\n" + " " * len("pass  ")
    click.echo(f"{grade}  {case.name:<{width}}{margin.join(map(printable, lines))}")
