"""Judges the blocks of one message: their indexes, their deltas and their content."""

from streamref.stream.assemble import Block, Message, as_dict, type_of
from streamref.stream.fields import type_name
from streamref.stream.findings import Findings
from streamref.stream.spec import Json

_MAX_INDEX = 10**9


class BlockChecker:
    def __init__(self, message: Message, spec: Json, findings: Findings) -> None:
        self.message = message
        self.spec = spec
        self.findings = findings
        self.by_index = {block.index: block for block in message.blocks}
        self.next_index = len(message.blocks)
        self.latest: Block | None = None
        # Open blocks, each with the last event that it had.
        self.open: dict[Block, str] = {}
        # Blocks already at fault or partly hidden: judging them further would be a cascade.
        self.doubtful: set[Block] = set()
        self.overtaken_by: dict[Block, Block] = {}
        self.has_gap = False

    def lose_events(self) -> None:
        self.has_gap = True
        if self.latest in self.open and self.latest:
            self.doubtful.add(self.latest)

    def start(self, event: Json, line: int) -> None:
        index = self._index(event, self.next_index)
        if earlier := self.by_index.get(index):
            self.findings.add("index-reused", line, index=index)
            self.doubtful.add(earlier)
        elif index not in (self.next_index, len(self.message.blocks)) and not self.has_gap:
            self.findings.add("index-skipped", line, index=index, expected=self.next_index)
        previous = self.latest
        block = self._add(index, as_dict(event.get("content_block")), line)
        if previous and previous in self.open:
            self.overtaken_by[previous] = block

    def delta(self, event: Json, line: int) -> None:
        delta = as_dict(event.get("delta"))
        kind = type_of(delta)
        rule = self.spec["deltas"].get(kind)
        guess = {"type": rule["blocks"][0]} if rule else {}
        block = self._find(event, line, "delta-without-start", guess)
        block.deltas += 1
        if block.stopped:
            self.findings.add("delta-after-stop", line, index=block.index)
        else:
            self._step(block, "content_block_delta", line)
        if not rule:
            return
        if block.type not in rule["blocks"] and block.type in self.spec["blocks"]:
            if block not in self.doubtful:
                self.findings.add(
                    "delta-block-mismatch", line, delta=kind, index=block.index, block=block.type
                )
            return
        block.merge(delta, rule)
        for name in rule["into"]:
            if isinstance(piece := delta.get(name), str) and "\ufffd" in piece:
                self.findings.add("replacement-character", line)

    def stop(self, event: Json, line: int) -> None:
        block = self._find(event, line, "stop-without-start", {})
        if block.stopped:
            self.findings.add("block-stopped-twice", line, index=block.index)
            return
        self._step(block, "content_block_stop", line)
        block.stopped = True
        del self.open[block]
        if event.get("incomplete") is True:
            self.message.drop_incomplete(block, self._rule(block))
            self.by_index.pop(block.index, None)
            self.next_index = block.index

    def close(self, line: int, cuts: bool) -> None:
        """The stop reason has come. One that cuts may leave the last block open."""
        for block in self.open:
            if block not in self.doubtful and not (cuts and block is self.latest):
                self.findings.add("block-left-open", line, index=block.index)
                self.doubtful.add(block)

    def judge_content(self, ended: bool, cuts: bool) -> None:
        for block in self.message.blocks:
            if block in self.doubtful or not (block.stopped or ended):
                continue
            value, needs = block.value(), self._rule(block).get("needs")
            if "partial_json" in value:
                self.findings.add("tool-input-invalid", block.line, index=block.index)
            if needs and not value.get(needs) and not (cuts and block is self.latest):
                self.findings.add(
                    "signature-missing", block.line, index=block.index, block=block.type, field=needs
                )

    def calls_to_run(self) -> int:
        return sum(bool(self._rule(block).get("client_runs")) for block in self.message.blocks)

    def _rule(self, block: Block) -> Json:
        return as_dict(self.spec["blocks"].get(block.type))

    def _add(self, index: int, start: Json, line: int) -> Block:
        block = self.latest = self.by_index[index] = Block(index, start, line)
        self.open[block] = "content_block_start"
        self.next_index = max(self.next_index, index + 1)
        self.message.add(block, self._rule(block))
        return block

    def _find(self, event: Json, line: int, rule: str, guess: Json) -> Block:
        index = self._index(event, self.latest.index if self.latest else 0)
        if block := self.by_index.get(index):
            return block
        if not self.has_gap:
            self.findings.add(rule, line, index=index)
        self.has_gap = self.has_gap or bool(self.open)
        self.doubtful.update(self.open if len(self.open) == 1 else ())
        block = self._add(index, guess, line)
        self.doubtful.add(block)
        return block

    def _step(self, block: Block, name: str, line: int) -> None:
        previous, self.open[block] = self.open[block], name
        if block in self.doubtful:
            return
        if other := self.overtaken_by.pop(block, None):
            self.findings.add("blocks-interleaved", other.line, index=other.index, other=block.index)
        if name not in as_dict(self.spec["events"].get(previous)).get("next", [name]):
            self.findings.add("event-out-of-order", line, name=name, previous=previous)

    @staticmethod
    def _index(event: Json, otherwise: int) -> int:
        """A missing or mistyped index is reported with the fields. Here the likely one is used."""
        index = event.get("index")
        if isinstance(index, int | float) and type_name(index) == "int":
            return int(max(-_MAX_INDEX, min(index, _MAX_INDEX)))
        return otherwise
