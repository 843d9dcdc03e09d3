"""The second turn of a conversation: what the client sends back, and what of it was lost.

Both histories are put into words, one line for each thing that the model needs. So ids may change
and the gateway may add things of its own, as long as each line is still there, and only once.
"""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from streamref.probe.gateway.seen import block_in_words
from streamref.probe.result import quoted
from streamref.replay.send_back.history import blocks_of
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json


class Line(NamedTuple):
    about: str
    # A gateway may join this with other text.
    text: str = ""
    # Chat Completions has no place for thinking, or for marking a result as an error.
    is_translatable: bool = True


def answered(content: list[Json], reply: Iterable[Json]) -> list[Json]:
    """The turns that follow the question."""
    ids = (block["id"] for block in content if type_of(block) == "tool_use")
    results = [b | {"tool_use_id": next(ids)} if "tool_use_id" in b else b for b in reply]
    return [{"role": "assistant", "content": content}, {"role": "user", "content": results}]


def lost_from(sent: list[Json], came: list[Json], is_translated: bool) -> Iterator[str]:
    arrived = list(_lines(map(_from_openai, came) if is_translated else came))
    for about, text, is_translatable in _lines(sent):
        times = sum(line.about == about and text in line.text for line in arrived)
        if times != 1 and (is_translatable or not is_translated):
            yield f"{'more than one' if times else 'no'} {about}{text and ' ' + quoted(text)}"


def _lines(messages: Iterable[Json]) -> Iterator[Line]:
    # Both APIs take a result only in the turn after its call, before anything else.
    awaited: dict[str, object] = {}
    for message in messages:
        role = message.get("role")
        awaited = {} if role == "assistant" else awaited
        for position, block in enumerate(blocks_of(message.get("content"))):
            if type_of(block) == "tool_use":
                awaited[str(block.get("id"))] = block.get("name")
                yield Line(f"{role} {block_in_words(block)}")
            elif type_of(block) == "tool_result":
                name = awaited.get(str(block.get("tool_use_id")))
                about = f"result right after the call {name}, with its id"
                yield Line(f"{about}, that says", _text_of(block.get("content")))
                if block.get("is_error"):
                    yield Line(f"is_error on the {about}", is_translatable=False)
            elif type_of(block) == "text":
                awaited = awaited if role == "assistant" else {}
                yield Line(f"{role} text", str(block.get("text")))
            else:
                yield Line(f"{role} block {position}: {block_in_words(block)}", "", False)


def _text_of(content: object) -> str:
    return "".join(str(block.get("text")) for block in blocks_of(content))


def _from_openai(message: Json) -> Json:
    """The Messages API's form of what Chat Completions would accept in the message."""
    text = _text_of(message.get("content"))
    blocks: list[Json] = [{"type": "text", "text": text}] if text else []
    if message.get("role") == "tool":
        call_id = message.get("tool_call_id")
        blocks = [{"type": "tool_result", "tool_use_id": call_id, "content": text}]
    for call in blocks_of(message.get("tool_calls")):
        function = as_dict(call.get("function"))
        try:
            arguments = json.loads(function["arguments"])
        except (KeyError, TypeError, ValueError):
            # They must be JSON in a string, and not an object.
            arguments = None
        named = {"id": call.get("id"), "name": function.get("name")}
        blocks.append({"type": "tool_use", **named, "input": arguments})
    return {"role": message.get("role"), "content": blocks}
