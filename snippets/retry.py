"""Retry a stream that breaks, within a deadline, with no text or tool call repeated."""

import asyncio
import json
import random
import sys
from collections import defaultdict
from collections.abc import Callable

import anthropic
from anthropic.lib.streaming import AsyncMessageStream
from anthropic.types import Message

ATTEMPTS = 4
TEMPORARY = {"overloaded_error", "api_error", "timeout_error", "rate_limit_error"}


class BrokenStream(Exception):
    """A failure that another attempt may not have."""


async def read(stream: AsyncMessageStream, show: Callable[[str], None]) -> Message:
    draft, inputs = "", defaultdict[int, str](str)
    try:
        async for event in stream:
            if event.type == "text":
                show(draft := draft + event.text)
            elif event.type == "content_block_delta" and event.delta.type == "input_json_delta":
                inputs[event.index] += event.delta.partial_json
            elif event.type == "message_stop":
                if event.message.stop_reason == "tool_use":
                    for text in filter(None, inputs.values()):
                        json.loads(text)  # Raises on cut JSON, which the helper accepts.
                return event.message
    except anthropic.APIStatusError as error:  # An error event. Its status is 200.
        if error.type in TEMPORARY:
            raise BrokenStream(error.type) from error
        raise
    except Exception as error:
        from_httpx = type(error).__module__.startswith("httpx")  # SDK 0.x and 1.x.
        if from_httpx or isinstance(error, anthropic.APIConnectionError):
            raise BrokenStream("the connection dropped or went silent") from error
        raise
    finally:
        show("")  # The next attempt can word its answer differently.
    raise BrokenStream("cut before message_stop")


async def ask(
    question: str, show: Callable[[str], None], deadline: float = 600, silence: float = 60
) -> Message:
    # The SDK retries until the headers arrive. This loop covers what comes after.
    async with anthropic.AsyncAnthropic(timeout=silence) as client, asyncio.timeout(deadline):
        for attempt in range(1, ATTEMPTS + 1):
            try:
                async with client.messages.stream(
                    model="claude-sonnet-5",
                    max_tokens=4096,
                    tools=[{"name": "get_time", "input_schema": {"type": "object"}}],
                    messages=[{"role": "user", "content": question}],
                ) as stream:
                    return await read(stream, show)
            except BrokenStream as error:
                print(f"Attempt {attempt}: {error}.", file=sys.stderr)
            if attempt < ATTEMPTS:
                await asyncio.sleep(random.uniform(0.25, 0.5) * 2**attempt)
    raise BrokenStream(f"no whole answer in {ATTEMPTS} attempts")


def show_draft(draft: str) -> None:
    """Replaces the last draft. Here that is one line of a terminal."""
    if sys.stderr.isatty():
        print("\r\x1b[K" + " ".join(draft[-70:].split()), end="", file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        message = asyncio.run(ask("When is high tide in São Luís?", show_draft))
    except TimeoutError:
        sys.exit("The deadline passed.")
    except (BrokenStream, anthropic.APIError, ValueError) as error:
        sys.exit(f"The stream failed: {error}")
    if message.stop_reason not in ("end_turn", "stop_sequence", "tool_use"):
        sys.exit(f"The answer stopped short: {message.stop_reason}.")
    for block in message.content:  # Outside the retries, so each of these happens once.
        if block.type == "text":
            print(block.text)
        elif block.type == "tool_use" and message.stop_reason == "tool_use":
            print(f"run {block.name} with {block.input}")
