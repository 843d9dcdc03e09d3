"""Each file in snippets/runs/ is a command and its output. The pages show them as they are."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, run

# The quick suite has one run of each kind. These start a Python of their own, as a reader does.
QUICK = ("stream_text", "curl_stream-check", "check")
RUNS = [
    pytest.param(file, id=file.stem, marks=[] if file.stem in QUICK else pytest.mark.exhaustive)
    for file in sorted((ROOT / "snippets" / "runs").glob("*.txt"))
]


def needs_current_sdk(command):
    files = re.findall(r"snippets/\S+\.py", command)
    return any("Needs anthropic 2." in (ROOT / file).read_text("utf-8") for file in files)


def by_error_type(transcript):
    """Each SDK words an API error in its own way, but all of them name its type."""
    return re.sub(r"(?<=APIStatusError): .*?(\w+_error).*", r": \1", transcript)


def with_last_line_of_traceback(output):
    """A page shows only that line. The rest has this machine's paths, and the SDK's insides."""
    printed, found, traceback = output.partition("Traceback (most recent call last):\n")
    if not found:
        return output
    return "".join(f"{line}\n" for line in [*printed.splitlines(), traceback.splitlines()[-1]])


@pytest.mark.parametrize("file", sorted((ROOT / "snippets").glob("*.py")), ids=lambda f: f.name)
def test_a_snippet_never_exits_and_importing_it_sends_nothing(file):
    source = file.read_text("utf-8")
    assert not re.search(r"\bexit\(|SystemExit", source)
    definitions = ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign | ast.ClassDef
    for node in ast.parse(source).body:
        if not isinstance(node, definitions | ast.FunctionDef | ast.AsyncFunctionDef):
            assert ast.unparse(node).startswith(("if __name__ == '__main__':", "'", '"'))


def test_the_first_snippet_fits_on_a_screen():
    assert len((ROOT / "snippets" / "stream_text.py").read_text("utf-8").splitlines()) <= 25


@pytest.mark.stored
@pytest.mark.parametrize("file", RUNS)
def test_run_prints_its_stored_output(file, sdk_python, warm, matches_stored):
    command = file.read_text("utf-8").split("\n")[0]
    assert command.startswith("$ ")
    is_current = sdk_python == Path(sys.executable)
    if not is_current and needs_current_sdk(command):
        pytest.skip("the snippet says that it needs the current SDK")
    result = run(
        *("bash", "-o", "pipefail", "-c", command.removeprefix("$ ")),
        python=sdk_python if file.stem in QUICK else warm(sdk_python),
        env={"PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    status = f"[exit {result.returncode}]\n" if result.returncode else ""
    transcript = f"{command}\n{with_last_line_of_traceback(result.stdout)}{status}"
    if is_current:
        matches_stored(file, transcript)
    else:
        assert by_error_type(transcript) == by_error_type(file.read_text("utf-8"))
