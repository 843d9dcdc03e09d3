"""What the page is told about a capture. docs/theme/bundled/inspector.js calls this."""

import gc
import json
from typing import Any

from streamref.browser.inspector.keepsake import without_requests
from streamref.browser.inspector.view import judged_view
from streamref.capture.containers.recognise import container_form
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

# Why the page's box shows no container: requests hold keys, and Bedrock's frames are no text.
_HIDDEN_AS = {"json": "archive", "yaml": "archive", "bedrock": "binary", None: None}


def answer(given: Any, spec_as_json: str, wire: bool) -> str:
    """`given` is a paste, or a file's bytes in a JavaScript array."""
    # A large log makes many objects and no cycles, so collecting garbage often only costs time.
    gc.set_threshold(200_000)
    capture = given if isinstance(given, str) else given.to_bytes()
    return json.dumps(answer_for(capture, json.loads(spec_as_json), wire))


def answer_for(capture: str | bytes, spec: Spec, wire: bool = False) -> Json:
    """In the shape that entry.js calls Answer."""
    judgement, view = judged_view(capture, spec, wire)
    lines, hidden = judgement.lines, _HIDDEN_AS[container_form(capture)]
    is_text_file = isinstance(capture, bytes) and not hidden
    return {
        "view": view,
        "hidden": hidden if lines else "oversized",
        "text": "\n".join(lines.texts).removeprefix("\ufeff") if lines and is_text_file else None,
        "kept": without_requests(capture, judgement.responses) if hidden == "archive" else None,
    }
