"""The time zones for `zoneinfo`. A page fetches them only for a program that uses them."""

import io
import tempfile
import zipfile
from pathlib import Path

from streamref.browser.packing.libraries import install_for_the_page, write_licences
from streamref.browser.packing.tools import write_download


def pack_zones(folder: Path) -> None:
    archive = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(archive, "w") as opened:
        packages = Path(scratch)
        install_for_the_page("tzdata", packages)
        write_licences(folder, packages)
        for file in sorted(filter(Path.is_file, (packages / "tzdata").rglob("*"))):
            name = file.relative_to(packages).as_posix()
            opened.writestr(zipfile.ZipInfo(name), file.read_bytes())
    write_download(folder, "zones", archive.getvalue())
