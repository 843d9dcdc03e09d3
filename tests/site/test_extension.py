"""Directives and automatic links, on one page at a time."""

from types import SimpleNamespace

import markdown
import pytest
from bs4 import BeautifulSoup
from markdown.treeprocessors import Treeprocessor
from mkdocs.exceptions import BuildError

from streamref import paths
from streamref.site.extension import StreamrefExtension
from tests.support import edited_reference


def render(source, language="en"):
    md = markdown.Markdown(
        extensions=["attr_list", "pymdownx.superfences", StreamrefExtension(language)]
    )
    page = Treeprocessor(md)
    page.file = SimpleNamespace(src_uri="guides/sse.md")
    md.treeprocessors.register(page, "relpath", 0)
    return BeautifulSoup(md.convert(source), "html.parser")


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("`message_stop`", "fields.md#message_stop"),
        ("`tool_use`", "blocks.md#tool_use"),
        ("`tool_use`{.stop}", "stop-reasons.md#tool_use"),
        ("`text`{.helper}", "sdk.md#text"),
        ("`stop_reason`", "fields.md#message_delta.delta.stop_reason"),
        ("`event.delta.text`", "deltas.md#text_delta.text"),
        ("`output_tokens`", "usage.md#usage.output_tokens"),
        ("`index-reused`", "findings.md#index-reused"),
    ],
)
def test_a_name_in_code_links_to_its_entry(source, target):
    link = render(f"Read {source} first.").a
    assert link["href"] == f"../reference/{target}"
    assert link["title"]
    assert link.parent.text == f"Read {link.text} first."


@pytest.mark.parametrize("source", ["`max_tokens`{.plain}", "`name`", "# `ping`", "```\nping\n```"])
def test_these_do_not_link(source):
    assert render(source).a is None


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("{{ tabel deltas }}", "Write `table`"),
        ("{{ table delta }}", "Write `deltas`"),
        ("{{ table }}", "write {{ table NAME }}"),
        ("{{ words }}", "write {{ words a phrase"),
        ("{{ snippet gone.py }}", "no file snippets/gone.py"),
        ("{{ player gone }}", "no such recording"),
        ("It is {{ figure evidence.gone }}.", "no figure `gone`"),
        ("See {{ table deltas }}.", "alone on its line"),
        ("{{ table deltas", "alone on its line"),
        ("`gone`{.stop}", "not in the reference"),
    ],
)
def test_a_dead_directive_stops_the_build(source, said):
    with pytest.raises(BuildError) as raised:
        render(source)
    assert said in str(raised.value)
    assert "guides/sse.md" in str(raised.value)


def test_a_directive_in_code_is_left_alone():
    assert render("`{{ nothing }}`\n\n```\n{{ nothing }}\n```").text.count("{{ nothing }}") == 2


def test_search_words_are_hidden_text():
    hidden = render("{{ words abort, <b>stop</b> *now* }}").select_one("[hidden]")
    assert hidden.text == "abort, <b>stop</b> *now*"


def test_the_install_steps_clone_the_repository_when_its_address_is_known(monkeypatch):
    monkeypatch.delenv("STREAMREF_REPO_URL", raising=False)
    assert render("{{ install }}").text.strip() == "pip install ./slim"
    assert render("{{ setup }}").text.strip().startswith("make setup")
    monkeypatch.setenv("STREAMREF_REPO_URL", "https://example.com/a/b")
    assert "git clone https://example.com/a/b streamref\ncd" in render("{{ setup }}").text
    assert "'git+https://example.com/a/b#subdirectory=slim'" in render("{{ install }}").text


def test_figures_follow_the_language():
    source = "{{ figure evidence.revised_to }}"
    assert render(source).text.replace(",", ".") == render(source, "pt-BR").text
    assert "," in render(source).text


def test_reference_text_stays_text_and_an_edit_shows_at_once(tmp_path, monkeypatch):
    assert "Prose for the user." in render("{{ table blocks }}").text
    text = r'en: "a | b\n\n<script>x</script> *c* {{ d }} `<i>`"'
    (tmp_path / "r.yaml").write_text(edited_reference("en: Prose for the user.", text), "utf-8")
    monkeypatch.setattr(paths, "REFERENCE", tmp_path / "r.yaml")
    table = render("{{ table blocks }}")
    assert table.select("tbody td")[0].text.strip() == "a | b\n\n<script>x</script> *c* {{ d }} <i>"
    assert not table.select("script, em, i")
