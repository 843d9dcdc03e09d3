"""Which edits change a result's hash, tried on a copy of the source."""

import copy
import shutil
import sys
from pathlib import Path

import pytest

from compatibility.measure import inputs
from compatibility.measure.manifest import FOLDER, find_subjects
from streamref import paths
from streamref.stream.shipped import shipped_spec
from tests.conftest import require
from tests.support import run

PROGRAMS, JUDGED = {"client", "agent"}, {"gateway", "raw"}
SUBJECTS = {subject.setup.kind: subject for subject in find_subjects()}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return shutil.copytree(paths.PACKAGE, tmp_path_factory.mktemp("source") / "streamref")


@pytest.fixture
def changed_by(source, monkeypatch):
    """Gives a function that makes an edit, and returns the kinds whose hash that changed."""
    spec = copy.deepcopy(shipped_spec())
    monkeypatch.setattr(inputs, "shipped_spec", lambda: spec)
    monkeypatch.setattr(inputs, "runtime_version", lambda software: "1")
    monkeypatch.setattr(paths, "PACKAGE", source)

    def hashes():
        inputs.of_streamref.cache_clear()
        return {kind: inputs.hash_of(subject) for kind, subject in SUBJECTS.items()}

    def after(edit):
        before = hashes()
        edit(spec)
        return {kind for kind, now in hashes().items() if now != before[kind]}

    yield after
    inputs.of_streamref.cache_clear()


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("file", "old", "new", "kinds"),
    [
        ("probe/gateway/compare.py", "\nfrom ", "\nimport os\nfrom ", {"gateway"}),
        ("probe/program/trial.py", "\nfrom ", "\nimport os\nfrom ", PROGRAMS),
        ("stream/emit.py", "\nfrom ", "\nimport os\nfrom ", PROGRAMS | JUDGED),
        ("stream/emit.py", '"""\n', ' More."""\n# A comment.\n', set()),
        ("stream/checker.py", "\nfrom ", "\nimport os\nfrom ", JUDGED),
        ("replay/fixture/plugin.py", "\nfrom ", "\nimport os\nfrom ", set()),
        ("site/build.py", "\nfrom ", "\nimport os\nfrom ", set()),
        ("probe/cases.yaml", "status: 400", "status: 404", PROGRAMS),
        ("probe/cases.yaml", "must: keep-result", "must: answer", {"agent"}),
        ("probe/gateway/cases.yaml", "\ngateway:", "\nmore: {a: 1}\ngateway:", {"gateway"}),
        ("probe/cases.yaml", "en: A whole answer", "en: One whole answer", set()),
    ],
)
def test_an_edit_changes_the_hash_of_those_who_meet_it(changed_by, source, file, old, new, kinds):
    text = (source / file).read_text("utf-8")
    assert old in text
    edited = text.replace(old, new, 1)
    assert changed_by(lambda _: (source / file).write_text(edited, "utf-8")) == kinds


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("edit", "kinds"),
    [
        (lambda spec: spec["stop_reasons"].update(out_of_coffee={"cuts": True}), JUDGED),
        (lambda spec: spec["types"]["Usage"]["fields"].update(beans={"optional": True}), JUDGED),
        (lambda spec: spec["stop_reasons"]["refusal"].update(cuts=False), PROGRAMS | JUDGED),
        (lambda spec: spec["answers"].clear(), set()),
    ],
)
def test_a_program_does_not_depend_on_names_that_it_is_never_sent(changed_by, edit, kinds):
    assert changed_by(edit) == kinds


@pytest.mark.parametrize("file", ["requirements.lock", "manifest.yaml", "langchain_first.py"])
def test_each_file_of_its_folder_counts(tmp_path, file):
    folder = shutil.copytree(FOLDER / "langchain", tmp_path / "langchain")
    before = inputs.hash_of(find_subjects(tmp_path)[0])
    (folder / file).write_bytes((folder / file).read_bytes().replace(b"\n", b"\r\n"))
    assert inputs.hash_of(find_subjects(tmp_path)[0]) == before
    (folder / file).write_bytes((folder / file).read_bytes() + b"# More.\n")
    assert inputs.hash_of(find_subjects(tmp_path)[0]) != before


# Runs streamref, then prints the file of each function that it called. The checker is loaded
# first, since loading it calls some.
TRACED = """
import atexit, sys, threading
import streamref.capture, streamref.cli

called = set()
def note(frame, event, _):
    called.add(frame.f_code.co_filename if frame.f_code.co_name != "<module>" else "")
atexit.register(lambda: print(*called.copy(), sep="\\n", file=sys.stderr))
threading.setprofile(note)
sys.setprofile(note)
streamref.cli.main()
"""


@pytest.mark.exhaustive
def test_the_hash_covers_each_reader_and_part_of_replay_that_a_probe_really_calls():
    folder = FOLDER / "typescript-sdk"
    require((folder / "node_modules").is_dir(), "the TypeScript SDK: run `make tools`")
    agent = ("node", folder / "typescript_sdk_runner_careful.mjs")
    call = ("--call", "save_note", '{"text": "High tide"}')
    done = run(sys.executable, "-c", TRACED, "probe", *call, "--", *agent)
    assert done.returncode == 0, done.stdout
    parts = tuple(str(paths.PACKAGE / part) for part in ("capture", "probe", "replay"))
    called = {Path(file) for file in done.stderr.splitlines() if file.startswith(parts)}
    assert len(called) > 10
    assert called - {*inputs.modules_met("agent")} == set()
