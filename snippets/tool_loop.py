"""A whole tool loop with thinking: stream a turn, run its tools, send everything back."""

import json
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


def stream_turn(
    client: anthropic.Anthropic, history: list[MessageParam]
) -> tuple[Message, dict[int, str]]:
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
            elif event.type == "message_stop":
                message = event.message
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    if any(block.type == "text" for block in message.content):
        print()
    return message, inputs


def run_tool(call: ToolUseBlock, text: str) -> ToolResultBlockParam:
    result: ToolResultBlockParam = {"type": "tool_result", "tool_use_id": call.id}
    if call.toolset_name:  # A tool from a set, such as the browser's.
        result["toolset_name"] = call.toolset_name
    try:
        # The helper's call.input hides a cut, so parse the text. int() rejects NaN.
        arguments = json.loads(text, parse_constant=int) if text else call.input
        result["content"] = FUNCTIONS[call.name](**arguments)
        print(f"[{call.name} {arguments} -> {result['content']}]")
    except Exception as error:  # Every call needs a result, and the model can try again.
        result["content"], result["is_error"] = f"{type(error).__name__}: {error}", True
        print(f"[{call.name} failed]")
    return result


def converse(client: anthropic.Anthropic, history: list[MessageParam]) -> Message:
    """Adds each whole turn to the history, and returns the final answer."""
    for _ in range(MAX_TURNS):
        message, inputs = stream_turn(client, history)
        calls = {i: block for i, block in enumerate(message.content) if block.type == "tool_use"}
        # Blocks go back as they came, empty thinking too. Only blank text is left out.
        blocks = [block for block in message.content if block.type != "text" or block.text.strip()]
        turn: MessageParam = {"role": "assistant", "content": blocks}
        match message.stop_reason:
            case "tool_use" if calls:
                results = [run_tool(call, inputs[index]) for index, call in calls.items()]
                history += [turn, {"role": "user", "content": results}]
            case "end_turn" | "stop_sequence" | "pause_turn" if not calls:
                if blocks:  # The API rejects a turn with no content.
                    history.append(turn)
                if message.stop_reason != "pause_turn":  # After a pause, ask again as it is.
                    return message
            case "refusal":
                category = message.stop_details and message.stop_details.category
                raise RuntimeError(f"The answer stopped short: refusal ({category}).")
            case other:  # Such as max_tokens. No tool from this response may run.
                raise RuntimeError(f"The answer stopped short: {other}.")
    raise RuntimeError(f"No answer after {MAX_TURNS} turns.")


if __name__ == "__main__":
    question = "Which high tide comes first, Natal's or Recife's?"
    converse(anthropic.Anthropic(), [{"role": "user", "content": question}])
