"""The true token totals of a message."""

from streamref.stream.assemble import Message, as_dict
from streamref.stream.fields import type_name
from streamref.stream.jsontext import Json

_INPUTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def totals(usage: object) -> tuple[int, int]:
    """Input, with the cache included, and output.

    A response that ran the model several times lists each run under `iterations`. The counts
    beside that list leave some runs out, so the list replaces them.
    """
    listed = as_dict(usage).get("iterations")
    runs = [as_dict(run) for run in (listed if listed and isinstance(listed, list) else [usage])]
    tokens_in = sum(_count(run, name) for run in runs for name in _INPUTS)
    return tokens_in, sum(_count(run, "output_tokens") for run in runs)


def seen_totals(message: Message) -> tuple[int | None, int | None]:
    """The totals, with None for one that the capture does not show."""
    usage = as_dict(message.fields.get("usage"))
    tokens_in, tokens_out = totals(usage)
    has_input_count = usage.get("input_tokens") is not None
    return tokens_in if has_input_count else None, tokens_out if message.has_output_count else None


def _count(usage: Json, name: str) -> int:
    is_count = type_name(usage.get(name)) == "int" and abs(usage[name]) < 2**53
    return int(usage[name]) if is_count else 0
