"""The commands that pass real traffic on."""

import click

from streamref.cli.common import RunsCommand, tell


@click.command(cls=RunsCommand)
@click.argument("name")
@click.option("--force", is_flag=True, help="Replace a recording that exists.")
def record(name: str, force: bool, command: list[str]) -> None:
    """Pass COMMAND's requests on to the real API, and save the responses as NAME."""
    from streamref.relay import recorder

    if not command:
        raise click.UsageError("Give the command to record after --.")
    file, turns = recorder.record(name, command, force)
    tell(f"Saved {turns} response(s) to {file}")
