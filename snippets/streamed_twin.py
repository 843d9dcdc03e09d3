"""Ask the same question without streaming and with it. Both ways end in a Message."""

import anthropic
from anthropic.types import Message, MessageParam


def finished(message: Message) -> Message:
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


def at_once(client: anthropic.Anthropic, history: list[MessageParam]) -> Message:
    message = client.messages.create(model="claude-sonnet-5-6", max_tokens=16_000, messages=history)
    return finished(message)


def streamed(client: anthropic.Anthropic, history: list[MessageParam]) -> Message:
    with client.messages.stream(
        model="claude-sonnet-5-6", max_tokens=16_000, messages=history
    ) as stream:
        if "message_stop" not in {event.type for event in stream}:
            raise EOFError("The stream was cut before message_stop.")
        return finished(stream.get_final_message())


def outline(message: Message) -> str:
    blocks = [block.text if block.type == "text" else block.type for block in message.content]
    return f"{message.role}, {message.stop_reason}, {blocks}"


if __name__ == "__main__":
    client = anthropic.Anthropic()
    history: list[MessageParam] = [
        {"role": "user", "content": "When is high tide in São Luís?"},
        {"role": "assistant", "content": [{"type": "text", "text": "At 14:05."}]},
        {"role": "user", "content": "And the one after that?"},
    ]
    print("at once: ", outline(at_once(client, history)))
    print("streamed:", outline(streamed(client, history)))
