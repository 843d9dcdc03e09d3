"""The commands that pass real traffic on."""

import sys
from pathlib import Path

import click

from streamref.cli.common import FILE, PORT, RunsCommand


@click.command(cls=RunsCommand)
@click.argument("name")
@click.option("--force", is_flag=True, help="Replace a recording that exists.")
def record(name: str, force: bool, command: list[str]) -> None:
    """Pass COMMAND's requests on to the real API, and save the responses as NAME."""
    from streamref.relay import recorder

    if not command:
        raise click.UsageError("Give the command to record after --.")
    recorder.record(name, command, force)


@click.command(cls=RunsCommand)
@click.option(
    "--to",
    metavar="URL",
    help="The upstream.  [default: ANTHROPIC_BASE_URL, the SDK's profile, or the API]",
)
@click.option("--save", type=FILE, metavar="DIR", help="Write each response as a HAR file.")
@click.option("--port", type=PORT, default=0, help="[default: a free one]")
def watch(to: str | None, save: Path | None, port: int, command: list[str]) -> None:
    """Pass requests on unchanged, and report on each response with its timing.

    COMMAND runs with ANTHROPIC_BASE_URL set, and keeps its input, output and status. With no
    command, serve until Ctrl-C. Signed requests, such as Bedrock's, cannot be watched.
    """
    from streamref.relay import watcher

    sys.exit(watcher.watch(to, save, port, command))
