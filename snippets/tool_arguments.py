"""Join each tool call's fragments by index, and parse them once."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import anthropic

Json = dict[str, Any]


def with_input(call: Json, text: str) -> Json:
    # No arguments means no text. int() rejects NaN and Infinity, which are not JSON.
    arguments = json.loads(text, parse_constant=int) if text else call["input"]
    if not isinstance(arguments, dict):
        raise ValueError("A tool call's input is not a JSON object.")
    return call | {"input": arguments}


def read_calls(events: Iterable[Json]) -> list[Json]:
    """The calls that you must run, and only from a whole message that asks for them."""
    blocks: dict[int, Json] = {}
    fragments: dict[int, list[str]] = defaultdict(list)
    stop_reason, is_complete = None, False
    for event in events:
        match event:
            case {"type": "message_start", "message": message}:
                blocks = dict(enumerate(message["content"]))  # Nearly always empty.
                stop_reason = message.get("stop_reason")
            case {"type": "content_block_start", "index": index, "content_block": block}:
                blocks[index] = block
            case {"type": "content_block_delta", "delta": {"type": "input_json_delta"} as delta}:
                fragments[event["index"]].append(delta["partial_json"])
            case {"type": "message_delta", "delta": {"stop_reason": str(reason)}}:
                stop_reason = reason
            case {"type": "error", "error": error}:
                raise RuntimeError(f"The stream failed with an error event: {error}")
            case {"type": "message_stop"}:
                is_complete = True
    if not is_complete:
        raise EOFError("The stream was cut before message_stop.")
    # Server tools send fragments too, but the API runs those.
    calls = {index: block for index, block in blocks.items() if block["type"] == "tool_use"}
    if stop_reason not in (["tool_use"] if calls else ["end_turn", "stop_sequence"]):
        raise RuntimeError(f"No tool may run: the stop reason is {stop_reason}.")
    return [with_input(call, "".join(fragments[index])) for index, call in calls.items()]


def ask(client: anthropic.Anthropic, question: str) -> list[Json]:
    with client.messages.with_streaming_response.create(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        tools=[
            {
                "name": "get_tide",
                "input_schema": {"type": "object", "properties": {"port": {"type": "string"}}},
            },
            {"name": "get_time", "input_schema": {"type": "object"}},
        ],
        messages=[{"role": "user", "content": question}],
        stream=True,
    ) as response:
        # Plain dicts cost less than a typed object for each fragment.
        raw = anthropic.Stream.raw_events(response.http_response)
        return read_calls(sse.json() for sse in raw if sse.data)


if __name__ == "__main__":
    for call in ask(anthropic.Anthropic(), "When is high tide in Natal and in Recife?"):
        print(f"{call['id']}: run {call['name']} with {call['input']}")
