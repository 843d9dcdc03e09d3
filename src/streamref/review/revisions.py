"""Finds a reference by file name or git revision."""

import subprocess
from pathlib import Path

from streamref.errors import StreamrefError
from streamref.reference import Reference, load, parse

IN_REPOSITORY = "src/streamref/reference.yaml"


def reference_at(where: str) -> Reference | None:
    """None for a revision that has no reference file."""
    if Path(where).exists() and not Path(where).is_dir():
        return load(Path(where))
    commit = _git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{where}^{{commit}}")
    if commit is None:
        raise StreamrefError(f"{where!r} is neither a file nor a git revision.")
    source = _git("cat-file", "blob", f"{commit.decode().strip()}:{IN_REPOSITORY}")
    return None if source is None else parse(source, f"{where}:{IN_REPOSITORY}")


def working_reference() -> Reference:
    """That of the checkout around the current folder, or else the installed one."""
    top = _git("rev-parse", "--show-toplevel")
    file = Path(top.decode().strip(), IN_REPOSITORY) if top else None
    return load(file) if file and file.is_file() else load()


def _git(*arguments: str) -> bytes | None:
    try:
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
