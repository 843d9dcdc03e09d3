"""`python -m compatibility.measure`, which `make compatibility` runs."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import click

from compatibility.measure.changes import changes
from compatibility.measure.runs import measure
from compatibility.measure.subjects import SUBJECTS, Gateway, Subject
from compatibility.measure.workspace import NotMeasuredError
from streamref.reference.stored import read_data, write_data
from streamref.stream.jsontext import Json

DATA = "compatibility"
_CLIENTS_AT_ONCE = 3


@click.command()
@click.option("--write", is_flag=True, help="Store the results for the pages.")
@click.argument("names", nargs=-1)
def main(write: bool, names: tuple[str, ...]) -> None:
    """Measure the subjects whose names start with one of NAMES, or all of them.

    Without --write, exits 1 if a result differs from the stored one.
    """
    for name in names:
        if not any(subject.name.startswith(name) for subject in SUBJECTS):
            known = ", ".join(subject.name for subject in SUBJECTS)
            raise click.UsageError(f"No subject's name starts with {name!r}. They are: {known}")
    chosen = [subject for subject in SUBJECTS if subject.name.startswith(names or "")]
    stored, differing, unmeasured = read_data(DATA), [], []
    for subject, entry in _measured(chosen):
        if isinstance(entry, Exception):
            unmeasured.append(subject.name)
            click.echo(f"{subject.name}: not measured. {entry}")
            continue
        lines = list(changes(stored.get(subject.name, {}), entry))
        differing += [subject.name] if lines else []
        click.echo("\n  ".join([f"{subject.name}: {'changed' if lines else 'as stored'}", *lines]))
        stored[subject.name] = entry
    if write:
        write_data(DATA, {each.name: stored[each.name] for each in SUBJECTS if each.name in stored})
    elif differing:
        click.echo("\nRun `make compatibility`, then mend what the two pages say of these results.")
    sys.exit(1 if unmeasured or (differing and not write) else 0)


def _measured(subjects: list[Subject]) -> Iterator[tuple[Subject, Json | Exception]]:
    """Each gateway runs alone, since some of its cases are about time."""
    clients = [subject for subject in subjects if not isinstance(subject, Gateway)]
    with ThreadPoolExecutor(_CLIENTS_AT_ONCE) as pool:
        yield from pool.map(_attempt, clients)
    yield from (_attempt(subject) for subject in subjects if isinstance(subject, Gateway))


def _attempt(subject: Subject) -> tuple[Subject, Json | Exception]:
    try:
        return subject, measure(subject)
    except (NotMeasuredError, OSError) as error:
        return subject, error


if __name__ == "__main__":
    main()
