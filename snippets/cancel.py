"""Cancel a response by leaving the `with` block, which closes the connection."""

from collections.abc import Callable

import anthropic


class Cancelled(Exception):
    """The caller stopped the answer."""


def ask(client: anthropic.Anthropic, question: str, should_stop: Callable[[str], bool]) -> str:
    text, message = "", None
    with client.messages.stream(  # Ctrl-C leaves this block too, even while the model is silent.
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        messages=[{"role": "user", "content": question}],
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                text += event.delta.text
                print(event.delta.text, end="", flush=True)
                if should_stop(text):
                    raise Cancelled("The answer is unfinished.")
            elif event.type == "message_stop":
                message = event.message
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return text


if __name__ == "__main__":
    ask(anthropic.Anthropic(), "When is high tide in São Luís?", lambda text: len(text) > 20)
    print()
