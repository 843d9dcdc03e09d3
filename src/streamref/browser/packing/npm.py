"""The parts that come from npm: Pyodide, the worker that starts it, and the editor."""

import json
import re
from importlib.metadata import files
from pathlib import Path

from streamref import paths
from streamref.browser.packing import BUNDLED
from streamref.browser.packing.tools import (
    LICENCES,
    licence_section,
    licence_texts,
    run,
    write_download,
)

MODULES = paths.PROJECT / "node_modules"
PYODIDE_NOTICE = """\
Pyodide is under the Mozilla Public License 2.0, which follows. Its source is at
https://github.com/pyodide/pyodide, under the tag {version}. It holds CPython and its standard
library, which are served here partly compiled to bytecode. They are under the Python Software
Foundation's licence, which follows too. https://docs.python.org/3/license.html gives the
notices of the software that CPython includes."""


def install() -> None:
    """Leaves the same mark as the Makefile, so that neither installs twice."""
    ready, lock = MODULES / "ready", paths.PROJECT / "package-lock.json"
    if not ready.is_file() or ready.stat().st_mtime < lock.stat().st_mtime:
        # With no network, npm's own retries would hold up `make serve` for a minute.
        run("npm", "ci", "--no-audit", "--no-fund", "--fetch-retries=0")
        ready.touch()


def pack_python(folder: Path) -> None:
    write_download(folder, "python", (MODULES / "pyodide" / "pyodide.asm.wasm").read_bytes())
    version = _version("pyodide")
    # Pyodide's package holds no licence text. These two locked packages carry the same ones.
    texts = [*_installed_licences("pathspec"), *_installed_licences("typing-extensions")]
    notice = PYODIDE_NOTICE.format(version=version)
    (folder / LICENCES).write_text(licence_section(f"Pyodide {version}", [notice, *texts]), "utf-8")


def pack_worker(folder: Path) -> None:
    # Pyodide imports these only under Node.
    options = ("--external:node:*", "--external:ws", "--format=iife")
    write_download(folder, "worker", _bundle(BUNDLED / "worker.js", *options))


def pack_editor(folder: Path) -> None:
    inputs = folder / "inputs.json"
    _bundle(BUNDLED / "editor.js", "--format=esm", f"--metafile={inputs}", f"--outdir={folder}")
    packages = set(re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)/", inputs.read_text("utf-8")))
    inputs.unlink()
    sections = (
        licence_section(f"{name} {_version(name)}", licence_texts((MODULES / name).iterdir()))
        for name in sorted(packages)
    )
    (folder / LICENCES).write_text("".join(sections), "utf-8")


def _bundle(entry: Path, *options: str) -> bytes:
    return run("npx", "--no", "--", "esbuild", entry, "--bundle", "--minify", *options)


def _version(package: str) -> str:
    return str(json.loads((MODULES / package / "package.json").read_bytes())["version"])


def _installed_licences(distribution: str) -> list[str]:
    return licence_texts(Path(file.locate()) for file in files(distribution) or [])
