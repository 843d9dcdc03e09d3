"""Put three limits on a stream. Usage: deadline.py [SECONDS FOR THE WHOLE CALL]"""

import asyncio
import sys

import anthropic
from anthropic.types import Message


async def ask(question: str, total: float, progress: float = 300, silence: float = 60) -> Message:
    async with (
        anthropic.AsyncAnthropic(timeout=silence) as client,  # Any byte resets it, a ping too.
        asyncio.timeout(total),  # Nothing resets it.
        asyncio.timeout(progress) as stalled,  # An event resets it, and pings never get here.
        client.messages.stream(
            model="claude-sonnet-5",
            max_tokens=4096,
            messages=[{"role": "user", "content": question}],
        ) as stream,
    ):
        async for event in stream:
            if event.type == "message_stop":
                return event.message
            stalled.reschedule(asyncio.get_running_loop().time() + progress)
    raise EOFError("it was cut before message_stop")


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 600
    try:
        message = asyncio.run(ask("When is high tide in São Luís?", total=seconds))
    except TimeoutError:
        sys.exit("The answer took too long, so the request was closed.")
    except (anthropic.APIError, EOFError) as error:
        sys.exit(f"The stream failed: {error}")
    print("".join(block.text for block in message.content if block.type == "text"))
