import asyncio

import anthropic
from fastapi import FastAPI, HTTPException
from fastapi.responses import StreamingResponse

app = FastAPI()
client = anthropic.AsyncAnthropic()


def prompt(question):
    return {"model": "claude-sonnet-5-6", "messages": [{"role": "user", "content": question}]}


@app.get("/chat")
async def chat(question: str):
    if (await client.messages.count_tokens(**prompt(question))).input_tokens > 100:
        raise HTTPException(413)

    async def words():
        async with client.messages.stream(max_tokens=1024, **prompt(question)) as stream:
            async for text in stream.text_stream:
                yield text

    return StreamingResponse(words())


@app.post("/tides")
async def tides(ports: list[str]):
    calls = (client.messages.create(max_tokens=1024, **prompt(f"Tide in {p}?")) for p in ports)
    return [message.content[0].text for message in await asyncio.gather(*calls)]
