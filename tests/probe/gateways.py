"""Small gateways to probe: a faithful one for each upstream, and ways to give it one fault."""

import gzip
import http.client
import json
import re
import runpy
import socket
import time
from contextlib import closing, contextmanager

from streamref.capture.http.inflate import Inflater
from streamref.probe.gateway.cases import GATEWAY_CASES
from streamref.probe.gateway.run import MODEL, GatewayProbe
from streamref.replay.loopback import ApiHandler, LoopbackServer
from streamref.stream.emit import frame
from tests.support import ROOT

emit = runpy.run_path(str(ROOT / "snippets" / "emitter.py"))["emit"]
STOP_REASONS = {
    "stop": "end_turn",
    "tool_calls": "tool_use",
    "length": "max_tokens",
    "content_filter": "refusal",
}
PASSED_DOWN = ("request-id", "retry-after", "x-should-retry")
ENDING = [
    {"type": "content_block_stop", "index": 0},
    {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 9}},
    {"type": "message_stop"},
]


class Forwarder(ApiHandler):
    """Passes Messages requests on. Each method is a step that a faulty gateway can replace."""

    upstream_path = "/v1/messages"

    def respond(self, body):
        self.request_body = json.loads(body)
        with closing(self.call()) as response:
            self.passed_down = {k: v for k, v in response.getheaders() if k in PASSED_DOWN}
            if response.status != 200:
                status, headers, error = self.error(response)
                self.begin(status, headers.items())
                self.send_chunk(json.dumps(error).encode())
            else:
                self.begin(200, self.stream_headers().items())
                try:
                    self.send(self.frames(response))
                except http.client.IncompleteRead:
                    self.close_connection = True
                    return
        self.send_chunk(b"")

    def call(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.upstream_port, timeout=20)
        request = json.dumps(self.upstream_body())
        connection.request("POST", self.upstream_path, request, self.upstream_headers())
        with connection.sock:  # The response keeps the socket open, until it is closed too.
            return connection.getresponse()

    def upstream_body(self):
        return self.request_body

    def upstream_headers(self):
        return {k: v for k, v in self.headers.items() if k.lower().startswith("anthropic-")}

    def stream_headers(self):
        return {"content-type": "text/event-stream"} | self.passed_down

    def error(self, response):
        return response.status, self.passed_down, json.loads(response.read())

    def lines(self, response):
        rest = b""
        while data := response.read1():
            *lines, rest = (rest + data).split(b"\n")
            yield from (line.decode(errors="replace") for line in lines)

    def data(self, response):
        lines = (line for line in self.lines(response) if line.startswith("data: {"))
        return (json.loads(line.removeprefix("data: ")) for line in lines)

    def events(self, response):
        return self.data(response)

    def frames(self, response):
        return map(frame, self.events(response))

    def send(self, frames):
        for text in frames:
            self.send_chunk(text.encode())


class Translator(Forwarder):
    """The guide's emitter, in front of Chat Completions."""

    upstream_path = "/v1/chat/completions"

    def upstream_body(self):
        kept = {name: self.request_body[name] for name in ("model", "stream")}
        return kept | {"messages": list(self.messages()), "stream_options": {"include_usage": True}}

    def messages(self):
        for message in self.request_body["messages"]:
            if isinstance(message["content"], str):
                yield message
                continue
            said = {"role": message["role"], "content": ""}
            for block in message["content"]:
                said["content"] += block.get("text", "")
                if block["type"] == "tool_result":
                    result = {"tool_call_id": block["tool_use_id"], "content": block["content"]}
                    yield {"role": "tool", **result}
                elif block["type"] == "tool_use":
                    function = {"name": block["name"], "arguments": json.dumps(block["input"])}
                    call = {"id": block["id"], "type": "function", "function": function}
                    said.setdefault("tool_calls", []).append(call)
            yield said

    def error(self, response):
        status, headers, body = super().error(response)
        kind = "rate_limit_error" if status == 429 else "api_error"
        error = {"type": kind, "message": body["error"]["message"]}
        return status, headers, {"type": "error", "error": error}

    def chunks(self, response):
        ids, reason, usage = {}, None, {"prompt_tokens": 0, "completion_tokens": 0}
        for chunk in self.data(response):
            usage = chunk.get("usage") or usage
            for choice in chunk["choices"]:
                reason = choice["finish_reason"] or reason
                calls = [
                    {
                        "id": ids.setdefault(call["index"], call.get("id")),
                        "name": call["function"].get("name"),
                        "json": call["function"]["arguments"],
                    }
                    for call in choice["delta"].get("tool_calls", [])
                ]
                thinking, text = map(choice["delta"].get, ("reasoning_content", "content"))
                yield {"thinking": thinking, "text": text, "calls": calls}
        counts = {
            "input_tokens": usage["prompt_tokens"],
            "output_tokens": usage["completion_tokens"],
        }
        yield {"stop_reason": STOP_REASONS.get(reason), "usage": counts}

    def events(self, response):
        frames = emit("another-model", self.chunks(response))
        return (json.loads(text.partition("data: ")[2]) for text in frames)


FAITHFUL = {"anthropic": Forwarder, "openai": Translator}


def changing(step, change):
    """A trait: `change` gets what a step of the faithful gateway returns, and returns another."""

    def trait(base):
        def changed(self, *arguments):
            return change(getattr(base, step)(self, *arguments))

        return type("Changed", (base,), {step: changed})

    return trait


def replacing(**steps):
    """A trait that puts other functions in place of whole steps."""
    return lambda base: type("Replaced", (base,), steps)


def rewriting(old, new):
    return changing("frames", lambda frames: (text.replace(old, new) for text in frames))


