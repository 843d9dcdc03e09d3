"""The built site, as files."""

import json
import re
import sys
from functools import cache
from urllib.parse import unquote, urljoin, urlsplit

import jsonschema
import pytest
import yaml
from bs4 import BeautifulSoup

from streamref import paths
from streamref.errors import StreamrefError
from streamref.reference import LANGUAGES, Reference
from streamref.reference.catalog import Catalog
from streamref.reference.stored import read_data
from streamref.site.build import build_site
from streamref.site.context import Page
from streamref.site.publish import MANIFEST
from tests.conftest import require
from tests.support import ROOT, copy_of_project, edited_reference, page_urls, run, streamref, turns


@cache
def parsed(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


@cache
def ids(file):
    return [element["id"] for element in parsed(file).select("article [id]")]


@pytest.mark.exhaustive
def test_every_link_and_anchor_exists(built_site):
    dead = []
    for url in page_urls():
        page = built_site / url / "index.html"
        assert len(ids(page)) == len(set(ids(page))), url
        for element in parsed(page).select("[href], [src]"):
            link = urlsplit(element.get("href") or element.get("src"))
            if link.scheme:
                continue
            target = (page.parent / link.path).resolve()
            target = target / "index.html" if target.is_dir() else target
            # The inspector reads name=value from its address.
            anchor = "" if "=" in link.fragment else unquote(link.fragment)
            if not target.is_file() or (anchor and anchor not in ids(target)):
                dead.append((url, link.geturl()))
    assert dead == []


@pytest.mark.exhaustive
def test_both_languages_have_the_same_anchors_and_every_entry_has_one(built_site, reference):
    for url in (url for url in page_urls() if url.startswith("en/")):
        pages = (built_site / u / "index.html" for u in (url, url.replace("en/", "pt-BR/", 1)))
        assert ids(next(pages)) == ids(next(pages)), url
    for target in Catalog(reference).targets.values():
        assert target.anchor in ids(
            built_site / "en" / target.page.removesuffix(".md") / "index.html"
        )


def test_an_event_shows_a_sample_its_evidence_and_who_uses_it(built_site, reference):
    page = parsed(built_site / "en" / "reference" / "fields" / "index.html")
    samples = [json.loads(sample.code.text)["type"] for sample in page.select(".sr-wire")]
    assert samples == [event.name for event in reference.events]
    footer = page.find(id="ping").find_next(class_="sr-meta")
    assert re.search(r"seen in \d+ of \d+ recordings", footer.text)
    assert "../../faq/#ping" in [link["href"] for link in footer.select("a")]
    assert "stream_text.py" in page.find(id="message_stop").find_next(class_="sr-uses").text


def indexed(site, language):
    """The words that search has for each place."""
    index = json.loads((site / language / "search" / "search_index.json").read_bytes())
    return {
        entry["location"].replace("#search:", "#"): set(
            re.findall(r"\w+", re.sub(r"<[^>]*>", "", entry["text"]))
        )
        for entry in index["docs"]
    }


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_search_has_each_sdk_name_under_its_own_entry(built_site, reference, language):
    words, targets = indexed(built_site, language), Catalog(reference).targets
    for key, names in read_data("sdk-names").items():
        if target := targets.get(key):
            place = f"{target.page.removesuffix('.md')}/#{target.anchor}"
            assert words[place] >= set(names), key
        else:
            assert any(found >= set(names) for found in words.values()), key
    assert "InputJSONDelta" in words["reference/deltas/#input_json_delta"]
    assert "WebFetchBlock" in words["reference/blocks/#web_fetch_tool_result.content"]
    for error in reference.error_types:
        assert str(error.http) in words[f"reference/errors/#{error.name}"]


def test_the_sdk_page_has_the_helper_classes(built_site):
    anchors = ids(built_site / "en" / "reference" / "sdk" / "index.html")
    assert {"streaming.MessageStream.text_stream", "streaming.AsyncMessageStream.close"} <= {
        *anchors
    }


def test_files_for_machines(built_site, reference):
    schema = json.loads((built_site / "v1" / "reference.schema.json").read_bytes())
    data = json.loads((built_site / "v1" / "reference.json").read_bytes())
    jsonschema.validate(data, schema)
    jsonschema.validate(yaml.safe_load(paths.REFERENCE.read_bytes()), schema)
    unmarked = re.sub(r"\{\.(plain|stop|helper)\}", "", reference.model_dump_json(by_alias=True))
    assert Reference.model_validate(data) == Reference.model_validate_json(unmarked)
    assert turns(str(built_site / "recordings" / "tool-loop.sse")) == turns("tool-loop")
    index, full = ((built_site / n).read_text("utf-8") for n in ("llms.txt", "llms-full.txt"))
    assert all(f"]({url})" in index for url in page_urls() if url.startswith("en/"))
    assert f"```python\n{(paths.SNIPPETS / 'tool_loop.py').read_text('utf-8')}```" in full
    assert re.search(
        r"^\| `signature_delta` \| `thinking` \| `signature` \| Replace the value \|$", full, re.M
    )
    assert "{{ " not in full
    heading = "### `index-reused`"
    assert heading in (built_site / "llms-findings.txt").read_text("utf-8")
    assert (heading in full, "](llms-findings.txt)" in full) == (False, True)


def test_no_link_mark_reaches_a_reader(built_site):
    files = (f for f in built_site.rglob("*") if f.suffix in (".html", ".json", ".txt"))
    assert [f for f in files if re.search(rb"\{\.(plain|stop|helper)\}", f.read_bytes())] == []


@pytest.mark.exhaustive
def test_every_page_links_the_files_for_machines(built_site):
    for url in page_urls():
        links = parsed(built_site / url / "index.html").select("footer a")
        assert {urljoin(url, a["href"]) for a in links} >= {"llms.txt", "v1/reference.json"}, url


def test_every_measured_outcome_and_case_has_words():
    measured = read_data("sdk-behaviour")
    results = [*measured["cases"].values(), *measured["examples"].values()]
    outcomes = {result["outcome"] for versions in results for result in versions.values()}
    for language in LANGUAGES:
        page = Page("index.md", language)
        assert outcomes <= page.site.words["outcomes"].keys()
        assert measured["cases"].keys() == page.site.words["sdk_cases"].keys()


@pytest.mark.exhaustive
def test_a_second_build_is_identical_and_keeps_files_that_are_not_its_own(built_site, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "page.html").write_text("from an earlier build")
    (tmp_path / MANIFEST).write_text("old/page.html\n")
    (tmp_path / "CNAME").write_text("mine")
    build_site(tmp_path)

    def contents(folder):
        files = (f for f in folder.rglob("*") if f.is_file() and not f.name.startswith("sitemap"))
        return {file.relative_to(folder).as_posix(): hash(file.read_bytes()) for file in files}

    assert contents(tmp_path) == contents(built_site) | {"CNAME": hash(b"mine")}
    assert not any(str(ROOT) in f.read_text("utf-8") for f in built_site.rglob("*.html"))


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(StreamrefError, match="did not write"):
        build_site(tmp_path)
    with pytest.raises(StreamrefError, match="Not a directory"):
        build_site(tmp_path / "notes.txt")
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.exhaustive
def test_a_dead_link_or_anchor_fails_the_strict_build(tmp_path):
    options = copy_of_project(tmp_path)
    with (tmp_path / "docs" / "en" / "faq.md").open("a") as page:
        page.write(
            "\n[a](gone.md) [b](reference/fields.md#gone) [c](reference/fields.md#ping.type)\n"
        )
    result = run("mkdocs", "build", "--strict", **options)
    warnings = [line for line in result.stderr.splitlines() if line.startswith("WARNING")]
    assert (result.returncode, len(warnings)) == (1, 2)
    assert all("gone" in line for line in warnings)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "command", [("mkdocs", "build"), (sys.executable, "-m", "streamref", "build")]
)
def test_a_mistake_in_the_yaml_stops_the_build(tmp_path, command):
    options = copy_of_project(tmp_path)
    broken = edited_reference("blocks: [compaction]", "blocks: [gone]")
    (tmp_path / "src" / "streamref" / "reference.yaml").write_text(broken, "utf-8")
    result = run(*command, **options)
    assert result.returncode
    assert re.search(r"reference\.yaml:\d+: `gone` is not a known block", result.stderr)
    assert "Traceback" not in result.stderr


