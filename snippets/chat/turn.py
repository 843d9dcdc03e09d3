"""One turn of a chat, as plain events: python turn.py "Tide?". Needs anthropic 2.25 or later."""

import asyncio
import json
import random
import sys
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any

import anthropic
from anthropic.lib.streaming import AsyncMessageStream
from anthropic.types import Message, ToolUseBlock

Json = dict[str, Any]
Events = AsyncGenerator[Json, None]

MAX_REQUESTS = 20  # In one turn, so that a model that keeps calling tools comes to an end.
MAX_RETRIES = 3  # Of one request.
TEMPORARY = {"overloaded_error", "api_error", "timeout_error", "rate_limit_error"}
NOT_RUN = "This call was not run."
INTERRUPTED = "This call was interrupted. It may have taken effect. Check before repeating it."


# A tool is async, so that Stop can interrupt it. Put blocking code in asyncio.to_thread().
async def get_tide(port: str) -> str:
    return {"Natal": "13:20", "Recife": "13:45", "São Luís": "14:05"}[port]


SYSTEM = "You answer questions about the tides in Brazil's ports. Write plain text."
TOOLS = [
    {
        "name": "get_tide",
        "description": "The time of the next high tide at a port.",
        "input_schema": {"type": "object", "properties": {"port": {"type": "string"}}},
    }
]
FUNCTIONS: dict[str, Callable[..., Awaitable[str]]] = {"get_tide": get_tide}
client = anthropic.AsyncAnthropic(timeout=60)  # Seconds of silence.


class Unfinished(Exception):
    """The turn ended with no whole answer. Its text is fit to show to the user."""


class BrokenStream(Unfinished):
    """A failure that another attempt may not have."""


async def take_turn(history: Json, question: str) -> Events:
    """Adds a question and its answer to `history`, which is `{}` for a new chat, or raises.

    At every event `history` is valid for the next question, so you can save it and stop there.
    """
    if not history.get("messages"):
        # Thinking is tied to the prompt and the tools, so a chat keeps those that it began with.
        history.update(system=SYSTEM, tools=TOOLS, messages=[])
    messages = history["messages"]
    messages.append({"role": "user", "content": question})
    yield {"type": "question", "text": question}

    unsaved: list[Json] = []  # A paused response waits here: no question may follow one.
    retries = 0
    try:
        for _ in range(MAX_REQUESTS):
            try:
                async with client.messages.stream(
                    model="claude-sonnet-5-6",
                    max_tokens=16_000,
                    thinking={"type": "adaptive", "display": "summarized"},
                    system=history["system"],
                    tools=history["tools"],
                    messages=messages + unsaved,
                ) as stream:
                    async for event in read(stream):
                        yield event
            except BrokenStream as error:  # The SDK retries only what fails before the stream.
                if (retries := retries + 1) > MAX_RETRIES:
                    raise
                yield {"type": "retry", "text": f"{error} Starting again."}
                await asyncio.sleep(random.uniform(0, 2**retries / 2))
                continue

            message, retries = stream.current_message_snapshot, 0
            calls = [block for block in message.content if block.type == "tool_use"]
            unsaved += to_send_back(message)
            if message.stop_reason == "pause_turn" and not calls:
                continue
            if message.stop_reason != ("tool_use" if calls else "end_turn"):
                raise Unfinished(f"The answer stopped short: {message.stop_reason}.")
            messages += unsaved
            unsaved = []
            if not calls:
                return
            async for event in run_tools(calls, messages):
                yield event
        raise Unfinished(f"There was no answer after {MAX_REQUESTS} requests.")
    except Exception:
        # A question that was refused or rejected would spoil every later request too.
        while messages and isinstance(messages[-1]["content"], str):
            messages.pop()
        raise


async def read(stream: AsyncMessageStream) -> Events:
    """The events of one response. Raises unless it is complete, and was not refused."""
    inputs, message = defaultdict[int, str](str), None
    try:
        async for event in stream:
            if event.type == "message_stop":
                message = event.message
            elif event.type == "content_block_delta":
                if event.delta.type == "thinking_delta":
                    yield {"type": "thinking", "text": event.delta.thinking}
                elif event.delta.type == "text_delta":
                    yield {"type": "text", "text": event.delta.text}
                elif event.delta.type == "input_json_delta":
                    inputs[event.index] += event.delta.partial_json
        if message is None:
            raise BrokenStream("The answer was cut.")
        if message.stop_reason == "tool_use":
            for text in filter(None, inputs.values()):
                json.loads(text, parse_constant=int)  # The SDK accepts half an object, and NaN.
    except ValueError as error:
        raise BrokenStream("The answer held invalid JSON.") from error
    except anthropic.APIConnectionError as error:
        raise BrokenStream("The connection was lost.") from error
    except anthropic.APIStatusError as error:
        if error.type in TEMPORARY:
            raise BrokenStream(f"The API reported {error.type}.") from error
        raise

    if message.stop_reason == "refusal":
        raise Unfinished("The model declined to answer. Reword the question.")
    usage = message.usage
    cached = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
    yield {"type": "usage", "input": usage.input_tokens + cached, "output": usage.output_tokens}


def to_send_back(message: Message) -> list[Json]:
    """The response as one assistant message, or as none if it holds nothing but thinking."""
    blocks = [b.to_dict() for b in message.content if b.type != "text" or b.text.strip()]
    if all(block["type"] in ("thinking", "redacted_thinking") for block in blocks):
        return []
    return [{"role": "assistant", "content": blocks}]


async def run_tools(calls: list[ToolUseBlock], messages: list[Json]) -> Events:
    """Each call has a result from the start, which says what is known if the turn ends there."""
    results: list[Json] = [
        {"type": "tool_result", "tool_use_id": call.id, "content": NOT_RUN, "is_error": True}
        | call.model_dump(include={"toolset_name"}, exclude_none=True)
        for call in calls
    ]
    messages.append({"role": "user", "content": results})
    for call in calls:
        yield tool_event(call, "waiting")
    for call, result in zip(calls, results, strict=True):
        result["content"] = INTERRUPTED
        yield tool_event(call, "running")
        try:
            result.update(content=str(await FUNCTIONS[call.name](**call.input)), is_error=False)
        except Exception as error:  # The model reads this text, and can try something else.
            result["content"] = repr(error)
        yield tool_event(call, "failed" if result["is_error"] else "done")


def tool_event(call: ToolUseBlock, state: str) -> Json:
    return {"type": "tool", "id": call.id, "name": call.name, "input": call.input, "state": state}


async def main(question: str) -> None:
    last = None
    async for event in take_turn({}, question):
        kind = event.pop("type")
        if kind != last or kind not in ("thinking", "text"):
            print(f"\n{kind}: " if last else f"{kind}: ", end="")
        print(event.get("text", event), end="", flush=True)
        last = kind
    print()


if __name__ == "__main__":
    asyncio.run(main(" ".join(sys.argv[1:]) or "When is high tide in Natal?"))
