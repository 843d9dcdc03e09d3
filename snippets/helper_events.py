"""Use the events that messages.stream() adds, which carry the block so far."""

import sys

import anthropic

client = anthropic.Anthropic()
finished = False

try:
    with client.messages.stream(
        model="claude-sonnet-5",
        max_tokens=4096,
        thinking={"type": "adaptive", "display": "summarized"},
        tools=[
            {
                "name": "get_tide",
                "input_schema": {"type": "object", "properties": {"port": {"type": "string"}}},
            }
        ],
        messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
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
                finished = True
except anthropic.APIError as error:
    sys.exit(f"The stream failed: {error.body or error}")
except ValueError as error:  # The helper parses tool input as it arrives.
    sys.exit(f"The tool input is not JSON: {error}")

if not finished:
    sys.exit("The stream was cut before message_stop.")
