"""Checks that the names in a reference point at things that exist."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from streamref.reference.expansion import expansion_problem
from streamref.reference.located import Path
from streamref.reference.model import Entry, Field, Model, Reference, SendBackRule
from streamref.reference.types import OPAQUE_PREFIX, SCALARS, UNIONS, names_in, parse_type

Problem = tuple[Path, str]
PLACEHOLDER = re.compile(r"\{(\w+)\}")


def choose(wrong: str, known: Iterable[str]) -> str:
    """What to write in place of a name that does not exist."""
    names = list(known)
    if close := get_close_matches(wrong, names, n=1):
        return f"Write `{close[0]}`, if that is what you meant"
    return "Write one of: " + ", ".join(names)


def problems(reference: Reference) -> Iterator[Problem]:
    if too_large := expansion_problem(reference):
        yield too_large
        return
    yield from _visit(reference, reference, ())
    blocks = {block.name: block for block in reference.blocks}
    for i, event in enumerate(reference.events):
        for j, name in enumerate(event.next):
            yield from _known(("events", i, "next", j), name, "event", _names(reference.events))
    for i, delta in enumerate(reference.deltas):
        for j, name in enumerate(delta.blocks):
            yield from _known(("deltas", i, "blocks", j), name, "block", blocks)
        for own in delta.into:
            fields = _names(reference.fields_of(delta))
            yield from _known(("deltas", i, "into", own), own, "field", fields)
        for name in filter(blocks.__contains__, dict.fromkeys(delta.blocks)):
            fields = _names(reference.fields_of(blocks[name]))
            for own, target in delta.into.items():
                yield from _known(("deltas", i, "into", own), target, f"field of `{name}`", fields)
    for i, block in enumerate(reference.blocks):
        if block.needs:
            fields = _names(reference.fields_of(block))
            yield from _known(("blocks", i, "needs"), block.needs, "field", fields)
    for i, helper in enumerate(reference.helper_events):
        where = ("helper_events", i, "follows")
        yield from _known(where, helper.follows, "delta", _names(reference.deltas))
    for i, shape in enumerate(reference.shapes):
        if shape.include and any(shape.name in entry.include for entry in reference.blocks):
            yield (
                ("shapes", i, "include"),
                "a shape that a block includes cannot use `include`. List the fields here",
            )
    for i, rule in enumerate(reference.rules):
        if set(PLACEHOLDER.findall(rule.text.en)) != set(PLACEHOLDER.findall(rule.text.pt_br)):
            yield (
                ("rules", i, "text"),
                "the two languages have different {placeholders}. Write the same ones in both",
            )


def _visit(reference: Reference, node: Model, path: Path) -> Iterator[Problem]:
    if isinstance(node, Entry | SendBackRule):
        yield from _known((*path, "source"), node.source, "source", _names(reference.sources))
    if isinstance(node, Entry):
        for i, name in enumerate(node.include):
            yield from _known((*path, "include", i), name, "shape", _names(reference.shapes))
    if isinstance(node, Field):
        yield from _type_problems(reference, node, (*path, "type"))
    for key, items in node:
        if not isinstance(items, list):
            continue
        seen = set()
        for i, item in enumerate(items):
            if isinstance(item, Model):
                yield from _visit(reference, item, (*path, key, i))
            name = getattr(item, "name", "")
            if name and name in seen:
                yield (
                    (*path, key, i),
                    f"duplicate name `{name}` in `{key}`. Rename or remove one of them",
                )
            seen.add(name)


def _type_problems(reference: Reference, field: Field, path: Path) -> Iterator[Problem]:
    try:
        names = names_in(parse_type(field.type))
    except ValueError:
        yield (
            path,
            f"`{field.type}` is not a type. Write a type like `int | None` or `list[str]`",
        )
        return
    for name in names:
        if not name.startswith(OPAQUE_PREFIX):
            yield from _known(path, name, "type", [*SCALARS, *UNIONS, *_names(reference.shapes)])


def _known(path: Path, name: str, what: str, known: Iterable[str]) -> Iterator[Problem]:
    if name not in known:
        yield path, f"`{name}` is not a known {what}. {choose(name, known)}"


def _names(items: Iterable[Any]) -> list[str]:
    return [item.name for item in items]
