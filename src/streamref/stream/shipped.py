"""The spec of the shipped reference.

Validating the YAML costs more than judging most streams, and needs packages that the slim install
lacks. So the result is kept in spec.json. Building the package writes that file, and a checkout
writes it on the first use after an edit.
"""

import json
import os
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from streamref import paths
from streamref.errors import StreamrefError
from streamref.stream.schema import Spec

# The key in spec.json that says what it was made from. File times cannot: Git and installers
# write files in any order.
_CHECKSUM_KEY = "made_from_crc32"
# A change to this code outdates the file too.
_MAKERS = ("stream/spec.py", "reference/model.py", "reference/types.py")


def shipped_spec() -> Spec:
    """The spec of reference.yaml. Every caller gets the same dict, so none may change it."""
    return _spec_for(_checksum())


def _checksum() -> int:
    """The same with CRLF line ends, which Git may give the files on Windows."""
    files = (paths.REFERENCE, *(paths.PACKAGE / name for name in _MAKERS))
    return zlib.crc32(b"".join(file.read_bytes() for file in files).replace(b"\r", b""))


@lru_cache(maxsize=1)
def _spec_for(checksum: int) -> Spec:
    with suppress(FileNotFoundError):
        stored = json.loads(paths.SPEC.read_bytes())
        if stored.pop(_CHECKSUM_KEY) == checksum:
            spec: Spec = stored
            return spec
    spec = spec_from_yaml()
    # In a read-only folder, the next run only has to read the YAML again.
    with suppress(OSError):
        write_spec(spec, paths.SPEC)
    return spec


def spec_from_yaml() -> Spec:
    try:
        from streamref.reference import load
        from streamref.stream.spec import make_spec
    except ModuleNotFoundError as error:
        raise StreamrefError(
            f"{paths.REFERENCE} was edited after it was installed, and the slim install lacks "
            f"{error.name} to read it. Make the edit in a clone of streamref, and install from "
            "there: `pip install ./slim`."
        ) from error
    return make_spec(load(paths.REFERENCE))


def write_spec(spec: Spec, file: Path) -> None:
    """Renames a finished file into place, so that a parallel run never reads half of one."""
    file.parent.mkdir(exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps({_CHECKSUM_KEY: _checksum()} | spec), "utf-8")
    draft.replace(file)
