"""The commands that build the site."""

import threading
from contextlib import suppress
from pathlib import Path

import click

from streamref.cli.common import FILE, PORT, tell


@click.command()
@click.option("--out", type=FILE, default="site", show_default=True, help="Folder to write.")
@click.option("--site-url", envvar="STREAMREF_SITE_URL", help="Where the site will be published.")
def build(out: Path, site_url: str | None) -> None:
    """Build the site in both languages."""
    from streamref.site.build import build_site

    build_site(out, site_url)
    tell(f"Built {out}")


@click.command()
@click.option("--port", type=PORT, default=8000, show_default=True)
def serve(port: int) -> None:
    """Build the site and serve it on loopback."""
    from streamref.site.serve import serving

    with suppress(KeyboardInterrupt), serving(port, tell) as url:
        click.echo(f"Serving {url} (Ctrl-C stops)")
        threading.Event().wait()
