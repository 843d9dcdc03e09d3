"""The web server. A turn runs in a task that pages only follow, so a reload loses nothing."""

import asyncio
import logging
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from fastapi import Body, Cookie, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse
from fastapi.sse import EventSourceResponse

import store
from store import Chat
from turn import Events, Json, Unfinished, take_turn

DEADLINE_SECONDS = 600  # For a whole turn. Pings reset the client's timeout, but not this.
WORDS = {"thinking", "text"}
# A retry withdraws the words of one response. An error withdraws all that the history lacks.
WITHDRAWS_BACK_TO = {"retry": {"question", "tool", "usage"}, "error": {"question", "tool"}}
Visitor = Annotated[str, Cookie(min_length=32)]
Question = Annotated[str, Body(embed=True, pattern=r"\S", max_length=10_000)]

app = FastAPI()
running: dict[str, tuple[Chat, asyncio.Task[None]]] = {}  # By visitor.
tabs: dict[asyncio.Queue[Json], str] = {}  # Each open page, and its visitor.


@app.get("/")
async def page(request: Request) -> FileResponse:
    response = FileResponse(Path(__file__).with_name("page.html"))
    response.headers["cache-control"] = "no-store"  # A shared cache must not pass the cookie on.
    if len(request.cookies.get("visitor", "")) < 32:
        visitor, is_https = secrets.token_urlsafe(32), request.url.scheme == "https"
        response.set_cookie("visitor", visitor, max_age=365 * 86400, httponly=True, secure=is_https)
    return response


@app.get("/events", response_class=EventSourceResponse)
async def follow(visitor: Visitor) -> Events:
    """The chat so far, and then each new event."""
    tab = asyncio.Queue[Json]()
    tabs[tab] = visitor
    try:
        yield {"type": "chat", "events": list(open_chat(visitor).events)}
        while event := await tab.get():
            yield event
    finally:
        del tabs[tab]


@app.post("/ask", status_code=202)
async def ask(visitor: Visitor, text: Question) -> None:
    if visitor in running:
        raise HTTPException(409, "An answer is still coming.")
    chat = open_chat(visitor)
    task = asyncio.create_task(answer(visitor, chat, text))
    running[visitor] = chat, task
    task.add_done_callback(lambda _: running.pop(visitor))


@app.post("/stop")
async def stop(visitor: Visitor) -> None:
    if visitor in running:
        _, task = running[visitor]
        task.cancel()  # This closes the request to the API, or interrupts the tool.
        await asyncio.wait([task])


@app.post("/clear")
async def clear(visitor: Visitor) -> None:
    if visitor in running:
        raise HTTPException(409, "An answer is still coming.")
    store.save(visitor, Chat())
    send(visitor, {"type": "chat", "events": []})


async def answer(visitor: str, chat: Chat, question: str) -> None:
    last = {"type": "stopped", "text": "Stopped before the end."}
    try:
        async with asyncio.timeout(DEADLINE_SECONDS):
            async for event in take_turn(chat.history, question):
                publish(visitor, chat, event)
        last = {"type": "done"}
    except Unfinished as error:
        last = {"type": "error", "text": str(error)}
    except Exception:  # The page must learn that the turn is over. The details are for the log.
        logging.exception("The turn failed")
        last = {"type": "error", "text": "The answer failed. The server's log says why."}
    finally:
        publish(visitor, chat, last)


def open_chat(visitor: str) -> Chat:
    if visitor in running:
        return running[visitor][0]
    chat = store.load(visitor)
    if chat.events and chat.events[-1]["type"] not in ("done", "stopped", "error"):
        chat.events.append({"type": "error", "text": "The server stopped during this answer."})
    return chat


def publish(visitor: str, chat: Chat, event: Json) -> None:
    kind, events = event["type"], chat.events
    if kind in WITHDRAWS_BACK_TO:
        start = max(i for i, old in enumerate(events) if old["type"] in WITHDRAWS_BACK_TO[kind])
        events[start:] = [old for old in events[start:] if old["type"] not in WORDS]
        send(visitor, {"type": "chat", "events": list(events)})
    send(visitor, event)
    if kind in WORDS and events[-1]["type"] == kind:
        event = {"type": kind, "text": events.pop()["text"] + event["text"]}
    events.append(event)
    if kind not in WORDS:  # So a tool starts only after "running" is on disk.
        store.save(visitor, chat)


def send(visitor: str, event: Json) -> None:
    for tab, owner in tabs.items():
        if owner == visitor:
            tab.put_nowait(event)


class Server(uvicorn.Server):
    async def shutdown(self, sockets: Any = None) -> None:
        for tab in tabs:
            tab.put_nowait({})  # Ends its response, for which Ctrl-C would wait for ever.
        await super().shutdown(sockets)


if __name__ == "__main__":
    port = int(os.environ.get("PORT", 8100))
    with suppress(KeyboardInterrupt):  # Add your login before you open this up.
        Server(uvicorn.Config(app, host="127.0.0.1", port=port)).run()
