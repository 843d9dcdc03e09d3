"""Print every server-sent event, including the pings that the SDK hides."""

import sys

import anthropic

client = anthropic.Anthropic()
finished = False

try:
    with client.messages.with_streaming_response.create(
        model="claude-sonnet-5",
        max_tokens=1024,
        messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
        stream=True,
    ) as response:
        for sse in anthropic.Stream.raw_events(response.http_response):
            print(f"event: {sse.event}\ndata: {sse.data}\n", flush=True)
            if sse.event == "error":  # At this level it is one more event, not an exception.
                sys.exit("The stream failed with an error event.")
            finished = finished or sse.event == "message_stop"
except Exception as error:  # Raw reads raise the HTTP library's own errors, not the SDK's.
    sys.exit(f"The stream failed: {error!r}")

if not finished:
    sys.exit("The stream was cut before message_stop.")
