import json
from collections import defaultdict
from typing import Any

import anthropic
from anthropic.types import Message

client = anthropic.Anthropic()
schema = {"type": "object", "properties": {"title": {"type": "string"}, "text": {"type": "string"}}}
tools: list[Any] = [{"name": "save_note", "input_schema": schema}]
messages: list[Any] = [{"role": "user", "content": "Note when high tide is."}]


def save_note(title: object = "", text: object = "") -> str:
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


def read(stream: anthropic.MessageStream[None]) -> Message:
    """Print a response. Raise unless it is whole, and so are the arguments of its calls."""
    arguments, message = defaultdict[int, str](str), None
    for event in stream:
        if event.type == "text":
            print(event.text, end="", flush=True)
        elif event.type == "content_block_delta" and event.delta.type == "input_json_delta":
            arguments[event.index] += event.delta.partial_json
        elif event.type == "message_stop":
            message = event.message
    if message is None:
        raise RuntimeError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "tool_use"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    for text in arguments.values():
        json.loads(text or "{}")  # Raises on unfinished JSON, which the SDK accepts.
    return message


while True:
    with client.messages.stream(
        model="claude-sonnet-5-6", max_tokens=16_000, tools=tools, messages=messages
    ) as stream:
        message = read(stream)
    results = [
        {"type": "tool_result", "tool_use_id": block.id, "content": save_note(**block.input)}
        for block in message.content
        if block.type == "tool_use"
    ]
    if not results:
        break
    blocks = [block for block in message.content if block.type != "text" or block.text]
    messages.append({"role": "assistant", "content": blocks})
    messages.append({"role": "user", "content": results})
