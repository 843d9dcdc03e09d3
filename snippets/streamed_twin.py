"""Ask the same question without streaming and with it. Both ways end in a Message."""

import sys

import anthropic
from anthropic.types import Message, MessageParam

client = anthropic.Anthropic()
history: list[MessageParam] = [
    {"role": "user", "content": "When is high tide in São Luís?"},
    {"role": "assistant", "content": [{"type": "text", "text": "At 14:05."}]},
    {"role": "user", "content": "And the one after that?"},
]


def at_once() -> Message:
    return client.messages.create(model="claude-sonnet-5", max_tokens=4096, messages=history)


def streamed() -> Message:
    with client.messages.stream(
        model="claude-sonnet-5", max_tokens=4096, messages=history
    ) as stream:
        for event in stream:
            if event.type == "message_stop":
                return event.message
    sys.exit("The stream was cut before message_stop.")


for ask in (at_once, streamed):
    try:
        message = ask()
    except anthropic.APIError as error:
        sys.exit(f"The request failed: {error}")
    print(f"{ask.__name__}: role {message.role}, stop reason {message.stop_reason}")
    for index, block in enumerate(message.content):
        text = f": {block.text}" if block.type == "text" else ""
        print(f"  content[{index}] {block.type}{text}")
