"""Search, with queries from the reference, the troubleshooting page and readers' questions."""

import re
import unicodedata
from collections import defaultdict
from functools import partial
from pathlib import Path

import anthropic
import pytest
import yaml
from playwright.sync_api import expect

from streamref import paths
from streamref.reference.catalog import Catalog
from streamref.reference.pages import read_pages
from streamref.reference.stored import as_text, read_data
from streamref.replay.loopback import LoopbackServer
from streamref.site.serve import SiteHandler
from tests.capture.test_symptoms import HTTP_ERRORS, error_body

# Asks the same worker as the search box does, which is much faster than typing each query.
TOP_THREE = """async (queries) => {
  const worker = new Worker(JSON.parse(document.getElementById("__config").text).search);
  const ask = (message) => new Promise((resolve) => {
    worker.onmessage = (event) => resolve(event.data.data);
    worker.postMessage(message);
  });
  await ask({ type: 0, data: await (await fetch("search/search_index.json")).json() });
  const found = [];
  for (const data of queries) found.push((await ask({ type: 2, data })).items.slice(0, 3));
  return found.map((items) => items.map(([item]) => item.location));
}"""


def location(page, anchor):
    return f"{page.removesuffix('.md')}/#{anchor}"


def misses(page, wanted, within=3):
    found = zip(wanted, page.evaluate(TOP_THREE, list(wanted)), strict=True)
    return {query: top for query, top in found if not wanted[query] & set(top[:within])}


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_every_name_finds_its_entry(visit, reference, language):
    catalog, page = Catalog(reference), visit(f"{language}/")
    places = {key: location(t.page, t.anchor) for key, t in catalog.targets.items()}
    # Entries that share a name, as the `tool_use` block and stop reason do, must each be found.
    for section in ("events", "deltas", "blocks", "stop_reasons", "error_types", "helper_events"):
        entries = catalog.section(section)
        wanted = {q: {places[e.key]} for e in entries for q in (e.name, e.name.replace("_", " "))}
        assert misses(page, wanted) == {}
    fields = defaultdict(set)
    for key, item in catalog.items.items():
        parts = item.path.split(".")
        for start in range(len(parts)):
            dotted = ".".join(parts[start:])
            fields[dotted].add(places[key])
            fields[dotted.replace("_", " ")].add(places[key])
    assert len(fields) > 700
    assert misses(page, fields) == {}


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_a_field_as_code_spells_it_comes_first(visit, reference, language):
    """Code leaves out the variant: event.delta.text, stop_details.category."""
    catalog, wanted = Catalog(reference), defaultdict(set)
    for key, item in catalog.items.items():
        target, (*parents, name) = catalog.targets[key], item.path.split(".")
        place = location(target.page, target.anchor)
        if parents and parents[-1].endswith("delta"):
            wanted[f"event.delta.{name}"].add(place)
        if parents and parents[0] in ("stop_details", "citation", "caller", "iteration"):
            wanted[f"{parents[0]}.{name}"].add(place)
    assert {"event.delta.text", "stop_details.category"} < wanted.keys()
    assert misses(visit(f"{language}/"), wanted, within=1) == {}


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_every_sdk_class_and_http_status_finds_its_entry(visit, reference, language):
    catalog, wanted = Catalog(reference), defaultdict(set)
    for key, names in read_data("sdk-names").items():
        for name in names if key in catalog.targets else ():
            wanted[name].add(location(catalog.targets[key].page, catalog.targets[key].anchor))
    for error in reference.error_types:
        row = {location("reference/errors.md", error.name)}
        wanted[str(error.http)] = wanted[f"HTTP {error.http}"] = row
    wanted["StopReason"] = {"reference/stop-reasons/"}
    assert {"RawContentBlockDeltaEvent", "InputJSONDelta", "TextBlock", "413"} < wanted.keys()
    assert misses(visit(f"{language}/"), wanted) == {}


