"""The part of the reference that the checker needs, as plain JSON for Python and the browser."""

from typing import Any

from streamref.reference import Language, Reference
from streamref.reference.consistency import UNIONS
from streamref.reference.model import Entry, Field
from streamref.reference.types import OPAQUE_PREFIX, Option, parse_type
from streamref.stream.jsontext import Json

__all__ = ["Json", "make_spec"]

_WIRE_TYPES = {"datetime": "str"}


def make_spec(reference: Reference, language: Language = "en") -> Json:
    def table(entries: list[Any], *keys: str) -> Json:
        return {entry.name: {key: getattr(entry, key) for key in keys} for entry in entries}

    return {
        "events": {
            event.name: {
                "next": event.next,
                "anywhere": event.anywhere,
                "kind": event.kind,
                "fields": _fields(reference.fields_of(event), tags=["type", *event.helper_adds]),
            }
            for event in reference.events
        },
        "types": {
            name: _type(reference, name)
            for name in (*UNIONS, *(shape.name for shape in reference.shapes))
        },
        "blocks": table(
            reference.blocks, "kind", "needs", "client_runs", "sets", "incomplete_keeps"
        ),
        "deltas": table(reference.deltas, "blocks", "merge", "into"),
        "stop_reasons": table(reference.stop_reasons, "cuts", "tool_call"),
        "helper_events": [event.name for event in reference.helper_events],
        "rules": {
            rule.name: {
                "severity": rule.severity,
                "verdict": rule.verdict,
                "text": rule.text[language].replace("{.plain}", "").replace("{.stop}", ""),
            }
            for rule in reference.rules
        },
    }


def _type(reference: Reference, name: str) -> Json:
    if (values := reference.enumerated(name)) is not None:
        return {
            "values": [entry.name for entry in values],
            "nearest": {other: e.name for e in values for other in getattr(e, "openai", ())},
        }
    shape = reference.shape(name)
    common = reference.fields_of(shape) if shape else []
    variants: list[Entry] | None = reference.tagged(name)
    if variants is None:
        return {"fields": _fields(common, tags=[])}
    return {
        "variants": {
            variant.name: _fields(common + reference.fields_of(variant), tags=["type"])
            for variant in variants
        }
    }


def _fields(fields: list[Field], tags: list[str]) -> Json:
    """`tags` are keys that may be present and are judged elsewhere."""
    anything = {"optional": True, "values": [], "type": "object", "options": {"object": None}}
    return dict.fromkeys(tags, anything) | {
        field.name: {
            "optional": field.optional,
            "values": field.values,
            "type": field.type.replace(OPAQUE_PREFIX, ""),
            "options": _options(parse_type(field.type)),
        }
        for field in fields
    }


def _options(options: tuple[Option, ...]) -> Json:
    """Each allowed type by name. A list maps to the options of its items."""
    return {
        "dict" if o.name.startswith(OPAQUE_PREFIX) else _WIRE_TYPES.get(o.name, o.name): (
            _options(o.items) if o.items else None
        )
        for o in options
    }
