"""Let the SDK run the tool loop. Needs anthropic 2.25 or later."""

import json
from collections import defaultdict

import anthropic
from anthropic.lib.streaming import BetaMessageStream
from anthropic.types.beta import BetaMessage


@anthropic.beta_tool
def get_tide(port: str) -> str:
    """The time of the next high tide at a port."""
    print(f"[get_tide {port}]")
    return {"Natal": "13:20", "Recife": "13:45", "São Luís": "14:05"}[port]


@anthropic.beta_tool
def get_time() -> str:
    """The time now."""
    print("[get_time]")
    return "09:30"


def read(stream: BetaMessageStream) -> BetaMessage:
    """Prints one response, and raises if its tools must not run."""
    inputs, message = defaultdict[int, str](str), None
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
    has_calls = any(block.type == "tool_use" for block in message.content)
    if has_calls != (message.stop_reason == "tool_use"):
        raise RuntimeError(f"No tool may run: the stop reason is {message.stop_reason}.")
    for text in filter(None, inputs.values()):
        json.loads(text)  # Raises on unfinished JSON. The runner would run the part that came.
    return message


def ask(client: anthropic.Anthropic, question: str) -> BetaMessage:
    runner = client.beta.messages.tool_runner(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        tools=[get_tide, get_time],
        messages=[{"role": "user", "content": question}],
        stream=True,
        max_iterations=10,
        run_tools_eagerly=False,  # Run tools only after this loop's body.
    )
    for stream in runner:
        message = read(stream)
    if message.stop_reason not in ("end_turn", "stop_sequence"):  # The runner raises nothing.
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


if __name__ == "__main__":
    ask(anthropic.Anthropic(), "Which high tide comes first, Natal's or Recife's?")
