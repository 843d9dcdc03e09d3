"""What every packer needs: running a program, and writing a download and its licences."""

import gzip
import io
import shutil
import subprocess
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from streamref import paths
from streamref.errors import StreamrefError

LICENCES = "licences.txt"


def run(program: str, *arguments: str | Path) -> bytes:
    found = shutil.which(program)
    if not found:
        raise StreamrefError(f"{program} is not installed. Install Node.js 20 or later, with npm.")
    result = subprocess.run([found, *arguments], cwd=paths.PROJECT, capture_output=True)
    if result.returncode:
        last_lines = result.stderr.decode(errors="replace").strip().splitlines()[-8:]
        said = (line[:200] for line in last_lines)
        raise StreamrefError(f"{Path(program).name} failed.", *said)
    return result.stdout


def write_download(folder: Path, name: str, content: bytes) -> None:
    """Compressed here, since a host may not. A name in .gz would make some hosts unpack it."""
    (folder / f"{name}.bin").write_bytes(gzip.compress(content, mtime=0))


def zipped(package: Path, patterns: Iterable[str], texts: Mapping[str, str] = {}) -> bytes:
    """An archive of a folder: its files that match, and `texts` as more files."""
    files = sorted(file for pattern in patterns for file in package.glob(pattern) if file.is_file())
    contents = {file.relative_to(package).as_posix(): file.read_bytes() for file in files}
    contents |= {name: text.encode() for name, text in texts.items()}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, content in contents.items():
            # With ZipInfo's fixed date the archive never changes, so browsers keep their copy.
            entry = zipfile.ZipInfo(f"{package.name}/{name}")
            entry.external_attr = 0o100644 << 16  # Or only the owner could read the file.
            opened.writestr(entry, content)
    return archive.getvalue()


def licence_section(title: str, texts: Iterable[str]) -> str:
    body = "\n\n".join(text.strip() for text in texts)
    if not body:
        raise StreamrefError(f"{title} has no licence file to serve beside it.")
    return f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{body}\n\n"


def licence_texts(files: Iterable[Path]) -> list[str]:
    named = (file for file in sorted(files) if file.name.upper().startswith(("LICEN", "NOTICE")))
    return [file.read_text("utf-8") for file in named if file.is_file()]
