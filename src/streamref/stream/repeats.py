"""A shortcut for the commonest event: a delta that differs from the one before only in its text.

The one before was judged in full and found right, so this one needs only merging. A test holds
the reports to be the same with the shortcut and without.
"""

from typing import Self

from streamref.stream.assemble import Block, as_dict, type_of
from streamref.stream.blocks import may_follow
from streamref.stream.events import Event
from streamref.stream.schema import Spec

_DELTA = "content_block_delta"


class Repeats:
    def __init__(self, block: Block, kind: str, source: str, pieces: list[str]) -> None:
        self.block, self._source, self._pieces = block, source, pieces
        self._delta = {"type": kind, source: ""}
        self._expected = {"type": _DELTA, "index": block.index, "delta": self._delta}

    @classmethod
    def after(cls, event: Event, block: Block, spec: Spec) -> Self | None:
        """For a sound event of a block that is open, if it is a delta that just adds text."""
        delta = as_dict(event.data.get("delta"))
        entry = spec["deltas"].get(type_of(delta))
        if not (entry and block.type in entry["blocks"] and may_follow(spec, _DELTA, _DELTA)):
            return None
        if entry["merge"] not in ("append", "parse") or len(entry["into"]) != 1:
            return None
        [(source, target)] = entry["into"].items()
        repeats = cls(block, delta["type"], source, block.pieces_of(entry["merge"], target))
        return repeats if repeats._text_of(event) is not None else None

    def takes(self, event: Event) -> bool:
        """Merges the event, if it is such a delta."""
        if (text := self._text_of(event)) is None:
            return False
        self._pieces.append(text)
        self.block.deltas += 1
        return True

    def _text_of(self, event: Event) -> str | None:
        data = event.data
        delta = data.get("delta")
        text = delta.get(self._source) if type(delta) is dict else None
        if type(text) is not str or "\ufffd" in text or event.name != _DELTA or event.has_holes:
            return None
        self._delta[self._source] = text
        # In Python, True equals 1.
        return text if data == self._expected and type(data["index"]) is int else None
