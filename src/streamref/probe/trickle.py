"""Answers that come at a pace of the probe's own."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from streamref.replay.delivery import Chunk, Delivery

# Without a pause, the system joins small writes again before a busy reader gets to them.
_PAUSE_SECONDS = 0.08
# The bytes that go on with a character, in UTF-8.
_CONTINUATION = range(0x80, 0xC0)


@dataclass(frozen=True)
class Paced(Delivery):
    """Its chunks come from a generator, which may wait for the client between them."""

    paced: Iterator[Chunk] = field(kw_only=True)

    def chunks(self) -> Iterator[Chunk]:
        return self.paced


def pausing_inside_characters(answer: Delivery) -> Delivery:
    """Makes a character that is split between two chunks reach its reader that way."""
    chunks = (
        Chunk(_PAUSE_SECONDS if data[0] in _CONTINUATION else pause, data)
        for pause, data in answer.chunks()
    )
    return Paced(**vars(answer), paced=chunks)
