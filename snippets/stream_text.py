import anthropic


def ask(client: anthropic.Anthropic, question: str) -> anthropic.types.Message:
    message = None
    with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,  # The model's thinking counts towards this limit too.
        messages=[{"role": "user", "content": question}],
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                print(event.delta.text, end="", flush=True)
            elif event.type == "message_stop":
                message = event.message
    if message is None:  # The SDK raises nothing when the response just ends.
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


if __name__ == "__main__":
    ask(anthropic.Anthropic(), "When is high tide in São Luís?")
    print()
