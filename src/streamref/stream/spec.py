"""Makes the spec from the reference, for Python and for the browser."""

from streamref.reference import Language, Reference
from streamref.reference.model import Entry, Field
from streamref.reference.types import OPAQUE_PREFIX, UNIONS, Option, parse_type
from streamref.stream.schema import Fields, FieldSpec, Options, Spec, TypeSpec

_WIRE_TYPES = {"datetime": "str"}
_ANYTHING = FieldSpec(optional=True, values=[], type="object", options={"object": None})


def make_spec(reference: Reference, language: Language = "en") -> Spec:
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
        "blocks": {
            block.name: {
                "kind": block.kind,
                "needs": block.needs,
                "client_runs": block.client_runs,
                "sets": block.sets,
                "incomplete_keeps": block.incomplete_keeps,
            }
            for block in reference.blocks
        },
        "deltas": {
            delta.name: {"blocks": delta.blocks, "merge": delta.merge, "into": delta.into}
            for delta in reference.deltas
        },
        "stop_reasons": {
            reason.name: {"cuts": reason.cuts, "tool_call": reason.tool_call}
            for reason in reference.stop_reasons
        },
        "error_statuses": {entry.name: entry.http for entry in reference.error_types},
        "beta": {
            section: [entry.name for entry in getattr(reference, section) if entry.status == "beta"]
            for section in ("blocks", "stop_reasons")
        },
        "helper_events": [event.name for event in reference.helper_events],
        "send_back": {
            rule.name: {
                "refused": rule.breaking == "refused",
                "api_says": rule.api_says,
                "since": list(map(int, rule.since.split("."))) if rule.since else [],
                "do": rule.do.plain(language),
            }
            for rule in reference.send_back
        },
        "rules": {
            rule.name: {
                "severity": rule.severity,
                "verdict": rule.verdict,
                "text": rule.text.plain(language),
                "sender": rule.sender.plain(language) if rule.sender else None,
                "reader": rule.reader.plain(language),
            }
            for rule in reference.rules
        },
        "symptoms": {symptom.name: symptom.strings for symptom in reference.symptoms},
        "answers": {
            symptom.name: {"cause": answer.cause.plain(language), "fix": answer.fix.plain(language)}
            for symptom in reference.symptoms
            if (answer := symptom.answer)
        },
    }


def _type(reference: Reference, name: str) -> TypeSpec:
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


def _fields(fields: list[Field], tags: list[str]) -> Fields:
    """`tags` are keys that may be present and are judged elsewhere."""
    return dict.fromkeys(tags, _ANYTHING) | {
        field.name: FieldSpec(
            optional=field.optional,
            values=field.values,
            type=field.type.replace(OPAQUE_PREFIX, ""),
            options=_options(parse_type(field.type)),
        )
        for field in fields
    }


def _options(options: tuple[Option, ...]) -> Options:
    return {
        "dict" if o.name.startswith(OPAQUE_PREFIX) else _WIRE_TYPES.get(o.name, o.name): (
            _options(o.items) if o.items else None
        )
        for o in options
    }
