"""Builds both languages into one folder."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

from streamref import paths
from streamref.browser.downloads import write_downloads
from streamref.errors import StreamrefError
from streamref.reference import LANGUAGES, Language, load
from streamref.site.extras import write_extras
from streamref.site.publish import earlier_build, publish, signals_held

CONFIGS: dict[Language, str] = {"en": "mkdocs.yml", "pt-BR": "mkdocs.pt-BR.yml"}


def build_site(out: Path, site_url: str | None = None) -> None:
    if site_url and not site_url.startswith(("http://", "https://")):
        raise StreamrefError(f"--site-url must start with https:// or http://, not {site_url!r}.")
    root_url = site_url.rstrip("/") + "/" if site_url else ""
    reference = load()
    try:
        earlier = earlier_build(out)
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder)
            _build_languages(draft, root_url, write_downloads(draft, reference))
            write_extras(draft, reference, root_url, urlsplit(root_url).path or "/")
            publish(draft, out, earlier)
    except OSError as error:
        raise StreamrefError(f"Cannot write {error.filename or out}: {error.strerror}.") from error


def _build_languages(draft: Path, root_url: str, environment: dict[str, str]) -> None:
    """Builds each language in a process of its own, and ends both if the build is stopped."""
    with ExitStack() as stack:
        builds = []
        for language in LANGUAGES:
            log = stack.enter_context(tempfile.TemporaryFile())
            # A signal between these lines would leave a process that nothing ends.
            with signals_held():
                process = _mkdocs(language, draft, root_url, environment, log)
                stack.callback(process.wait)
                stack.callback(process.kill)
            builds.append((language, process, log))
        for language, process, log in builds:
            if process.wait():
                log.seek(0)
                said = log.read().decode(errors="replace").splitlines()
                problems = (line for line in said if line.strip() and not line.startswith("INFO"))
                raise StreamrefError(f"The {language} build failed.", *problems)


def _mkdocs(
    language: Language, draft: Path, root_url: str, environment: dict[str, str], log: IO[bytes]
) -> subprocess.Popen[bytes]:
    config = paths.PROJECT / CONFIGS[language]
    url = root_url and f"{root_url}{language}/"
    return subprocess.Popen(
        [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", config, "-d", draft / language],
        env=os.environ | environment | {"STREAMREF_LANGUAGE_URL": url, "NO_MKDOCS_2_WARNING": "1"},
        cwd=paths.PROJECT,
        stdout=log,
        stderr=log,
    )
