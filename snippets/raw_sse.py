"""Print every server-sent event, including the pings that the SDK hides."""

import anthropic


def print_events(client: anthropic.Anthropic, question: str) -> None:
    stop_reason, is_complete = None, False
    with client.messages.with_streaming_response.create(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        messages=[{"role": "user", "content": question}],
        stream=True,
    ) as response:
        # A lost connection raises the HTTP library's own error here, not the SDK's.
        for sse in anthropic.Stream.raw_events(response.http_response):
            print(f"event: {sse.event}\ndata: {sse.data}\n", flush=True)
            if sse.event == "error":  # At this level it is one more event, not an exception.
                raise RuntimeError(f"The stream failed with an error event: {sse.data}")
            if sse.event == "message_delta":
                stop_reason = sse.json()["delta"].get("stop_reason") or stop_reason
            elif sse.event == "message_stop":
                is_complete = True
    if not is_complete:
        raise EOFError("The stream was cut before message_stop.")
    if stop_reason not in ("end_turn", "stop_sequence", "tool_use"):
        raise RuntimeError(f"The answer stopped short: {stop_reason}.")


if __name__ == "__main__":
    print_events(anthropic.Anthropic(), "When is high tide in São Luís?")
