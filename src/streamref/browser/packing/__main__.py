"""Packs the parts that are missing or stale. `make playground` runs this."""

import shutil
import sys
import tempfile
from pathlib import Path

from streamref.browser.packing import FOLDER, npm, part_folders
from streamref.browser.packing.extras import pack_extras
from streamref.browser.packing.libraries import pack_libraries
from streamref.errors import StreamrefError

PACKERS = {
    "python": npm.pack_python,
    "libraries": pack_libraries,
    "extras": pack_extras,
    "worker": npm.pack_worker,
    "editor": npm.pack_editor,
}


def pack() -> None:
    missing = {part: folder for part, folder in part_folders().items() if not folder.is_dir()}
    if missing:
        npm.install()
        FOLDER.mkdir(parents=True, exist_ok=True)
    for part, folder in missing.items():
        print(f"Packing the playground's {part}...", file=sys.stderr)
        # A part appears whole or not at all.
        with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
            draft = Path(scratch, part)
            draft.mkdir()
            PACKERS[part](draft)
            for stale in FOLDER.glob(f"{part}-*"):
                shutil.rmtree(stale)
            draft.rename(folder)


if __name__ == "__main__":
    try:
        pack()
    except (StreamrefError, OSError) as error:
        sys.exit(f"The playground was not packed: {error}")
