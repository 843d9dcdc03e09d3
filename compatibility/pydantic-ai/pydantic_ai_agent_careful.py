import asyncio

from pydantic_ai import Agent, PartDeltaEvent, PartStartEvent, TextPart, TextPartDelta
from pydantic_ai.capabilities import Hooks
from pydantic_ai.messages import ModelResponse


def save_note(title: str = "", text: str = "") -> str:
    """Save a note."""
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


def require_whole(
    ctx: object, *, request_context: object, response: ModelResponse
) -> ModelResponse:
    if response.finish_reason not in ("stop", "tool_call"):  # None after a cut.
        raise RuntimeError(f"The answer stopped short: {response.finish_reason}.")
    return response


hooks = Hooks(after_model_request=require_whole)
agent = Agent("anthropic:claude-sonnet-5-6", tools=[save_note], capabilities=[hooks])


async def main() -> None:
    async with agent.run_stream_events("Note when high tide is.") as events:
        async for event in events:
            match event:
                case PartStartEvent(part=TextPart(content=text)):
                    print(text, end="", flush=True)
                case PartDeltaEvent(delta=TextPartDelta(content_delta=text)):
                    print(text, end="", flush=True)


asyncio.run(main())
