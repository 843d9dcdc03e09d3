"""Builds a message from its events, by the reference's merge rules, and totals its tokens."""

from typing import Any

from streamref.stream.jsontext import Json, parse_object, type_name
from streamref.stream.schema import BlockSpec, DeltaSpec, Fields

_NOT_COPIED = ("type", "delta", "usage")
_INPUTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def as_dict(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def type_of(value: Any) -> str:
    kind = value.get("type") if isinstance(value, dict) else None
    return kind if isinstance(kind, str) else ""


class Block:
    def __init__(self, index: int, start: Json, line: int) -> None:
        self.index = index
        self.start = start
        self.type = type_of(start)
        self.line = line
        self.deltas = 0
        self.stopped = False
        self._replaced: Json = {}
        self._pieces: dict[tuple[str, str], list[Any]] = {}

    def merge(self, delta: Json, entry: DeltaSpec) -> None:
        how = entry["merge"]
        for source, target in entry["into"].items():
            piece = delta.get(source)
            if how == "replace":
                if source in delta:
                    self._replaced[target] = piece
            elif isinstance(piece, dict if how == "add" else str):
                self._pieces.setdefault((how, target), []).append(piece)

    def pieces_of(self, how: str, target: str) -> list[Any]:
        return self._pieces.get((how, target), [])

    def pieces(self, how: str) -> list[Any]:
        """Everything that has been merged in this way."""
        return [piece for key, pieces in self._pieces.items() if key[0] == how for piece in pieces]

    def value(self, parse_input: bool = True) -> Json:
        """The block so far. Input that does not parse stands as text under `partial_json`."""
        block = self.start | self._replaced
        for (how, target), pieces in self._pieces.items():
            before = block.get(target)
            if how == "add":
                block[target] = (before if isinstance(before, list) else []) + pieces
                continue
            joined = "".join(pieces)
            if how == "append":
                block[target] = (before if isinstance(before, str) else "") + joined
            elif parse_input and (parsed := parse_object(joined, self.line)) is not None:
                block[target] = parsed
            elif joined or not (self.stopped or as_dict(before)):
                block.pop(target, None)
                block["partial_json"] = joined
        return block


class Message:
    def __init__(self, start: Json, line: int) -> None:
        self.line = line
        self.begin(start)
        # Until a `message_delta` gives the count, the usage holds only that of the first tokens.
        self.has_output_count = False
        content = start.get("content")
        given = content if isinstance(content, list) else []
        # An ordered set, since any block may leave it.
        self._blocks = {Block(i, as_dict(block), line): None for i, block in enumerate(given)}
        for block in self._blocks:
            block.stopped = True

    @property
    def blocks(self) -> list[Block]:
        return list(self._blocks)

    @property
    def block_count(self) -> int:
        return len(self._blocks)

    def begin(self, start: Json) -> None:
        self.first_usage = as_dict(start.get("usage"))
        self.fields = dict(start)
        self._usage = dict(self.first_usage)

    def add(self, block: Block, entry: BlockSpec) -> None:
        self._blocks[block] = None
        if isinstance(self.fields.get("incomplete_content"), list):
            self.fields["incomplete_content"] = []
        for name, path in entry["sets"].items():
            value: Any = block.start
            for key in path.split("."):
                value = as_dict(value).get(key)
            if value is not None:
                self.fields[name] = value

    def drop_incomplete(self, block: Block, entry: BlockSpec) -> None:
        self._blocks.pop(block, None)
        value = {"partial_json": ""} | block.value(parse_input=False)
        keeps = entry["incomplete_keeps"]
        kept = {name: value[source] for name, source in keeps.items() if source in value}
        item = {"type": f"incomplete_{block.type}"} | kept
        self.fields["incomplete_content"] = [item] if keeps else []

    def update(self, event: Json, known: Fields) -> None:
        """Lays a `message_delta` over the message. A null never erases a value."""
        beside = {k: v for k, v in event.items() if k in known and k not in _NOT_COPIED}
        for name, value in (as_dict(event.get("delta")) | beside).items():
            if value is not None or name not in self.fields:
                self.fields[name] = value
        counts = {k: v for k, v in as_dict(event.get("usage")).items() if v is not None}
        self._usage.update(counts)
        self.has_output_count |= "output_tokens" in counts
        self.fields["usage"] = self._usage

    def value(self) -> Json:
        """The message so far. Later events do not change it."""
        message = self.fields | {"content": [block.value() for block in self._blocks]}
        if message.get("usage") is self._usage:
            message["usage"] = dict(self._usage)
        return message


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
