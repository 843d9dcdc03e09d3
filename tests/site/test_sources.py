"""The Markdown and the snippets, before any build."""

import ast
import re
import sys
from typing import get_args

import anthropic
import pytest
from anthropic.resources.messages.messages import DEPRECATED_MODELS

from streamref import paths
from streamref.reference.pages import DIRECTIVE, read_pages, with_fences
from streamref.site.views.snippets import models_named
from tests.support import ROOT

ENGLISH, PORTUGUESE = read_pages("en"), read_pages("pt-BR")
SNIPPETS = sorted(file for file in paths.SNIPPETS.iterdir() if file.is_file())
ALSO_IMPORTS = {
    "tool_preview.py": {"jiter"},
    "thinking_relay.py": {"fastapi", "uvicorn"},
    "structured_output.py": {"pydantic"},
    "test_tides.py": {"pytest", "streamref"},
}


def shown(directive):
    return {name for page in ENGLISH.values() for s in page for name in s.arguments(directive)}


def test_both_languages_have_the_same_files():
    assert ENGLISH.keys() == PORTUGUESE.keys()


@pytest.mark.parametrize("page", ENGLISH)
def test_a_translation_keeps_anchors_directives_and_links(page):
    def outline(sections):
        for section in sections:
            text = "\n".join(section.prose)
            links = sorted(re.findall(r"\]\(([^)]+)\)", text))
            # Each language has search words of its own.
            directives = [(n, n != "words" and rest) for n, rest in DIRECTIVE.findall(text)]
            yield section.anchor, sorted(directives), links

    assert list(outline(ENGLISH[page])) == list(outline(PORTUGUESE[page]))
    assert [s.prose for s in ENGLISH[page]] != [s.prose for s in PORTUGUESE[page]]


@pytest.mark.parametrize(
    "file",
    [*sorted(paths.DOCS.rglob("*.md")), ROOT / "README.md", ROOT / "CONTRIBUTING.md"],
    ids=lambda file: str(file.relative_to(ROOT)),
)
def test_no_python_is_typed_into_markdown(file):
    fences = {fence for _, fence in with_fences(file.read_text("utf-8").splitlines()) if fence}
    languages = {(re.findall(r"\w+", fence) or ["unlabelled"])[0] for fence in fences}
    assert languages <= {"text", "bash", "json", "yaml", "nginx"}


def test_every_heading_has_an_anchor_of_its_own():
    prose = [
        line for page in (*ENGLISH.values(), *PORTUGUESE.values()) for s in page for line in s.prose
    ]
    assert [line for line in prose if line.startswith("#")] == []


def test_search_words_do_not_part_a_title_from_its_first_paragraph():
    for opening, *_ in (*ENGLISH.values(), *PORTUGUESE.values()):
        assert not "".join(opening.prose).startswith("{{ words"), opening.page


def test_every_snippet_and_run_is_on_a_page_and_every_snippet_is_run():
    chat = {f"chat/{name}" for name in ("turn.py", "store.py", "app.py", "page.html")}
    assert shown("snippet") == {file.name for file in SNIPPETS} | chat
    runs = {file.stem for file in (paths.SNIPPETS / "runs").iterdir()}
    stems = {file.stem for file in SNIPPETS} | {"turn"}
    assert runs - stems <= shown("run") <= runs
    # The relay is a server: tests/browser/test_relay.py runs it.
    assert stems - runs <= {"thinking_relay"}


@pytest.mark.parametrize("file", [f for f in SNIPPETS if f.suffix == ".py"], ids=lambda f: f.name)
def test_a_snippet_stands_alone(file):
    source = file.read_text("utf-8")
    imported = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            imported |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module.split(".")[0])
    allowed = {"anthropic", *ALSO_IMPORTS.get(file.name, ())}
    assert imported - sys.stdlib_module_names <= allowed
    assert set(re.findall(r"streamref|base_url|pytest", source)) <= allowed


def test_the_snippets_model_is_listed_and_not_deprecated():
    assert models_named() == ["claude-sonnet-5-6"]
    assert "claude-sonnet-5-6" in get_args(get_args(anthropic.types.Model)[0])
    assert "claude-sonnet-5-6" not in DEPRECATED_MODELS
