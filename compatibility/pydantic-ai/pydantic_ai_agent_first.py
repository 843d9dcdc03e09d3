import asyncio

from pydantic_ai import Agent, PartDeltaEvent, PartStartEvent, TextPart, TextPartDelta


def save_note(title: str = "", text: str = "") -> str:
    """Save a note."""
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


agent = Agent("anthropic:claude-sonnet-5-6", tools=[save_note])


async def main() -> None:
    async with agent.run_stream_events("Note when high tide is.") as events:
        async for event in events:
            match event:
                case PartStartEvent(part=TextPart(content=text)):
                    print(text, end="", flush=True)
                case PartDeltaEvent(delta=TextPartDelta(content_delta=text)):
                    print(text, end="", flush=True)


asyncio.run(main())
