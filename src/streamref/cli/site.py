"""The commands that build the site."""

import tempfile
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from streamref.cli.common import FILE, PORT, tell


@click.command()
@click.option("--out", type=FILE, default="site", show_default=True, help="Folder to write.")
@click.option("--site-url", envvar="STREAMREF_SITE_URL", help="Where the site will be published.")
def build(out: Path, site_url: str | None) -> None:
    """Build the site in both languages."""
    from streamref.process.command import exit_on_signals
    from streamref.site.build import build_site

    exit_on_signals()
    build_site(out, site_url)
    tell(f"Built {out}")


@click.command()
@click.option("--port", type=PORT, default=8000, show_default=True)
def serve(port: int) -> None:
    """Build the site and serve it on loopback."""
    from streamref.process.command import exit_on_signals
    from streamref.replay.loopback import LoopbackServer
    from streamref.site.build import build_site
    from streamref.site.serve import SiteHandler

    exit_on_signals()
    with suppress(KeyboardInterrupt), tempfile.TemporaryDirectory() as folder:
        # Bound first, so that a busy port is reported before the build.
        server = LoopbackServer(port, partial(SiteHandler, directory=folder))
        tell("Building the site...")
        build_site(Path(folder))
        with server:
            click.echo(f"Serving {server.url}/ (Ctrl-C stops)")
            threading.Event().wait()
