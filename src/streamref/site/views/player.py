"""The player: a recording as steps, with a transcript for readers without JavaScript."""

import copy
import hashlib
import json
from collections.abc import Iterator

from streamref.errors import StreamrefError
from streamref.reference.stored import read_data
from streamref.replay.queued import Response
from streamref.replay.sources.recording import names
from streamref.site.context import Page, require
from streamref.site.views.diagram import layout, unique_id
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.checker import Checker
from streamref.stream.events import Event
from streamref.stream.findings import Findings
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec
from streamref.stream.spec import make_spec


def player(page: Page, recording: str) -> Iterator[str]:
    require(recording, names(), "no such recording")
    found = next(r for r in page.site.recordings if r.name == recording)
    spec = make_spec(page.reference)
    steps = [step for turn in found.turns for step in _steps(turn, spec)]
    name = unique_id(page, f"play-{recording}")
    blocks = (block for step in steps for block in as_dict(step["message"]).get("content", []))
    has_partial_json = any("partial_json" in block for block in blocks)
    drawing = layout(page.reference)
    yield page.render("player", "player", name, found, steps, drawing, has_partial_json)


def players(page: Page) -> Iterator[str]:
    """A player for each recording. The page's script shows the one that the address names."""
    each = (html for recording in page.site.recordings for html in player(page, recording.name))
    yield f'<div class="sr-players">{"".join(each)}</div>'


def fingerprint(turn: Response) -> str:
    """Its key in data/sdk-yields.json, which has what a Python loop receives for each event."""
    return hashlib.sha256(turn.body.encode()).hexdigest()[:16]


def _steps(turn: Response, spec: Spec) -> Iterator[Json]:
    if not (received := read_data("sdk-yields").get(fingerprint(turn))):
        raise StreamrefError("a recording has changed. Run `pytest tests/site -m stored --update`")
    checker = Checker(spec, Findings(spec))
    kinds: dict[object, str] = {}
    for position, event in enumerate(turn.events):
        checker.feed(Event(position, type_of(event), event))
        name = type_of(event)
        block, delta = type_of(event.get("content_block")), type_of(event.get("delta"))
        if block:
            kinds[event.get("index")] = as_dict(spec["blocks"].get(block)).get("kind", "other")
        own_kind = as_dict(spec["events"].get(name)).get("kind", "other")
        yield {
            "name": name,
            "detail": f"blocks/{block}" if block else f"deltas/{delta}" if delta else None,
            "kind": kinds.get(event.get("index"), own_kind),
            "text": json.dumps(event, ensure_ascii=False),
            "api": received["api"],
            "create": received["create"][position],
            "stream": received["stream"][position],
            "message": copy.deepcopy(checker.messages[-1].value()) if checker.messages else None,
        }
