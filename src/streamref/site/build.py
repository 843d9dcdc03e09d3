"""Builds both languages into one folder."""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

from streamref import paths
from streamref.errors import StreamrefError
from streamref.reference import LANGUAGES, Language, load
from streamref.site.extras import write_extras

# Lists what a build wrote, so that the next one replaces that and nothing else.
MANIFEST = ".streamref-build"
CONFIGS: dict[Language, str] = {"en": "mkdocs.yml", "pt-BR": "mkdocs.pt-BR.yml"}


def build_site(out: Path, site_url: str | None = None) -> None:
    if site_url and not site_url.startswith(("http://", "https://")):
        raise StreamrefError(f"--site-url must start with https:// or http://, not {site_url!r}.")
    root_url = site_url.rstrip("/") + "/" if site_url else ""
    reference = load()
    try:
        earlier = _earlier_build(out)
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
            draft = Path(folder)
            list(pool.map(lambda language: _mkdocs(language, draft, root_url), LANGUAGES))
            write_extras(draft, reference, root_url, urlsplit(root_url).path or "/")
            _publish(draft, out, earlier)
    except OSError as error:
        raise StreamrefError(f"Cannot write {error.filename or out}: {error.strerror}.") from error


def _earlier_build(out: Path) -> list[Path]:
    if (out / MANIFEST).is_file():
        listed = (out / name for name in (out / MANIFEST).read_text("utf-8").splitlines())
        return [file for file in listed if file.resolve().is_relative_to(out.resolve())]
    if out.exists() and any(out.iterdir()):
        raise StreamrefError(
            f"{out} holds files that streamref did not write. Choose an empty folder with --out."
        )
    return []


def _mkdocs(language: Language, draft: Path, root_url: str) -> None:
    config = paths.PROJECT / CONFIGS[language]
    url = root_url and f"{root_url}{language}/"
    result = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", config, "-d", draft / language],
        env=os.environ | {"STREAMREF_LANGUAGE_URL": url, "NO_MKDOCS_2_WARNING": "1"},
        cwd=paths.PROJECT,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        said = (result.stderr + result.stdout).splitlines()
        problems = "\n".join(line for line in said if line.strip() and not line.startswith("INFO"))
        raise StreamrefError(f"The {language} build failed.\n{problems}")


def _publish(draft: Path, out: Path, earlier: list[Path]) -> None:
    written = sorted(f.relative_to(draft).as_posix() for f in draft.rglob("*") if f.is_file())
    (draft / MANIFEST).write_text("\n".join(written) + "\n", "utf-8")
    for file in earlier:
        file.unlink(missing_ok=True)
    out.mkdir(parents=True, exist_ok=True)
    for name in [MANIFEST, *written]:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(draft / name, out / name)
    for folder in sorted({file.parent for file in earlier}, reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
