"""Blame must survive doubt: a paste's errors stand only if no missing event could explain them.

Any line of other text may stand for events that were left out. So if the events break the protocol,
they are judged again with each such line as a gap. An error that goes away becomes a note.
"""

from collections.abc import Iterable

from streamref.capture.lines import CapturedResponse
from streamref.stream.checker import Checker
from streamref.stream.events import Gap, Item, Notice
from streamref.stream.findings import Finding, Findings
from streamref.stream.schema import Spec

# These say that an event is missing, which proves nothing in a paste that was shortened elsewhere.
_ABSENCES = frozenset(
    (
        *("message-start-missing", "delta-without-start", "stop-without-start"),
        *("index-skipped", "block-left-open", "stop-reason-missing"),
    )
)
# A log that has clipped or split one event may have made another out of the pieces.
_GARBLED = frozenset(("field-missing", "event-after-message-stop"))


def after_doubt(response: CapturedResponse, spec: Spec) -> tuple[Iterable[Item], frozenset[str]]:
    """The items to judge, and the rules not to report of them."""
    if not (response.passed_over or response.is_shortened):
        return response.items, frozenset()
    items, as_sent = list(response.items), response.body is not None
    if not (errors := _errors(items, as_sent, frozenset(), spec)):
        return items, frozenset()
    muted = _ABSENCES if response.is_shortened else frozenset()
    if response.reader in ("values", "strings"):
        muted |= {"name-type-mismatch"}  # A log may have dropped the lines between the two.
        if any(isinstance(item, Notice) and item.rule == "text-unread" for item in items):
            muted |= _ABSENCES | _GARBLED
    doubted = [
        Gap(item.line, "hidden") if isinstance(item, Gap) and item.cause == "other" else item
        for item in items
    ]
    remaining = {error["rule"] for error in _errors(doubted, as_sent, muted, spec)}
    notes = [
        Notice(error["line"], "fault-unproven", {"rule": error["rule"], "fault": error["text"]})
        for error in errors
        if error["rule"] not in remaining
    ]
    return ([*doubted, *notes], muted) if notes else (items, frozenset())


def _errors(items: list[Item], as_sent: bool, muted: frozenset[str], spec: Spec) -> list[Finding]:
    findings = Findings(spec)
    findings.muted = muted
    Checker(spec, findings, as_sent).read(items)
    return [finding for finding in findings.in_order() if finding["severity"] == "error"]
