import gc
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

from streamref.reference import load

OLDER_SDKS = ("0.125.0", "1.17.0")


def pytest_addoption(parser):
    parser.addoption("--update", action="store_true", help="rewrite stored results")


def pytest_configure(config):
    # No test may reach the real API or see a real key, in this process or a child.
    for name in [name for name in os.environ if name.startswith("ANTHROPIC_")]:
        del os.environ[name]
    os.environ["NO_PROXY"] = os.environ["no_proxy"] = "127.0.0.1,localhost"
    # A run in the background or under nohup ignores these signals, and so would the commands
    # that tests send them to. A child inherits an ignored signal, but not a handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_collection_finish():
    # The SDK's many classes are loaded by now. Each full garbage collection would visit them all.
    gc.freeze()


def require(found, what):
    """A missing tool skips the test on a laptop, and fails it in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


@pytest.fixture(scope="session")
def reference():
    return load()


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("STREAMREF_CORPUS")
    if folder == "none":
        pytest.skip("STREAMREF_CORPUS=none")
    require(folder, "STREAMREF_CORPUS, a folder of recordings")
    assert Path(folder).is_dir(), f"STREAMREF_CORPUS={folder} is not a folder"
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def live_files(corpus):
    """The recordings from real endpoints: those in live/ and cloud/, or else all of them."""
    folders = [corpus / name for name in ("live", "cloud") if (corpus / name).is_dir()] or [corpus]
    files = sorted(file for folder in folders for file in folder.rglob("*.sse"))
    assert files, f"no .sse file in {corpus}"
    return files


def chromium():
    # The headless shell has no window to draw, and opens a page in a third of the CPU time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    executable = require(chromium(), "Chromium on PATH")
    with sync_playwright() as playwright:
        # A machine with no GPU would imitate one, which costs more than drawing without it.
        flags = ["--disable-quic", "--disable-gpu"]
        launched = playwright.chromium.launch(executable_path=executable, args=flags)
        yield launched
        launched.close()


@pytest.fixture
def matches_stored(request):
    """Compares text with a file, which --update rewrites first."""

    def compare(file, text):
        if request.config.getoption("--update"):
            file.write_bytes(text.encode())
        assert file.read_text("utf-8") == text, f"{file.name} is stale: run `make update`"

    return compare


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_later_case = item.get_closest_marker("matrix") and any(item.callspec.indices.values())
        if is_later_case or "corpus" in item.fixturenames:
            item.add_marker(pytest.mark.exhaustive)


@pytest.fixture(
    scope="session",
    params=["current", *(pytest.param(sdk, marks=pytest.mark.exhaustive) for sdk in OLDER_SDKS)],
)
def sdk_python(request):
    """The Python of each environment that holds a supported SDK."""
    if request.param == "current":
        return Path(sys.executable)
    python = Path(__file__).parents[1] / ".sdks" / request.param / "bin" / "python"
    require(python.exists(), f"SDK {request.param}: run `make sdks`")
    return python


@pytest.fixture(scope="session")
def warm():
    """Gives a stand-in for a Python, which runs `python SCRIPT ...` sooner: see warm_python.py."""
    both_ends = Path(__file__).with_name("warm_python.py")

    @cache
    def stand_in(python=sys.executable):
        # The path of a socket must be short, and pytest's own folders are not.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        address = str(folder / "socket")
        with socket.create_server(address, family=socket.AF_UNIX) as listener:
            command = [
                python,
                "-u",
                "-P",
                "-X",
                "utf8",
                both_ends,
                "--serve",
                f"{listener.fileno()}",
            ]
            server = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[listener.fileno()]
            )
        stack.enter_context(server)
        stack.callback(server.kill)
        caller = shlex.join([sys.executable, "-S", "-P", str(both_ends), address])
        (folder / "python").write_text(f'#!/bin/sh\nexec {caller} "$@"\n')
        (folder / "python").chmod(0o700)
        return folder / "python"

    with ExitStack() as stack:
        yield stand_in


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """Both languages, in a folder that is served under the sub-path /docs/streamref/."""
    from streamref.site.build import build_site

    # Under xdist, each worker has a folder of its own inside the run's folder.
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    out = shared / "www" / "docs" / "streamref"
    with FileLock(shared / "www.lock"):
        if not out.exists():
            build_site(out)
    return out
