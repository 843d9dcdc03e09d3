"""The folder that both languages download the inspector's and the playground's Python from."""

import gzip
import json
import os
from pathlib import Path
from typing import Any

from streamref import paths
from streamref.browser import packing
from streamref.browser.jobs import runnable_snippets
from streamref.browser.packing.tools import LICENCES, zipped
from streamref.probe.cases import CASE_DATA
from streamref.reference import Reference
from streamref.replay.sources.recording import names, responses_of
from streamref.stream.spec import make_spec

FOLDER = "runtime"
# How `streamref build` tells its MkDocs processes what it wrote. MkDocs alone writes no such
# folder, so its pages get no button.
VARIABLE = "STREAMREF_PLAYGROUND_FILES"
# The downloads that each starts from. A browser that has the first three keeps them for the other.
FOR_A_CHECK = ("python", "worker", "core", "checker")
FOR_A_RUN = ("python", "worker", "core", "stdlib", "sdk", "project")
_CHECKER = ("__init__.py", "errors.py", "paths.py", "stream/*.py", "capture/**/*.py")
_CODE_FOR_THE_INSPECTOR = (*_CHECKER, "browser/__init__.py", "browser/inspector/*.py")
_CODE_FOR_THE_PAGE = (
    *_CHECKER,
    *("replay/*.py", "replay/send_back/*.py", "replay/sources/*.py"),
    *(f"probe/{name}.py" for name in ("__init__", "model", "result", "trickle", "program/*")),
    *("browser/__init__.py", "browser/playground/*.py"),
)

# For each download, the name of its file and its size in bytes.
Files = dict[str, dict[str, Any]]


def write_downloads(site: Path, reference: Reference) -> dict[str, str]:
    """Returns the environment for MkDocs. Writes nothing if Python is not packed."""
    if not packing.is_packed():
        return {VARIABLE: ""}
    packed = [file for part in packing.part_folders().values() for file in sorted(part.iterdir())]
    contents = {file.name: file.read_bytes() for file in packed if file.name != LICENCES}
    contents["project.bin"] = gzip.compress(_project(reference), mtime=0)
    contents["checker.bin"] = gzip.compress(zipped(paths.PACKAGE, _CODE_FOR_THE_INSPECTOR), mtime=0)
    (site / FOLDER).mkdir()
    files: Files = {}
    for name, content in contents.items():
        stem, suffix = name.split(".")
        # Named after its content, so that a browser can keep it for good.
        file = f"{stem}-{packing.fingerprint(content)}.{suffix}"
        (site / FOLDER / file).write_bytes(content)
        files[stem] = {"file": file, "bytes": len(content)}
    licences = b"".join(file.read_bytes() for file in packed if file.name == LICENCES)
    (site / FOLDER / LICENCES).write_bytes(licences)
    return {VARIABLE: json.dumps(files)}


def written_files() -> Files | None:
    files: Files | None = json.loads(os.environ.get(VARIABLE) or "null")
    return files


def _project(reference: Reference) -> bytes:
    """The replay core and its data. Made at every build, so an edit needs no new packing."""
    fields = ("frames", "status", "headers", "exact")
    data = {
        "spec": make_spec(reference),
        "snippets": runnable_snippets(),
        "recordings": {
            name: [{f: getattr(turn, f) for f in fields} for turn in responses_of(name)]
            for name in names()
        },
    }
    texts = {"playground.json": json.dumps(data), "probe/cases.json": json.dumps(CASE_DATA)}
    return zipped(paths.PACKAGE, _CODE_FOR_THE_PAGE, texts)
