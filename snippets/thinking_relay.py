"""Relay thinking and the answer to a browser. Needs: pip install -U fastapi uvicorn"""

import logging
import secrets
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated

import anthropic
import uvicorn
from anthropic.types import MessageParam
from fastapi import Body, FastAPI
from fastapi.responses import FileResponse
from fastapi.sse import EventSourceResponse

MAX_HISTORIES = 1000
app = FastAPI()
client = anthropic.AsyncAnthropic(timeout=60)
histories: dict[str, list[MessageParam]] = {}  # Signatures stay here. The page gets only a key.


def save(history: list[MessageParam]) -> str:
    histories[key := secrets.token_urlsafe()] = history
    if len(histories) > MAX_HISTORIES:
        del histories[next(iter(histories))]
    return key


@app.get("/")
def page() -> FileResponse:
    return FileResponse(Path(__file__).with_name("thinking_relay.html"))


@app.post("/ask", response_class=EventSourceResponse)
async def ask(
    text: Annotated[str, Body(min_length=1, max_length=10_000)],
    key: Annotated[str | None, Body(alias="history")] = None,
) -> AsyncIterator[dict[str, str]]:
    earlier = histories.get(key) if key else []
    if earlier is None:
        yield {"type": "error", "text": "This conversation has expired. Reload the page."}
        return
    history: list[MessageParam] = [*earlier, {"role": "user", "content": text}]
    message = None
    try:
        # When the browser leaves, FastAPI cancels this task, and `async with` closes the request.
        async with client.messages.stream(
            model="claude-sonnet-5",
            max_tokens=16_000,
            thinking={"type": "adaptive", "display": "summarized"},
            messages=history,
        ) as stream:
            async for event in stream:  # Pick the fields. A whole event can hold a signature.
                if event.type == "thinking":
                    yield {"type": "thinking", "text": event.thinking}
                elif event.type == "text":
                    yield {"type": "answer", "text": event.text}
                elif event.type == "message_stop":
                    message = event.message
                    break
    except Exception:  # The status is already 200, so the failure has to go in the stream.
        logging.exception("The stream failed")
        yield {"type": "error", "text": "The answer failed. Try again."}
        return

    if message is None:
        yield {"type": "error", "text": "The answer was cut. Try again."}
    elif message.stop_reason == "refusal":
        yield {"type": "refusal", "text": "The model declined to answer."}
    elif message.stop_reason != "end_turn":
        yield {"type": "error", "text": f"The answer stopped short: {message.stop_reason}."}
    else:
        if message.content:
            history.append({"role": "assistant", "content": message.content})
        yield {"type": "done", "text": "Done.", "history": save(history)}


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=8000)  # Add your login before you open this up.
