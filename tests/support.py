"""Helpers that many tests share."""

import io
import os
import runpy
import shutil
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from unittest import mock

from streamref import paths
from streamref.replay.environment import keyless
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import open_recording
from streamref.stream.emit import frame

ROOT = Path(__file__).parents[1]
CAPTURES = ROOT / "tests" / "captures"
REPORTED = ROOT / "tests" / "reported"
REQUEST = {
    "model": "claude-sonnet-5",
    "max_tokens": 1024,
    "messages": [{"role": "user", "content": "When is high tide?"}],
}


def sse(*events):
    return "".join(map(frame, events))


def turns(*names):
    return [turn for name in names for turn in open_recording(name).turns]


def serve_bodies(*bodies, **options):
    """A replay server that sends each text exactly as it is."""
    return ReplayServer([Response((body,) if body else ()) for body in bodies], **options)


@cache
def _client():
    import anthropic

    return anthropic.Anthropic(api_key="dummy", base_url="http://127.0.0.1:1", max_retries=0)


def client_for(server):
    return _client().with_options(base_url=server.url)


def sdk_message(body):
    """What the SDK's beta helper assembles from a body, without nulls."""
    with serve_bodies(body) as server, client_for(server).beta.messages.stream(**REQUEST) as stream:
        return without_nulls(stream.get_final_message().to_dict(mode="json", warnings=False))


def sdk_reading(body):
    """The SDK's message, or None if it raises, and the types of the events that it yields."""
    import httpx2

    def answer(request):
        headers = {"content-type": "text/event-stream"}
        return httpx2.Response(200, headers=headers, content=body.encode())

    http_client = httpx2.Client(transport=httpx2.MockTransport(answer))
    names = []
    try:
        with _client().with_options(http_client=http_client).messages.stream(**REQUEST) as stream:
            names += (event.type for event in stream)
            message = stream.get_final_message()
    except Exception:
        return None, names
    return without_nulls(message.to_dict(mode="json", warnings=False)), names


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def run(*command, python=sys.executable, **options):
    """Runs a command with `streamref` on PATH, and with `python` meaning the given one."""
    folders = [str(Path(python).parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    env = (
        os.environ | {"PATH": os.pathsep.join(folders), "PYTHONUTF8": "1"} | options.pop("env", {})
    )
    piped = {} if "stdout" in options else {"capture_output": True}
    defaults = {"cwd": ROOT, "encoding": "utf-8", "timeout": 300, "env": env}
    return subprocess.run([str(word) for word in command], **defaults | piped | options)


def streamref(*arguments, **options):
    return run(sys.executable, "-m", "streamref", *arguments, **options)


def run_snippet(name, server):
    """Runs a snippet in this process, which saves importing the SDK.

    Returns its output, and the end of its traceback if it raised.
    """
    output = io.StringIO()
    with mock.patch.dict(os.environ, keyless(server.url)), redirect_stdout(output):
        try:
            # Playwright keeps an event loop in the main thread, which asyncio.run would refuse.
            with ThreadPoolExecutor(1) as thread:
                path = str(ROOT / "snippets" / name)
                thread.submit(runpy.run_path, path, run_name="__main__").result()
        except SystemExit as stop:
            return output.getvalue(), stop.code
        except Exception as error:
            return output.getvalue(), "".join(traceback.format_exception_only(error)).strip()
    return output.getvalue(), None


def edited_reference(old, new):
    """The reference file's text, with its first `old` replaced."""
    text = paths.REFERENCE.read_text("utf-8")
    assert old in text
    return text.replace(old, new, 1)


def copy_of_project(folder):
    """A scratch copy of the sources. Returns the options that make `run` use it."""
    for name in ("src", "docs", "snippets", "slim"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("mkdocs.yml", "mkdocs.pt-BR.yml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return {"cwd": folder, "env": {"PYTHONPATH": str(folder / "src")}}


def page_urls():
    """Every page of both languages, as a path below the site's root."""
    files = sorted((ROOT / "docs").glob("[ep]*/**/*.md"))
    names = (file.relative_to(ROOT / "docs").with_suffix("").as_posix() for file in files)
    return [name.removesuffix("/index") + "/" for name in names]
