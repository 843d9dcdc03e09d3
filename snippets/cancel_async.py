"""Cancel a response by cancelling the task that reads it, even while the model is silent."""

import asyncio
from collections.abc import Callable

import anthropic
from anthropic.types import Message


async def ask(
    client: anthropic.AsyncAnthropic, question: str, show: Callable[[str], None]
) -> Message:
    message = None
    async with client.messages.stream(  # CancelledError leaves this block and closes the request.
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        messages=[{"role": "user", "content": question}],
    ) as stream:
        async for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                show(event.delta.text)
            elif event.type == "message_stop":
                message = event.message
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


async def main() -> None:
    def show(text: str) -> None:
        print(text, end="", flush=True)
        # Stands in for a user who presses Stop one second after the first words.
        asyncio.get_running_loop().call_later(1, task.cancel, "The user pressed Stop.")

    async with anthropic.AsyncAnthropic() as client:
        task = asyncio.create_task(ask(client, "When is high tide in São Luís?", show))
        await task
    print()


if __name__ == "__main__":
    asyncio.run(main())
