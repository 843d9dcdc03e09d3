"""Each file in snippets/runs/ is a command and its output. The pages show them as they are."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, run

RUNS = sorted((ROOT / "snippets" / "runs").glob("*.txt"))


@pytest.mark.stored
@pytest.mark.parametrize("file", RUNS, ids=lambda file: file.stem)
def test_run_prints_its_stored_output(file, sdk_python, matches_stored):
    command = file.read_text("utf-8").split("\n")[0]
    assert command.startswith("$ ")
    result = run(
        *("bash", "-o", "pipefail", "-c", command.removeprefix("$ ")),
        python=sdk_python,
        env={"PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    status = f"[exit {result.returncode}]\n" if result.returncode else ""
    transcript = f"{command}\n{result.stdout}{status}"
    if sdk_python == Path(sys.executable):
        matches_stored(file, transcript)
    else:
        assert transcript == file.read_text("utf-8")
