"""Each input that stored_reports.txt names still gives the report that stands beside its name.

The reports were first written by a separate checker, in JavaScript, that took no shortcut. After a
change that is meant to alter some, run this with --update and read the difference.
"""

from pathlib import Path

from streamref import check
from tests.reports import in_one_line
from tests.stream.runs import runs
from tests.support import ROOT

STORED = Path(__file__).with_name("stored_reports.txt")


def test_stored_reports(matches_stored):
    constructed, lines = runs(), []
    for line in STORED.read_text("utf-8").splitlines():
        label = line.partition(" => ")[0]
        name = label.removesuffix(" --wire")
        capture = constructed.get(name) or (ROOT / name).read_bytes()
        lines.append(f"{label} => {in_one_line(check(capture, wire=name != label))}\n")
    matches_stored(STORED, "".join(lines))
