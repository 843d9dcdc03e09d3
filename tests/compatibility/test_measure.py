"""The run that measures, with this environment's SDK and nginx standing in for the locked ones."""

import json
import os
import shutil
import sys

import pytest
from click.testing import CliRunner

from compatibility.measure import __main__ as command
from compatibility.measure.evidence import error_line, steady
from compatibility.measure.runs import measure
from compatibility.measure.subjects import SUBJECTS, Gateway, RawReader, Software
from compatibility.measure.workspace import NotMeasuredError, workspace
from streamref import paths
from streamref.reference.stored import read_data
from tests.conftest import require

BY_NAME = {subject.name: subject for subject in SUBJECTS}
STAND_IN = Software("Stand-in", (), None)
PYTHON_CHAIN = """Traceback (most recent call last):
httpx2.ReadTimeout: timed out

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
    raise ModelTimeoutError(message) from error
pydantic_ai.exceptions.ModelTimeoutError: Request to 127.0.0.1:35601 timed out
"""
NODE_CHAIN = """file:///app/main.js:21
    throw new RetryError({
RetryError [AI_RetryError]: Failed (request_id: req_0123)
    at file:///app/main.js:21:9 {
  [cause]: TypeError: terminated
}

Node.js v22.22.3
"""


@pytest.mark.parametrize(
    ("stderr", "line"),
    [
        (
            PYTHON_CHAIN,
            "pydantic_ai.exceptions.ModelTimeoutError: Request to 127.0.0.1:… timed out",
        ),
        (NODE_CHAIN, "RetryError [AI_RetryError]: Failed (request_id: req_…)"),
        ("The stream was cut.\n", "The stream was cut."),
        ("", ""),
    ],
)
def test_the_error_is_the_one_that_ended_the_program(stderr, line):
    assert error_line(stderr) == line


def test_ids_and_stack_frames_are_left_out_of_a_body():
    body = {"id": "msg_1f-44c8", "message": "Failed\n    at f (/app/a.js:1)\n    at g", "n": 1}
    assert json.loads(steady(json.dumps(body))) == {"id": "msg_…", "message": "Failed …", "n": 1}


def test_an_estimated_count_is_left_out_but_a_missing_one_shows():
    assert steady('"input_tokens": 27, "input_tokens": 0') == '"input_tokens": …, "input_tokens": 0'


def test_a_subject_gets_no_variable_of_the_users(monkeypatch):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_API_URL", "HTTPS_PROXY", "LANGSMITH_API_KEY"):
        monkeypatch.setenv(name, "private")
    with workspace(SUBJECTS[0], "") as place:
        printed = place.run("env").stdout
    assert "PATH=" in printed and "private" not in printed


def test_a_gateway_that_does_not_start_is_reported_with_its_output():
    broken = Gateway(STAND_IN, SUBJECTS[0].file, "sh -c 'echo No such model; exit 1'")
    with pytest.raises(NotMeasuredError, match="did not start:\nNo such model"):
        measure(broken)


@pytest.mark.exhaustive
def test_a_raw_reader_must_print_every_event():
    reader = BY_NAME["python-sdk-raw"]
    assert measure(RawReader(STAND_IN, reader.file, f"{sys.executable} {reader.file.name}"))
    with pytest.raises(NotMeasuredError, match="not complete"):
        measure(RawReader(STAND_IN, reader.file, "echo High tide"))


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

        monkeypatch.setattr(command, "measure", look_up)
        return entries

    def run(self, *arguments):
        return CliRunner().invoke(command.main, arguments, catch_exceptions=False)

    def test_a_new_version_that_behaves_the_same_passes(self, measured):
        measured["llms"]["versions"] = {"@musistudio/llms": "99.0.0"}
        assert self.run().exit_code == 0

    def test_a_changed_result_fails_until_it_is_written(self, measured):
        measured["llms"]["results"]["cut"]["outcome"] = "error-sent"
        checked = self.run()
        assert checked.exit_code == 1
        assert (
            "llms: changed\n  cut, outcome: - finished\n  cut, outcome: + error-sent\n"
            in checked.output
        )
        assert self.run("nginx").exit_code == 0
        assert self.run("--write", "llms").exit_code == 0
        assert read_data("compatibility") == measured

    def test_a_subject_that_cannot_be_measured_fails_and_keeps_its_data(self, measured):
        before = read_data("compatibility")
        del measured["llms"]
        written = self.run("--write")
        assert written.exit_code == 1 and "llms: not measured. It did not start." in written.output
        assert read_data("compatibility") == before

    def test_a_mistyped_name_is_refused(self, measured):
        refused = self.run("langchian")
        assert refused.exit_code == 2 and "langchain-first" in refused.output
