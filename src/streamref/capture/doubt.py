"""Blame must survive doubt: a paste's errors stand only if no missing event could explain them.

Any line of other text may stand for events that were left out. So if the events break the protocol,
they are judged again with each such line as a gap. An error that goes away becomes a note.
So does a missing field, where a program parsed the events and printed them its own way.
"""

from collections.abc import Iterable

from streamref.capture.lines import CapturedResponse
from streamref.stream.checker import Checker
from streamref.stream.events import Event, Gap, Item, Notice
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
    is_log = response.reader in ("values", "strings")
    has_other_text = bool(response.passed_over) or response.is_shortened
    if not (is_log or has_other_text):
        return response.items, frozenset()
    items, as_sent = list(response.items), response.body is not None
    # With no event's own JSON left, a filter or a serialiser may have dropped a field.
    is_rewritten = is_log and not any(isinstance(item, Event) and item.raw for item in items)
    may_be_explained = has_other_text or is_rewritten
    if not (may_be_explained and (errors := _errors(items, as_sent, frozenset(), spec))):
        return items, frozenset()
    muted = _ABSENCES if response.is_shortened else frozenset()
    if is_rewritten:
        muted |= {"field-missing"}
    if is_log and has_other_text:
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
