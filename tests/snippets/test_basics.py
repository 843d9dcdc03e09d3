import json
import re

import pytest

from streamref.replay.faults import Fault
from streamref.replay.recording import names
from streamref.replay.server import ReplayServer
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
    assert re.search("was cut|failed", failure)


def agrees_with_the_beta_helper(body):
    expected = sdk_message(body)
    expected.pop("incomplete_content", None)
    with serve_bodies(body, body) as server:
        assembled, failure = run_snippet("assemble_message.py", server)
        assert (without_nulls(json.loads(assembled)), failure) == (expected, None)
        text = "".join(block["text"] for block in expected["content"] if block["type"] == "text")
        assert run_snippet("stream_text.py", server) == (text + "\n", None)


@pytest.mark.parametrize(
    "name", sorted({*names()} - {"cut", "error-mid-stream", "max-tokens-in-tool"})
)
def test_agrees_with_the_beta_helper_on_the_recordings(name):
    for turn in turns(name):
        agrees_with_the_beta_helper(turn.body)


def test_cut_tool_json_is_never_assembled_into_an_input():
    with ReplayServer(turns("max-tokens-in-tool")) as server:
        output, _ = run_snippet("assemble_message.py", server)
    call = json.loads(output)["content"][1]
    assert "input" not in call
    assert call["partial_json"].startswith('{"path": "notes.txt"')


@pytest.mark.parametrize("part", range(4))
def test_agrees_with_the_beta_helper_on_the_corpus(live_files, part):
    for file in live_files[part::4]:
        print(file.name)
        agrees_with_the_beta_helper(file.read_bytes().decode())
