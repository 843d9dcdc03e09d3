"""Makes a character that is split between two chunks reach its reader that way."""

from collections.abc import Iterator

from streamref.replay.delivery import Chunk, Delivery

# Without a pause, the system joins small writes again before a busy reader gets to them.
_PAUSE_SECONDS = 0.08
# The bytes that go on with a character, in UTF-8.
_CONTINUATION = range(0x80, 0xC0)


class _Trickle(Delivery):
    def chunks(self) -> Iterator[Chunk]:
        for pause, data in super().chunks():
            yield Chunk(_PAUSE_SECONDS if data[0] in _CONTINUATION else pause, data)


def pausing_inside_characters(answer: Delivery) -> Delivery:
    return _Trickle(**vars(answer))
