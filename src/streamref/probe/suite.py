"""Goes through the cases in turn, and says what the whole run proves."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, TypeVar

from streamref.errors import StreamrefError
from streamref.probe.model import Case
from streamref.probe.result import Result, quoted

AnyCase = TypeVar("AnyCase", bound=Case)


class Summary(NamedTuple):
    exit_status: int
    text: str


def try_cases(
    cases: Sequence[AnyCase], try_case: Callable[[AnyCase], Result], ignored: Collection[str]
) -> Iterator[tuple[AnyCase, Result]]:
    """The first case is the plain answer. If it does not get through, no other is tried."""
    plain, *others = cases
    names = [case.name for case in others]
    for name in ignored:
        if name not in names:
            why = "cannot be ignored" if name == plain.name else "is not a case"
            raise StreamrefError(f"{name!r} {why}. Choose among: {', '.join(names)}")
    first = try_case(plain)
    yield plain, first
    for case in others:
        if first.ends_probe:
            yield case, Result(case.name, "not-tried", "The plain case failed.")
        elif case.name in ignored:
            yield case, Result(case.name, "not-tried", "Ignored.")
        else:
            yield case, try_case(case)


def summary(results: Sequence[Result]) -> Summary:
    if results[0].ends_probe:
        return Summary(2, "Nothing else could be tried.")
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
    return Summary(1 if grades["fail"] else 2 if untested else 0, text)
