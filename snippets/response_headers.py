"""Print a stream's request id and rate limits, which come before its first event."""

import sys

import anthropic

message = None

try:
    with anthropic.Anthropic().messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
    ) as stream:
        print("request id:", stream.request_id)
        for name, value in stream.response.headers.items():
            if name.startswith("anthropic-ratelimit-"):  # A replayed stream has none of these.
                print(f"{name}: {value}")
        for event in stream:
            if event.type == "message_stop":
                message = event.message
except Exception as error:  # An API error, a lost connection or a malformed event.
    sys.exit(f"The stream failed: {error!r}")

if message is None:
    sys.exit("The stream was cut before message_stop.")
if message.stop_reason not in ("end_turn", "stop_sequence"):
    sys.exit(f"The answer stopped short: {message.stop_reason}.")
