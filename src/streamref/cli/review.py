"""The commands that review a change to the reference."""

import sys
from pathlib import Path

import click

from streamref import paths
from streamref.cli.common import FILE, tell
from streamref.errors import printable


@click.command()
@click.argument("old")
@click.argument("new", required=False)
def diff(old: str, new: str | None) -> None:
    """Print what changed between two references, as Markdown.

    Each is a file or a git revision. NEW defaults to the current reference.
    """
    from streamref.review.diff import diff_report

    click.echo(diff_report(old, new))


@click.command()
@click.option("--reference", type=FILE, default=paths.REFERENCE, help="Another reference file.")
def drift(reference: Path) -> None:
    """Compare the reference with the installed SDK. Exits 1 on a difference."""
    from streamref.reference import load
    from streamref.review.drift import differences, drift_report

    found = differences(load(reference))
    click.echo(drift_report(found))
    sys.exit(bool(found))


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--write", is_flag=True, help="Store the counts that the site shows.")
def evidence(folder: Path, write: bool) -> None:
    """Count what a FOLDER of live recordings shows. Exits 1 on anything the reference lacks."""
    from streamref.reference import load
    from streamref.reference.stored import write_data
    from streamref.review.evidence import count, evidence_report

    counted = count(folder, load())
    click.echo("\n".join(map(printable, evidence_report(counted))))
    if write and not counted.problems:
        tell(f"Wrote {write_data('evidence', counted.as_data())}")
    sys.exit(bool(counted.problems))
