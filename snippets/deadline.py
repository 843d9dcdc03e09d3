"""Put three limits on a stream. Usage: deadline.py [SECONDS FOR THE WHOLE CALL]"""

import asyncio
import sys

import anthropic
from anthropic.types import Message


async def ask(question: str, total: float, progress: float = 300, silence: float = 60) -> Message:
    message = None
    async with (
        anthropic.AsyncAnthropic(timeout=silence) as client,  # Any byte resets it, a ping too.
        asyncio.timeout(total),  # Nothing resets it.
        asyncio.timeout(progress) as stalled,  # An event resets it, and pings never get here.
        client.messages.stream(
            model="claude-sonnet-5-6",
            max_tokens=16_000,
            messages=[{"role": "user", "content": question}],
        ) as stream,
    ):
        async for event in stream:
            stalled.reschedule(asyncio.get_running_loop().time() + progress)
            if event.type == "message_stop":
                message = event.message
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 600
    message = asyncio.run(ask("When is high tide in São Luís?", total=seconds))
    print("".join(block.text for block in message.content if block.type == "text"))
