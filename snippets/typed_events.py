"""Handle each typed event. Nothing is accumulated for you."""

import sys

import anthropic

client = anthropic.Anthropic()
finished = False

try:
    with client.messages.create(
        model="claude-sonnet-5",
        max_tokens=1024,
        messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
        stream=True,
    ) as stream:
        for event in stream:
            # Test .type, not the class: the SDK builds unknown kinds as a known class.
            if event.type == "message_start":
                print(f"message from {event.message.model}")
            elif event.type == "content_block_start":
                print(f"block {event.index} opens: {event.content_block.type}")
            elif event.type == "content_block_delta":
                print(f"  {event.delta.to_json(indent=None, warnings=False)}")
            elif event.type == "content_block_stop":
                print(f"block {event.index} closes")
            elif event.type == "message_delta":
                print(f"{event.delta.stop_reason} after {event.usage.output_tokens} tokens")
            elif event.type == "message_stop":
                finished = True
except anthropic.APIError as error:
    sys.exit(f"The stream failed: {error.body or error}")

if not finished:
    sys.exit("The stream was cut before message_stop.")
