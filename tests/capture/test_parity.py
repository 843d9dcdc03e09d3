"""Inputs with no expected result but one: that both checkers give the same report.

The `twins_agree` fixture makes that assertion, on everything that a test here gives to `check`.
"""

import pytest

from streamref import paths
from streamref.stream.tokens import totals
from tests.stream import hostile
from tests.stream.mutations import NAMES, mutations
from tests.stream.streams import recorded, wire
from tests.support import CAPTURES, REPORTED
from tests.twins import check

pytestmark = pytest.mark.usefixtures("twin")
VERDICTS = {"complete", "incomplete", "malformed", "unreadable"}


def verdicts(captures):
    return {check(capture, wire)["verdict"] for capture in captures for wire in (False, True)}


def test_every_file_as_a_paste_and_as_a_body():
    folders = (CAPTURES, REPORTED, paths.EXAMPLES, paths.RECORDINGS)
    files = sorted(file for folder in folders for file in folder.rglob("*.*"))
    assert verdicts(file.read_bytes() for file in files) == VERDICTS


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", [4, 5])
def test_mutations(seed):
    assert verdicts(mutations(300, seed)) == VERDICTS


def test_names_that_mean_something_to_javascript():
    body = wire(recorded("thinking-tool"))
    words = ("ping", "text_delta", "tool_use", "stop_sequence", "output_tokens", "model")
    assert "malformed" in verdicts(body.replace(word, name) for word in words for name in NAMES)


def test_hostile_shapes():
    odd = [*map(hostile.with_input, hostile.ODD_INPUTS), hostile.saying("\\ud83c")]
    assert verdicts([*odd, *hostile.repeated(2000)]) == VERDICTS


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("piece", "ending", "verdict"),
    [("a", '"}}', "complete"), ("🌊 \\n", '"}}', "complete"), ('\\"', '"}', "malformed")],
)
def test_a_string_of_ten_megabytes(twin, piece, ending, verdict):
    script = """async ([before, piece, after]) =>
        (await judge(before + piece.repeat(1e7 / piece.length) + after, spec)).report.verdict"""
    before, after = hostile.saying("?").split('?"}}')
    assert twin.evaluate(script, [before, piece, ending + after]) == verdict


def test_the_size_limit(twin):
    script = "async () => (await judge('é'.repeat(25_000_001), spec)).report"
    assert twin.evaluate(script) == check("é" * 25_000_001)


def test_token_totals(twin):
    usage = {"input_tokens": 9, "cache_read_input_tokens": 900, "output_tokens": 5}
    runs = usage | {"iterations": [usage, {"input_tokens": True, "output_tokens": 2}, None]}
    for given in (usage, runs, usage | {"iterations": []}, None):
        assert twin.evaluate("(usage) => totals(usage)", given) == list(totals(given))
