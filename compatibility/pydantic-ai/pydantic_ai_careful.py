import asyncio
import sys

from pydantic_ai import Agent

silence = float(sys.argv[1]) if len(sys.argv) > 1 else 60  # Seconds.
agent = Agent("anthropic:claude-sonnet-5-6", model_settings={"timeout": silence})


async def main() -> None:
    async with agent.run_stream("When is high tide in São Luís?") as result:
        async for text in result.stream_text(delta=True):
            print(text, end="", flush=True)

    if result.response.state != "complete":
        sys.exit("The stream was cut before message_stop.")
    if result.response.finish_reason != "stop":
        sys.exit(f"The answer stopped short: {result.response.finish_reason}.")


asyncio.run(main())
