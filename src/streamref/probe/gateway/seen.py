"""What the two ends saw in one case, and how to say it in words."""

import json
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from streamref.capture.judge import Report, judge
from streamref.probe.gateway.cases import GatewayCase
from streamref.probe.gateway.client import Client
from streamref.probe.gateway.upstream import Upstream
from streamref.probe.result import quoted
from streamref.replay.queued import Response
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json

_KEPT_CHARACTERS = 20_000


@dataclass(frozen=True)
class Seen:
    """Both ends of one case, once it is over."""

    case: GatewayCase
    upstream: Upstream
    client: Client
    # Whether the gateway hung up on the upstream after the client had left.
    has_closed: bool
    # The `warnings` of the plain answer. They fail only the case `wire`.
    plain_warnings: Set[str]

    @cached_property
    def report(self) -> Report:
        """The checker's, on the response as it arrived."""
        head = f"HTTP/1.1 200 OK\r\ncontent-type: {self.client.headers.get('content-type', '')}"
        capture = head.encode() + b"\r\n\r\n" + self.client.body
        return judge(capture, self.upstream.spec, wire=True).report

    @cached_property
    def ideal(self) -> Report:
        """The checker's report on the stream that a perfect gateway makes of the whole answer."""
        message: Json = self.upstream.message
        if self.upstream.is_openai:
            # Thinking from such an upstream is unsigned, and a gateway may leave it out.
            kinds = ("text", "tool_use", *({"thinking"} & set(map(type_of, self.content))))
            blocks = [_unsigned(block) for block in message["content"] if block["type"] in kinds]
            message = message | {"content": blocks}
        body = Response.of_message(message, self.upstream.spec).body
        return judge(body, self.upstream.spec, wire=True).report

    @property
    def message(self) -> Json:
        return next(iter(self.report["messages"]), {})

    @property
    def content(self) -> list[Json]:
        return list(map(as_dict, self.message.get("content", [])))

    @property
    def warnings(self) -> set[str]:
        """The checker's warnings that are the gateway's doing.

        A perfect gateway gets some too, as when the token limit cuts a tool call. Those are left
        out, and so is a warning about token counts, which have a case of their own.
        """
        expected = {finding["rule"] for finding in self.ideal["findings"]} | {"usage-zero"}
        return {f["rule"] for f in self.report["findings"] if f["severity"] == "warning"} - expected

    @property
    def what_came(self) -> str:
        client = self.client
        if client.ending in ("unreachable", "unreadable"):
            return f"no readable response ({client.problem})."
        if client.status is None:
            return "a closed connection, with no status." if client.ending else "nothing in time."
        if client.status != 200 or not self.message:
            return f"status {client.status}, with {quoted(client.body.decode(errors='replace'))}"
        endings = {None: ", and the response stayed open", "drop": ", and the connection dropped"}
        then = f", then {quoted(error)}" if (error := client.error_event) else ""
        return f"{in_words(self.message)}{then}{endings.get(client.ending, '')}."

    @property
    def evidence(self) -> Json:
        received = self.client.body.decode(errors="backslashreplace")[:_KEPT_CHARACTERS]
        return {
            "sent": self.upstream.sent[:_KEPT_CHARACTERS],
            "status": self.client.status,
            "received": received,
        }


def _unsigned(block: Json) -> Json:
    return block | {"signature": ""} if type_of(block) == "thinking" else block


def essence(message: Json, without_calls: bool, without_signatures: bool) -> object:
    """What a client acts on. Calls may come in any order, as each is answered by its id."""
    content = list(map(as_dict, message.get("content", [])))
    # Words shorten a long text, so it is compared whole as well.
    text = "".join(str(block.get("text", "")) for block in content)
    blocks = _blocks({"content": list(map(_unsigned, content)) if without_signatures else content})
    calls = sorted(block for block in blocks if block.startswith("call "))
    others = [block for block in blocks if block not in calls]
    return text, others, [] if without_calls else calls, _ending(message)


def in_words(message: Json) -> str:
    return f"{', '.join(_blocks(message)) or 'no content'}, {_ending(message)}"


def _ending(message: Json) -> str:
    if not (reason := message.get("stop_reason")):
        return "no stop reason"
    sequence = f" at {quoted(message.get('stop_sequence'))}" if reason == "stop_sequence" else ""
    return f"stop reason {quoted(reason)}{sequence}"


def _blocks(message: Json) -> list[str]:
    """Each block in words. Text blocks in a row count as one, and an empty one as none."""
    described: list[str] = []
    for kind, group in groupby(map(as_dict, message.get("content", [])), type_of):
        if kind != "text":
            described += map(block_in_words, group)
        elif text := "".join(str(block.get("text", "")) for block in group):
            described.append(f"text {quoted(text)}")
    return described


def block_in_words(block: Json) -> str:
    if type_of(block) == "thinking":
        return f"thinking {quoted(block.get('thinking'))} signed {quoted(block.get('signature'))}"
    if type_of(block) == "redacted_thinking":
        return f"redacted thinking {quoted(block.get('data'))}"
    if type_of(block) != "tool_use":
        return f"a block of type {quoted(block.get('type'))}"
    if "partial_json" in block:
        return f"call {block.get('name')} with the broken JSON {quoted(block['partial_json'])}"
    arguments = json.loads(json.dumps(block.get("input"), sort_keys=True))
    return f"call {block.get('name')} with {quoted(arguments)}"
