"""When replay is stopped, its command and all that the command started stop too."""

import os
import pty
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from streamref.process import descendants

REPLAY = [sys.executable, "-m", "streamref", "replay", "text", "--"]
SLEEPER = "import os, time; print(os.getpid(), flush=True); time.sleep(600)"
DEAF = f"import signal as s; [s.signal(n, s.SIG_IGN) for n in (s.SIGINT, s.SIGTERM)]; {SLEEPER}"
# Makes its standard input the controlling terminal, as a login does.
ON_A_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"


def under_sh(script):
    return ["sh", "-c", f"{shlex.join([sys.executable, '-c', script])}; true"]


@contextmanager
def replaying(command, before=()):
    """Yields once the command runs. Its output ends only when every process has."""
    options = {"stdout": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen([*before, *REPLAY, *command], **options) as replay:
        try:
            assert int(replay.stdout.readline())
            yield replay
            replay.communicate(timeout=120)
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(replay.pid, signal.SIGKILL)
            raise


@pytest.mark.matrix
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_reaches_a_command_under_a_shell(number):
    with replaying(under_sh(SLEEPER)) as replay:
        replay.send_signal(number)
    assert replay.returncode == 128 + number


@pytest.mark.parametrize("known", [[], [15], [15, 8]])
def test_a_shell_is_found_and_so_signalled_before_its_child(monkeypatch, known):
    parents = {3: 8, 8: 15, 15: os.getpid(), 20: 1}
    monkeypatch.setattr(descendants, "running_processes", parents.items)
    assert descendants.descendants(known=known) == [15, 8, 3]


@pytest.mark.exhaustive
def test_more_ctrl_c_ends_a_command_that_ignores_it():
    with replaying(under_sh(DEAF)) as replay:
        for _ in range(3):
            with suppress(subprocess.TimeoutExpired):
                os.killpg(replay.pid, signal.SIGINT)
                replay.wait(0.3)
                break
    assert replay.returncode > 128


def test_a_command_gets_to_clean_up():
    script = f"import signal; signal.signal(signal.SIGTERM, lambda *_: os._exit(7)); {SLEEPER}"
    with replaying([sys.executable, "-c", script]) as replay:
        replay.terminate()
    assert replay.returncode == 7


def test_nohup_still_protects_the_command():
    with replaying([sys.executable, "-c", SLEEPER], before=["nohup"]) as replay:
        replay.send_signal(signal.SIGHUP)
        replay.terminate()
    assert replay.returncode == 128 + signal.SIGTERM


def test_the_command_can_read_its_terminal():
    ours, theirs = pty.openpty()
    script = "raise SystemExit(int(open('/dev/tty').readline()))"
    command = [sys.executable, "-c", ON_A_TERMINAL, *REPLAY, sys.executable, "-c", script]
    with subprocess.Popen(command, stdin=theirs) as replay, os.fdopen(ours, "wb", 0) as keyboard:
        os.close(theirs)
        keyboard.write(b"42\n")
        assert replay.wait(120) == 42
