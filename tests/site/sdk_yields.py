"""What a Python loop receives for each wire event, taken from the real SDK."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

import pydantic

from streamref.reference import load
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.stream.assemble import type_of
from streamref.stream.jsontext import Json

_REQUEST: Json = {"model": "any", "max_tokens": 1, "messages": []}
# Fields shown as …, because the player's message pane already has their content.
_ELIDED = ("message", "usage", "citation", "content", "caller", "trigger", "stop_details")


def measure(turn: Response) -> Json:
    import anthropic
    import httpx2

    events = turn.events
    reference = load()
    beta = {e.name for e in (*reference.blocks, *reference.deltas) if e.status == "beta"}
    needs_beta = any(type_of(event.get("content_block")) in beta for event in events)
    with ReplayServer([turn, turn]) as server, httpx2.Client(trust_env=False) as direct:
        client = anthropic.Anthropic(api_key="dummy", base_url=server.url, http_client=direct)
        messages: Any = client.beta.messages if needs_beta else client.messages
        names = [type_of(event) for event in events]
        return {
            "api": "client.beta.messages" if needs_beta else "client.messages",
            "create": _aligned(names, messages.create(**_REQUEST, stream=True)),
            "stream": _aligned(names, messages.stream(**_REQUEST)),
        }


def _aligned(names: list[str], opened: AbstractContextManager[Iterable[Any]]) -> list[list[str]]:
    """For each event that the server sent, the objects that the SDK yielded because of it."""
    steps: list[list[str]] = [[] for _ in names]
    position = -1
    try:
        with opened as stream:
            for event in stream:
                if event.type in names[position + 1 :]:
                    position = names.index(event.type, position + 1)
                steps[position].append(_show(event))
    except Exception as error:
        cause = next((i for i in range(position + 1, len(names)) if names[i] != "ping"), -1)
        kind = getattr(error, "type", None)
        steps[cause].append(f"raise {type(error).__name__}({f'type={kind!r}' if kind else '…'})")
    return steps


def _show(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join('…' for _ in value)}]"
    if not isinstance(value, pydantic.BaseModel):
        return repr(value)
    fields = sorted(((k, v) for k, v in value if v is not None), key=lambda f: f[0] != "type")
    shown = (f"{key}={'…' if key in _ELIDED else _show(item)}" for key, item in fields)
    return f"{type(value).__name__.partition('[')[0]}({', '.join(shown)})"
