"""The tool call that the user named, and the tools and results that a request holds."""

import json
from dataclasses import dataclass
from typing import Any, Self

from streamref.errors import StreamrefError, shortened
from streamref.probe.model import CALL, EMPTY_CALL, HALF_CALL, AgentCase
from streamref.replay.send_back.history import blocks_of, messages_of
from streamref.stream.assemble import type_of
from streamref.stream.jsontext import Json


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Json

    @classmethod
    def of(cls, name: str, arguments: str) -> Self:
        try:
            value = json.loads(arguments)
            _as_text(value)  # Python reads NaN, which JSON lacks.
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            raise StreamrefError(
                'The call\'s arguments must be a JSON object, like {"port": "Natal"} or {}. '
                f"They arrived as: {shortened(arguments, 200)}"
            )
        return cls(name, value)

    @property
    def whole(self) -> str:
        return _as_text(self.arguments)

    @property
    def half(self) -> str:
        """The JSON, cut inside its last value: `{"a": [1, "tide` of `{"a": [1, "tides!"]}`."""
        last: Any = self.arguments
        while last and isinstance(last, dict | list):
            last = [*last.values()][-1] if isinstance(last, dict) else last[-1]
        text, value = self.whole, _as_text(last)
        if isinstance(last, str):
            kept = _as_text(last[: len(last) * 3 // 4]).removesuffix('"')
        else:
            kept = value[: (len(value) + 1) // 2]
        return text[: text.rindex(value)] + kept

    def is_offered_in(self, request: Json) -> bool:
        return self.name in tool_names([request]) and type_of(request.get("tool_choice")) != "none"

    def content_for(self, case: AgentCase, request: Json) -> list[str | Json]:
        call = {"type": "tool_use", "name": self.name}
        calls: dict[str, Json] = {
            CALL: call | {"input": self.arguments},
            HALF_CALL: call | {"partial_json": self.half},
            EMPTY_CALL: call | {"partial_json": ""},
        }
        content: list[str | Json] = [*server_blocks(case, request), *case.content]
        return [calls.get(item, item) if isinstance(item, str) else item for item in content]


def tool_names(requests: list[Json]) -> list[str]:
    tools = (tool for request in requests for tool in blocks_of(request.get("tools")))
    return list(dict.fromkeys(str(tool["name"]) for tool in tools if "name" in tool))


def server_blocks(case: AgentCase, request: Json) -> list[Json]:
    declared = [type_of(tool) for tool in blocks_of(request.get("tools"))]
    fitting = (key for key in case.server_tools if any(kind.startswith(key) for kind in declared))
    return case.server_tools.get(next(fitting, ""), [])


def blocks_about(served: Json, request: Json) -> list[Json]:
    """The request's blocks that repeat or answer a call of the served message."""
    ids = [block["id"] for block in served["content"] if "id" in block]
    blocks = (block for message in messages_of(request) for _, block in message.blocks)
    return [block for block in blocks if block.get("id", block.get("tool_use_id")) in ids]


def results_for(served: Json, request: Json) -> list[Json]:
    return [block for block in blocks_about(served, request) if type_of(block) == "tool_result"]


def _as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)