@pytest.mark.exhaustive
def test_a_new_stop_reason_needs_no_code_and_urls_come_from_the_environment(tmp_path):
    options = copy_of_project(tmp_path)
    entry = (
        "  - {name: tired, status: beta, source: sdk, summary: {en: Sleepy., pt-BR: Com sono.}}\n"
    )
    text = edited_reference("\nstop_reasons:\n", f"\nstop_reasons:\n{entry}")
    (tmp_path / "src" / "streamref" / "reference.yaml").write_text(text, "utf-8")
    stream = turns("text")[0].body.replace("end_turn", "tired")
    assert "unknown-type" in streamref("check", "-", input=stream).stdout
    assert "unknown-type" not in streamref("check", "-", input=stream, **options).stdout
    assert "stop_reasons/tired" in streamref("drift", **options).stdout

    options["env"] |= {
        "STREAMREF_SITE_URL": "https://example.com/ref",
        "STREAMREF_REPO_URL": "https://example.com/code",
    }
    assert streamref("build", **options).returncode == 0
    page = parsed(tmp_path / "site" / "pt-BR" / "reference" / "stop-reasons" / "index.html")
    assert "Com sono." in page.find(id="tired").text
    assert (
        page.find(rel="canonical")["href"]
        == "https://example.com/ref/pt-BR/reference/stop-reasons/"
    )
    assert page.find(class_="md-source")["href"] == "https://example.com/code"
    assert '"tired"' in (tmp_path / "site" / "en" / "inspector" / "index.html").read_text("utf-8")
    assert 'href="/ref/en/"' in (tmp_path / "site" / "404.html").read_text("utf-8")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("config", "language"), [("mkdocs.yml", "en"), ("mkdocs.pt-BR.yml", "pt-BR")]
)
def test_zensical_builds_the_same_tables(tmp_path, built_site, config, language):
    zensical = ROOT / ".tools" / "zensical" / "bin" / "zensical"
    require(zensical.exists(), "Zensical: run `make tools`")
    result = run(zensical, "build", "-f", config, **copy_of_project(tmp_path))
    assert result.returncode == 0, result.stderr

    def tables(site, url):
        page = parsed(site / url / "index.html")
        rows = [row.text for row in page.select(".sr-table tr")]
        return rows, [urljoin(url, link["href"]) for link in page.select("a.sr-ref, .sr-table a")]

    for url in (url for url in page_urls() if url.startswith(language)):
        assert tables(tmp_path / "build", url) == tables(built_site, url), url
