"""`python -m compatibility.measure`, which `make compatibility` runs."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import click

from compatibility.measure.changes import changes
from compatibility.measure.inputs import hash_of
from compatibility.measure.manifest import NotMeasuredError, Subject, find_subjects
from compatibility.measure.packages import check_types, install
from compatibility.measure.runs import describe, measure
from streamref.errors import StreamrefError
from streamref.process.command import exit_on_signals
from streamref.reference.stored import read_data, write_data
from streamref.stream.jsontext import Json

DATA = "compatibility"
_PROGRAMS_AT_ONCE = 3


@click.command()
@click.option("--write", is_flag=True, help="Store the results for the pages.")
@click.option("--all", "everything", is_flag=True, help="Measure every subject.")
@click.argument("names", nargs=-1)
def main(write: bool, everything: bool, names: tuple[str, ...]) -> None:
    """Measure the subjects whose names start with one of NAMES, or else those whose hash changed.

    Without --write, exits 1 if a result differs from the stored one. A new hash alone passes.
    """
    stored = read_data(DATA)
    try:
        subjects = find_subjects()
        chosen = subjects if everything else _choose(subjects, names, stored)
        click.echo(f"Measuring {len(chosen)} of {len(subjects)}.")
        hashes = {subject.name: hash_of(subject) for subject in chosen}
        _prepare(chosen, stored)
    except (NotMeasuredError, StreamrefError, OSError) as error:
        raise click.ClickException(str(error)) from error
    has_failed = has_changed = False
    for subject, entry in _measured(chosen):
        if isinstance(entry, Exception):
            has_failed = True
            click.echo(f"{subject.name}: not measured. {entry}")
            continue
        lines = list(changes(stored.get(subject.name, {}), entry))
        has_changed |= bool(lines)
        click.echo("\n  ".join([f"{subject.name}: {'changed' if lines else 'as stored'}", *lines]))
        if write:
            _store(subjects, {subject.name: entry | {"hash": hashes[subject.name]}})
    if write:
        _store(subjects, {})
    elif has_changed:
        click.echo("\nRun `make compatibility`, then mend what the pages say of these results.")
    sys.exit(1 if has_failed or (has_changed and not write) else 0)


def _choose(subjects: list[Subject], names: tuple[str, ...], stored: Json) -> list[Subject]:
    for name in names:
        if not any(subject.name.startswith(name) for subject in subjects):
            known = ", ".join(subject.name for subject in subjects)
            raise click.UsageError(f"No subject's name starts with {name!r}. They are: {known}")
    if names:
        return [subject for subject in subjects if subject.name.startswith(names)]
    return [each for each in subjects if stored.get(each.name, {}).get("hash") != hash_of(each)]


def _prepare(subjects: list[Subject], stored: Json) -> None:
    """Installs what they need. Types can only have changed with a program or a version."""
    edited = {
        subject.software.folder
        for subject in subjects
        if not describe(subject).items() <= stored.get(subject.name, {}).items()
    }
    for folder, software in {each.software.folder: each.software for each in subjects}.items():
        install(software)
        if folder in edited:
            check_types(software)


def _measured(subjects: list[Subject]) -> Iterator[tuple[Subject, Json | Exception]]:
    """Each gateway runs alone, since some of its cases are about time."""
    with ThreadPoolExecutor(_PROGRAMS_AT_ONCE) as pool:
        yield from pool.map(_attempt, [each for each in subjects if each.setup.kind != "gateway"])
    yield from (_attempt(each) for each in subjects if each.setup.kind == "gateway")


def _attempt(subject: Subject) -> tuple[Subject, Json | Exception]:
    try:
        return subject, measure(subject)
    except (NotMeasuredError, StreamrefError, OSError) as error:
        return subject, error


def _store(subjects: list[Subject], entries: Json) -> None:
    """Also drops the entries of subjects that are gone."""
    data = read_data(DATA) | entries
    write_data(DATA, {each.name: data[each.name] for each in subjects if each.name in data})


if __name__ == "__main__":
    exit_on_signals()
    main()
