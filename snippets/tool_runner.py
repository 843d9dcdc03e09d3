"""Let the SDK run the tool loop. Needs anthropic 2.25 or later."""

import json
import sys
from collections import defaultdict

import anthropic
from anthropic.lib.streaming import BetaMessageStream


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


def read(stream: BetaMessageStream) -> str | None:
    """Print one response and return its stop reason. Exit if its tools must not run."""
    inputs, message = defaultdict[int, str](str), None
    for event in stream:
        if event.type == "content_block_delta" and event.delta.type == "text_delta":
            print(event.delta.text, end="", flush=True)
        elif event.type == "content_block_delta" and event.delta.type == "input_json_delta":
            inputs[event.index] += event.delta.partial_json
        elif event.type == "message_stop":
            message = event.message
    if message is None:
        sys.exit("\nThe stream was cut before message_stop.")
    if any(block.type == "text" for block in message.content):
        print()
    has_calls = any(block.type == "tool_use" for block in message.content)
    if has_calls != (message.stop_reason == "tool_use"):
        sys.exit(f"No tool may run: the stop reason is {message.stop_reason}.")
    for index, text in inputs.items():  # The runner would run a call with part of its input.
        if text and json.loads(text) != getattr(message.content[index], "input", None):
            sys.exit("The SDK dropped a delta that was sent to the wrong block.")
    return message.stop_reason


stop_reason = None
try:
    runner = anthropic.Anthropic().beta.messages.tool_runner(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        tools=[get_tide, get_time],
        messages=[{"role": "user", "content": "Which high tide comes first, Natal's or Recife's?"}],
        stream=True,
        max_iterations=10,
        run_tools_eagerly=False,  # Run tools only after this loop's body.
    )
    for stream in runner:
        stop_reason = read(stream)
except Exception as error:  # An API error, a lost connection, a malformed event or cut JSON.
    sys.exit(f"\nThe stream failed: {error!r}")

if stop_reason not in ("end_turn", "stop_sequence"):  # The runner itself ends without a word.
    sys.exit(f"The answer stopped short: {stop_reason}.")
