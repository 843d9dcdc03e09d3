"""Stream only to avoid timeouts, and use the whole message at the end."""

import anthropic
from anthropic.types import Message


def ask(client: anthropic.Anthropic, question: str) -> Message:
    with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=32_000,
        messages=[{"role": "user", "content": question}],
    ) as stream:
        # On its own, get_final_message() returns whatever part of the message came.
        if "message_stop" not in {event.type for event in stream}:
            raise EOFError("The stream was cut before message_stop.")
        message = stream.get_final_message()
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


if __name__ == "__main__":
    message = ask(anthropic.Anthropic(), "When is high tide in São Luís?")
    print("".join(block.text for block in message.content if block.type == "text"))
