"""The spec of the shipped reference, cached as Python caches bytecode.

Importing pydantic and validating the YAML costs more than judging most streams.
"""

import json
import os
import zlib
from contextlib import suppress

from streamref import paths
from streamref.stream.jsontext import Json

CACHE = paths.PACKAGE / "__pycache__" / "spec.json"
_CODE = [paths.PACKAGE / "stream" / "spec.py", *sorted(paths.PACKAGE.glob("reference/*.py"))]


def shipped_spec() -> Json:
    """The same as `make_spec(load())`."""
    key = None
    with suppress(OSError, ValueError):
        key = zlib.crc32(b"".join(file.read_bytes() for file in [paths.REFERENCE, *_CODE]))
        cached: Json = json.loads(CACHE.read_bytes())
        if cached.pop("key", 0) == key:
            return cached
    from streamref.reference import load
    from streamref.stream.spec import make_spec

    spec = make_spec(load(paths.REFERENCE))
    # An installed copy may be read-only, and two commands may write at once.
    with suppress(OSError):
        CACHE.parent.mkdir(exist_ok=True)
        draft = CACHE.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(spec | {"key": key}), "ascii")
        draft.replace(CACHE)
    return spec
