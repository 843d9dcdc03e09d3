"""Show a tool call's arguments while they arrive. jiter is installed with the SDK."""

import json
import reprlib
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import anthropic
import jiter

GROWTH = 1.02  # Parse again after 2% more text, so that the total work stays linear.
short = reprlib.Repr()
short.maxstring = 70


@dataclass
class Preview:
    text: bytearray = field(default_factory=bytearray)
    parsed_size: int = 0

    def add(self, fragment: str) -> None:
        self.text += fragment.encode(errors="surrogatepass")
        if len(self.text) > self.parsed_size * GROWTH:
            self.show()

    def show(self) -> None:
        if len(self.text) == self.parsed_size:
            return
        self.parsed_size = len(self.text)
        try:
            so_far = jiter.from_json(bytes(self.text), partial_mode="trailing-strings")
        except ValueError:
            return  # The last preview stays.
        if isinstance(so_far, dict):  # For display only: never pass it to a tool.
            print(*(f"{key!r}: {short.repr(so_far[key])}" for key in so_far), sep=", ", flush=True)


def ask(client: anthropic.Anthropic, question: str) -> list[Any]:
    """Shows each call's input while it grows, and returns the finished inputs."""
    previews: defaultdict[int, Preview] = defaultdict(Preview)
    stop_reason, is_complete = None, False
    with client.messages.create(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        tools=[
            {
                "name": "write_file",
                "input_schema": {
                    "type": "object",
                    "properties": {"path": {"type": "string"}, "body": {"type": "string"}},
                },
                "eager_input_streaming": True,  # Fine-grained tool streaming.
            }
        ],
        messages=[{"role": "user", "content": question}],
        stream=True,
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "input_json_delta":
                previews[event.index].add(event.delta.partial_json)
            elif event.type == "content_block_stop" and event.index in previews:
                previews[event.index].show()
            elif event.type == "message_delta":
                stop_reason = event.delta.stop_reason or stop_reason
            elif event.type == "message_stop":
                is_complete = True
    if not is_complete:
        raise EOFError("The stream was cut before message_stop.")
    if stop_reason not in (["tool_use"] if previews else ["tool_use", "end_turn", "stop_sequence"]):
        raise RuntimeError(f"No tool may run: the stop reason is {stop_reason}.")
    return [json.loads(preview.text or "{}") for preview in previews.values()]


if __name__ == "__main__":
    ask(anthropic.Anthropic(), "Save today's tides in notes.txt.")
