"""Handle each typed event. Nothing is accumulated for you."""

import anthropic


def print_events(client: anthropic.Anthropic, question: str) -> None:
    stop_reason, is_complete = None, False
    with client.messages.create(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        messages=[{"role": "user", "content": question}],
        stream=True,
    ) as stream:
        for event in stream:
            # Test .type, not the class: the SDK builds unknown kinds as a known class.
            if event.type == "message_start":
                print(f"message from {event.message.model}")
                stop_reason = event.message.stop_reason
            elif event.type == "content_block_start":
                print(f"block {event.index} opens: {event.content_block.type}")
            elif event.type == "content_block_delta":
                print(f"  {event.delta.to_json(indent=None, warnings=False)}")
            elif event.type == "content_block_stop":
                print(f"block {event.index} closes")
            elif event.type == "message_delta":
                stop_reason = event.delta.stop_reason or stop_reason
                print(f"{stop_reason} after {event.usage.output_tokens} tokens")
            elif event.type == "message_stop":
                is_complete = True
    if not is_complete:
        raise EOFError("The stream was cut before message_stop.")
    if stop_reason not in ("end_turn", "stop_sequence", "tool_use"):
        raise RuntimeError(f"The answer stopped short: {stop_reason}.")


if __name__ == "__main__":
    print_events(anthropic.Anthropic(), "When is high tide in São Luís?")
