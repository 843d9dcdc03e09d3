"""The examples that the findings page shows."""

import pytest

from streamref import check, paths

EXAMPLES = sorted(paths.EXAMPLES.glob("*.txt"))
NOT_SHOWABLE = {"too-large", "too-deep", "file-unreadable", "binary-data", "bedrock-binary"}


def test_every_rule_has_an_example(reference):
    rules = {rule.name for rule in reference.rules}
    assert {file.stem for file in EXAMPLES} == rules - NOT_SHOWABLE


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_an_example_triggers_its_rule_and_no_other(file):
    report = check(file.read_bytes())
    assert [finding["rule"] for finding in report["findings"]] == [file.stem]
    assert report["verdict"] == "unreadable" or file.read_bytes().endswith(b"\n\n")
