"""`streamref watch` as a command."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from streamref import check
from streamref.relay import reporter
from tests.conftest import require
from tests.relay.scripted import (
    BODY,
    FRAMES,
    HALF,
    HEALTHY,
    KEY,
    LAST_CHUNK,
    STREAM_HEAD,
    WAIT,
    Scripted,
    body_of,
    call_for,
    chunk,
    close,
    connect,
    received,
    request,
)
from tests.support import ROOT, streamref

READ_ONE = """
import os, sys, urllib.request
url = os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages"
headers = {"x-api-key": os.environ["ANTHROPIC_API_KEY"]}
response = urllib.request.urlopen(urllib.request.Request(url, b'{"stream": true}', headers))
"""


def watch(upstream, *arguments, **options):
    return streamref(
        "watch", "--to", upstream.url, *arguments, env={"ANTHROPIC_API_KEY": KEY}, **options
    )


@contextmanager
def watching(upstream, *arguments, **options):
    """In a process group of its own, as in a terminal."""
    command = [sys.executable, "-m", "streamref", "watch", "--to", upstream.url, *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    env = os.environ | {"ANTHROPIC_API_KEY": KEY}
    with subprocess.Popen(command, env=env, start_new_session=True, **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def address(process):
    return process.stdout.readline().strip().removeprefix("export ANTHROPIC_BASE_URL=")


def test_the_command_keeps_its_input_output_and_status(tmp_path):
    script = READ_ONE + "print(input(), len(response.read())); sys.exit(3)"
    folder = tmp_path / "new" / "captures"
    with Scripted(HEALTHY) as upstream:
        result = watch(upstream, "--save", folder, "--", sys.executable, "-c", script, input="Hi")
    [file], [start, line] = folder.iterdir(), result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (3, f"Hi {len(BODY)}\n")
    assert start == f"watch: passing requests on to {upstream.url} (from --to)."
    assert line.startswith("watch #1: complete, end_turn") and line.endswith(str(file))
    assert KEY.encode() in upstream.requests[0] and KEY not in line + file.read_text("utf-8")


@pytest.mark.matrix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_with_no_command_it_serves_until_ctrl_c_and_saves_what_is_open(tmp_path, number):
    with (
        Scripted(HALF) as upstream,
        watching(upstream, "--save", tmp_path) as process,
        connect(address(process)) as client,
    ):
        client.sendall(request())
        received(client, len(body_of(HALF)))
        os.killpg(process.pid, number)
        said = process.communicate(timeout=WAIT)[1]
    [file] = tmp_path.iterdir()
    assert (process.returncode, "watch #1: incomplete" in said) == (0, True)
    assert [f["rule"] for f in check(file.read_bytes())["findings"]] == ["watch-interrupted"]


@pytest.mark.exhaustive
def test_ctrl_c_ends_the_command_and_saves_its_stalled_response(tmp_path):
    script = READ_ONE + f"response.read({len(b''.join(FRAMES[:4]))}); print(flush=True)\n"
    command = ("--", sys.executable, "-c", script + "response.read()")
    with Scripted(HALF) as upstream, watching(upstream, "--save", tmp_path, *command) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate(timeout=WAIT)[1]
    [file] = tmp_path.iterdir()
    assert (process.returncode, "note client-left" in said) == (130, True)
    assert check(file.read_bytes())["messages"][0]["content"][0]["text"]


@pytest.mark.exhaustive
def test_the_sdk_reads_through_it_from_the_upstream_of_the_environment():
    with Scripted(HEALTHY) as upstream:
        env = {"ANTHROPIC_BASE_URL": upstream.url, "ANTHROPIC_API_KEY": KEY}
        result = streamref("watch", "--", "python", "snippets/stream_text.py", env=env)
    assert (result.returncode, len(result.stderr.splitlines())) == (0, 2)
    assert check(BODY)["messages"][0]["content"][0]["text"] in result.stdout


@pytest.mark.exhaustive
def test_the_typescript_sdk_meets_a_drop_and_meets_it_again_on_replay(tmp_path):
    folder = ROOT / "compatibility" / "typescript-sdk"
    require((folder / "node_modules").is_dir(), "the TypeScript SDK: run `make tools`")
    app = (
        "--",
        require(shutil.which("node"), "Node"),
        folder / "typescript_sdk_careful.mjs",
    )
    with Scripted((*HALF, 0.5, close)) as upstream:
        live = watch(upstream, "--save", tmp_path, *app)
    again = streamref("replay", *tmp_path.iterdir(), "--pace", *app)
    assert "connection-dropped" in live.stderr
    for result in (live, again):
        assert (result.stdout, "terminated" in result.stderr) == ("High tide", True)


@pytest.mark.exhaustive
def test_an_unreachable_upstream_is_named():
    with Scripted() as gone:
        pass
    result = watch(gone, "--", sys.executable, "-c", READ_ONE)
    assert f"watch #1: the upstream {gone.url} could not be reached" in result.stderr
    assert (result.returncode, "HTTP Error 502" in result.stderr) == (1, True)


@pytest.mark.exhaustive
def test_a_command_that_sends_nothing_gets_a_hint_and_a_bad_folder_stops_it(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit('imported from the folder')")
    with Scripted() as upstream:
        program = Path(sys.executable).with_name("streamref")
        quiet = subprocess.run(
            [program, "watch", "--to", upstream.url, "--", "true"],
            cwd=tmp_path,
            capture_output=True,
        )
        refused = watch(upstream, "--save", tmp_path / "pickle.py", "--", "echo", "ran")
    assert (quiet.returncode, b"watch: no request came" in quiet.stderr) == (0, True)
    assert (refused.returncode, refused.stdout, "is a file" in refused.stderr) == (2, "", True)


@pytest.mark.exhaustive
def test_a_response_past_the_limit_passes_whole_and_so_does_the_next():
    large = (STREAM_HEAD, *[chunk(b":" + b"x" * 999_997 + b"\n\n")] * 51, LAST_CHUNK)
    script = (READ_ONE + "print(len(response.read()))") * 2
    with Scripted(large, HEALTHY) as upstream:
        result = watch(upstream, "--", sys.executable, "-c", script)
    assert result.stdout.split() == ["51000000", str(len(BODY))]
    assert "over 50 MB" in result.stderr and "watch #2: complete" in result.stderr


@pytest.mark.exhaustive
def test_a_disk_that_takes_no_more_does_not_harm_the_traffic(tmp_path):
    def limit_files():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    command = ("--", sys.executable, "-c", READ_ONE + "print(len(response.read()))")
    with Scripted(HEALTHY) as upstream:
        result = watch(upstream, "--save", tmp_path, *command, preexec_fn=limit_files)
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (0, f"{len(BODY)}\n", [])
    assert "complete" in result.stderr and "could not be saved" in result.stderr


@pytest.mark.exhaustive
def test_a_standard_error_that_nobody_reads_does_not_stop_the_traffic_or_the_saving(tmp_path):
    with Scripted(HEALTHY) as upstream, watching(upstream, "--save", tmp_path) as process:
        with connect(address(process)) as client:
            for _ in range(600):
                client.sendall(request())
                assert received(client) == (200, BODY, "end")
        process.stderr.close()
        process.terminate()
        process.wait(WAIT)
    files = sorted(tmp_path.iterdir())
    assert [int(file.stem.rpartition("-")[2]) for file in files] == list(range(1, 601))
    assert json.loads(files[-1].read_bytes())["log"]["version"] == "1.2"


@pytest.mark.exhaustive
def test_calls_that_come_faster_than_they_are_judged_are_counted_and_not_kept(monkeypatch, capfd):
    monkeypatch.setattr(reporter, "MAX_WAITING_BYTES", 0)
    call, all_taken = call_for(HEALTHY), threading.Event()
    with reporter.Reporter("http://up", None) as judge:
        judge._writer.submit(all_taken.wait, WAIT)
        for _ in range(3):
            judge.take(call)
        all_taken.set()
    first, second = capfd.readouterr().err.splitlines()
    assert "complete" in first and second.startswith("watch: 2 response(s) were passed on")
