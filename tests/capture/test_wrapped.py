"""A wrapped stream is complete only if its text is right. Real tools wrap every input here."""

import io
import textwrap

import pytest
from rich.console import Console

from streamref import check
from tests.reports import rules
from tests.stream.streams import TEXT, compact, events_of, message, recorded, text, wire

FERRY = message(
    (TEXT, *map(text, ["The ferry", " leaves at  nine, ", "or so it goes " * 9, "é já"]))
)


def through_rich(lines, width, **options):
    console = Console(file=io.StringIO(), width=width, markup=False, emoji=False, highlight=False)
    console.print("\n".join(lines), **options)
    return console.file.getvalue()


def folded(lines, width):
    return "\n".join(
        line[at : at + width] for line in lines for at in range(0, len(line) + 1, width)
    )


def trimmed(wrapped):
    return "\n".join(line.rstrip() for line in wrapped.split("\n"))


WRAPPERS = {
    "rich": through_rich,
    "rich, padded": lambda lines, width: through_rich(lines, width, justify="left"),
    "rich, trimmed": lambda lines, width: trimmed(through_rich(lines, width)),
    "rich, with a space after each line": lambda *given: through_rich(*given).replace("\n", " \n"),
    "textwrap": lambda lines, width: "\n".join(textwrap.fill(line, width) for line in lines),
    "terminal, trimmed": lambda lines, width: trimmed(folded(lines, width)),
}
FORMS = {
    "body": lambda events: wire(events).split("\n"),
    "response": lambda events: [
        "HTTP/2 200",
        "content-type: text/event-stream",
        "",
        *wire(events).split("\n"),
    ],
    "JSON": lambda events: list(map(compact, events)),
    "dicts": lambda events: list(map(str, events)),
}


def assert_right_or_incomplete(events, wrapped):
    report, [whole] = check(wrapped), check(wire(events))["messages"]
    assert report["verdict"] in ("complete", "incomplete"), wrapped
    is_complete = report["verdict"] == "complete"
    assert not is_complete or report["messages"][0]["content"] == whole["content"], wrapped
    return report


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_lost_space_is_never_passed_off(wrapper, form):
    wrapped = (WRAPPERS[wrapper](FORMS[form](FERRY), width) for width in range(78, 92, 2))
    reports = [assert_right_or_incomplete(FERRY, each) for each in wrapped]
    assert any("spaces-uncertain" in rules(report) for report in reports)


def test_a_break_in_a_name_or_between_values_loses_nothing():
    events = message((TEXT, text("Hi")))
    for form in FORMS.values():
        assert check(through_rich(form(events), 60))["verdict"] == "complete"


def test_a_terminals_fold_loses_nothing():
    events = recorded("thinking-tool")
    assert (
        assert_right_or_incomplete(events, folded(FORMS["body"](events), 80))["verdict"]
        == "complete"
    )


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_the_corpus(live_files, wrapper):
    small = [file for file in live_files if file.stat().st_size < 30_000]
    for number, file in enumerate(small[::7]):
        events, form = events_of(file.read_bytes().decode()), list(FORMS.values())[number % 4]
        assert_right_or_incomplete(events, WRAPPERS[wrapper](form(events), 80 + number % 3 * 20))
