"""Seeded streams that are broken, pasted and edited at random."""

import random

from tests.stream.hostile import PIECES
from tests.stream.pastes import AS_JSON, PASTES, paste
from tests.stream.streams import faults, recorded, tricky, wire

RECORDINGS = ("text", "thinking-tool", "fallback", "compaction", "max-tokens-in-tool", "refusal")
INSERTS = (*PIECES, "\u2028", "\xa0", "\r", "'", "\\", "é", "\ud83c", "9" * 20, "e9", "[" * 201)
NAMES = (
    "__proto__",
    "constructor",
    "toString",
    "type",
    "index",
    "usage",
    "ping",
    "0",
    "🌊",
    "\uffff",
)


def mutations(count, seed):
    chance = random.Random(seed)
    streams = [tricky(), *map(recorded, RECORDINGS)]
    broken = [faulty for events in streams for _, faulty, _ in faults(events)]
    for _ in range(count):
        if chance.random() < 0.25:
            body = chance.choice(list(AS_JSON.values()))(chance.choice(streams))
        else:
            body = wire(chance.choice(chance.choice([streams, broken])))
        for _ in range(chance.randint(1, 4)):
            body = chance.choice(_EDITS)(body, chance)
        yield body


def _paste(body, chance):
    return paste(chance.choice(list(PASTES)), body)[0]


def _insert(body, chance):
    at = chance.randint(0, len(body))
    return body[:at] + chance.choice(INSERTS) + body[at + chance.choice([0, 1, 30]) :]


def _clip(body, chance):
    at = chance.randint(0, len(body))
    return chance.choice([body[:at], body[at:], body + body[at:], body[:at] + body])


def _move_frame(body, chance):
    frames = body.split("\n\n")
    frames.insert(chance.randrange(len(frames)), frames.pop(chance.randrange(len(frames))))
    return "\n\n".join(frames)


def _rename(body, chance):
    names = body.split('"')[1::2]
    return body.replace(chance.choice(names) or "text", chance.choice(NAMES)) if names else body


_EDITS = (_paste, _paste, _insert, _clip, _move_frame, _rename)
