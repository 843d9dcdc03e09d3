"""The examples that the findings page shows."""

import pytest

from streamref import check, paths
from tests.reports import rules

EXAMPLES = sorted(paths.EXAMPLES.glob("*.txt"))
NOT_SHOWABLE = {
    *("too-large", "too-deep", "file-unreadable", "binary-data", "bedrock-binary", "not-utf-8"),
}
# Some findings only add to another, and an unproven fault comes with the line in doubt.
BESIDE = {
    "ends-in-text": ["ends-early"],
    "status-lost": ["error-event"],
    "spaces-uncertain": ["lines-rejoined"],
    "tool-inputs-joined": ["tool-input-invalid"],
    "content-stalled": ["client-left"],
    "no-headers": ["client-left"],
    "error-event": ["known-error"],
    "http-error": ["known-error"],
    "fault-unproven": ["excerpt", "text-skipped"],
}


def test_every_rule_has_an_example(reference):
    names = {rule.name for rule in reference.rules}
    assert {file.stem for file in EXAMPLES} == names - NOT_SHOWABLE


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_an_example_triggers_its_rule_and_no_other(file):
    assert sorted(rules(check(file.read_bytes()))) == sorted(
        [file.stem, *BESIDE.get(file.stem, [])]
    )