def exported_names():
    """The SDK's public exceptions, and its classes for streams, their events and their errors."""
    names = set()
    for module in (anthropic, anthropic.types, anthropic.types.beta):
        for name in filter(str.isidentifier, dir(module)):
            value = getattr(module, name)
            is_exception = isinstance(value, type) and issubclass(value, Exception)
            if is_exception or re.fullmatch(r"[A-Z]\w*(Event|Delta|Manager)|\w*Stream", name):
                names.add(name)
    # Those of other APIs than Messages.
    return {n for n in names if not re.search("ManagedAgents|Webhook|WorkloadIdentity", n)}


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_every_streaming_and_error_class_that_the_sdk_exports_finds_its_entry(visit, language):
    page, names = visit(f"{language}/"), sorted(exported_names())
    first = {
        name: "".join(top[:1])
        for name, top in zip(names, page.evaluate(TOP_THREE, names), strict=True)
    }
    assert len(first) > 150
    topics = {name: "reference/errors/#" if "Error" in name else "reference/" for name in names}
    assert {name: at for name, at in first.items() if not at.startswith(topics[name])} == {}
    wanted = {
        "MessageStreamManager": {"reference/sdk/#classes"},
        "anthropic.types.ContentBlockDeltaEvent": {"reference/fields/#content_block_delta"},
        "BetaMessageStopEvent": {"reference/fields/#message_stop"},
        "APIStatusError": {"reference/errors/#exceptions"},
        "EnforcedSpendLimitReachedError": {"reference/errors/#rate_limit_error"},
        "OverloadedErrorObject": {"reference/errors/#overloaded_error"},
    }
    assert misses(page, wanted, within=1) == {}


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_a_librarys_or_a_gateways_name_finds_its_section(visit, language):
    wanted = {
        "langchain": {"clients/#langchain"},
        "typescript": {"clients/#typescript-sdk"},
        "pydantic ai": {"clients/#pydantic-ai"},
        "vercel": {"clients/#ai-sdk"},
        "litellm": {"gateways/#litellm"},
    }
    assert misses(visit(f"{language}/"), wanted, within=1) == {}


@pytest.mark.exhaustive
def test_a_name_in_any_notation_comes_first(visit):
    partial_json = {"reference/deltas/#input_json_delta.partial_json"}
    wanted = {
        'event["delta"]["partial_json"]': partial_json,
        "chunk.get('delta', {}).get('partial_json')": partial_json,
        "event.delta?.partialJson": partial_json,
        "partialJson": partial_json,
        "`partial_json`": partial_json,
        "event.content_block.type": {"reference/fields/#content_block_start.content_block"},
        "event.content_block.name": {"reference/blocks/#tool_use.name"},
        "message.content[0].text": {"reference/blocks/#text.text", "reference/blocks/#text"},
        "stop_reason": {"reference/stop-reasons/"},
        "event.delta.stop_reason": {"reference/fields/#message_delta.delta.stop_reason"},
        "usage.cacheReadInputTokens": {"reference/usage/#usage.cache_read_input_tokens"},
    }
    assert misses(visit("en/"), wanted, within=1) == {}


@pytest.mark.exhaustive
@pytest.mark.parametrize("file", ["search/worker.js", "words.js", "lunr.pt.min.js"])
def test_search_recovers_when_the_network_does(browser, built_site, file):
    lost = {file}

    class Unreliable(SiteHandler):
        def do_GET(self):
            if any(name in self.path for name in lost):
                self.close_connection = True
            else:
                super().do_GET()

    handler = partial(Unreliable, directory=built_site)
    with LoopbackServer(0, handler) as server, browser.new_page() as page:
        page.goto(f"{server.url}/pt-BR/faq/")
        page.fill(".md-search__input", "partial_json")
        first = page.locator(".md-search-result__link").first
        expect(first).to_contain_text("A busca não carregou")
        lost.clear()
        expect(first).to_contain_text("input_json_delta.partial_json")


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_every_error_string_finds_its_troubleshooting_entry(visit, reference, language):
    strings, wanted = {symptom.name: symptom.strings for symptom in reference.symptoms}, {}
    traceback = 'Traceback (most recent call last): File "app.py", line 3, in <module> ' * 40
    for section in read_pages(language)["troubleshooting.md"]:
        for text in (text for name in section.arguments("symptoms") for text in strings[name]):
            place = {location(section.page, section.anchor)}
            wanted[text] = wanted[traceback + text.replace("…", "Some")] = place
    assert len(wanted) > 60
    assert misses(visit(f"{language}/"), wanted) == {}


