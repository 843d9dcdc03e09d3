import json
from collections import defaultdict

import anthropic
from anthropic.lib.streaming import BetaMessageStream


@anthropic.beta_tool
def save_note(title: str = "", text: str = "") -> str:
    """Save a note."""
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


def read(stream: BetaMessageStream[None]) -> None:
    """Print a response. Raise unless it is whole, and so are the arguments of its calls."""
    arguments, message = defaultdict[int, str](str), None
    for event in stream:
        if event.type == "text":
            print(event.text, end="", flush=True)
        elif event.type == "content_block_delta" and event.delta.type == "input_json_delta":
            arguments[event.index] += event.delta.partial_json
        elif event.type == "message_stop":
            message = event.message
    if message is None:
        raise RuntimeError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "tool_use"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    for text in arguments.values():
        json.loads(text or "{}")  # Raises on unfinished JSON, which the SDK accepts.


runner = anthropic.Anthropic().beta.messages.tool_runner(
    model="claude-sonnet-5-6",
    max_tokens=16_000,
    tools=[save_note],
    messages=[{"role": "user", "content": "Note when high tide is."}],
    stream=True,
    run_tools_eagerly=False,  # Run tools only after the loop's body.
)
for stream in runner:
    read(stream)
