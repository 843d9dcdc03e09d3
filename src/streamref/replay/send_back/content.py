"""What the API refuses in a message, whatever came before it."""

from collections.abc import Iterator

from streamref.errors import shortened
from streamref.replay.send_back.history import Found, SentTurn, kind_of
from streamref.stream.assemble import type_of
from streamref.stream.schema import Spec


def malformed(messages: list[SentTurn], spec: Spec) -> Iterator[Found]:
    for message in messages:
        # A `system` message may do no more than set the effort.
        may_be_empty = ("system", "assistant") if message is messages[-1] else ("system",)
        if not message.blocks and message.role not in may_be_empty:
            yield Found("empty-turn", message.place)
        texts = {
            place: str(block.get("text") or "")
            for place, block in message.blocks
            if type_of(block) == "text"
        }
        # The API itself writes a block of white space between two that have citations.
        has_words = any(map(str.strip, texts.values()))
        for place, block in message.blocks:
            if place in texts and not (texts[place] and has_words):
                yield Found("empty-text", place, f"its text is {shortened(texts[place], 20)!r}")
            elif kind_of(block, spec) == "call" and not isinstance(block.get("input"), dict):
                sent = shortened(repr(block.get("input")), 60)
                yield Found("input-not-object", f"{place}.tool_use.input", f"it is {sent}")


def prefill(turns: list[SentTurn], spec: Spec) -> Iterator[Found]:
    """A last turn with a server tool's block or a summary may be one that the API paused."""
    if turns and turns[-1].role == "assistant":
        kinds = {kind_of(block, spec) for _, block in turns[-1].blocks}
        if "text" in kinds and kinds <= {"text", "thinking"}:
            yield Found("prefill", turns[-1].place)
