"""How a subject's behaviour differs from what is stored."""

import re
from collections.abc import Iterator
from difflib import ndiff

from streamref.stream.jsontext import Json

# The probe's reports quote reference.yaml after these words. A new wording is no new behaviour.
_QUOTED_WORDING = re.compile(r"^(Found [\w-]+|Fix|The API would [^:\n]+): .*", re.MULTILINE)


def changes(stored: Json, measured: Json) -> Iterator[str]:
    """The lines that were removed and added. A new version that behaves the same gives none."""
    before, after = stored.get("results", {}), measured.get("results", {})
    for case in before | after:
        if case not in before or case not in after:
            yield f"{case}: {'new, ' + after[case]['outcome'] if case in after else 'gone'}"
            continue
        for key in before[case] | after[case]:
            lines = ndiff(_lines(before[case].get(key)), _lines(after[case].get(key)))
            yield from (f"{case}, {key}: {line}" for line in lines if line[0] in "-+")


def _lines(value: object) -> list[str]:
    return _QUOTED_WORDING.sub(r"\1", str(value)).split("\n")
