"""An error that comes with no other event is seldom a failure in mid-stream.

If the text around it shows an HTTP status, as a test's fixture does, it is the body of that HTTP
error. If it was sent as an event and stands for a 4xx status, a gateway has lost that status.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from streamref.capture.http.status import http_error
from streamref.capture.lines import CapturedResponse, Lines
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.events import Event, Item, Notice
from streamref.stream.naming import error_message
from streamref.stream.schema import Spec

# `status: 404`, `"statusCode": 404` or `reply(404,`. A sentence has no such punctuation.
_STATUS = re.compile(r"""(?i)(?:(?:status|code)["']? ?[:=]>? ?["']?|\w\( ?)([2-5]\d\d)\b""")
_FRAMED = re.compile(r"event: ?error|\bdata: ?\{")
# A usual 4xx status, and not part of an address, a version or a count such as `400 seconds`.
_REFUSAL = re.compile(r"(?<![\w./-])(?<!\w:)(40\d|41[0-5]|42[29])(?![\w/-]|[.,]\d| [a-z]*s\b)")
# A fixture's headers may stand between its status and its body.
_LINES_AROUND = 15
_LENGTH = 2000
_MAX_ERRORS = 100


def with_statuses(response: CapturedResponse, lines: Lines, spec: Spec) -> Iterable[Item]:
    """The response's items. Those of an ordinary stream are read no further than its start."""
    items, seen, errors = iter(response.items), [], 0
    for item in items:
        seen.append(item)
        if isinstance(item, Event) and item.name != "ping":
            errors += 1
            if item.name != "error" or errors > _MAX_ERRORS:
                return chain(seen, items)
    around = None if response.body else lines
    return [judged for item in seen for judged in _judged(item, around, spec)]


def _judged(item: Item, lines: Lines | None, spec: Spec) -> Iterator[Item]:
    """`lines` is None for a response that was captured as sent, which no other text surrounds."""
    if not (isinstance(item, Event) and item.name == "error"):
        yield item
        return
    error, message = as_dict(item.data.get("error")), error_message(item.data)
    of_its_type = str(spec["error_statuses"].get(type_of(error), ""))
    rows = slice(max(item.line - _LINES_AROUND, 0), item.line + _LINES_AROUND)
    near = "\n".join(text[:_LENGTH] for text in lines.texts[rows]) if lines else ""
    is_framed = not lines or bool(_FRAMED.search(near))
    # What the error itself says of a status is only a quote.
    shown = list(Counter(_STATUS.findall(near)) - Counter(_STATUS.findall(str(error)[:_LENGTH])))
    if not (shown or is_framed or of_its_type in message) and of_its_type in re.split(
        r"[\s,]|\.\s", near
    ):
        shown = [of_its_type]  # As in "I get a 404 with this".
    status = shown[-1] if shown and "200" not in shown else ""
    quoted = f"{message[:_LENGTH]} {error.get('status')} {error.get('code')}"
    # Beside an event, a status may be the upstream's, as a gateway logs it.
    is_its_own = not is_framed or (status == of_its_type and status not in quoted)
    if status >= "400" and is_its_own:
        yield from http_error(item.line, status, "", item.data, message)
        return
    named = [code for kind, code in spec["error_statuses"].items() if kind in message]
    if refusal := _REFUSAL.search(f"{quoted} {status} {named} {of_its_type * is_framed}"):
        yield Notice(item.line, "status-lost", {"status": refusal[1]})
    yield item
