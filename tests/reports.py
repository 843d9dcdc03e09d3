"""The parts of a report that tests compare."""

import hashlib
import json


def rules(report):
    return [finding["rule"] for finding in report["findings"]]


def judged(report):
    """What a report says of the stream, and not of how it was read."""
    return report["verdict"], report["messages"], report["findings"]


def in_one_line(report):
    """All but the findings' wording. Each finding is `rule@line`, and the messages are a hash."""
    found = (
        f"{f['rule']}@{f['line']}" + f"*{f['count']}" * (f["count"] > 1) for f in report["findings"]
    )
    digest = hashlib.sha256(json.dumps(report["messages"], sort_keys=True).encode()).hexdigest()
    messages = f"messages={len(report['messages'])}:{digest[:8]}"
    skipped = f"passed_over={report['passed_over']}"
    return " ".join([report["verdict"], report["reader"], messages, skipped, *found])
