"""Use the events that messages.stream() adds, which carry the block so far."""

import anthropic
from anthropic.types import Message


def ask(client: anthropic.Anthropic, question: str) -> Message:
    message = None
    with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        thinking={"type": "adaptive", "display": "summarized"},
        tools=[
            {
                "name": "get_tide",
                "input_schema": {"type": "object", "properties": {"port": {"type": "string"}}},
            }
        ],
        messages=[{"role": "user", "content": question}],
    ) as stream:
        # The raw deltas come through this loop too. Handling both would double everything.
        for event in stream:
            if event.type == "thinking":
                print(f"thinking    {event.thinking!r}")
            elif event.type == "signature":
                print(f"signature   {len(event.signature)} characters")
            elif event.type == "text":
                print(f"text        {event.text!r}, so far {event.snapshot!r}")
            elif event.type == "citation":
                print(f"citation    {event.citation.cited_text!r}")
            elif event.type == "input_json":
                print(f"input_json  {event.partial_json!r}, so far {event.snapshot}")
            elif event.type == "message_stop":
                message = event.message
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "stop_sequence", "tool_use"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


if __name__ == "__main__":
    ask(anthropic.Anthropic(), "When is high tide in São Luís?")
