"""Judges the indexes and the order of one message's block events, and merges its deltas.

A block that is at fault or partly hidden is "doubted", and is not judged further: one fault would
otherwise be reported again at each of its later events.
"""

from streamref.stream.assemble import Block, Message, as_dict, type_of
from streamref.stream.findings import Findings
from streamref.stream.jsontext import Json, type_name
from streamref.stream.schema import UNKNOWN_BLOCK, BlockSpec, Spec

_MAX_INDEX = 10**9
_OF_AN_OPEN_BLOCK = ("content_block_delta", "content_block_stop")


class BlockChecker:
    def __init__(self, message: Message, spec: Spec, findings: Findings) -> None:
        self.message, self._spec, self._findings = message, spec, findings
        self.latest: Block | None = None
        self.calls = sum(self._entry(block)["client_runs"] for block in message.blocks)
        # The open blocks that are still judged, each with the last event that it had.
        self.open: dict[Block, str] = {}
        self.doubted: set[Block] = set()
        self.lost_events = False
        self._by_index = {block.index: block for block in message.blocks}
        # None after lost events, which may have opened any number of blocks.
        self._next_index: int | None = len(self._by_index)
        # Blocks made up for a delta or a stop that had no start.
        self._guessed: set[Block] = set()
        self._overtaken_by: dict[Block, Block] = {}
        # The index that the latest block should have had, and the block whose index it took.
        self._misnumbered: tuple[int, Block | None] | None = None

    def lose_events(self) -> None:
        self.lost_events, self._next_index = True, None
        self._doubt_open()

    def is_too_late(self, name: str, event: Json) -> bool:
        """Whether such an event can no longer name its block in this message."""
        likely = self.latest.index if self.latest and name in _OF_AN_OPEN_BLOCK else -1
        block = self._by_index.get(_index(event, likely))
        return bool(block and (block.stopped or name == "content_block_start"))

    def start(self, event: Json, line: int) -> Block:
        expected, count = self._next_index, self.message.block_count
        likely = count if expected is None else expected
        index, start = _index(event, likely), as_dict(event.get("content_block"))
        earlier, self._misnumbered = self._by_index.get(index), None
        if earlier and earlier in self._guessed:
            self._guessed.remove(earlier)
            earlier.start, earlier.type, earlier.stopped = start, type_of(start), False
            self.latest = earlier
            return earlier
        if earlier:
            self._findings.add("index-reused", line, index=index)
            self._doubt(earlier)
            self._misnumbered = likely, earlier
        elif expected is not None and index not in (expected, count):
            self._findings.add("index-skipped", line, index=index, expected=expected)
            self._misnumbered = expected, None
        previous, block = self.latest, self._add(index, start, line)
        if previous and previous in self.open:
            self._overtaken_by[previous] = block
        self.open[block] = "content_block_start"
        self._next_index = max(expected or 0, index + 1)
        return block

    def delta(self, event: Json, line: int) -> Block:
        delta = as_dict(event.get("delta"))
        kind = type_of(delta)
        entry = self._spec["deltas"].get(kind)
        block = self._find(event, line, "delta-without-start", entry["blocks"][0] if entry else "")
        block.deltas += 1
        if block.stopped and block not in self._guessed:
            self._findings.add("delta-after-stop", line, index=block.index)
            self._doubt(block)
            self._doubt_open()
        self._step(block, "content_block_delta", line)
        if not entry:
            return block
        if block.type not in entry["blocks"] and block.type in self._spec["blocks"]:
            if block in self.open:
                values = {"delta": kind, "index": block.index, "block": block.type}
                self._findings.add("delta-block-mismatch", line, **values)
            self.doubted.add(block)
            return block
        block.merge(delta, entry)
        for name in entry["into"]:
            if isinstance(piece := delta.get(name), str) and "\ufffd" in piece:
                self._findings.add("replacement-character", line)
        return block

    def stop(self, event: Json, line: int) -> Block:
        block = self._find(event, line, "stop-without-start", "")
        if block.stopped:
            self._findings.add("block-stopped-twice", line, index=block.index)
            self._doubt_open()
            return block
        self._step(block, "content_block_stop", line)
        block.stopped = True
        self.open.pop(block, None)
        if event.get("incomplete") is True:
            self.message.drop_incomplete(block, self._entry(block))
            self.calls -= self._entry(block)["client_runs"]
            del self._by_index[block.index]
            self._next_index, self._misnumbered = block.index, None
        return block

    def close(self, line: int, stops_short: bool) -> None:
        """The stop reason has come. An answer that stops short may leave the last block open."""
        for block in list(self.open):
            if not (stops_short and block is self.latest):
                self._findings.add("block-left-open", line, index=block.index)
                self._doubt(block)

    def _entry(self, block: Block) -> BlockSpec:
        return self._spec["blocks"].get(block.type, UNKNOWN_BLOCK)

    def _doubt(self, block: Block) -> None:
        self.open.pop(block, None)
        self.doubted.add(block)

    def _doubt_open(self) -> None:
        self.doubted.update(self.open)
        self.open = {}

    def _add(self, index: int, start: Json, line: int) -> Block:
        block = self.latest = self._by_index[index] = Block(index, start, line)
        self.calls += self._entry(block)["client_runs"]
        self.message.add(block, self._entry(block))
        return block

    def _find(self, event: Json, line: int, rule: str, likely_type: str) -> Block:
        index = _index(event, self.latest.index if self.latest else 0)
        if block := self._by_index.get(index):
            return block
        if self.latest and self._misnumbered and self._misnumbered[0] == index:
            return self._renumber(self.latest, *self._misnumbered)
        if self._next_index is not None:
            self._findings.add(rule, line, index=index)
        self.lose_events()
        self._misnumbered = None
        block = self._add(index, {"type": likely_type} if likely_type else {}, line)
        self._guessed.add(block)
        self.doubted.add(block)
        return block

    def _renumber(self, block: Block, index: int, displaced: Block | None) -> Block:
        """Only the block's start had the wrong index."""
        del self._by_index[block.index]
        if displaced:
            self._by_index[block.index] = displaced
        block.index, self._by_index[index] = index, block
        self._next_index, self._misnumbered = index + 1, None
        return block

    def _step(self, block: Block, name: str, line: int) -> None:
        if not (previous := self.open.get(block)):
            return
        self.open[block] = name
        if other := self._overtaken_by.pop(block, None):
            self._findings.add(
                "blocks-interleaved", other.line, index=other.index, other=block.index
            )
        if not may_follow(self._spec, previous, name):
            self._findings.add("event-out-of-order", line, name=name, previous=previous)


def may_follow(spec: Spec, previous: str, name: str) -> bool:
    return previous not in spec["events"] or name in spec["events"][previous]["next"]


def _index(event: Json, otherwise: int) -> int:
    """A missing or mistyped index is reported with the fields. Here the likely one is used."""
    index = event.get("index")
    if isinstance(index, int | float) and type_name(index) == "int":
        return int(max(-_MAX_INDEX, min(index, _MAX_INDEX)))
    return otherwise
