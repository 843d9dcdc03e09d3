"""Print the answer as it arrives, with the async client."""

import asyncio
import sys

import anthropic


async def main() -> None:
    finished = False
    async with (
        anthropic.AsyncAnthropic() as client,
        client.messages.stream(
            model="claude-sonnet-5",
            max_tokens=1024,
            messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
        ) as stream,
    ):
        async for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                print(event.delta.text, end="", flush=True)
            elif event.type == "message_stop":
                finished = True

    # The SDK raises nothing when the body just ends.
    if not finished:
        sys.exit("\nThe stream was cut before message_stop.")
    print()


try:
    asyncio.run(main())
except anthropic.APIError as error:
    sys.exit(f"\nThe stream failed: {error.body or error}")
