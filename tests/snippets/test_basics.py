import json
import re

import pytest

from streamref.replay.faults import Fault
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import names
from tests.snippets.failures import raised_after
from tests.support import run_snippet, sdk_message, serve_bodies, turns, without_nulls

BASICS = [
    "stream_text.py",
    "stream_text_async.py",
    "typed_events.py",
    "helper_events.py",
    "raw_sse.py",
    "final_message.py",
    "assemble_message.py",
]
FAULTS = [Fault("cut", 0), Fault("cut"), Fault("cut", 99), Fault("error"), Fault("drop")]


@pytest.mark.parametrize("fault", FAULTS, ids=str)
@pytest.mark.parametrize("name", BASICS)
def test_a_broken_stream_is_reported_and_fails(name, fault):
    with ReplayServer(turns("text"), fault) as server:
        _, failure = run_snippet(name, server)
    assert re.match(raised_after(fault), failure)


def agrees_with_the_beta_helper(body):
    expected = sdk_message(body)
    expected.pop("incomplete_content", None)
    with serve_bodies(body, body) as server:
        assembled, failure = run_snippet("assemble_message.py", server)
        assert without_nulls(json.loads(assembled)) == expected
        reason = expected["stop_reason"]
        short = f"RuntimeError: The answer stopped short: {reason}."
        assert failure == (None if reason in ("end_turn", "stop_sequence", "tool_use") else short)
        text = "".join(block["text"] for block in expected["content"] if block["type"] == "text")
        finished = reason in ("end_turn", "stop_sequence")
        printed = (text + "\n", None) if finished else (text, short)
        assert run_snippet("stream_text.py", server) == printed


@pytest.mark.parametrize(
    "name", sorted({*names()} - {"cut", "error-mid-stream", "max-tokens-in-tool", "resume"})
)
def test_agrees_with_the_beta_helper_on_the_recordings(name):
    for turn in turns(name):
        agrees_with_the_beta_helper(turn.body)


def test_an_incomplete_block_is_left_out_and_its_replay_is_merged():
    with ReplayServer(turns("resume")) as server:
        stopped, resumed = (run_snippet("assemble_message.py", server)[0] for _ in range(2))
    assert json.loads(stopped)["content"] == []
    assert json.loads(resumed)["content"] == sdk_message(turns("text")[0].body)["content"]


def test_cut_tool_json_is_never_assembled_into_an_input():
    with ReplayServer(turns("max-tokens-in-tool")) as server:
        output, failure = run_snippet("assemble_message.py", server)
    assert failure == "RuntimeError: The answer stopped short: max_tokens."
    call = json.loads(output)["content"][1]
    assert "input" not in call
    assert call["partial_json"].startswith('{"path": "notes.txt"')


@pytest.mark.parametrize("part", range(4))
def test_agrees_with_the_beta_helper_on_the_corpus(live_files, part):
    for file in live_files[part::4]:
        print(file.name)
        agrees_with_the_beta_helper(file.read_bytes().decode())
