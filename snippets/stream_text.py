"""Print the answer as it arrives, and fail unless the model finished it."""

import sys
import traceback

import anthropic

client = anthropic.Anthropic()
message = None

try:
    with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,  # The model's thinking counts towards this limit too.
        messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                print(event.delta.text, end="", flush=True)
            elif event.type == "message_stop":
                message = event.message
except anthropic.APIError as error:  # An error from the API, or a lost connection.
    sys.exit(f"\nThe stream failed: {error!r}")
except Exception as error:  # A typo above, or a malformed event that the SDK trips on.
    line = traceback.extract_tb(error.__traceback__)[0].lineno
    sys.exit(f"\nLine {line} raised {error!r}")

if message is None:  # The SDK raises nothing when the response just ends.
    sys.exit("\nThe stream was cut before message_stop.")
if message.stop_reason not in ("end_turn", "stop_sequence"):
    sys.exit(f"\nThe answer stopped short: {message.stop_reason}.")
print()
