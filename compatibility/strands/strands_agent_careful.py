import base64
import json
from collections.abc import AsyncGenerator
from typing import Any

from strands import Agent, tool
from strands.models.anthropic import AnthropicModel


@tool
def save_note(title: str = "", text: str = "") -> str:
    """Save a note."""
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


class CarefulModel(AnthropicModel):
    async def stream(self, *args: Any, **kwargs: Any) -> AsyncGenerator[Any, None]:
        arguments, reason = "", None  # The reason stays None after a cut.
        async for event in super().stream(*args, **kwargs):
            match event:
                case {"contentBlockDelta": {"delta": {"toolUse": {"input": str(fragment)}}}}:
                    arguments += fragment
                case {"contentBlockStop": _} if arguments:
                    json.loads(arguments)  # Raises on unfinished JSON.
                    arguments = ""
                case {"messageStop": {"stopReason": stop_reason}}:
                    reason = stop_reason
            yield event
        if reason not in ("end_turn", "tool_use"):
            raise RuntimeError(f"The answer stopped short: {reason}.")

    def format_chunk(self, event: dict[str, Any]) -> Any:
        match event:  # Strands would drop this block.
            case {"content_block": {"type": "redacted_thinking", "data": data}}:
                thinking = {"redactedContent": base64.b64decode(data)}
                return {"contentBlockDelta": {"delta": {"reasoningContent": thinking}}}
        return super().format_chunk(event)


model = CarefulModel(model_id="claude-sonnet-5-6", max_tokens=16_000)
agent = Agent(model=model, tools=[save_note])
agent("Note when high tide is.")  # It prints the text as it arrives.
