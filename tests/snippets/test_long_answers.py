"""The snippets whose answer takes more than one request: what each sends back."""

import base64
import os
import runpy
from unittest import mock

import pytest

from streamref import paths
from streamref.replay.environment import keyless
from streamref.replay.faults import Fault
from streamref.replay.server import ReplayServer
from tests.support import run_snippet, serve_bodies, turns

ANSWER = "High tide in São Luís is at 14:05, at about 5.8 metres.\n"
CUT, REST = turns("max-tokens-in-text")


def on(snippet, *bodies):
    with serve_bodies(*bodies) as server:
        return *run_snippet(snippet, server), server.requests


def names_after(snippet, recording):
    with ReplayServer(turns(recording)) as server, mock.patch.dict(os.environ, keyless(server.url)):
        return runpy.run_path(str(paths.SNIPPETS / snippet), run_name="__main__"), server.requests


@pytest.mark.parametrize("first", [CUT.body, turns("cut")[0].body], ids=["max_tokens", "cut"])
def test_a_continuation_quotes_the_text_and_never_prefills(first):
    output, failure, requests = on("continue_answer.py", first, REST.body)
    assert (output, failure) == (ANSWER, None)
    assert [turn["role"] for turn in requests[1]["messages"]] == ["user", "user"]
    assert requests[1]["messages"][1]["content"].endswith("\nHigh tide in São Luís is")


def test_a_dropped_connection_is_continued():
    with ReplayServer(turns("text"), Fault("drop", 5, once=True)) as server:
        _, failure = run_snippet("continue_answer.py", server)
    assert failure is None
    assert server.requests[1]["messages"][1]["content"].endswith("\nHigh tide in São Luís is")


def test_continuing_gives_up_and_never_follows_a_refusal():
    _, failure, requests = on("continue_answer.py", *[CUT.body] * 5)
    assert (failure, len(requests)) == ("RuntimeError: The answer stopped short: max_tokens.", 4)
    _, failure, requests = on("continue_answer.py", turns("refusal")[0].body, REST.body)
    assert (failure, len(requests)) == ("RuntimeError: The answer stopped short: refusal.", 1)


def test_the_middleware_sends_the_token_in_the_resumption_parameter():
    names, (first, second) = names_after("resume.py", "resume")
    token = base64.b64encode(b"constructed token").decode()
    assert first["resumption"] == {"type": "enabled"}
    assert second == first | {"resumption": {"type": "enabled", "token": token}}
    assert [block.text + "\n" for block in names["message"].content] == [ANSWER]


def test_the_middleware_stops_without_an_exception_when_no_resume_is_left():
    _, failure, requests = on("resume.py", *[turns("resume")[0].body] * 5)
    assert (failure, len(requests)) == ("RuntimeError: The answer stopped short: max_tokens.", 4)


@pytest.mark.parametrize("kind", ["cut", "drop", "error"])
def test_the_middleware_does_not_resume_a_broken_stream(kind):
    with ReplayServer(turns("resume"), Fault(kind, 4)) as server:
        _, failure = run_snippet("resume.py", server)
    assert failure
    assert len(server.requests) == 1


def test_a_paused_turn_goes_back_with_its_container_and_tools():
    names, (first, second) = names_after("long_turn.py", "long-turn")
    assert "container" not in first
    assert (second["container"], second["tools"]) == ("container_01Constructed", first["tools"])
    [_, paused] = second["messages"]
    assert [block["type"] for block in paused["content"]] == ["thinking", "text", "server_tool_use"]
    assert "thinking" not in [block.type for block in names["history"][-1]["content"]]


def test_only_blocks_before_the_last_fallback_are_left_out():
    def block(kind, **fields):
        return mock.Mock(spec=["type", *fields], type=kind, **fields)

    dropped = [block(kind) for kind in ("thinking", "redacted_thinking", "connector_text")]
    dropped += [block("tool_use", id="a"), block("server_tool_use", id="unanswered")]
    kept = [block("text", text="So far."), block("fallback"), block("server_tool_use", id="b")]
    kept += [block("web_search_tool_result", tool_use_id="b")]
    after = [block("fallback"), *dropped]
    blank = block("text", text="\n\n")
    to_send_back = names_after("long_turn.py", "text")[0]["to_send_back"]
    assert to_send_back([blank, *dropped, *kept, *dropped, *after]) == [*kept, *after]
    assert to_send_back(dropped) == dropped


def test_a_summary_on_demand_becomes_the_whole_history():
    names, [request] = names_after("compact.py", "compaction-on-demand")
    assert request["compaction"] == {"type": "summarize"}
    [turn] = names["history"]
    assert [block.to_dict().keys() for block in turn["content"]] == [
        {"type", "content", "signature"}
    ]