def rewriting_request(pattern, new):
    return changing(
        "upstream_body", lambda body: json.loads(re.sub(pattern, new, json.dumps(body)))
    )


def changing_status(old, new):
    return changing("error", lambda error: (new, *error[1:]) if error[0] == old else error)


def turning_away(refuses, status=503):
    """A trait: it answers by itself if `refuses(handler, body)`."""

    def trait(base):
        def respond(self, body):
            if not refuses(self, body):
                return base.respond(self, body)
            self.begin(status, [])
            self.send_chunk(b"Not now")
            return self.send_chunk(b"")

        return replacing(respond=respond)(base)

    return trait


def impatient(base):
    """A trait: to keep the client waiting, it sends 200 if the upstream is slow to fail."""

    def respond(self, body):
        self.started = time.monotonic()
        base.respond(self, body)

    def error(self, response):
        status, *rest = base.error(self, response)
        return 200 if time.monotonic() - self.started > 0.7 else status, *rest

    return replacing(respond=respond, error=error)(base)


def inflating(self, response):
    inflater, rest = Inflater(response.getheader("content-encoding", ""), 10**6), b""
    while data := response.read1():
        *lines, rest = (rest + inflater.feed(data)).split(b"\n")
        yield from (line.decode() for line in lines)


def losing_text_after_thinking(events):
    """Starts the text block, but forgets the delta that caused that."""
    is_armed = False
    for event in events:
        kind = event.get("delta", {}).get("type")
        if kind == "text_delta" and is_armed:
            is_armed = False
            continue
        is_armed |= kind == "thinking_delta"
        yield event


def leaving_out(word):
    return changing("frames", lambda frames: (text for text in frames if word not in text))


def decode_each_chunk(self, response):
    rest = ""
    while data := response.read1():
        *lines, rest = (rest + data.decode(errors="replace")).split("\n")
        yield from lines


def finishing(when):
    """A trait: it makes up an ending after a `cut`, a `drop` or an `error`."""

    def trait(base):
        class Finishing(base):
            failure = "cut"

            def data(self, response):
                try:
                    for data in super().data(response):
                        self.failure = "error" if "error" in data else self.failure
                        yield data
                except http.client.IncompleteRead:
                    self.failure = "drop"

            def events(self, response):
                for event in super().events(response):
                    if event["type"] == "error":
                        break
                    yield event
                    if event["type"] == "message_stop":
                        return
                error = {"type": "error", "error": {"type": "api_error", "message": "It failed."}}
                yield from ENDING if self.failure == when else [error]

        return Finishing

    return trait


def one_behind(frames):
    """Keeps each piece of text until the next event that is not a ping."""
    held = []
    for text in frames:
        if "event: ping" not in text:
            yield from held
            held = []
        if "text_delta" in text:
            held = [text]
        else:
            yield text
    yield from held


def by_last_call(chunks):
    """Gives each piece to the call that began last, whatever its index."""
    last = None
    for chunk in chunks:
        for call in chunk.get("calls", []):
            last = call["id"] = call["id"] if call["name"] else last
        yield chunk


def without_empty_calls(events):
    held = []
    for event in events:
        if held or event.get("content_block", {}).get("name") == "get_time":
            held.append(event)
            if event["type"] == "content_block_stop":
                held = []
        else:
            yield event


def limit_unless_in_call(events):
    has_call = False
    for event in events:
        has_call |= event.get("content_block", {}).get("type") == "tool_use"
        if has_call and event["type"] == "message_delta":
            event["delta"]["stop_reason"] = "tool_use"
        yield event


def ending_any_call(events):
    """Takes a tool call that has begun for the answer's stop reason."""
    has_call = False
    for event in events:
        has_call |= event.get("content_block", {}).get("type") == "tool_use"
        yield event
        if event["type"] == "message_stop":
            return
    if has_call:
        stop, delta, last = ENDING
        yield from (stop, delta | {"delta": {"stop_reason": "tool_use"}}, last)


def assuming_tool_use(chunks):
    """The same fault before the emitter, which holds calls back until a stop reason."""
    has_call = False
    for chunk in chunks:
        has_call |= bool(chunk.get("calls"))
        if has_call and "stop_reason" in chunk:
            chunk["stop_reason"] = chunk["stop_reason"] or "tool_use"
        yield chunk


def finishing_calls(base):
    step = ("chunks", assuming_tool_use) if base is Translator else ("events", ending_any_call)
    return changing(*step)(base)


def one_id(events):
    for event in events:
        if "id" in event.get("content_block", {}):
            event["content_block"]["id"] = "toolu_1"
        yield event


def keep_reading(self, frames):
    for text in frames:
        try:
            self.send_chunk(text.encode())
        except ConnectionError:
            continue


def send_compressed(self, frames):
    self.send_chunk(gzip.compress("".join(frames).encode()))


def retrying(base):
    """A trait: it asks again after an HTTP error, for as long as that takes."""

    def call(self):
        while (response := base.call(self)).status != 200:
            response.close()
            time.sleep(0.05)
        return response

    return type("Retrying", (base,), {"call": call})


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(handler):
    with LoopbackServer(0, handler) as gateway:
        gateway.upstream_port = free_port()
        yield gateway


def probe(handler, upstream="anthropic", only=None, timeout=15, model=MODEL, headers=()):
    """The result of each case by its name. The plain case always runs."""
    cases = [case for case in GATEWAY_CASES if not only or case.name in ("plain", *only)]
    with serving(handler) as gateway:
        ends = GatewayProbe(gateway.url, gateway.upstream_port, upstream, model, headers, timeout)
        with ends.server:
            return {case.name: ends.try_case(case) for case in cases}
