"""Packs what the inspector and the playground take from npm and PyPI, into a cache outside git.

`npm` packs Pyodide and the bundles. `libraries` packs the SDK and the standard library, with
`lazy_imports` and `compile_libraries` to make them start sooner. `extras` packs what few runs need.
"""

import hashlib
import os
from pathlib import Path

from streamref import paths

HERE = Path(__file__).parent
# The JavaScript that needs npm's packages.
BUNDLED = paths.DOCS / "theme" / "bundled"
_NPM_LOCK = paths.PROJECT / "package-lock.json"
# `make newest` names a lock of its own. The parts are kept beside the lock, so that packing the
# newest SDK leaves the usual ones alone.
PYTHON_LOCK = paths.PROJECT / os.environ.get("STREAMREF_PLAYGROUND_LOCK", "requirements.lock")
FOLDER = PYTHON_LOCK.parent / ".cache" / "playground"

# What each part is made from. A part's file is named after these, so a stale one is never used.
_INPUTS = {
    "python": [_NPM_LOCK],
    "libraries": [
        _NPM_LOCK,
        PYTHON_LOCK,
        HERE / "libraries.py",
        HERE / "compile_libraries.py",
        HERE / "lazy_imports.py",
    ],
    "extras": [PYTHON_LOCK, HERE / "extras.py"],
    "worker": [_NPM_LOCK, *sorted(BUNDLED.glob("*.js"))],
    "editor": [_NPM_LOCK, BUNDLED / "editor.js"],
}


def part_folders() -> dict[str, Path]:
    """Where each part is, or will be once it is packed."""
    return {
        part: FOLDER / f"{part}-{fingerprint(b''.join(file.read_bytes() for file in inputs))}"
        for part, inputs in _INPUTS.items()
    }


def is_packed() -> bool:
    """An installed wheel has no lock files, so it never is."""
    has_locks = _NPM_LOCK.is_file() and PYTHON_LOCK.is_file()
    return has_locks and all(folder.is_dir() for folder in part_folders().values())


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
