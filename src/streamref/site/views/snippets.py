"""Puts snippet files and their checked runs on a page."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from streamref import paths
from streamref.errors import StreamrefError
from streamref.site.context import Page
from streamref.site.views.playground import run_controls

LANGUAGES = {".py": "python", ".sh": "bash", ".html": "html", ".yaml": "yaml", ".conf": "nginx"}
LANGUAGES |= dict.fromkeys((".js", ".mjs", ".cjs"), "javascript")


def fence(text: str, language: str, title: str = "", classes: str = "") -> str:
    ticks = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    label = f' title="{title}"' if title else ""
    return f"{ticks} {{ .{language}{classes}{label} }}\n{text.rstrip()}\n{ticks}"


def highlighted(code: str, language: str) -> Markup:
    """For code inside a template, where a fence cannot stand."""
    return Markup(highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)).rstrip())


def snippet(page: Page, file: str) -> Iterator[str]:
    path = paths.SNIPPETS / file
    yield fence(_read(path), LANGUAGES.get(path.suffix, "text"), f"snippets/{file}")
    if path.suffix != ".html" and (paths.SNIPPETS / "runs" / f"{path.stem}.txt").is_file():
        yield from run(page, path.stem)


def run(page: Page, name: str) -> Iterator[str]:
    command, _, output = _read(paths.SNIPPETS / "runs" / f"{name}.txt").partition("\n")
    html = highlighted(command.removeprefix("$ "), "bash")
    yield page.render("parts", "command", html, *run_controls(page, name, command))
    if output.strip():
        yield fence(output, "text", classes=" .no-copy .sr-output")


def install(page: Page) -> Iterator[str]:
    """The slim install, which needs no clone when the repository's address is known."""
    url = os.environ.get("STREAMREF_REPO_URL")
    source = shlex.quote(f"git+{url}#subdirectory=slim") if url else "./slim"
    yield fence(f"pip install {source}", "bash")


def setup(page: Page) -> Iterator[str]:
    url = os.environ.get("STREAMREF_REPO_URL")
    clone = f"git clone {shlex.quote(url)} streamref\ncd streamref\n" if url else ""
    yield fence(f"{clone}make setup\nsource .venv/bin/activate", "bash")


def models_named() -> list[str]:
    files = (file for file in paths.SNIPPETS.iterdir() if file.is_file())
    return sorted({name for file in files for name in re.findall(r"claude-[\w-]+", _read(file))})


def _read(path: Path) -> str:
    if not path.is_file():
        raise StreamrefError(f"there is no file {path.relative_to(paths.PROJECT)}")
    return path.read_text("utf-8-sig")
