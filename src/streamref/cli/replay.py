"""`streamref replay`."""

import os
import shlex
import sys
from pathlib import Path

import click

from streamref.cli.common import FILE, PORT, RunsCommand, tell
from streamref.errors import printable
from streamref.replay.faults import FAULT_KINDS, Fault, FaultKind

_NO_REQUEST = (
    "streamref replay: no request came, so your command may have called its real server.",
    "The usual cause is a .env file that overrides ANTHROPIC_BASE_URL, as with "
    "load_dotenv(override=True). A base_url in the code does the same.",
)


@click.command(cls=RunsCommand)
@click.argument("recordings", nargs=-1, metavar="[NAME_OR_FILE]...")
@click.option("--fault", type=click.Choice(FAULT_KINDS), help="Break each response this way.")
@click.option("--after", type=click.IntRange(0), help="Events before the fault.  [default: half]")
@click.option(
    "--error-type", metavar="TYPE", help="For --fault error.  [default: overloaded_error]"
)
@click.option("--once", is_flag=True, help="Break only the first response.")
@click.option("--repeat", is_flag=True, help="Give the last response to every later request too.")
@click.option("--delay", type=click.FloatRange(0, 60), default=0, help="Seconds between events.")
@click.option("--pace", is_flag=True, help="Keep to the times in a file that watch saved.")
@click.option("--port", type=PORT, default=0, help="[default: a free one]")
@click.option("--wire", is_flag=True, help="Send each file as it is, with nothing mended.")
@click.option("--check-requests", is_flag=True, help="Apply the rules for what to send back.")
@click.option("--requests", "log", type=FILE, help="Write each request's body, one to a line.")
def replay(
    recordings: tuple[str, ...],
    fault: FaultKind | None,
    after: int | None,
    error_type: str | None,
    once: bool,
    repeat: bool,
    delay: float,
    pace: bool,
    port: int,
    wire: bool,
    check_requests: bool,
    log: Path | None,
    command: list[str],
) -> None:
    """Answer POST /v1/messages on loopback with recordings, in turn.

    A file holds a stream or a message as JSON, and a status such as 429 is an HTTP error.
    COMMAND runs against them with a dummy key. With no name, list the recordings.
    """
    from streamref.process.command import run_command, wait_for_signal
    from streamref.replay.environment import keyless, replay_settings
    from streamref.replay.request_log import request_log
    from streamref.replay.server import ReplayServer
    from streamref.replay.sources.recording import names, open_recording, responses_named

    if not fault and (once or after is not None or error_type):
        raise click.UsageError("--error-type, --once and --after need --fault.")
    if not recordings and (command or fault or repeat or pace or wire or check_requests or log):
        raise click.UsageError(f"Name a recording first: {', '.join(names())}")
    if not recordings:
        width = max(map(len, names())) + 2
        for name in names():
            about = open_recording(name).about
            origin, description = about.get("origin", ""), about.get("en", "")
            click.echo(printable(f"{name:<{width}}{origin:<13}{description}"))
        return
    turns = responses_named(recordings, wire, pace)
    broken = Fault(fault, after, once, error_type) if fault else None
    with (
        request_log(log, recordings) as observe,
        ReplayServer(turns, broken, port, delay, tell, check_requests, observe) as server,
    ):
        if repeat:
            server.replay.repeat_last()
        if command:
            status = run_command(command, keyless(server.url))
            if not server.was_asked:
                tell(*_NO_REQUEST)
            sys.exit(status)
        settings = replay_settings(server.url, os.environ)
        click.echo(shlex.join(["export", *map("=".join, settings.items())]))
        tell(f"Replaying {len(turns)} response(s). Ctrl-C stops.")
        wait_for_signal()
