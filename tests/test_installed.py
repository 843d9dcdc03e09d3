"""The command, installed outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import urllib.error
import urllib.request
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.replay.jail import jail
from tests.support import ROOT, copy_of_project, run

CLIENT = """
import os, urllib.request
url = os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages"
print(urllib.request.urlopen(url, b'{"stream": true}').read().decode())
"""


def succeeds(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def wheel_of(requirement, out):
    succeeds(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", out, requirement)
    return next(out.glob("*.whl"))


def wheel_by_way_of_an_sdist(source, part=""):
    succeeds(sys.executable, "-m", "uv", "build", "--out-dir", source / "dist", source / part)
    return next((source / "dist").glob("*.whl"))


def checksums(archive):
    with ZipFile(archive) as files:
        return {file.filename: file.CRC for file in files.infolist()}


def git_url(source, part=""):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for arguments in (("init",), ("add", "."), ("commit", "-m", "Start")):
        succeeds("git", *identity, *arguments, cwd=source)
    return f"git+{source.as_uri()}" + (part and f"#subdirectory={part}")


@pytest.mark.exhaustive
def test_serve_build_replay_and_the_fixture_work(tmp_path):
    copy_of_project(tmp_path / "source")
    # pip installs a git URL by building its wheel, so the same files need only one trial.
    from_git = wheel_of(git_url(tmp_path / "source"), tmp_path / "dist")
    from_folder = wheel_by_way_of_an_sdist(tmp_path / "source")
    assert checksums(from_git) == checksums(from_folder)
    assert "streamref/spec.json" in checksums(from_git)
    python = tmp_path / "env" / "bin" / "python"
    succeeds(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    install = ("-m", "pip", "--python", python, "install", "--no-deps")
    succeeds(sys.executable, *install, from_folder)
    (tmp_path / "source").rename(tmp_path / "gone")
    # The dependencies come from this environment, after the installed copy.
    packages = Path(succeeds(python, "-c", "import site; print(site.getsitepackages()[0])").strip())
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert str(packages) in succeeds(python, "-c", "import streamref; print(streamref.__file__)")

    streamref, options = python.with_name("streamref"), {"cwd": tmp_path, "python": python}
    snippet = ROOT / "snippets" / "stream_text.py"
    assert "High tide" in succeeds(streamref, "replay", "text", "--", "python", snippet, **options)
    shutil.copy(ROOT / "snippets" / "test_tides.py", tmp_path)
    assert "4 passed" in succeeds(python, "-m", "pytest", "test_tides.py", **options)
    succeeds(streamref, "build", **options)
    assert "sr-player" in (tmp_path / "site" / "pt-BR" / "index.html").read_text("utf-8")
    # A wheel has no playground, so nothing may offer a run, and one line says how to add it.
    pages = [file.read_text("utf-8") for file in (tmp_path / "site").rglob("*.html")]
    assert not any(re.search(r'data-run=|sr-reproduce|class="sr-playground', p) for p in pages)
    assert sum("sr-no-playground" in page for page in pages) == 2

    command = [streamref, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[1]
            assert b'id="ping"' in urllib.request.urlopen(f"{url}en/reference/fields/").read()
            with pytest.raises(urllib.error.HTTPError) as raised:
                urllib.request.urlopen(f"{url}en/gone/")
            assert (raised.value.code, b"no page at this address" in raised.value.read()) == (
                404,
                True,
            )
        finally:
            server.terminate()


def test_the_slim_manifest_differs_only_in_what_it_leaves_out():
    full, slim = (
        tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
        for folder in (ROOT, ROOT / "slim")
    )
    assert set(slim.pop("dependencies")) < set(full["dependencies"])
    del slim["description"]
    assert slim.items() <= full.items()


def slim_environment(folder, package):
    """Returns the Python of a new environment that has the slim install and nothing else."""
    copy_of_project(folder / "source")
    python = folder / "env" / "bin" / "python"
    succeeds(sys.executable, "-m", "venv", "--without-pip", folder / "env")
    install = ("-m", "pip", "--python", python, "install")
    succeeds(sys.executable, *install, package(folder / "source", "slim"))
    (folder / "source").rename(folder / "gone")
    installed = {path.name.split("-")[0].lower() for path in folder.glob("env/lib/**/*.dist-info")}
    for_httpx2 = {"anyio", "httpcore2", "idna", "truststore", "typing_extensions"}
    assert installed == {"click", "h11", "httpx2", "pyyaml", "streamref", *for_httpx2}
    return python


@pytest.mark.exhaustive
def test_the_slim_install_runs_every_readers_command(tmp_path):
    python = slim_environment(tmp_path, git_url)
    streamref, options = python.with_name("streamref"), {"cwd": tmp_path, "python": python}
    client = ("python", "-c", CLIENT)
    served = (streamref, "replay", "text", "--")
    assert "message_stop" in succeeds(*served, *client, **options)
    succeeds(*served, streamref, "record", "saved.sse", "--", *client, **options)
    succeeds(*served, streamref, "watch", "--save", "hars", "--", *client, **options)
    [har] = (tmp_path / "hars").iterdir()
    succeeds(streamref, "check", "saved.sse", har, **options)
    assert "message_stop" in succeeds(streamref, "replay", har, "--pace", "--", *client, **options)
    assert "tool-loop" in succeeds(streamref, "replay", **options)
    # The probe cannot test a program that prints nothing, and says so in its own words.
    probed = run(streamref, "probe", "--json", "--", "true", **options)
    assert (probed.returncode, json.loads(probed.stdout.split("\n")[0])["result"]) == (2, "fail")
    for command in (["build"], ["serve"], ["diff", "main"], ["drift"], ["evidence", "."]):
        result = run(streamref, *command, **options)
        assert (result.returncode, "pip install ." in result.stderr) == (2, True), result.stderr

    [reference] = tmp_path.glob("env/lib/**/streamref/reference.yaml")
    reference.write_bytes(reference.read_bytes().replace(b"\n", b"\r\n"))
    succeeds(streamref, "check", "saved.sse", **options)
    reference.write_bytes(reference.read_bytes().replace(b"pause_turn", b"rest_turn"))
    for command in (["check", "saved.sse"], ["replay", "text", "--", "true"]):
        result = run(streamref, *command, **options)
        assert (result.returncode, "was edited" in result.stderr) == (2, True), result.stderr


@pytest.mark.exhaustive
def test_apps_pass_unchanged_from_the_slim_install(tmp_path):
    python = slim_environment(tmp_path, wheel_by_way_of_an_sdist)
    install = (sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", python)
    for library in ("langchain", "pydantic-ai"):
        succeeds(*install, "-r", ROOT / "compatibility" / library / "requirements.lock")
    tools = ("pytest", "fastapi", "boto3", "google-auth[requests]")
    succeeds(*install, "-c", ROOT / "requirements.lock", *tools)
    shutil.copytree(ROOT / "tests" / "replay" / "apps", tmp_path / "apps")
    with jail(tmp_path / "apps") as (decoy, run_jailed):
        # Pydantic AI's agent cannot be made without a key.
        result = run_jailed(python, "-m", "pytest", "apps_tested.py", ANTHROPIC_API_KEY="real")
    assert ("8 passed" in result.stdout, decoy.heard) == (True, []), result.stdout
