"""A whole tool loop with thinking: stream a turn, run its tools, send everything back."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable

import anthropic
from anthropic.types import Message, MessageParam, ToolParam, ToolResultBlockParam, ToolUseBlock

MAX_TURNS = 10
TOOLS: list[ToolParam] = [
    {
        "name": "get_tide",
        "description": "The time of the next high tide at a port.",
        "input_schema": {"type": "object", "properties": {"port": {"type": "string"}}},
    },
    {"name": "get_time", "description": "The time now.", "input_schema": {"type": "object"}},
]
FUNCTIONS: dict[str, Callable[..., str]] = {
    "get_tide": lambda port: {"Natal": "13:20", "Recife": "13:45", "São Luís": "14:05"}[port],
    "get_time": lambda: "09:30",
}
client = anthropic.Anthropic()


def stream_turn(history: list[MessageParam]) -> tuple[Message, dict[int, str]]:
    """The whole message, and the JSON text of each tool call by its index."""
    inputs, message = defaultdict[int, str](str), None
    with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        thinking={"type": "adaptive"},
        tools=TOOLS,
        messages=history,
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                print(event.delta.text, end="", flush=True)
            elif event.type == "content_block_delta" and event.delta.type == "input_json_delta":
                inputs[event.index] += event.delta.partial_json
            elif event.type == "content_block_start":
                if event.index != len(stream.current_message_snapshot.content) - 1:
                    raise ValueError("a block index was reused or skipped")
            elif event.type == "message_stop":
                message = event.message
    if message is None:
        sys.exit("\nThe stream was cut before message_stop.")
    if any(not hasattr(message.content[index], "input") for index in inputs):
        raise ValueError("tool input was sent to a block that is not a call")
    if any(block.type == "text" for block in message.content):
        print()
    return message, inputs


def run_tool(call: ToolUseBlock, text: str) -> ToolResultBlockParam:
    result: ToolResultBlockParam = {"type": "tool_result", "tool_use_id": call.id}
    try:
        # The helper's call.input hides a cut, so parse the text. int() rejects NaN.
        arguments = json.loads(text, parse_constant=int) if text else call.input
        result["content"] = FUNCTIONS[call.name](**arguments)
        print(f"[{call.name} {arguments} -> {result['content']}]")
    except Exception as error:  # Every call needs a result, and the model can try again.
        result["content"], result["is_error"] = f"{type(error).__name__}: {error}", True
        print(f"[{call.name} failed]")
    return result


def converse(history: list[MessageParam]) -> None:
    for _ in range(MAX_TURNS):
        message, inputs = stream_turn(history)
        calls = {i: block for i, block in enumerate(message.content) if block.type == "tool_use"}
        # Blocks go back as they came, empty thinking too. Only an empty text block is left out.
        blocks = [block for block in message.content if block.type != "text" or block.text]
        turn: MessageParam = {"role": "assistant", "content": blocks}
        match message.stop_reason:
            case "end_turn" | "stop_sequence" if not calls:
                history.append(turn)
                return
            case "tool_use" if calls:
                results = [run_tool(call, inputs[index]) for index, call in calls.items()]
                history += [turn, {"role": "user", "content": results}]
            case "pause_turn" if not calls:  # A server tool needs more time. Add no user turn.
                history.append(turn)
            case "refusal":
                category = message.stop_details and message.stop_details.category
                sys.exit(f"Refused ({category}). Discard this text, and reword the request.")
            case "max_tokens":
                sys.exit("Cut by max_tokens, so this turn ran no tool. Raise the limit.")
            case "model_context_window_exceeded":
                sys.exit("Cut by model_context_window_exceeded. Shorten the history.")
            case other:
                sys.exit(f"Cannot go on from {other} with {len(calls)} tool call(s).")
    sys.exit(f"No answer after {MAX_TURNS} turns.")


try:
    converse([{"role": "user", "content": "Which high tide comes first, Natal's or Recife's?"}])
except Exception as error:  # An API error, a lost connection, a malformed event or invalid JSON.
    sys.exit(f"\nThe stream failed: {error!r}")
