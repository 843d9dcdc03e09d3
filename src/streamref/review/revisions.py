"""Finds a reference by file name or git revision."""

import os
import subprocess
from pathlib import Path

from streamref.errors import StreamrefError, shortened
from streamref.reference import Reference, load, parse
from streamref.reference.load import refuse_if_large

IN_REPOSITORY = "src/streamref/reference.yaml"


def reference_at(where: str) -> Reference | None:
    """None for a revision that has no reference file."""
    # A pipe counts as a file. pathlib would raise for a name that is too long for the system.
    if os.path.exists(where) and not Path(where).is_dir():  # noqa: PTH110
        return load(Path(where))
    name = shortened(where, 100)
    commit = _git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{where}^{{commit}}")
    if commit is None:
        raise StreamrefError(f"`{name}` is neither a file nor a git revision.")
    blob, label = f"{commit.decode().strip()}:{IN_REPOSITORY}", f"{name}:{IN_REPOSITORY}"
    size = _git("cat-file", "-s", blob)
    if size is None:
        return None
    refuse_if_large(int(size), label)
    source = _git("cat-file", "blob", blob)
    return None if source is None else parse(source, label)


def working_reference() -> Reference:
    """The reference of the git checkout that holds the current folder, or else streamref's."""
    top = _git("rev-parse", "--show-toplevel")
    file = Path(top.decode().strip(), IN_REPOSITORY) if top else None
    return load(file) if file and file.is_file() else load()


def _git(*arguments: str) -> bytes | None:
    try:
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
