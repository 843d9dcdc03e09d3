"""Stream only to avoid timeouts, and use the whole message at the end."""

import sys

import anthropic

client = anthropic.Anthropic()

try:
    with client.messages.stream(
        model="claude-sonnet-5",
        max_tokens=32_000,
        messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
    ) as stream:
        # On its own, get_final_message() returns a cut message as if it were whole.
        if not any(event.type == "message_stop" for event in stream):
            sys.exit("The stream was cut before message_stop.")
        message = stream.get_final_message()
except anthropic.APIError as error:
    sys.exit(f"The stream failed: {error.body or error}")

print("".join(block.text for block in message.content if block.type == "text"))
print(f"{message.model}, {message.stop_reason}, {message.usage.output_tokens} output tokens")
