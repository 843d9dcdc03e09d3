"""The spec of the shipped reference.

Validating the YAML costs more than judging most streams, and needs packages that the slim install
lacks. So `make update` stores the result in spec.json, and a test fails when that file is stale.
"""

import json
import zlib
from functools import lru_cache

from streamref import paths
from streamref.errors import StreamrefError
from streamref.stream.schema import Spec

# The key in spec.json that says which YAML it was made from. File times cannot: Git and
# installers write files in any order.
CHECKSUM_KEY = "reference_crc32"


def shipped_spec() -> Spec:
    """The spec of reference.yaml. Every caller gets the same dict, so none may change it."""
    return _spec_for(reference_checksum())


def reference_checksum() -> int:
    """The same with CRLF line ends, which Git may give the file on Windows."""
    return zlib.crc32(paths.REFERENCE.read_bytes().replace(b"\r", b""))


@lru_cache(maxsize=1)
def _spec_for(checksum: int) -> Spec:
    stored = json.loads(paths.SPEC.read_bytes())
    if stored.pop(CHECKSUM_KEY, None) == checksum:
        spec: Spec = stored
        return spec
    try:
        from streamref.reference import load
        from streamref.stream.spec import make_spec
    except ModuleNotFoundError as error:
        raise StreamrefError(
            f"{paths.REFERENCE} was edited after {paths.SPEC.name} was made from it, and the slim "
            f"install lacks {error.name} to read it. Make the edit in a checkout of streamref, run "
            "`make update` there, and install again. Or use the full install: `pip install .`"
        ) from error
    edited = make_spec(load(paths.REFERENCE))
    # A copy edited under an earlier release lacks the newer rules. Without `text-unread`, for
    # one, a log that has lost an event would be called complete.
    edited["rules"] = stored["rules"] | edited["rules"]
    return edited
