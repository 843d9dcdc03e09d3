"""How a subject's behaviour differs from what is stored."""

from collections.abc import Iterator
from difflib import ndiff

from streamref.stream.jsontext import Json


def changes(stored: Json, measured: Json) -> Iterator[str]:
    """The lines that were removed and added. A new version that behaves the same gives none."""
    before, after = stored.get("results", {}), measured.get("results", {})
    for case in before | after:
        old, new = before.get(case, {}), after.get(case, {})
        for key in old | new:
            lines = ndiff(str(old.get(key)).split("\n"), str(new.get(key)).split("\n"))
            yield from (f"{case}, {key}: {line}" for line in lines if line[0] in "-+")
