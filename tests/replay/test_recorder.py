"""`streamref record`, with the replay server standing in for the API."""

import sys
from datetime import date

import pytest

from streamref import paths
from streamref.replay.faults import Fault
from streamref.replay.recording import open_recording
from streamref.replay.server import ReplayServer
from tests.support import streamref, turns

KEY = "dummy-key-that-must-not-be-saved"
OLD = (paths.RECORDINGS / "text.sse").read_bytes()
READ_ONE = """
import os, urllib.request
url = os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages"
urllib.request.urlopen(url, b'{"stream": true}').read()
"""


def record(upstream, file, *arguments):
    env = {"ANTHROPIC_BASE_URL": upstream.url, "ANTHROPIC_API_KEY": KEY}
    return streamref("record", file, *arguments, env=env)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "text.sse").write_bytes(OLD)
    return tmp_path / "text.sse"


def test_several_turns_are_saved_with_date_and_model_and_no_secret(file):
    with ReplayServer(turns("tool-loop")) as upstream:
        result = record(upstream, file, "--force", "--", sys.executable, "snippets/tool_loop.py")
    assert result.returncode == 0, result.stderr
    saved = open_recording(str(file))
    assert saved.turns == upstream.turns
    assert (saved.about["origin"], saved.about["model"]) == ("recorded", "claude-sonnet-5")
    assert date.fromisoformat(saved.about["date"])
    assert saved.about["pt-BR"] == open_recording("text").about["pt-BR"]
    assert not any(
        word in file.read_text("utf-8").lower() for word in (KEY, "api-key", "content-type")
    )
    assert list(file.parent.iterdir()) == [file]


def test_it_does_not_overwrite_or_even_call_without_force(file):
    with ReplayServer(turns("refusal")) as upstream:
        result = record(upstream, file, "--", sys.executable, "-c", READ_ONE)
    assert (result.returncode, upstream.requests, file.read_bytes()) == (2, [], OLD)
    assert "--force" in result.stderr


@pytest.mark.parametrize(
    ("fault", "script", "said"),
    [
        (None, READ_ONE + "raise SystemExit(3)", "exited with status 3"),
        (None, "pass", "no streamed response"),
        (Fault("cut"), READ_ONE, "response 1 is incomplete"),
        (Fault("error"), READ_ONE, "response 1 is incomplete"),
        (Fault("drop"), READ_ONE, "response 1 is incomplete"),
    ],
    ids=["command-fails", "no-request", "cut", "error", "drop"],
)
def test_a_failed_run_leaves_the_old_recording_whole(file, fault, script, said):
    with ReplayServer(turns("refusal"), fault) as upstream:
        result = record(upstream, file, "--force", "--", sys.executable, "-c", script)
    assert (result.returncode, file.read_bytes()) == (2, OLD)
    assert said in result.stderr


def test_an_upstream_that_is_gone_is_reported(file):
    with ReplayServer([]) as upstream:
        pass
    result = record(upstream, file, "--force", "--", sys.executable, "-c", READ_ONE)
    assert "could not be reached" in result.stderr
    assert file.read_bytes() == OLD
