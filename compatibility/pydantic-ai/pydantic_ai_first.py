import asyncio

from pydantic_ai import Agent

agent = Agent("anthropic:claude-sonnet-5-6")


async def main() -> None:
    async with agent.run_stream("When is high tide in São Luís?") as result:
        async for text in result.stream_text(delta=True):
            print(text, end="", flush=True)


asyncio.run(main())
