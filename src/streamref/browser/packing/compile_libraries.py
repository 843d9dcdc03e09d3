"""Turns the folder `packages` into sdk.zip, and Pyodide's standard library into stdlib.zip.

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


def bytecode(source: bytes, name: str) -> bytes:
    """A .pyc file that Python uses without comparing it with its source (PEP 552)."""
    code = compile(source, name, "exec", dont_inherit=True)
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
    with zipfile.ZipFile("sdk.zip") as sdk:
        sdk.extractall("/sdk")
    sys.path += ["/sdk", "/sdk/modules.zip"]
    transports = sys.modules["httpx2_jsfetch"] = types.ModuleType("httpx2_jsfetch")
    for name in ("JavascriptFetchTransport", "AsyncJavascriptFetchTransport"):
        setattr(transports, name, type(name, (), {}))
    for name in ("anthropic", "encodings.cp437", "encodings.idna", "_strptime", "pkgutil"):
        importlib.import_module(name)
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(library) as source, zipfile.ZipFile("stdlib.zip", "w") as archive:
        for name in sorted(source.namelist()):
            if f"{library}/{name}" in used:
                add(archive, f"{name}c", bytecode(source.read(name), name))
            else:
                add(archive, name, source.read(name))


if __name__ == "__main__":
    write_sdk()
    write_stdlib()
