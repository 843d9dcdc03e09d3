"""Print the answer as it arrives, and fail if the stream was cut."""

import sys

import anthropic

client = anthropic.Anthropic()
finished = False

try:
    with client.messages.stream(
        model="claude-sonnet-5",
        max_tokens=1024,
        messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                print(event.delta.text, end="", flush=True)
            elif event.type == "message_stop":
                finished = True
except anthropic.APIError as error:
    sys.exit(f"\nThe stream failed: {error.body or error}")

# The SDK raises nothing when the body just ends.
if not finished:
    sys.exit("\nThe stream was cut before message_stop.")
print()
