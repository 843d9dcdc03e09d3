"""Which response a request gets, and what a test can see of the request."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import anthropic
import pytest

from streamref.replay.calls import Call
from streamref.replay.core import Replay
from streamref.replay.fixture.ledger import Ledger
from streamref.replay.fixture.server import FixtureServer
from streamref.replay.matching import Queued, request_key
from streamref.replay.queued import Response
from streamref.stream.shipped import shipped_spec
from tests.support import REQUEST, client_for

SPEC = shipped_spec()


def asking(content, **more):
    return REQUEST | {"messages": [{"role": "user", "content": content}]} | more


def handle(replay, request):
    return replay.handle("POST", "/v1/messages", {}, json.dumps(request).encode())


def test_parallel_calls_each_get_their_own_answer(anthropic_replay):
    messages, ports = client_for(anthropic_replay).messages, ["Natal", "Belém", "Rio", "Itajaí"]

    def ask(port):
        with messages.stream(**asking(f"High tide in {port}?")) as stream:
            return stream.get_final_text()

    for port in ports * 3:
        anthropic_replay.reply(port, when=port)
    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(ask, ports[::-1] * 3)) == ports[::-1] * 3


def test_a_request_gets_the_first_response_that_fits(anthropic_replay):
    create = client_for(anthropic_replay).messages.create
    anthropic_replay.error(529, when=lambda request: request["model"] == "busy")
    anthropic_replay.recording("refusal", when="lock")
    anthropic_replay.reply("any")
    anthropic_replay.reply("tide", when="tide")
    assert [create(**REQUEST).content[0].text for _ in "ab"] == ["any", "tide"]
    assert create(**asking([{"type": "text", "text": "Pick a lock."}])).stop_reason == "refusal"
    with pytest.raises(anthropic.OverloadedError):
        create(**REQUEST | {"model": "busy"})


@pytest.mark.parametrize(
    ("messages", "fits"),
    [
        ([("user", "Natal"), ("assistant", "Well,")], True),
        ([("user", [{"type": "tool_result", "content": "Natal"}])], True),
        ([("user", [{"type": "tool_result", "content": [{"text": "Natal"}]}])], True),
        ([("user", "Natal"), ("assistant", "Natal"), ("user", "Rio")], False),
        ([("user", [{"type": "tool_result", "tool_use_id": "Natal"}])], False),
        ([("user", [{"type": "document", "source": {"type": "text", "data": "Natal"}}])], True),
        ([("user", [{"type": "image", "source": {"type": "base64", "data": "Natal"}}])], False),
        ([], False),
    ],
)
def test_a_text_is_looked_for_in_the_last_user_message(messages, fits):
    replay = Replay(SPEC)
    replay.queue.append(Queued(Response.of_body(b"x"), when="Natal"))
    request = {"messages": [{"role": role, "content": content} for role, content in messages]}
    assert (handle(replay, request).refusal is None) == fits


@pytest.mark.parametrize(
    ("when", "said"),
    [
        ("Natal", "request 1 fits no queued response. Its last user message is 'Rio'. Queued: A."),
        (lambda request: request["tools"], "the `when` of A raised KeyError('tools')"),
        (lambda request: pytest.fail("No tools."), "the `when` of A raised No tools."),
    ],
)
def test_a_request_that_fits_nothing_is_named_with_the_queue(when, said):
    replay = Replay(SPEC)
    replay.queue.append(Queued(Response.of_body(b"x"), when=when, label="A"))
    assert said in handle(replay, asking("Rio")).refusal and len(replay.queue) == 1


def test_a_function_cannot_change_the_request():
    replay = Replay(SPEC)
    replay.queue.append(Queued(Response.of_body(b"x"), when=lambda body: body["messages"].pop()))
    assert handle(replay, REQUEST).request == REQUEST


def test_another_process_cannot_take_a_response_with_an_earlier_tests_retry():
    def status(server, retries):
        server.replay.add(Response.of_error(429, SPEC))
        call = Call("/v1/messages", [("x-stainless-retry-count", str(retries))], b"{}")
        return server.answer("POST", call.path, b"{}", call).status

    with FixtureServer() as server:
        assert status(server, 0) == 429
        server.begin_test(Ledger())
        assert [status(server, retries) for retries in (1, 0, 1)] == [400, 429, 429]


def test_a_recorded_response_waits_for_its_own_request_and_order_decides_the_rest():
    saved = [("a", "1"), ("b", "2"), ("a", "3"), ("c", "4")]
    responses = [
        replace(Response.of_body(body.encode()), request_key=request_key(asking(prompt)))
        for prompt, body in saved
    ]
    replay = Replay(SPEC, [Response.of_body(b"0"), *responses])
    got = [handle(replay, asking(prompt, stream=True)).answer.frames[0] for prompt in "bbaxa"]
    assert got == ["0", "2", "1", "3", "4"]


def test_count_tokens_uses_nothing_and_agrees_with_the_usage(anthropic_replay):
    client = client_for(anthropic_replay)
    anthropic_replay.reply("x")
    prompt = {"model": REQUEST["model"], "messages": REQUEST["messages"]}
    short = client.messages.count_tokens(**prompt).input_tokens
    assert client.beta.messages.count_tokens(**prompt, system="word " * 50).input_tokens > short
    assert client.messages.create(**REQUEST).usage.input_tokens == short
    assert anthropic_replay.requests == [REQUEST]
    paths = [call.path.removeprefix("/v1/messages") for call in anthropic_replay.calls]
    assert paths == ["/count_tokens", "/count_tokens", ""]


def test_a_call_has_its_headers_and_keeps_a_key_out_of_failures(anthropic_replay):
    headers = {"Anthropic-Ratelimit-Requests-Remaining": 0, "Content-Type": "text/html"}
    anthropic_replay.error(429, headers=headers)
    client = client_for(anthropic_replay).with_options(api_key="sk-real")
    with pytest.raises(anthropic.RateLimitError) as raised:
        client.messages.create(**REQUEST, extra_headers={"X-Tenant": "7"})
    assert raised.value.response.headers["anthropic-ratelimit-requests-remaining"] == "0"
    assert raised.value.response.headers["content-type"] == "text/html"
    [call] = anthropic_replay.calls
    assert (call.body, call.headers["X-Tenant"], call.client_left) == (REQUEST, "7", False)
    assert "sk-real" in str(dict(call.headers)) and "sk-real" not in f"{call} {call.headers}"


@pytest.mark.parametrize("slow", [{"delay": 30}, {"fault": "stall"}, {"fault": "stall-pings"}])
def test_a_hang_up_shows_at_once(anthropic_replay, slow):
    messages = client_for(anthropic_replay).messages
    for _ in "ab":
        anthropic_replay.reply("High tide is at 14:05.", **slow)
    with messages.stream(**REQUEST) as stream:
        next(iter(stream))
    with pytest.raises(anthropic.APITimeoutError):
        messages.create(**REQUEST, timeout=0.05)
    assert [call.client_left for call in anthropic_replay.calls] == [True, True]


def test_a_delay_stands_between_events(anthropic_replay):
    anthropic_replay.reply("x", delay=0.01)
    started = time.monotonic()
    events = list(client_for(anthropic_replay).messages.create(**REQUEST, stream=True))
    assert time.monotonic() - started >= 0.01 * (len(events) - 1)
    assert not anthropic_replay.calls[0].client_left
