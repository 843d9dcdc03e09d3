"""Arguments and printing. Commands import their own parts, so that `check` starts fast."""

import io
import os
import sys
from contextlib import suppress
from itertools import chain
from typing import Any

import click

from streamref import paths
from streamref.cli import check, probe, relay, replay, review, site
from streamref.cli.common import tell
from streamref.errors import StreamrefError, printable

MAINTAINERS_COMMANDS = (site.build, site.serve, review.diff, review.drift, review.evidence)
COMMANDS = {
    "For your own streams and programs": (
        check.check,
        replay.replay,
        relay.watch,
        relay.record,
        probe.probe,
    ),
    "For maintaining the site": MAINTAINERS_COMMANDS,
}


class Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            raise click.UsageError(printable(error.format_message()), error.ctx) from error
        except StreamrefError as error:
            problem = str(error)
        except MemoryError:
            problem = "Out of memory."
        except OSError as error:
            # What is left in the buffer would fail again, with a traceback, when Python exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            problem = printable(f"{error.filename or 'Cannot write the output'}: {error.strerror}.")
        with suppress(OSError):
            tell(*f"Error: {problem}".split("\n"))
        raise click.exceptions.Exit(2)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(c.name or "", c.get_short_help_str(80)) for c in commands])


@click.group(cls=Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="streamref")
def main() -> None:
    """A tested reference for the events that Claude's Messages API streams."""


def _needs_the_full_install(**arguments: object) -> None:
    raise StreamrefError(
        "This command maintains the site, which the slim install leaves out. "
        "For the full one, run `pip install .` in a clone of the repository."
    )


# Only the slim install lacks the site's sources.
if not paths.DOCS.is_dir():
    for command in MAINTAINERS_COMMANDS:
        command.callback = _needs_the_full_install
for command in chain(*COMMANDS.values()):
    main.add_command(command)
