import asyncio
from collections.abc import AsyncIterator
from typing import Any

from agents import Agent, ModelSettings, Runner, function_tool, set_tracing_disabled
from agents.extensions.models.litellm_model import LitellmModel
from openai.types.shared import Reasoning

set_tracing_disabled(True)


@function_tool
def save_note(title: str = "", text: str = "") -> str:
    """Save a note."""
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


async def require_whole(stream: Any) -> AsyncIterator[Any]:
    async for chunk in stream:
        yield chunk
    if stream.received_finish_reason not in ("stop", "tool_calls"):  # None after a cut.
        raise RuntimeError(f"The answer stopped short: {stream.received_finish_reason}.")


class CarefulModel(LitellmModel):
    async def _fetch_response(self, *args: Any, **kwargs: Any) -> Any:
        response, stream = await super()._fetch_response(*args, **kwargs)
        return response, require_whole(stream)


agent = Agent(
    name="Notes",
    model=CarefulModel("anthropic/claude-sonnet-5-6"),
    model_settings=ModelSettings(reasoning=Reasoning(effort="high")),  # Sends thinking back.
    tools=[save_note],
)


async def main() -> None:
    async for event in Runner.run_streamed(agent, "Note when high tide is.").stream_events():
        if event.type == "raw_response_event" and event.data.type == "response.output_text.delta":
            print(event.data.delta, end="", flush=True)


asyncio.run(main())
