"""Picks the places in a capture where an error message may stand, and has `symptoms` search them.

The model's own words and a saved request are no such place.
"""

import re
from collections.abc import Sequence

from streamref.capture.lines import Lines
from streamref.capture.symptoms import find_symptoms
from streamref.stream.events import Notice
from streamref.stream.findings import Finding, Findings
from streamref.stream.schema import Spec

# An error message stands at the start or the end of a long text.
_LINES = 300
_LENGTH = 2000
_MODEL_TEXT = re.compile(
    r"""type\\?["']?[:=] ?\\?["'](?:\w+_delta|text|thinking)\\?["']""", re.ASCII
)
_QUOTE_THE_SERVER = ("error-event", "error-not-an-event", "http-error", "ends-in-text")
# An error that quotes `{"port":"Natal"}{"day":1}` shows its cause, whatever its words are.
_TWO_OBJECTS = re.compile(r"""[{\w"'\]}] ?\} ?\{ ?\\*"(?!type\b)\w+\\*" ?:""")
# With a type after it, as in "Error code: 529 - overloaded_error", a client reports a new request.
_UNTYPED_5XX = re.compile(r"\b5\d\d\b(?!.*_error)")
_JOINED, _INVALID = "joined-inputs", "invalid-tool-json"


def with_known_errors(
    found: list[Finding], lines: Lines, numbers: Sequence[int], spec: Spec
) -> list[Finding]:
    """Searches the lines with these numbers, and what the findings quote of the server."""
    quotes = [finding for finding in found if finding["rule"] in _QUOTE_THE_SERVER]
    texts = [(quote["line"], quote["text"]) for quote in quotes]
    ends = [*numbers[:_LINES], *numbers[max(_LINES, len(numbers) - _LINES) :]]
    shown = ((number, _both_ends(lines.texts[number - 1])) for number in ends)
    texts += [(number, text) for number, text in shown if not _MODEL_TEXT.search(text)]
    if any(finding["rule"] == "status-lost" for finding in found):
        # The gateway chose a server error's type for what was a refusal, so that type misleads.
        kinds = "|".join(kind for kind, status in spec["error_statuses"].items() if status >= 500)
        texts = [(number, re.sub(kinds, "", text)) for number, text in texts]
    for start in (quote["line"] for quote in quotes if quote["rule"] == "ends-in-text"):
        # These words came under status 200, so "error code: 524" is not the response's status.
        texts = [(n, _UNTYPED_5XX.sub("", text) if n >= start else text) for n, text in texts]
    notices = list(find_symptoms(texts, spec))
    joined = next((number for number, text in texts if _TWO_OBJECTS.search(text)), None)
    is_unexplained = not notices and [finding["rule"] for finding in found] == ["not-a-stream"]
    others = [notice for notice in notices if notice.values["section"] not in (_JOINED, _INVALID)]
    if joined and (is_unexplained or others != notices):
        answer = {"section": _JOINED, **spec["answers"][_JOINED]}
        notices = [*others, Notice(joined, "known-error", answer)]
    known = Findings(spec)
    for notice in notices:
        # In a HAR file written on one line, the line does not tell whose error this is.
        requests = {quote.get("request", "") for quote in quotes if quote["line"] == notice.line}
        known.request = requests.pop() if len(requests) == 1 else ""
        known.add(notice.rule, notice.line, **notice.values)
    # For a text that is no stream, the error's cause and fix are the whole answer.
    kept = (f for f in found if f["rule"] != "not-a-stream" or not known.in_order())
    return sorted([*kept, *known.in_order()], key=lambda finding: finding["line"])


def _both_ends(text: str) -> str:
    """A traceback in one record of a JSON log has its error at the end."""
    return f"{text[:_LENGTH]} {text[-_LENGTH:]}" if len(text) > 2 * _LENGTH else text
