"""Build the message from raw events by hand, and print it as JSON."""

import json
from collections.abc import Iterable
from typing import Any

import anthropic

Json = dict[str, Any]


def merge_delta(block: Json, delta: Json) -> None:
    match delta["type"]:
        case "text_delta":
            block["text"] += delta["text"]
        case "thinking_delta":
            block["thinking"] += delta["thinking"]
        case "input_json_delta" if "input" not in block:
            raise ValueError(f"tool input was sent to a {block['type']} block")
        case "input_json_delta":
            block["partial_json"] = block.get("partial_json", "") + delta["partial_json"]
        case "citations_delta":
            block["citations"] = [*(block.get("citations") or []), delta["citation"]]
        case "signature_delta" | "compaction_delta":  # Whole values, not fragments.
            block.update({key: value for key, value in delta.items() if key != "type"})


def parse_input(block: Json) -> None:
    """A call with no arguments keeps the start's input. A cut one is left with none."""
    if text := block.pop("partial_json", ""):
        try:
            block["input"] = json.loads(text)
        except ValueError:
            block.pop("input", None)
            block["partial_json"] = text


def not_null(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}


def assemble(events: Iterable[Json]) -> Json:
    message: Json = {}
    blocks: dict[int, Json] = {}
    finished = False
    for event in events:
        match event.pop("type"):
            case "message_start":
                if blocks:
                    raise ValueError("a second message started")
                message = event["message"]
                blocks = dict(enumerate(message["content"]))
            case "content_block_start":
                if event["index"] != len(blocks):  # Storing it could overwrite an earlier block.
                    raise ValueError(f"block {event['index']} started twice or out of order")
                block = blocks[event["index"]] = event["content_block"]
                if block["type"] == "fallback":
                    message["model"] = block["to"]["model"]
            case "content_block_delta":
                merge_delta(blocks[event["index"]], event["delta"])
            case "content_block_stop" if event.get("incomplete"):
                del blocks[event["index"]]
            case "message_delta":  # Its counts are totals: replace, never add.
                message["usage"] |= not_null(event.pop("usage"))
                message |= not_null(event.pop("delta") | event)
            case "message_stop":
                finished = True
    if not finished:
        raise EOFError("The stream was cut before message_stop.")
    for block in blocks.values():
        parse_input(block)
    return message | {"content": list(blocks.values())}


def ask(client: anthropic.Anthropic, question: str) -> Json:
    with client.messages.create(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        messages=[{"role": "user", "content": question}],
        stream=True,
    ) as stream:
        message = assemble(event.to_dict(mode="json", warnings=False) for event in stream)
    print(json.dumps(message, indent=2, ensure_ascii=False))
    if message.get("stop_reason") not in ("end_turn", "stop_sequence", "tool_use"):
        raise RuntimeError(f"The answer stopped short: {message.get('stop_reason')}.")
    if any("partial_json" in block for block in message["content"]):
        raise ValueError("A tool call's input is not a JSON object.")
    return message


if __name__ == "__main__":
    ask(anthropic.Anthropic(), "When is high tide in São Luís?")
