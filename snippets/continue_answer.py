"""Continue a text answer that was cut, by quoting it. Needs anthropic 2.25 or later."""

from contextlib import suppress

import anthropic
from anthropic.types import MessageParam

MAX_REQUESTS = 4
GO_ON = "Your answer was cut off. Write only the rest, from the very next character. So far:\n"


def read(client: anthropic.Anthropic, messages: list[MessageParam]) -> tuple[str, str | None, bool]:
    """The text of one response, its stop reason if one came, and whether message_stop came."""
    text, stop_reason, is_complete = "", None, False
    with (
        client.messages.stream(
            model="claude-sonnet-5-6", max_tokens=16_000, messages=messages
        ) as stream,
        suppress(anthropic.APIConnectionError),  # Treat a lost connection as a cut.
    ):
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                text += event.delta.text
                print(event.delta.text, end="", flush=True)
            elif event.type == "message_delta":
                stop_reason = event.delta.stop_reason or stop_reason
            elif event.type == "message_stop":
                stop_reason, is_complete = event.message.stop_reason, True
    return text, stop_reason, is_complete


def ask(client: anthropic.Anthropic, question: str) -> str:
    asked: MessageParam = {"role": "user", "content": question}
    answer = ""
    for _ in range(MAX_REQUESTS):
        # Quote it as the user. Recent models reject a request that ends in the assistant's text.
        quote: MessageParam = {"role": "user", "content": GO_ON + answer}
        text, stop_reason, is_complete = read(client, [asked, quote] if answer else [asked])
        answer += text
        # A stream that was cut after a refusal or a finished answer has no rest to ask for.
        has_more = stop_reason == "max_tokens" or not (stop_reason or is_complete)
        if not (has_more and text):  # With no text, there is nothing to continue from.
            break
    if not is_complete and stop_reason != "refusal":
        raise EOFError("The stream was cut before message_stop.")
    if stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {stop_reason}.")
    return answer


if __name__ == "__main__":
    ask(anthropic.Anthropic(), "When is high tide in São Luís?")
    print()
