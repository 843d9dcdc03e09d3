"""Makes a whole message from the little that a test cares about."""

import base64
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from streamref.errors import StreamrefError
from streamref.replay.queued import Response
from streamref.replay.sources.resumption import as_resumable, token_of, with_replayed_start
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.emit import emit
from streamref.stream.jsontext import Json
from streamref.stream.schema import UNKNOWN_BLOCK, Spec

Content = str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]
_ID_PREFIXES = {"server_tool_use": "srvtoolu", "mcp_tool_use": "mcptoolu"}
_PLAIN_TYPES: dict[str, type] = {"str": str, "dict": dict}
_CHARACTERS_PER_TOKEN = 4
_REFUSAL = {"type": "refusal", "category": None, "explanation": None}


@dataclass(frozen=True)
class Reply(Response):
    """A message whose model and input count, unless given, come from its request."""

    draft: Json = field(kw_only=True)
    spec: Spec = field(repr=False, kw_only=True)
    # The block that each resumption token continues. A test's replies share this dict.
    cut_blocks: dict[str, Json] = field(repr=False, kw_only=True, default_factory=dict)

    def given_to(self, request: Json, request_id: str) -> Response:
        usage = {"input_tokens": input_tokens(request)} | self.draft["usage"]
        message = {"model": str(request.get("model", "claude"))} | self.draft | {"usage": usage}
        sequences = request.get("stop_sequences")
        if message["stop_reason"] == "stop_sequence" and sequences and isinstance(sequences, list):
            message["stop_sequence"] = message["stop_sequence"] or sequences[0]
        if type_of(request.get("resumption")) != "enabled":
            return Response.of_message(message, self.spec)
        message = as_resumable(message, self.spec)
        cut = self.cut_blocks.get(token_of(request), {})
        if (token := token_of(message["stop_details"])) and message.get("incomplete_content"):
            self.cut_blocks[token] = as_dict(message["incomplete_content"][0])
        return Response.of_events(with_replayed_start(emit(message, self.spec), cut), message)


def compose(content: Content, fields: Json, spec: Spec, serials: Iterator[int]) -> Json:
    """The message, without what `Reply` adds. `serials` makes each id and signature unique."""
    known = spec["types"]["Message"]["fields"].keys() - {"content"}
    if unknown := sorted(fields.keys() - known):
        raise StreamrefError(
            f"A message has no field {unknown[0]!r}. It has: {', '.join(sorted(known))}."
        )
    given = _as_json([content] if isinstance(content, str | Mapping) else content)
    fields = _as_json({name: value for name, value in fields.items() if value is not None})
    if not isinstance(given, list) or not isinstance(fields.get("usage", {}), dict):
        raise StreamrefError("Give the content as text or a list of blocks, and usage as a dict.")
    blocks: list[Json] = []
    for block in given:
        blocks.append(_filled(block, blocks, spec, next(serials)))
    reason = fields.get("stop_reason") or _stop_reason(blocks, fields, spec)
    usage = {
        "cache_creation_input_tokens": 0,
        "cache_read_input_tokens": 0,
        "output_tokens": _tokens(given),
    }
    return {
        "id": f"msg_replay{next(serials):06}",
        "type": "message",
        "role": "assistant",
        "content": blocks,
        "stop_reason": reason,
        "stop_sequence": None,
        "stop_details": dict(_REFUSAL) if reason == "refusal" else None,
        **fields,
        "usage": usage | fields.get("usage", {}),
    }


def _stop_reason(blocks: list[Json], fields: Json, spec: Spec) -> str:
    if any(spec["blocks"].get(block["type"], UNKNOWN_BLOCK)["client_runs"] for block in blocks):
        return "tool_use"
    # Only a summary that the request asked for is signed, and it is the whole response.
    if len(blocks) == 1 and blocks[0]["type"] == "compaction" and blocks[0].get("signature"):
        return "compaction"
    return "stop_sequence" if "stop_sequence" in fields else "end_turn"


def _filled(block: Any, earlier: list[Json], spec: Spec, serial: int) -> Json:
    if isinstance(block, str):
        return {"type": "text", "text": block}
    if not (kind := type_of(block)):
        raise StreamrefError(f'Block {len(earlier)} must be text, or a dict with a "type".')
    opaque = base64.b64encode(f"constructed {serial}".encode()).decode()
    defaults: Json = {
        "id": f"{_ID_PREFIXES.get(kind, 'toolu')}_replay{serial:06}",
        "input": {},
        "thinking": "",
        "signature": opaque,
        "data": opaque,
    }
    # A server tool's result answers the latest call that the server ran.
    if calls := [call["id"] for call in earlier if call["type"] in _ID_PREFIXES]:
        defaults["tool_use_id"] = calls[-1]
    needs = spec["blocks"].get(kind, UNKNOWN_BLOCK)["needs"]
    filled = dict(block)
    for name, field_spec in spec["types"]["ContentBlock"]["variants"].get(kind, {}).items():
        if name not in block and (name == needs or not field_spec["optional"]):
            if name not in defaults:
                raise StreamrefError(f"Block {len(earlier)} ({kind}) needs {name!r}.")
            filled[name] = defaults[name]
        elif name in block and not isinstance(
            block[name], _PLAIN_TYPES.get(field_spec["type"], object)
        ):
            raise StreamrefError(
                f"In block {len(earlier)} ({kind}), {name!r} must be a {field_spec['type']}."
            )
    return filled


def _as_json(value: object) -> Any:
    """A copy that later edits cannot change. The SDK's own objects become dicts."""

    def plain(item: Any) -> Any:
        if hasattr(item, "to_dict"):
            return item.to_dict(mode="json")
        raise TypeError(f"{type(item).__name__} is not JSON")

    try:
        return json.loads(json.dumps(value, allow_nan=False, default=plain))
    except (TypeError, ValueError) as error:
        raise StreamrefError(f"A reply must be JSON: {error}.") from None


def input_tokens(request: Json) -> int:
    """The same made-up count for `count_tokens` and for the usage of a reply."""
    return _tokens([request.get(name) for name in ("system", "tools", "messages")])


def _tokens(value: object) -> int:
    """A stand-in that grows with the text. It is not the API's count."""
    return len(json.dumps(value, ensure_ascii=False)) // _CHARACTERS_PER_TOKEN + 1
