"""The SDK and what it needs, at their locked versions, and Python's standard library."""

import shutil
import sys
import tempfile
from pathlib import Path

from streamref.browser.packing import BUNDLED, HERE, PYTHON_LOCK
from streamref.browser.packing.lazy_imports import make_lazy
from streamref.browser.packing.tools import (
    LICENCES,
    licence_section,
    licence_texts,
    run,
    write_download,
)

# These two follow the version of Pyodide in package.json.
PLATFORM, PYTHON = "pyemscripten_2026_0_wasm32", "3.14"
# pip picks dependencies for the machine that it runs on. These open sockets, and a page has none.
_UNUSED = ("bin", "httpcore2*", "h11*", "truststore*")
# A checksum of every installed file. Checksums do not compress, and only pip reads them.
_CHECKSUMS = "*.dist-info/RECORD"


def pack_libraries(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        packages = Path(scratch, "packages")
        install_for_the_page("anthropic", packages)
        for pattern in _UNUSED:
            for unused in packages.glob(pattern):
                shutil.rmtree(unused)
        for checksums in packages.glob(_CHECKSUMS):
            checksums.unlink()
        write_licences(folder, packages)
        make_lazy(packages / "anthropic")
        run("node", BUNDLED / "run_python.js", HERE / "compile_libraries.py", scratch)
        for name in ("core", "stdlib", "sdk"):
            write_download(folder, name, Path(scratch, f"{name}.zip").read_bytes())


def install_for_the_page(name: str, packages: Path) -> None:
    run(
        *(sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--retries=1"),
        *("--target", packages, "--platform", PLATFORM, "--python-version", PYTHON),
        *("--only-binary", ":all:", "--constraint", PYTHON_LOCK),
        name,
    )


def write_licences(folder: Path, packages: Path) -> None:
    sections = (
        licence_section(about.stem.replace("-", " "), licence_texts(about.rglob("*")))
        for about in sorted(packages.glob("*.dist-info"))
    )
    (folder / LICENCES).write_text("".join(sections), "utf-8")
