"""A build that fails or is interrupted leaves the earlier site whole, and nothing else behind."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from unittest import mock

import pytest

from streamref.errors import StreamrefError
from streamref.process.descendants import running_processes
from streamref.site import build
from streamref.site.publish import MANIFEST, earlier_build, publish

EARLIER = {"index.html": "old", "en/index.html": "old", "en/gone/index.html": "old"}
LATER = {"index.html": "new", "en/index.html": "new", "en/added/deep/index.html": "new"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    """Folders too, so that one left behind shows."""
    return {
        path.relative_to(folder).as_posix(): path.read_text() if path.is_file() else None
        for path in folder.rglob("*")
    }


@pytest.fixture
def site(tmp_path):
    out = tmp_path / "site"
    publish(write(tmp_path / "first", EARLIER), out, earlier_build(out))
    return write(out, {"CNAME": "mine"})


@pytest.fixture
def republish(tmp_path, site):
    drafts = (tmp_path / f"draft-{number}" for number in count())
    return lambda: publish(write(next(drafts), LATER), site, earlier_build(site))


def is_the_later_site(site):
    files = {name: text for name, text in contents(site).items() if text and name != MANIFEST}
    return files == LATER | {"CNAME": "mine"} and not (site / "en" / "gone").exists()


def before_rename(number, action):
    rename, calls = Path.rename, count()

    def patched(source, target):
        if next(calls) == number:
            action()
        return rename(source, target)

    return mock.patch.object(Path, "rename", patched)


def test_a_failure_at_any_step_is_undone(site, republish):
    def refuse():
        raise PermissionError(errno.EACCES, "Permission denied")

    before = contents(site)
    # Each earlier file moves out and each later one moves in, the two manifests included.
    for step in range(len(EARLIER) + len(LATER) + 2):
        with before_rename(step, refuse), pytest.raises(PermissionError) as raised:
            republish()
        assert contents(site) == before
        assert f"{MANIFEST}-" not in raised.value.filename
    republish()
    assert is_the_later_site(site)


def test_a_full_disk_changes_nothing(site, republish):
    before, full = contents(site), OSError(errno.ENOSPC, "No space left on device")
    with mock.patch.object(shutil, "copyfile", side_effect=full), pytest.raises(OSError) as raised:
        republish()
    assert contents(site) == before
    assert raised.value.strerror == full.strerror


def test_ctrl_c_in_the_middle_waits_until_the_new_site_is_whole(site, republish):
    with (
        before_rename(2, lambda: signal.raise_signal(signal.SIGINT)),
        pytest.raises(KeyboardInterrupt),
    ):
        republish()
    assert is_the_later_site(site)


def test_a_file_where_the_site_needs_a_folder_is_named(site, republish):
    before = contents(write(site, {"en/added": "mine"}))
    with pytest.raises(FileExistsError, match="added"):
        republish()
    assert contents(site) == before


def test_one_language_failing_ends_the_other(site, monkeypatch):
    before, started = contents(site), []

    def mkdocs(language, *arguments):
        script = "exit(1)" if language == "en" else "import time; time.sleep(600)"
        started.append(subprocess.Popen([sys.executable, "-c", script]))
        return started[-1]

    monkeypatch.setattr(build, "_mkdocs", mkdocs)
    monkeypatch.setattr(build, "write_downloads", lambda *arguments: {})
    with pytest.raises(StreamrefError, match="The en build failed"):
        build.build_site(site)
    assert [process.returncode for process in started] == [1, -signal.SIGKILL]
    assert contents(site) == before


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("command", "number"),
    [("build", signal.SIGINT), ("build", signal.SIGTERM), ("serve", signal.SIGHUP)],
)
def test_a_signal_leaves_no_process_and_no_temporary_folder(tmp_path, site, command, number):
    before, temporary = contents(site), tmp_path / "temporary"
    temporary.mkdir()
    options = ["--out", site] if command == "build" else ["--port", "0"]
    with subprocess.Popen(
        [sys.executable, "-m", "streamref", command, *options],
        env=os.environ | {"TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        while sum(parent == process.pid for _, parent in running_processes()) < len(build.CONFIGS):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(number)
        said = process.communicate()[1]
    assert process.returncode != 0
    assert "Traceback" not in said
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    assert (contents(site), contents(temporary)) == (before, {})
