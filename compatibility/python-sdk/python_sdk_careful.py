import sys

import anthropic

silence = float(sys.argv[1]) if len(sys.argv) > 1 else 60  # Seconds.
client = anthropic.Anthropic(timeout=silence)
message = None

with client.messages.stream(
    model="claude-sonnet-5-6",
    max_tokens=16_000,
    messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
) as stream:
    for event in stream:
        if event.type == "text":
            print(event.text, end="", flush=True)
        elif event.type == "message_stop":
            message = event.message

if message is None:
    sys.exit("The stream was cut before message_stop.")
if message.stop_reason not in ("end_turn", "stop_sequence"):
    sys.exit(f"The answer stopped short: {message.stop_reason}.")
