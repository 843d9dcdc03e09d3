"""Retry a stream that breaks, within a deadline, with no text or tool call repeated."""

import asyncio
import json
import logging
import random
import sys
from collections import defaultdict
from collections.abc import Callable

import anthropic
from anthropic.lib.streaming import AsyncMessageStream
from anthropic.types import Message

ATTEMPTS = 4
TEMPORARY = {"overloaded_error", "api_error", "timeout_error", "rate_limit_error", "conflict_error"}
TEMPORARY_ON_BEDROCK = {
    "internalServerException",
    "modelStreamErrorException",
    "modelTimeoutException",
    "serviceUnavailableException",
    "throttlingException",
}
log = logging.getLogger(__name__)


def temporary_cause(error: Exception) -> str | None:
    """What broke the stream, or None if another attempt would fail in the same way."""
    if isinstance(error, anthropic.APIStatusError):  # An error event. Its status is 200.
        return error.type if error.type in TEMPORARY | TEMPORARY_ON_BEDROCK else None
    from_httpx = type(error).__module__.startswith("httpx")  # SDK 0.x and 1.x let these through.
    if from_httpx or isinstance(error, anthropic.APIConnectionError):
        return "the connection dropped or went silent"
    return "cut before message_stop" if isinstance(error, EOFError) else None


async def read(stream: AsyncMessageStream, show: Callable[[str], None]) -> Message:
    draft, inputs, message = "", defaultdict[int, str](str), None
    try:
        async for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                show(draft := draft + event.delta.text)
            elif event.type == "content_block_delta" and event.delta.type == "input_json_delta":
                inputs[event.index] += event.delta.partial_json
            elif event.type == "message_stop":
                message = event.message
    finally:
        show("")  # The next attempt can word its answer differently.
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    has_calls = any(block.type == "tool_use" for block in message.content)
    if message.stop_reason not in (["tool_use"] if has_calls else ["end_turn", "stop_sequence"]):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    for text in filter(None, inputs.values()):
        json.loads(text)  # Raises on unfinished JSON, which the SDK accepts without a word.
    return message


async def ask(
    question: str, show: Callable[[str], None], deadline: float = 600, silence: float = 60
) -> Message:
    async with (
        # The SDK retries until the stream begins. The loop below covers what comes after.
        anthropic.AsyncAnthropic(timeout=silence, max_retries=6) as client,
        asyncio.timeout(deadline),
    ):
        attempt = 1
        while True:
            async with client.messages.stream(
                model="claude-sonnet-5-6",
                max_tokens=16_000,
                tools=[{"name": "get_time", "input_schema": {"type": "object"}}],
                messages=[{"role": "user", "content": question}],
            ) as stream:
                try:
                    return await read(stream, show)
                except Exception as error:
                    cause = temporary_cause(error)
                    if cause is None or attempt == ATTEMPTS:
                        raise
                    log.warning("Attempt %d: %s.", attempt, cause)
            await asyncio.sleep(random.uniform(0.25, 0.5) * 2**attempt)
            attempt += 1


def show_draft(draft: str) -> None:
    """Replaces the last draft. Here that is one line of a terminal."""
    if sys.stderr.isatty():
        print("\r\x1b[K" + " ".join(draft[-70:].split()), end="", file=sys.stderr, flush=True)


if __name__ == "__main__":
    message = asyncio.run(ask("When is high tide in São Luís?", show_draft))
    for block in message.content:  # Outside the retries, so each of these happens once.
        if block.type == "text":
            print(block.text)
        elif block.type == "tool_use":
            print(f"run {block.name} with {block.input}")
