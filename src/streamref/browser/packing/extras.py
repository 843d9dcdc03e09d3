"""What a page fetches only once it is needed: time zones for a program, PyYAML for a cassette."""

import shutil
import tempfile
from importlib.metadata import files
from pathlib import Path

from streamref.browser.packing.libraries import install_for_the_page, write_licences
from streamref.browser.packing.tools import write_download, zipped


def pack_extras(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        packages = Path(scratch)
        install_for_the_page("tzdata", packages)
        # PyPI has no build of PyYAML for Pyodide. The installed one works without its C extension.
        for file in files("PyYAML") or []:
            if file.suffix == ".py" or file.name == "LICENSE":
                (packages / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(Path(file.locate()), packages / file)
        write_licences(folder, packages)
        write_download(folder, "zones", zipped(packages / "tzdata", ["**/*"]))
        write_download(folder, "yaml", zipped(packages / "yaml", ["*.py"]))
