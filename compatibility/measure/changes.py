"""How a subject's behaviour differs from what is stored."""

from collections.abc import Iterator

from streamref.stream.jsontext import Json


def changes(stored: Json, measured: Json) -> Iterator[str]:
    """A line for each thing that differs. A new version that behaves the same gives none."""
    before, after = stored.get("results", {}), measured.get("results", {})
    for case in before | after:
        old, new = before.get(case, {}), after.get(case, {})
        for key in old | new:
            if old.get(key) != new.get(key):
                yield f"{case}, {key}: {old.get(key)!r} -> {new.get(key)!r}"
