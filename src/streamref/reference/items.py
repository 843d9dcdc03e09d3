"""Every entry and field of a reference as a tree of addressable items.

An item's `path` is its anchor on the site; its `key` names it in evidence, drift and diffs.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from streamref.reference.model import Entry, Field, Reference, Shape, Status, Text
from streamref.reference.types import parse_type

SECTIONS = ("events", "deltas", "blocks", "stop_reasons", "error_types", "helper_events", "shapes")
_TAG_SUMMARY = {"en": "Always this value.", "pt-BR": "Sempre este valor."}


@dataclass(frozen=True)
class Item:
    section: str
    path: str
    status: Status
    node: Entry | Field
    fields: tuple["Item", ...] = ()
    variants: tuple["Item", ...] = ()

    @property
    def key(self) -> str:
        return f"{self.section}/{self.path}"

    @property
    def name(self) -> str:
        return self.node.name

    def walk(self) -> Iterator["Item"]:
        yield self
        for child in (*self.fields, *self.variants):
            yield from child.walk()


def shape_path(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def entries(reference: Reference) -> list[Item]:
    """The top-level items, in display order. A shape with no `topic` is not one of them."""
    return [
        _entry(reference, section, entry)
        for section in SECTIONS
        for entry in getattr(reference, section)
        if not isinstance(entry, Shape) or entry.topic
    ]


def _entry(reference: Reference, section: str, entry: Entry) -> Item:
    path = shape_path(entry.name) if section == "shapes" else entry.name
    fields = reference.fields_of(entry)
    if section in ("events", "deltas", "blocks"):
        summary = Text.model_validate(_TAG_SUMMARY)
        fields = [Field(name="type", type="str", values=[entry.name], summary=summary), *fields]
    owner = f"stop_details.{path}" if section == "stop_reasons" else path
    variants = []
    for variant in entry.variants if isinstance(entry, Shape) else []:
        where = f"{path}.{variant.name}"
        own = _fields(reference, section, where, variant.status, reference.fields_of(variant))
        variants.append(Item(section, where, variant.status, variant, own))
    status = getattr(entry, "details", None) or entry.status
    own = _fields(reference, section, owner, status, fields)
    return Item(section, path, entry.status, entry, own, tuple(variants))


def _fields(
    reference: Reference, section: str, owner: str, inherited: Status, fields: list[Field]
) -> tuple[Item, ...]:
    items = []
    for field in fields:
        path = f"{owner}.{field.name}"
        status: Status = "beta" if "beta" in (inherited, field.status) else "stable"
        shape = reference.shape(parse_type(field.type)[0].name)
        inner = reference.fields_of(shape) if shape and shape.inline else []
        children = _fields(reference, section, path, status, inner)
        items.append(Item(section, path, status, field, children))
    return tuple(items)