@pytest.mark.exhaustive
def test_a_whole_http_error_finds_the_section_that_check_gives(visit):
    wanted = {}
    for status, kind, said, section in HTTP_ERRORS:
        body, place = error_body(kind, said), {location("troubleshooting.md", section)}
        wanted[f"anthropic.APIStatusError: Error code: {status} - {body}"] = place
        wanted[f"API Error: {status} {said} (path: /v1/messages, type: {kind})"] = place
    in_stream = f"anthropic.APIStatusError: {error_body('overloaded_error', 'Overloaded')}"
    wanted[in_stream] = {"troubleshooting/#error-event"}
    assert misses(visit("en/"), wanted, within=1) == {}


@pytest.mark.exhaustive
def test_portuguese_works_with_or_without_accents(visit):
    wanted = {}
    for section in read_pages("pt-BR")["faq.md"][1:]:
        bare = unicodedata.normalize("NFD", section.title).encode("ascii", "ignore").decode()
        wanted[section.title] = wanted[bare] = {location(section.page, section.anchor)}
    assert misses(visit("pt-BR/"), wanted) == {}


def questions(name):
    """For each language, each question with the sections that answer it."""
    stored = yaml.safe_load(Path(__file__).with_name(f"questions-{name}.yaml").read_bytes())
    return {language: {q: set(a) for q, a in asked.items()} for language, asked in stored.items()}


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_a_question_in_the_readers_own_words_finds_its_answer(visit, language):
    assert misses(visit(f"{language}/"), questions("tuned")[language]) == {}


@pytest.mark.exhaustive
@pytest.mark.stored
def test_the_score_on_questions_that_were_held_out_is_current(visit, matches_stored):
    held = questions("held-out")
    total = sum(map(len, held.values()))
    missed = sum(len(misses(visit(f"{language}/"), asked)) for language, asked in held.items())
    matches_stored(paths.DATA / "search.json", as_text({"found": total - missed, "total": total}))


@pytest.mark.exhaustive
def test_findings_come_after_the_pages_unless_one_is_named(visit):
    queries = ["tool input invalid json", "signature missing in thinking", "error event retry"]
    *others, named = visit("en/").evaluate(TOP_THREE, [*queries, "index-reused"])
    assert not [place for top in others for place in top if "findings/#" in place]
    assert named[0] == "reference/findings/#index-reused"


@pytest.mark.exhaustive
def test_a_half_typed_query_finds_its_entry_and_nonsense_finds_nothing(visit):
    page = visit("en/")
    wanted = {
        "partial_js": {"reference/deltas/#input_json_delta.partial_json"},
        "compac": {"reference/blocks/#compaction", "guides/long-turns/#compaction"},
    }
    assert misses(page, wanted) == {}
    assert page.evaluate(TOP_THREE, ["", "???", "zqzq", "__proto__ zqzq" * 9000]) == [[]] * 4


@pytest.mark.exhaustive
def test_a_sections_search_words_rank_it_but_are_never_shown(visit):
    page = visit("en/guides/cancel/")
    page.click(".md-search__input")
    page.keyboard.insert_text("abort")
    expect(page.locator(".md-search-result__link").first).to_contain_text("Cancelling a stream")
    assert "stop generating," not in page.inner_text("body")


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("query", "place"),
    [
        ("event.delta.partial_json", "reference/deltas/#input_json_delta.partial_json"),
        ("stop_details.category", "reference/stop-reasons/#stop_details.refusal.category"),
        ("API Error: Content block not found", "troubleshooting/#block-lifecycle"),
        ("app.py line 3 IndexError: list index out of range", "troubleshooting/#block-lifecycle"),
        ("stream stopped with no error", "faq/#whole-answer"),
    ],
)
def test_the_search_box_leads_there(visit, site_url, query, place):
    page = visit("en/")
    page.click(".md-search__input")
    # All at once, as a paste: key by key, the result of a half-typed query could pass for this one.
    page.keyboard.insert_text(query)
    first = page.locator(".md-search-result__link").first
    expect(first).to_have_attribute("href", f"{site_url}en/{place}")
    first.click()
    expect(page.locator(":target")).to_be_in_viewport()
