"""What the guide "Keep a conversation" says, tried with the real SDK and the guide's own JSON."""

import json
import re
from typing import get_args, get_type_hints

import anthropic
import httpx2
import pytest

from streamref import check, paths
from streamref.replay.environment import keyless
from streamref.replay.server import ReplayServer
from tests.support import REQUEST, client_for, run, turns

GUIDES = paths.DOCS / "en" / "guides"
GUIDE = (GUIDES / "conversation.md").read_text("utf-8")
INSTRUCTION, DROP_BLOCK, INTERRUPTED = map(json.loads, re.findall(r"(?s)```json(.*?)```", GUIDE))
AGAIN = {"role": "user", "content": "And the next?"}
FIRST = REQUEST | {
    "model": "claude-sonnet-5-6",
    "system": "Be brief.",
    "thinking": {"type": "adaptive"},
}


def answer(server, **request):
    with client_for(server).beta.messages.stream(**FIRST | request) as stream:
        blocks = [block.to_dict() for block in stream.get_final_message().content]
    return {"role": "assistant", "content": blocks}


@pytest.mark.exhaustive
def test_each_sdk_stores_the_blocks_as_the_api_sent_them(sdk_python):
    three_questions = (
        "from snippets.conversation import ask\n"
        """ask(ask(ask('{"system": "Be brief.", "messages": []}', 'When?'), 'Why?'), 'Sure?')"""
    )
    recorded = turns("thinking-omitted", "web-search", "text")
    with ReplayServer(recorded, check_requests=True) as server:
        result = run(sdk_python, "-B", "-c", three_questions, env=keyless(server.url))
    assert result.returncode == 0, result.stderr
    sent_back = [message["content"] for message in server.requests[2]["messages"][1::2]]
    assert sent_back == [check(turn.body)["messages"][0]["content"] for turn in recorded[:2]]


def test_a_changed_prompt_is_refused_but_an_added_instruction_and_drop_block_are_not():
    with ReplayServer(turns("thinking-text", "text", "text"), check_requests=True) as server:
        history = [*FIRST["messages"], answer(server), AGAIN]
        with pytest.raises(anthropic.BadRequestError, match="bound to a different conversation"):
            answer(server, messages=history, system="Answer in verse.")
        answer(server, messages=[*history, INSTRUCTION])
        answer(server, messages=history, system="Answer in verse.", **DROP_BLOCK)
    assert server.requests[-1]["thinking"] == DROP_BLOCK["thinking"]


def test_an_interrupted_call_needs_the_guides_result():
    with ReplayServer(turns("thinking-tool", "text"), check_requests=True) as server:
        history = [*FIRST["messages"], call := answer(server)]
        with pytest.raises(anthropic.BadRequestError, match="tool_result"):
            answer(server, messages=[*history, AGAIN])
        result = INTERRUPTED | {"tool_use_id": call["content"][-1]["id"]}
        answer(server, messages=[*history, {"role": "user", "content": [result]}, AGAIN])
    assert INTERRUPTED["content"] in (paths.SNIPPETS / "chat" / "turn.py").read_text("utf-8")


@pytest.mark.parametrize("code", re.findall(r"\| `(thread_\w+)` \|", GUIDE))
def test_the_sdks_thread_sends_the_whole_history_after_each_error(code):
    sent = []

    def respond(request):
        sent.append(json.loads(request.content))
        if sent[-1]["thread"]["type"] == "create":
            headers = {"content-type": "text/event-stream"}
            return httpx2.Response(200, headers=headers, text=turns("text")[0].body)
        error = {"type": "invalid_request_error", "message": "", "details": {"error_code": code}}
        return httpx2.Response(404 if code == "thread_not_found" else 400, json={"error": error})

    http_client = httpx2.Client(transport=httpx2.MockTransport(respond))
    client = anthropic.Anthropic(
        api_key="dummy", base_url="http://127.0.0.1:1", http_client=http_client
    )
    thread = client.beta.messages.thread(model="claude-sonnet-5-6", max_tokens=1024)
    for question in ("When?", "Sure?"):
        with thread.stream({"role": "user", "content": question}) as stream:
            stream.until_done()
    shapes = [(request["thread"]["type"], len(request["messages"])) for request in sent]
    assert shapes == [("create", 1), ("continue", 1), ("create", 3)]


def test_the_sdk_knows_the_betas_and_display_modes_that_the_guides_name():
    thinking = (GUIDES / "thinking.md").read_text("utf-8")
    betas = set(re.findall(r"[a-z-]+-20\d\d-\d\d-\d\d", GUIDE + thinking))
    assert len(betas) == 6
    assert betas <= set(get_args(get_args(anthropic.types.AnthropicBetaParam)[1]))
    display = get_type_hints(anthropic.types.beta.BetaThinkingConfigAdaptiveParam)["display"]
    modes = set(re.findall(r"(?m)^\| `(\w+)` \|", thinking)) - {"display"}
    assert modes == set(get_args(get_args(display)[0]))
