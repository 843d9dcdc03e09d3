"""What comes of one case."""

import json
from dataclasses import dataclass, field
from typing import Literal

from streamref.errors import shortened
from streamref.stream.jsontext import Json

Grade = Literal["pass", "fail", "skip"]
# An outcome, which is a key of GRADES, and its text.
Verdict = tuple[str, str]
_QUOTED_CHARACTERS = 300

# Each thing that can happen in a case, by a short name that a table can translate.
GRADES: dict[str, Grade] = {
    # With a program or a gateway.
    "asked-again": "pass",  # It met the failure, asked again, and finished.
    "hung": "fail",
    "untestable": "fail",  # The plain answer did not get through, so nothing else is tried.
    "not-tried": "skip",  # The user left the case out, or it does not apply.
    "not-reached": "skip",  # The request that was to get the case never came, or cannot be judged.
    # With a program.
    "answered": "pass",
    "exited": "pass",  # With a status other than 0, after a failure.
    "same": "pass",
    "passed-off": "fail",  # It exited 0 after a failure.
    "differs": "fail",
    "varies": "skip",  # Two plain runs differ, so this one cannot be compared with them.
    "silent": "skip",  # It does not print the answer, so there is nothing to compare.
    "run-together": "fail",  # It printed a retry's text straight after the broken one.
    # With an agent.
    "not-offered": "fail",  # No request offers the user's tool, so nothing else is tried.
    "sent-back": "pass",
    "declined": "pass",  # It answered a call that must not run with an error result.
    "result-kept": "pass",
    "ran": "fail",  # It answered such a call with a result that is no error.
    "no-result": "fail",  # After a whole call, no request carried the call or a result.
    "sent-back-wrong": "fail",
    "result-lost": "fail",  # It asked again without the result of a call that had run.
    "tool-failed": "skip",  # Even the whole call got an error result.
    # With a gateway.
    "arrived": "pass",
    "error-sent": "pass",  # The client got an error event or an HTTP error.
    "dropped": "pass",  # The client's connection was dropped, which clients raise on.
    "left-unfinished": "pass",  # The stream ended with no error, and no ending was made up.
    "upstream-closed": "pass",
    "malformed": "fail",  # The checker found a fault in the stream.
    "changed": "fail",  # The content, the stop reason or the usage is not what was sent.
    "broken-off": "fail",  # A whole answer became an error or a cut.
    "refused": "fail",  # The gateway did not pass the request on.
    "finished": "fail",  # A failure became a finished answer.
    "error-lost": "fail",
    "error-changed": "fail",  # In its status, its type or its retry-after.
    "held-back": "fail",
    "upstream-left-open": "fail",
    "not-forwarded": "fail",
}


@dataclass(frozen=True)
class Result:
    case: str
    # A key of GRADES.
    outcome: str
    # One or more lines, for a person.
    text: str
    # What was seen, such as a program's output, for whoever reads the JSON.
    evidence: Json = field(default_factory=dict)

    @property
    def result(self) -> Grade:
        return GRADES[self.outcome]

    @property
    def ends_probe(self) -> bool:
        return self.outcome in ("untestable", "not-offered")

    @property
    def is_inconclusive(self) -> bool:
        """The case was tried and proved nothing, so the run must not count as a pass."""
        return self.result == "skip" and self.outcome != "not-tried"

    def as_json(self) -> Json:
        head = {"case": self.case, "result": self.result, "text": self.text}
        return head | {"outcome": self.outcome} | self.evidence


def quoted(value: object) -> str:
    """Somebody else's text or data, short and on one line, to stand in a result's text."""
    return shortened(json.dumps(value, ensure_ascii=False), _QUOTED_CHARACTERS)
