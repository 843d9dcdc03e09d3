"""The true token totals of a message."""

from streamref.stream.assemble import as_dict
from streamref.stream.fields import type_name
from streamref.stream.jsontext import Json

_INPUTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def totals(usage: object) -> tuple[int, int]:
    """Input, with the cache included, and output."""
    counts = as_dict(usage)
    return sum(_count(counts, name) for name in _INPUTS), _count(counts, "output_tokens")


def _count(usage: Json, name: str) -> int:
    is_count = type_name(usage.get(name)) == "int" and abs(usage[name]) < 2**53
    return int(usage[name]) if is_count else 0
