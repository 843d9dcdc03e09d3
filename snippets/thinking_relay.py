"""Relay thinking and the answer to a browser. Needs: pip install -U fastapi uvicorn"""

import asyncio
import logging
import secrets
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from pathlib import Path
from typing import Annotated

import anthropic
import uvicorn
from anthropic.types import MessageParam
from fastapi import Body, FastAPI
from fastapi.responses import FileResponse
from fastapi.sse import EventSourceResponse

MAX_HISTORIES = 1000
DEADLINE_SECONDS = 600  # For a whole answer. Pings reset the client's timeout, but not this.
app = FastAPI()
client = anthropic.AsyncAnthropic(timeout=60)
histories: dict[str, list[MessageParam]] = {}  # Signatures stay here. The page gets only a key.


class Unfinished(Exception):
    """The response ended with no whole answer."""


class Refused(Unfinished):
    """What was shown of the answer must be removed."""


async def answer(history: list[MessageParam]) -> AsyncGenerator[dict[str, str], None]:
    """Yields the new text, never a signature. Then adds the answer to `history`, or raises."""
    message = None
    deadline = asyncio.get_running_loop().time() + DEADLINE_SECONDS
    async with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        thinking={"type": "adaptive", "display": "summarized"},
        messages=history,
    ) as stream:
        while True:
            async with asyncio.timeout_at(deadline):  # A timeout must not enclose a yield.
                event = await anext(stream, None)
            if event is None:
                break
            if event.type == "message_stop":
                message = event.message
            elif event.type == "content_block_delta" and event.delta.type == "thinking_delta":
                yield {"type": "thinking", "text": event.delta.thinking}
            elif event.type == "content_block_delta" and event.delta.type == "text_delta":
                yield {"type": "answer", "text": event.delta.text}
    if message is None:
        raise Unfinished("The answer was cut. Try again.")
    if message.stop_reason == "refusal":
        raise Refused("The model declined to answer. Reword the question.")
    if message.stop_reason != "end_turn":
        raise Unfinished(f"The answer stopped short: {message.stop_reason}.")
    # The API rejects a blank text block, and a turn with no blocks.
    if blocks := [block for block in message.content if block.type != "text" or block.text.strip()]:
        history.append({"role": "assistant", "content": blocks})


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
    text: Annotated[str, Body(pattern=r"\S", max_length=10_000)],
    key: Annotated[str | None, Body(alias="history")] = None,
) -> AsyncIterator[dict[str, str]]:
    earlier = histories.get(key) if key else []
    if earlier is None:
        yield {"type": "error", "text": "This conversation has expired. Reload the page."}
        return
    history: list[MessageParam] = [*earlier, {"role": "user", "content": text}]
    # The status is already 200, so a failure goes in the stream.
    try:
        # When the browser leaves, FastAPI cancels this task, which closes the request to the API.
        async with aclosing(answer(history)) as events:
            async for event in events:
                yield event
        yield {"type": "done", "text": "Done.", "history": save(history)}
    except Unfinished as error:
        yield {"type": "refusal" if isinstance(error, Refused) else "error", "text": str(error)}
    except TimeoutError:
        yield {"type": "error", "text": "The answer took too long. Try again."}
    except anthropic.APIError as error:
        logging.exception("The stream failed")
        is_rejected = getattr(error, "status_code", None) in (400, 401, 402, 403, 404, 413)
        advice = "The server's log says why." if is_rejected else "Try again."
        yield {"type": "error", "text": f"The answer failed. {advice}"}


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=8100)  # Add your login before you open this up.
