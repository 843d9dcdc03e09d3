"""Print a stream's request id and rate limits, which come before its first event."""

import anthropic
from anthropic.types import Message


def ask(client: anthropic.Anthropic, question: str) -> Message:
    with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        messages=[{"role": "user", "content": question}],
    ) as stream:
        print("request id:", stream.request_id)
        for name, value in stream.response.headers.items():
            if name.startswith("anthropic-ratelimit-"):  # A replayed stream has none of these.
                print(f"{name}: {value}")
        if "message_stop" not in {event.type for event in stream}:
            raise EOFError("The stream was cut before message_stop.")
        message = stream.get_final_message()
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


if __name__ == "__main__":
    ask(anthropic.Anthropic(), "When is high tide in São Luís?")
