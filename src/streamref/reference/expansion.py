"""Refuses a reference that grows without bound once its shapes are written out in place.

A few lines can do that: 25 inline shapes that each use the next one twice make 2**25 fields.
"""

from collections.abc import Iterator

from streamref.reference.items import SECTIONS
from streamref.reference.located import Path
from streamref.reference.model import Entry, Reference, Shape
from streamref.reference.types import names_in, parse_type

MAX_FIELDS = 10_000
MAX_INLINE_DEPTH = 10


def expansion_problem(reference: Reference) -> tuple[Path, str] | None:
    """Counts only up to the limit, so that a huge reference cannot make this check slow."""
    total = 0
    for section in SECTIONS:
        for i, entry in enumerate(getattr(reference, section)):
            try:
                for size in _sizes(reference, entry, above=()):
                    total += size
                    if total > MAX_FIELDS:
                        raise ValueError(
                            f"with `include` and `inline` written out, the reference passes "
                            f"{MAX_FIELDS:,} fields and values at `{entry.name}`. "
                            "Use fewer included or inline shapes"
                        )
            except ValueError as refusal:
                return (section, i), str(refusal)
    return None


def _sizes(reference: Reference, entry: Entry, above: tuple[str, ...]) -> Iterator[int]:
    """A count for each part of the entry. `above` names the inline shapes that contain it."""
    yield 1 + len(entry.include)
    for owner in (*filter(None, map(reference.shape, entry.include)), entry):
        for field in owner.fields:
            yield 1 + len(field.values)
            for shape in map(reference.shape, _named_in(field.type)):
                if shape and shape.inline:
                    yield from _sizes(reference, shape, _entering(shape, above))
    for variant in entry.variants if isinstance(entry, Shape) and not above else []:
        yield len(reference.fields_of(entry))  # Each variant repeats the fields that all share.
        yield from _sizes(reference, variant, above)


def _named_in(type_text: str) -> list[str]:
    try:
        return names_in(parse_type(type_text))
    except ValueError:
        return []  # A type that does not parse is reported later, by consistency.py.


def _entering(shape: Shape, above: tuple[str, ...]) -> tuple[str, ...]:
    if shape.name in above:
        raise ValueError(f"the inline shape `{shape.name}` contains itself. Remove its `inline`")
    if len(above) == MAX_INLINE_DEPTH:
        raise ValueError(
            f"inline shapes are nested more than {MAX_INLINE_DEPTH} levels deep. "
            f"Remove `inline` from `{shape.name}` or from a shape that contains it"
        )
    return (*above, shape.name)
