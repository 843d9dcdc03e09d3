from typing import Any

import anthropic

client = anthropic.Anthropic()
schema = {"type": "object", "properties": {"title": {"type": "string"}, "text": {"type": "string"}}}
tools: list[Any] = [{"name": "save_note", "input_schema": schema}]
messages: list[Any] = [{"role": "user", "content": "Note when high tide is."}]


def save_note(title: object = "", text: object = "") -> str:
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


while True:
    with client.messages.stream(
        model="claude-sonnet-5-6", max_tokens=16_000, tools=tools, messages=messages
    ) as stream:
        for text in stream.text_stream:
            print(text, end="", flush=True)
        message = stream.get_final_message()
    results = [
        {"type": "tool_result", "tool_use_id": block.id, "content": save_note(**block.input)}
        for block in message.content
        if block.type == "tool_use"
    ]
    if not results:
        break
    messages.append({"role": "assistant", "content": message.content})
    messages.append({"role": "user", "content": results})
