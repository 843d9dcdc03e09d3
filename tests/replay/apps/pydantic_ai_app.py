import asyncio

from pydantic_ai import Agent

agent = Agent("anthropic:claude-sonnet-5-6")


@agent.tool_plain
def tide(port: str) -> str:
    """The next high tide."""
    return {"Natal": "13:20"}[port]


def answer(question):
    return asyncio.run(agent.run(question)).output


def answer_in_pieces(question):
    async def read():
        async with agent.run_stream(question) as result:
            return "".join([text async for text in result.stream_text(delta=True)])

    return asyncio.run(read())
