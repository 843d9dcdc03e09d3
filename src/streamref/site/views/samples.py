"""Puts recordings on a page: a sample event for an entry, and the table of all recordings."""

import json
from collections.abc import Iterator

from streamref.reference.catalog import HOLDERS
from streamref.reference.items import Item
from streamref.site.context import Page
from streamref.site.views.snippets import fence
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json

_WIDTH = 88


def wire_sample(page: Page, item: Item) -> list[str]:
    for recording in page.site.recordings:
        for event in (event for turn in recording.turns for event in turn.events):
            if _shows(event, item):
                code = fence(pretty(event), "json", f"event: {type_of(event)}", " .sr-wire")
                return [code, page.render("recordings", "sample_credit", recording)]
    return []


def _shows(event: Json, item: Item) -> bool:
    if item.section == "events":
        return type_of(event) == item.name
    held = as_dict(event.get(HOLDERS.get(item.section, "")))
    return type_of(held) == item.name and held.get("partial_json") != ""


def pretty(value: object, indent: str = "", used: int = 0) -> str:
    """JSON in which only an object or list that is too long for one line takes several."""
    flat = json.dumps(value, ensure_ascii=False)
    if used + len(flat) <= _WIDTH or not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        lines = [inner + pretty(item, inner, len(inner)) for item in value]
    else:
        heads = {key: f"{inner}{json.dumps(key)}: " for key in value}
        lines = [head + pretty(value[key], inner, len(head)) for key, head in heads.items()]
    return flat[0] + "\n" + ",\n".join(lines) + "\n" + indent + flat[-1]


def recordings(page: Page) -> Iterator[str]:
    yield page.render("recordings", "table", page.site.recordings)
