"""`streamref record`, with the replay server standing in for the API."""

import json
import subprocess
import sys
from datetime import date
from types import SimpleNamespace
from unittest import mock

import pytest
from click.testing import CliRunner

from streamref import paths
from streamref.cli import main
from streamref.errors import StreamrefError
from streamref.relay import recorder
from streamref.replay.faults import Fault
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import open_recording, responses_of
from streamref.stream.shipped import shipped_spec
from tests.support import REQUEST, run_snippet, streamref, turns

SPEC = shipped_spec()
KEY = "dummy-key-that-must-not-be-saved"
OLD = (paths.RECORDINGS / "text.sse").read_bytes()
PYTHON = ("--", sys.executable, "-S", "-c")
READ_ONE = """
import os, urllib.request
url = os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages"
urllib.request.urlopen(url, b'{"stream": true}').read()
"""


def record(upstream, file, *arguments):
    env = {"ANTHROPIC_BASE_URL": upstream.url, "ANTHROPIC_API_KEY": KEY}
    env["TMPDIR"] = str(file.parent)
    return streamref("record", file, *arguments, env=env)


def record_here(upstream, file, *arguments, run=lambda words, env: subprocess.call(words, env=env)):
    """In this process, which saves starting streamref."""
    env = {"ANTHROPIC_BASE_URL": upstream.url, "ANTHROPIC_API_KEY": KEY}
    with (
        mock.patch("tempfile.tempdir", str(file.parent)),
        mock.patch.object(recorder, "run_command", run),
    ):
        return CliRunner().invoke(main, ["record", str(file), *arguments], env=env)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "text.sse").write_bytes(OLD)
    return tmp_path / "text.sse"


def test_several_turns_are_saved_with_date_and_model_and_no_secret(file):
    def run(words, env):
        with mock.patch("tests.support.keyless", return_value=env):
            return run_snippet(*words, SimpleNamespace(url=None))[1]

    with ReplayServer(turns("tool-loop")) as upstream:
        result = record_here(upstream, file, "--force", "--", "tool_loop.py", run=run)
    assert result.exit_code == 0, result.stderr
    saved = open_recording(str(file))
    assert saved.turns == upstream.turns
    assert (saved.about["origin"], saved.about["model"]) == ("recorded", "claude-sonnet-5-6")
    assert date.fromisoformat(saved.about["date"])
    assert saved.about["pt-BR"] == open_recording("text").about["pt-BR"]
    assert not any(
        word in file.read_text("utf-8").lower() for word in (KEY, "api-key", "content-type")
    )
    assert list(file.parent.iterdir()) == [file] and file.stat().st_mode & 0o777 == 0o600
    assert result.stderr.startswith(f"record: passing requests on to {upstream.url} ")


def test_it_does_not_overwrite_or_even_call_without_force(file):
    with ReplayServer(turns("refusal")) as upstream:
        result = record_here(upstream, file, *PYTHON, READ_ONE)
    assert (result.exit_code, upstream.requests, file.read_bytes()) == (2, [], OLD)
    assert "--force" in result.stderr


@pytest.mark.matrix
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
        result = record_here(upstream, file, "--force", *PYTHON, script)
    assert (result.exit_code, file.read_bytes()) == (2, OLD)
    assert said in result.stderr


def test_an_upstream_that_is_gone_is_reported(file):
    with ReplayServer([]) as upstream:
        pass
    result = record_here(upstream, file, "--force", *PYTHON, READ_ONE)
    assert "could not be reached" in result.stderr
    assert file.read_bytes() == OLD


TWIN = ("--", sys.executable, "snippets/streamed_twin.py")


@pytest.mark.exhaustive
def test_a_plain_call_and_a_streamed_one_each_get_their_own_answer_back(file):
    with ReplayServer(turns("stop-sequence", "text")) as upstream:
        live = record(upstream, file, "--force", *TWIN)
    assert "Saved 2 response(s)" in live.stderr
    messages = [turn.message(SPEC) for turn in responses_of(str(file))]
    assert messages == [turn.message(SPEC) for turn in upstream.turns]
    assert streamref("replay", file, *TWIN).stdout == live.stdout
    assert file.read_text("utf-8").count("was not streamed") == 1


@pytest.mark.exhaustive
def test_the_sdk_retries_an_upstream_reset_or_error_and_only_the_answer_is_saved(file):
    with ReplayServer([]) as upstream:
        upstream.replay.add(*turns("text"), Fault("drop"))  # Without streaming, no status comes.
        for response in [Response.of_error(529, SPEC), *turns("text", "refusal")]:
            upstream.replay.add(response)
        script = f"import anthropic; anthropic.Anthropic().messages.create(**{REQUEST})\n{READ_ONE}"
        result = record(upstream, file, "--force", "--", sys.executable, "-c", script)
    assert (result.returncode, len(upstream.requests)) == (0, 4), result.stderr
    assert [t.message(SPEC)["stop_reason"] for t in turns(str(file))] == ["end_turn", "refusal"]


def test_an_http_error_that_the_command_handles_keeps_its_place(file):
    first = READ_ONE.replace("true}", 'true, "n": 1}')
    script = f"import contextlib\nwith contextlib.suppress(OSError): exec({first!r})\n{READ_ONE}"
    with ReplayServer([Response.of_error(422, SPEC, "Too long."), *turns("text")]) as upstream:
        record_here(upstream, file, "--force", *PYTHON, script)
    error, answer = responses_of(str(file))
    assert (error.status, json.loads(error.body)["error"]["message"]) == (422, "Too long.")
    assert answer.body == upstream.turns[1].body


@pytest.mark.parametrize(
    ("ending", "said"),
    [("raise SystemExit(3)", "status 3"), ("open({!r}, 'w')", "made that file meanwhile")],
)
def test_a_failed_run_keeps_what_was_paid_for(tmp_path, ending, said):
    file = tmp_path / "new.sse"
    with ReplayServer(turns("refusal")) as upstream:
        script = READ_ONE + ending.format(str(file))
        result = record_here(upstream, file, *PYTHON, script)
    assert (result.exit_code, said in result.stderr) == (2, True)
    assert turns(result.stderr.split("kept in ")[1].strip()) == upstream.turns
    assert not file.exists() or not file.read_bytes()


@pytest.mark.exhaustive
def test_a_second_run_to_one_name_is_refused_before_it_calls(tmp_path):
    file = tmp_path / "new.sse"
    second = [sys.executable, "-m", "streamref", "record", str(file), "--force", "--", "true"]
    script = f"{READ_ONE}import subprocess; assert subprocess.call({second}) == 2"
    with ReplayServer(turns("refusal")) as upstream:
        result = record(upstream, file, "--", sys.executable, "-c", script)
    assert "Another run is recording" in result.stderr
    assert (turns(str(file)), list(tmp_path.iterdir())) == (upstream.turns, [file])


def test_a_folder_that_cannot_be_written_is_found_before_the_command_runs(tmp_path, monkeypatch):
    def read_only(*arguments, **options):
        raise OSError(30, "Read-only file system")

    # Permissions would not stop root, which runs the tests in a container.
    monkeypatch.setattr("pathlib.Path.touch", read_only)
    monkeypatch.setattr(recorder, "run_command", lambda *_: pytest.fail("the command ran"))
    with pytest.raises(StreamrefError, match="Read-only"):
        recorder.record(str(tmp_path / "new.sse"), ["true"], force=False)
