"""Judges the blocks of one message: their indexes, their deltas and their content."""

from streamref.stream.assemble import Block, Message, as_dict, type_of
from streamref.stream.fields import type_name
from streamref.stream.findings import Findings
from streamref.stream.jsontext import Json

_MAX_INDEX = 10**9


class BlockChecker:
    """Once a block is at fault or partly hidden, it is not judged further: that would cascade."""

    def __init__(self, message: Message, spec: Json, findings: Findings) -> None:
        self.message = message
        self.spec = spec
        self.findings = findings
        self.by_index = {block.index: block for block in message.blocks}
        self.next_index = len(self.by_index)
        self.latest: Block | None = None
        self.calls = sum(bool(self._rule(block).get("client_runs")) for block in message.blocks)
        # The open blocks that are still judged, each with the last event that it had.
        self.open: dict[Block, str] = {}
        # Blocks whose content is not all there, and those among them that had no start.
        self.damaged: set[Block] = set()
        self.guessed: set[Block] = set()
        self.overtaken_by: dict[Block, Block] = {}
        # The index that the latest block should have had, and the block whose index it took.
        self.misnumbered: tuple[int, Block | None] | None = None
        # Events were lost: at some time, and since the latest start.
        self.has_gap = self.in_gap = False

    def lose_events(self) -> None:
        self.has_gap = self.in_gap = True
        self._doubt_open()

    def is_used(self, name: str, event: Json) -> bool:
        """Whether it is too late in this message for such an event to name its block."""
        block = self.by_index.get(_index(event, -1))
        return bool(block and (block.stopped or name == "content_block_start"))

    def start(self, event: Json, line: int) -> Block:
        index, start = _index(event, self.next_index), as_dict(event.get("content_block"))
        earlier, expected = self.by_index.get(index), self.next_index
        self.misnumbered = None
        if earlier and earlier in self.guessed:
            self.guessed.remove(earlier)
            earlier.start, earlier.type, earlier.stopped = start, type_of(start), False
            self.latest = earlier
            return earlier
        if earlier:
            self.findings.add("index-reused", line, index=index)
            self._doubt(earlier)
            self.misnumbered = expected, earlier
        elif index not in (expected, self.message.block_count) and not self.in_gap:
            self.findings.add("index-skipped", line, index=index, expected=expected)
            self.misnumbered = expected, None
        previous, block = self.latest, self._add(index, start, line)
        if previous and previous in self.open:
            self.overtaken_by[previous] = block
        self.open[block] = "content_block_start"
        self.next_index, self.in_gap = max(expected, index + 1), False
        return block

    def delta(self, event: Json, line: int) -> Block:
        delta = as_dict(event.get("delta"))
        kind = type_of(delta)
        rule = self.spec["deltas"].get(kind)
        block = self._find(event, line, "delta-without-start", rule["blocks"][0] if rule else "")
        block.deltas += 1
        if block.stopped and block not in self.guessed:
            self.findings.add("delta-after-stop", line, index=block.index)
            self._doubt(block)
            self._doubt_open()
        self._step(block, "content_block_delta", line)
        if not rule:
            return block
        if block.type not in rule["blocks"] and block.type in self.spec["blocks"]:
            if block in self.open:
                self.findings.add(
                    "delta-block-mismatch", line, delta=kind, index=block.index, block=block.type
                )
            self.damaged.add(block)
            return block
        block.merge(delta, rule)
        for name in rule["into"]:
            if isinstance(piece := delta.get(name), str) and "\ufffd" in piece:
                self.findings.add("replacement-character", line)
        return block

    def stop(self, event: Json, line: int) -> Block:
        block = self._find(event, line, "stop-without-start", "")
        if block.stopped:
            self.findings.add("block-stopped-twice", line, index=block.index)
            self._doubt_open()
            return block
        self._step(block, "content_block_stop", line)
        block.stopped = True
        self.open.pop(block, None)
        if event.get("incomplete") is True:
            self.message.drop_incomplete(block, self._rule(block))
            self.calls -= bool(self._rule(block).get("client_runs"))
            del self.by_index[block.index]
            self.next_index, self.misnumbered = block.index, None
        return block

    def close(self, line: int, cuts: bool) -> None:
        """The stop reason has come. One that cuts may leave the last block open."""
        for block in list(self.open):
            if not (cuts and block is self.latest):
                self.findings.add("block-left-open", line, index=block.index)
                self._doubt(block)

    def judge_content(self, ended: bool, cuts: bool) -> None:
        for block in self.message.blocks:
            if block in self.damaged or not (block.stopped or ended):
                continue
            value, needs = block.value(), self._rule(block).get("needs")
            if "partial_json" in value:
                self.findings.add("tool-input-invalid", block.line, index=block.index)
            if needs and value.get(needs) in (None, "") and not (cuts and block is self.latest):
                values = {"index": block.index, "block": block.type, "field": needs}
                self.findings.add("signature-missing", block.line, **values)

    def _rule(self, block: Block) -> Json:
        return as_dict(self.spec["blocks"].get(block.type))

    def _doubt(self, block: Block) -> None:
        self.open.pop(block, None)
        self.damaged.add(block)

    def _doubt_open(self) -> None:
        self.damaged.update(self.open)
        self.open = {}

    def _add(self, index: int, start: Json, line: int) -> Block:
        block = self.latest = self.by_index[index] = Block(index, start, line)
        self.calls += bool(self._rule(block).get("client_runs"))
        self.message.add(block, self._rule(block))
        return block

    def _find(self, event: Json, line: int, rule: str, likely_type: str) -> Block:
        index = _index(event, self.latest.index if self.latest else 0)
        if block := self.by_index.get(index):
            return block
        if self.latest and self.misnumbered and self.misnumbered[0] == index:
            return self._renumber(self.latest, *self.misnumbered)
        if not self.in_gap:
            self.findings.add(rule, line, index=index)
        self.lose_events()
        self.misnumbered = None
        block = self._add(index, {"type": likely_type} if likely_type else {}, line)
        self.next_index += index == self.next_index
        self.guessed.add(block)
        self.damaged.add(block)
        return block

    def _renumber(self, block: Block, index: int, displaced: Block | None) -> Block:
        """Only the block's start had the wrong index."""
        del self.by_index[block.index]
        if displaced:
            self.by_index[block.index] = displaced
        block.index, self.by_index[index] = index, block
        self.next_index, self.misnumbered = index + 1, None
        return block

    def _step(self, block: Block, name: str, line: int) -> None:
        if not (previous := self.open.get(block)):
            return
        self.open[block] = name
        if other := self.overtaken_by.pop(block, None):
            values = {"index": other.index, "other": block.index}
            self.findings.add("blocks-interleaved", other.line, **values)
        if not may_follow(self.spec, previous, name):
            self.findings.add("event-out-of-order", line, name=name, previous=previous)


def may_follow(spec: Json, previous: str, name: str) -> bool:
    return previous not in spec["events"] or name in spec["events"][previous]["next"]


def _index(event: Json, otherwise: int) -> int:
    """A missing or mistyped index is reported with the fields. Here the likely one is used."""
    index = event.get("index")
    if isinstance(index, int | float) and type_name(index) == "int":
        return int(max(-_MAX_INDEX, min(index, _MAX_INDEX)))
    return otherwise
