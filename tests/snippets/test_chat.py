"""The whole chat as a reader gets it: a copy of its folder, away from this project."""

import ast
import json
import re
import shlex
import shutil
import sys
import zipfile

import pytest

from streamref import check, paths
from streamref.replay.environment import keyless
from streamref.replay.server import ReplayServer
from tests.support import run, serve_bodies, turns

CHAT = paths.SNIPPETS / "chat"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(CHAT, tmp_path / "chat", ignore=shutil.ignore_patterns("__pycache__"))


def test_it_imports_nothing_of_ours():
    imported = set()
    for file in CHAT.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    own, packages = {"app", "store", "turn"}, {"anthropic", "fastapi", "uvicorn"}
    assert imported - sys.stdlib_module_names == own | packages | {"pytest", "httpx2"}


@pytest.mark.exhaustive  # `make test` runs the same tests in place.
def test_its_own_tests_pass(folder):
    result = run(sys.executable, "-m", "pytest", "-q", "-W", "error", cwd=folder)
    assert result.returncode == 0, result.stdout
    assert re.search(r"^\d\d passed in", result.stdout, re.MULTILINE)
    assert not (folder / "chat.db").exists()


@pytest.mark.exhaustive
def test_the_turn_ignores_unknown_events_and_sends_an_unknown_block_back(folder):
    novel = {"type": "hologram", "frames": [1, 2]}
    events = [
        {"type": "weather", "wind": 3},
        {"type": "content_block_start", "index": 3, "content_block": novel},
        {"type": "content_block_delta", "index": 3, "delta": {"type": "glow_delta", "glow": 1}},
        {"type": "content_block_stop", "index": 3},
    ]
    added = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    call, answer = (turn.body for turn in turns("thinking-tool", "text"))
    with serve_bodies(
        call.replace("event: message_delta", added + "event: message_delta"), answer
    ) as api:
        result = run(sys.executable, "turn.py", "Tide?", cwd=folder, env=keyless(api.url))
    assert (result.returncode, result.stderr) == (0, "")
    assert api.requests[1]["messages"][1]["content"][3] == novel


@pytest.mark.exhaustive
def test_the_turn_sends_a_paused_search_back_whole(folder):
    paused = turns("pause-turn")
    with ReplayServer(paused, check_requests=True) as api:
        result = run(sys.executable, "turn.py", "Tide?", cwd=folder, env=keyless(api.url))
    assert (result.returncode, result.stderr) == (0, "")
    content = check(paused[0].body)["messages"][0]["content"]
    assert api.requests[1]["messages"][1:] == [{"role": "assistant", "content": content}]


@pytest.mark.exhaustive
def test_the_guides_probe_passes_every_case_that_applies(folder, warm):
    guide = (paths.DOCS / "en" / "guides" / "chat.md").read_text("utf-8")
    [options] = re.findall(r"^streamref probe (.*)", guide, re.MULTILINE)
    result = run("streamref", "probe", "--json", *shlex.split(options), cwd=folder, python=warm())
    results = {line["case"]: line["result"] for line in map(json.loads, result.stdout.splitlines())}
    assert (result.returncode, results["fails-after-call"]) == (0, "pass"), result.stdout
    others = {case: said for case, said in results.items() if said != "pass"}
    assert others == dict.fromkeys(["stall", "server-tool", "pause"], "skip")


def test_the_download_is_the_folder(built_site):
    page = built_site / "en" / "guides" / "chat"
    [link] = re.findall(r'<a download[^>]* href="(.*?)"', (page / "index.html").read_text("utf-8"))
    with zipfile.ZipFile(page / link) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    names = ("app.py", "page.html", "store.py", "test_chat.py", "turn.py")
    assert files == {f"chat/{name}": (CHAT / name).read_bytes() for name in names}
