"""What the commands share."""

from pathlib import Path

import click

from streamref.errors import printable

PORT = click.IntRange(0, 65535)
FILE = click.Path(path_type=Path)


def tell(*lines: str) -> None:
    click.echo("\n".join(map(printable, lines)), err=True)


class RunsCommand(click.Command):
    """Hands whatever follows `--` to the callback as `command`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        split = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:split])
        ctx.params["command"] = args[split + 1 :]
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- COMMAND]"]
