"""The shortcut for a run of deltas changes no report."""

import pytest

from streamref import check, paths
from streamref.stream.repeats import Repeats
from tests.stream.mutations import NAMES, mutations
from tests.stream.runs import runs
from tests.stream.streams import recorded, wire


def renamed():
    body = wire(recorded("thinking-tool"))
    words = ("ping", "text_delta", "tool_use", "stop_sequence", "output_tokens", "model")
    return [body.replace(word, name) for word in words for name in NAMES]


INPUTS = {
    "runs": lambda: runs().values(),
    "recordings": lambda: [file.read_bytes() for file in sorted(paths.RECORDINGS.rglob("*.sse"))],
    "renamed": renamed,
    "mutations": lambda: mutations(600, seed=4),
}
SLOW = ("renamed", "mutations")


@pytest.mark.parametrize(
    "kind", [pytest.param(k, marks=[pytest.mark.exhaustive] * (k in SLOW)) for k in INPUTS]
)
def test_the_plain_path_gives_the_same_reports(kind, monkeypatch):
    cases = [(capture, as_sent) for capture in INPUTS[kind]() for as_sent in (False, True)]
    takes, taken = Repeats.takes, []

    def counted(self, event):
        taken.append(takes(self, event))
        return taken[-1]

    monkeypatch.setattr(Repeats, "takes", counted)
    with_shortcut = [check(*case) for case in cases]
    assert set(taken) == {True, False}

    monkeypatch.setattr(Repeats, "after", lambda *_: None)
    taken.clear()
    for case, report in zip(cases, with_shortcut, strict=True):
        assert check(*case) == report
    assert not taken
