"""The run that measures, with this environment's SDK and nginx standing in for the locked ones."""

import json
import os
import shutil
import sys

import pytest
import yaml
from click.testing import CliRunner

from compatibility.measure import __main__ as command
from compatibility.measure.evidence import steady
from compatibility.measure.manifest import FOLDER, NotMeasuredError, find_subjects
from compatibility.measure.runs import describe, measure
from compatibility.measure.workspace import workspace
from streamref import paths
from streamref.reference.stored import read_data
from tests.conftest import require

BY_NAME = {subject.name: subject for subject in find_subjects()}


def test_ids_and_stack_frames_are_left_out_of_a_body():
    body = {"id": "msg_1f-44c8", "message": "Failed\n    at f (/app/a.js:1)\n    at g", "n": 1}
    stored = steady(BY_NAME["llms"], json.dumps(body))
    assert json.loads(stored) == {"id": "msg_…", "message": "Failed …", "n": 1}


def test_an_estimated_count_is_left_out_but_a_missing_one_shows():
    stored = steady(BY_NAME["litellm-openai"], '"input_tokens": 27, "input_tokens": 0')
    assert stored == '"input_tokens": …, "input_tokens": 0'


def test_a_subject_gets_no_variable_of_the_users(monkeypatch):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_API_URL", "HTTPS_PROXY", "LANGSMITH_API_KEY"):
        monkeypatch.setenv(name, "private")
    with workspace(BY_NAME["langchain-first"].software) as place:
        printed = place.run("env").stdout
    assert "PATH=" in printed and "private" not in printed


def added(root, folder="new", **setup):
    """The subjects under `root`, once it has one more folder."""
    shutil.copytree(FOLDER / "python-sdk", root / folder)
    setups = [{"kind": "raw", "file": "python_sdk_raw.py"} | setup]
    manifest = {"title": "New", "installer": "pip", "packages": ["anthropic"], "measure": setups}
    (root / folder / "manifest.yaml").write_text(yaml.dump(manifest), "utf-8")
    return find_subjects(root)


def test_a_folder_with_a_manifest_is_found_by_itself(tmp_path):
    (subject,) = added(tmp_path, kind="client")
    entry = describe(subject)
    assert entry["install"] == f"pip install anthropic=={entry['versions']['anthropic']}"
    assert entry["commands"][0].endswith(" -- python python_sdk_raw.py")


def test_a_mistake_in_a_manifest_is_named(tmp_path):
    with pytest.raises(NotMeasuredError, match=r"(?s)new/manifest\.yaml: .*comand"):
        added(tmp_path / "misspelt", comand="true")
    with pytest.raises(NotMeasuredError, match="make compatibility-upgrade ARGS=new"):
        describe(*added(tmp_path / "unlocked", packages=["rich"]))
    added(tmp_path / "twice")
    with pytest.raises(NotMeasuredError, match="has the name of"):
        added(tmp_path / "twice", "newer")


def test_a_gateway_that_does_not_start_is_reported_with_its_output(tmp_path):
    (broken,) = added(tmp_path, kind="gateway", command="sh -c 'echo No such model; exit 1'")
    with pytest.raises(NotMeasuredError, match="did not start:\nNo such model"):
        measure(broken)


@pytest.mark.exhaustive
def test_a_raw_reader_must_print_every_event(tmp_path):
    assert measure(*added(tmp_path / "events", command=f"{sys.executable} python_sdk_raw.py"))
    with pytest.raises(NotMeasuredError, match="not complete"):
        measure(*added(tmp_path / "text", command="echo High tide"))


@pytest.mark.exhaustive
def test_a_gateway_gives_the_stored_results():
    require(shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin"), "nginx")
    stored = read_data("compatibility")["nginx-advised"]
    assert measure(BY_NAME["nginx-advised"])["results"] == stored["results"]


class TestCommand:
    @pytest.fixture
    def measured(self, monkeypatch, tmp_path):
        """What the next run finds, by subject. It starts equal to a copy of the stored data."""
        entries = read_data("compatibility")
        shutil.copy(paths.DATA / "compatibility.json", tmp_path)
        monkeypatch.setattr(paths, "DATA", tmp_path)

        def look_up(subject):
            if subject.name not in entries:
                raise NotMeasuredError("It did not start.")
            return entries[subject.name]

        stored = read_data("compatibility")
        self.hashes = {name: entry["hash"] for name, entry in stored.items()}
        self.installed, self.type_checked = [], []
        monkeypatch.setattr(command, "measure", look_up)
        monkeypatch.setattr(command, "hash_of", lambda subject: self.hashes[subject.name])
        monkeypatch.setattr(command, "install", self.installed.append)
        monkeypatch.setattr(command, "check_types", self.type_checked.append)
        return entries

    def run(self, *arguments):
        return CliRunner().invoke(command.main, arguments, catch_exceptions=False)

    def test_a_new_version_that_behaves_the_same_passes(self, measured):
        measured["llms"]["versions"] = {"@musistudio/llms": "99.0.0"}
        assert self.run("--all").exit_code == 0

    def test_only_a_changed_hash_is_measured_and_passes_with_the_same_result(self, measured):
        assert self.run().output.startswith("Measuring 0 of") and self.installed == []
        self.hashes["llms"] = "new"
        checked = self.run()
        assert (checked.exit_code, checked.output.splitlines()[1:]) == (0, ["llms: as stored"])
        assert (self.installed, self.type_checked) == ([BY_NAME["llms"].software], [])
        self.run("--write")
        assert self.run().output.startswith("Measuring 0 of")

    def test_an_edited_program_has_its_types_checked(self, measured, monkeypatch):
        monkeypatch.setattr(command, "describe", lambda each: describe(each) | {"source": ""})
        self.run("langchain")
        assert self.type_checked == [BY_NAME["langchain-first"].software]

    def test_a_changed_result_fails_until_it_is_written(self, measured):
        measured["llms"]["results"]["cut"]["outcome"] = "error-sent"
        checked = self.run("--all")
        assert checked.exit_code == 1
        assert (
            "llms: changed\n  cut, outcome: - finished\n  cut, outcome: + error-sent\n"
            in checked.output
        )
        assert self.run("nginx").exit_code == 0
        assert self.run("--write", "llms").exit_code == 0
        assert read_data("compatibility") == measured

    def test_a_rule_in_new_words_is_no_new_behaviour(self, measured):
        seen = measured["strands-agent-first"]["results"]["thinking-redacted"]
        seen["text"] = seen["text"].replace("\nFix: ", "\nFix: First, ")
        assert self.run("strands").exit_code == 0
        seen["text"] = seen["text"].replace("Came back: ", "Came back: nothing, ")
        assert self.run("strands").exit_code == 1

    def test_a_subject_that_cannot_be_measured_fails_and_keeps_its_data(self, measured):
        before = read_data("compatibility")
        del measured["llms"]
        written = self.run("--write", "--all")
        assert written.exit_code == 1 and "llms: not measured. It did not start." in written.output
        assert read_data("compatibility") == before

    def test_a_mistyped_name_is_refused(self, measured):
        refused = self.run("langchian")
        assert refused.exit_code == 2 and "langchain-first" in refused.output
