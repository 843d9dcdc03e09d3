"""Print the answer as it arrives, with the async client."""

import asyncio

import anthropic
from anthropic.types import Message


async def ask(client: anthropic.AsyncAnthropic, question: str) -> Message:
    message = None
    async with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        messages=[{"role": "user", "content": question}],
    ) as stream:
        async for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                print(event.delta.text, end="", flush=True)
            elif event.type == "message_stop":
                message = event.message
    if message is None:  # The SDK raises nothing when the response just ends.
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


async def main() -> None:
    async with anthropic.AsyncAnthropic() as client:
        await ask(client, "When is high tide in São Luís?")
    print()


if __name__ == "__main__":
    asyncio.run(main())
