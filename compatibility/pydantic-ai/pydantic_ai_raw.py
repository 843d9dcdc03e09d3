import asyncio
import sys
from collections.abc import AsyncIterator

import httpx2
from pydantic_ai import Agent
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.providers.anthropic import AnthropicProvider


class Copy(httpx2.AsyncByteStream):
    """Prints a response's bytes as Pydantic AI reads them."""

    def __init__(self, body: httpx2.AsyncByteStream) -> None:
        self.body = body

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self.body:
            sys.stdout.buffer.write(chunk)
            yield chunk

    async def aclose(self) -> None:
        await self.body.aclose()


async def copy_body(response: httpx2.Response) -> None:
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = Copy(response.stream)


async def main() -> None:
    async with httpx2.AsyncClient(
        event_hooks={"response": [copy_body]},
        headers={"accept-encoding": "identity"},  # The copy is made before any decompression.
    ) as http_client:
        provider = AnthropicProvider(http_client=http_client)
        agent = Agent(AnthropicModel("claude-sonnet-5-6", provider=provider))
        async with agent.run_stream("When is high tide in São Luís?") as result:
            await result.get_output()


asyncio.run(main())
