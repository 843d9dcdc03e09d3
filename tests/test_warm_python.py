"""The stand-in must do what the Python that it stands for does, or it would hide faults."""

import subprocess

import pytest

from tests.support import run

pytestmark = pytest.mark.exhaustive

SCRIPT = """
import os, sys, anthropic, neighbour
print(anthropic.__version__, sys.argv, os.environ["PORT_NAME"], os.getcwd(), input())
raise ValueError("maré")
"""


def test_a_script_sees_and_does_the_same(sdk_python, warm, tmp_path):
    (tmp_path / "app.py").write_text(SCRIPT, "utf-8")
    (tmp_path / "neighbour.py").touch()

    def outcome(python):
        options = {"cwd": tmp_path, "env": {"PORT_NAME": "São Luís"}, "input": "typed\n"}
        done = run(python, "app.py", "two words", **options)
        return done.returncode, done.stdout, done.stderr.splitlines()[-1]

    status, _, error = real = outcome(sdk_python)
    assert (status, error) == (1, "ValueError: maré")
    assert outcome(warm(sdk_python)) == real


def test_stopping_it_stops_the_script(warm, tmp_path):
    (tmp_path / "app.py").write_text("import time; print('begun'); time.sleep(600)")
    with subprocess.Popen([warm(), tmp_path / "app.py"], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"begun\n"
        process.kill()
        # The pipe ends only when the script has let go of it too.
        assert process.communicate(timeout=60) == (b"", None)
