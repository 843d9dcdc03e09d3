"""`streamref watch`: the relay, with a report on each response."""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from streamref.errors import StreamrefError, printable
from streamref.process.command import catching_signals, run_command, wait_until
from streamref.relay.reporter import Reporter, say
from streamref.relay.server import Relay
from streamref.relay.silence import noticing_silence
from streamref.relay.upstream import Upstream
from streamref.replay.environment import pointed_at

# Each stream takes two sockets, and macOS allows only 256 open files unless asked for more.
_OPEN_FILES = 1024
_NOTHING_CAME = (
    "watch: no request came. It sees only a client that takes its address from "
    "ANTHROPIC_BASE_URL: not one with a base_url of its own, nor one for Bedrock or Vertex."
)


def watch(to: str | None, folder: Path | None, port: int, command: Sequence[str]) -> int:
    """Returns the command's status. With no command, it serves until it is told to stop."""
    upstream = Upstream(to)
    if folder:
        _prepare(folder)
    _allow_many_streams()
    reporter = Reporter(upstream.origin, folder)
    relay = Relay(upstream, reporter.take, port)
    # Signals are caught to the very end, so that a second Ctrl-C cannot lose a response.
    with catching_signals() as caught, reporter, relay, noticing_silence(relay.open_calls, say):
        how_to_stop = "" if command else " Ctrl-C stops."
        say(printable(f"watch: passing requests on to {upstream}.{how_to_stop}"))
        if not command:
            click.echo(f"export ANTHROPIC_BASE_URL={relay.url}")
            wait_until(lambda: caught)
            return 0
        status = run_command(command, pointed_at(relay.url, os.environ))
    if not reporter.calls:
        say(_NOTHING_CAME)
    return status


def _prepare(folder: Path) -> None:
    """A folder that cannot be written is found before any request is paid for."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise StreamrefError(f"--save needs a folder, and {folder} is a file.") from None
    except OSError as error:
        raise StreamrefError(f"Cannot save in {folder}: {error.strerror}.") from error


def _allow_many_streams() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < _OPEN_FILES and not 0 < hard < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, hard))
