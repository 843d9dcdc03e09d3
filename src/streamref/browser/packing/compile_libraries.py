"""Turns the folder `packages` into sdk.zip, and Pyodide's standard library into two more.

core.zip has the modules that Python starts from and the checker needs, and stdlib.zip the rest.
It runs in Pyodide. From bytecode, the first run in a page starts in less than half the time.
"""

import importlib
import importlib.util
import io
import marshal
import sys
import types
import zipfile
from pathlib import Path

PACKAGES = Path("packages")
ZSTANDARD = 93  # zipfile.ZIP_ZSTANDARD, from Python 3.14 on.
# Kept beside the bytecode, so that a traceback can quote the SDK. anyio reads its own source.
WITH_SOURCE = ("anthropic/_", "anthropic/lib/", "anyio/")
# What the checker and PyYAML import of the standard library. The inspector would fetch all of
# stdlib.zip for a module that is missing here, and a browser test would say so.
FOR_THE_CHECKER = (
    *("base64", "bisect", "dataclasses", "datetime", "encodings.cp437", "json", "pathlib"),
    *("struct", "typing", "urllib.parse"),
)


def bytecode(source: bytes, name: str, optimize: int = 0) -> bytes:
    """A .pyc file that Python uses without comparing it with its source (PEP 552)."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    unchecked = (1).to_bytes(4, "little")
    head = importlib.util.MAGIC_NUMBER + unchecked + importlib.util.source_hash(source)
    return head + marshal.dumps(code)


def add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    # ZipInfo's fixed date makes the archive the same each time, so browsers keep their copy.
    archive.writestr(zipfile.ZipInfo(name), content, archive.compression, archive.compresslevel)


def write_sdk() -> None:
    """Thousands of small modules stay in an inner zip. Compiled extensions need real files."""
    extensions = {file.relative_to(PACKAGES).parts[0] for file in PACKAGES.rglob("*.so")}
    modules = io.BytesIO()
    with zipfile.ZipFile("sdk.zip", "w", ZSTANDARD, compresslevel=16) as outer:
        with zipfile.ZipFile(modules, "w") as inner:
            for file in sorted(PACKAGES.rglob("*")):
                name = file.relative_to(PACKAGES).as_posix()
                archive = outer if name.split("/")[0] in extensions else inner
                if file.is_dir():
                    add(archive, f"{name}/", b"")
                    continue
                if file.suffix == ".py":
                    add(archive, f"{name}c", bytecode(file.read_bytes(), name))
                if file.suffix != ".py" or name.startswith(WITH_SOURCE):
                    add(archive, name, file.read_bytes())
        add(outer, "modules.zip", modules.getvalue())


def write_stdlib() -> None:
    """Bytecode is larger than source, so only the modules that every run imports are compiled."""
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    for name in FOR_THE_CHECKER:
        importlib.import_module(name)
    # Whole packages, since Python looks for a submodule only where it found the package.
    in_core = {name.partition(".")[0] for name in sys.modules}
    with zipfile.ZipFile("sdk.zip") as sdk:
        sdk.extractall("/sdk")
    sys.path += ["/sdk", "/sdk/modules.zip"]
    transports = sys.modules["httpx2_jsfetch"] = types.ModuleType("httpx2_jsfetch")
    for name in ("JavascriptFetchTransport", "AsyncJavascriptFetchTransport"):
        setattr(transports, name, type(name, (), {}))
    for name in ("anthropic", "encodings.idna", "_strptime", "pkgutil"):
        importlib.import_module(name)
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with (
        zipfile.ZipFile(library) as source,
        zipfile.ZipFile("core.zip", "w") as core,
        zipfile.ZipFile("stdlib.zip", "w") as rest,
    ):
        for name in sorted(source.namelist()):
            archive = core if Path(name).parts[0].removesuffix(".py") in in_core else rest
            if f"{library}/{name}" in used:
                # Level 2 leaves out the docstrings, which only Pyodide's own modules read.
                level = 0 if "pyodide" in name else 2
                add(archive, f"{name}c", bytecode(source.read(name), name, level))
            else:
                add(archive, name, source.read(name))


if __name__ == "__main__":
    write_sdk()
    write_stdlib()
