"""Loads the recordings that pages show."""

from functools import lru_cache

from streamref import paths
from streamref.replay.sources.recording import Recording, names, open_recording

# These come first, because an entry's sample is taken from the first recording that has one.
_SIMPLEST = ("text", "thinking-tool", "web-search")


def all_recordings() -> list[Recording]:
    """Read again when a file changes, since `mkdocs serve` builds many times in one process."""
    files = sorted(paths.RECORDINGS.glob("*.sse"))
    return _recordings(tuple((file, file.stat().st_mtime_ns) for file in files))


@lru_cache(maxsize=1)
def _recordings(stamps: object) -> list[Recording]:
    order = [name for name in dict.fromkeys([*_SIMPLEST, *names()]) if name in names()]
    return [open_recording(name) for name in order]
