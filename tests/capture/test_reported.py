"""Each input in the shape of a public report gives what expected.json says of it.

That is its verdict, its reader and every rule reported, and for some, values in the first message
and words in the command's output. The expectations are model-labelled.
"""

import json

import pytest
from click.testing import CliRunner

from streamref import check
from streamref.cli import main
from tests.capture.test_captures import at
from tests.reports import rules
from tests.support import REPORTED

EXPECTED = json.loads((REPORTED / "expected.json").read_bytes())


def test_every_input_has_an_expectation():
    assert {f"{file.parent.name}/{file.name}" for file in REPORTED.glob("*/*")} == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_reported(name):
    expected, wire = EXPECTED[name], EXPECTED[name].get("wire", False)
    report = check((REPORTED / name).read_bytes(), wire)
    assert (report["verdict"], report["reader"]) == (expected["verdict"], expected["reader"])
    assert sorted(set(rules(report))) == expected["rules"]
    for path, value in expected.get("values", {}).items():
        assert at(report["messages"][0], path) == value
    printed = CliRunner().invoke(main, ["check", str(REPORTED / name), *["--wire"] * wire])
    assert expected.get("says", "") in printed.output
