"""Getting around the site."""

import re

import pytest
from playwright.sync_api import expect

from streamref.reference.catalog import Catalog
from tests.browser.conftest import LAPTOP, PHONE, wholly_loaded
from tests.support import ROOT


@pytest.mark.exhaustive
def test_a_deltas_field_row_names_its_blocks(visit):
    row = visit("en/reference/deltas/#input_json_delta.partial_json").locator("tr:target")
    expect(row).to_contain_text("Applies to: tool_use, server_tool_use")


def test_follow_a_cross_link_switch_language_and_copy_a_snippet(visit, site_url, reference):
    page = visit("en/faq/")
    link = page.locator("article a.sr-ref", has_text="delta.partial_json").first
    summary = Catalog(reference).resolve("delta.partial_json").summary
    assert link.get_attribute("title") == summary.plain("en").replace("`", "")
    link.click()
    row = "reference/deltas/#input_json_delta.partial_json"
    expect(page).to_have_url(f"{site_url}en/{row}")
    page.click(".sr-language")
    expect(page).to_have_url(f"{site_url}pt-BR/{row}")
    expect(page.locator("tr:target")).to_be_in_viewport()
    expect(page.locator("tr:target")).to_contain_text(summary.plain("pt-BR").replace("`", ""))

    page.click(".md-header .md-logo")
    page.locator(".language-python button[data-md-type=copy]").first.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == (ROOT / "snippets" / "stream_text.py").read_text("utf-8").strip()


@pytest.mark.exhaustive
@pytest.mark.parametrize(("locale", "folder"), [("pt-BR", "pt-BR"), ("en-GB", "en"), ("de", "en")])
def test_the_root_leads_to_the_readers_language(visit, site_url, locale, folder):
    expect(visit("", locale=locale)).to_have_url(f"{site_url}{folder}/")


@pytest.mark.matrix
@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_the_first_screen_shows_the_lifecycle(visit, language, device):
    page = visit(f"{language}/", **device)
    expect(page.locator(".sr-hero [data-event=message_stop]")).to_be_in_viewport(ratio=1)


def test_a_long_table_can_be_filtered(visit):
    page = visit("en/reference/fields/")
    page.locator(".sr-filter input").first.fill("tokens cache_read")
    rows = page.locator(".sr-fields").first.locator("tbody tr:visible")
    assert [row.get_attribute("id") for row in rows.all()] == [
        "message_start.message.usage.cache_read_input_tokens"
    ]
    page.evaluate("location.hash = 'message_start.message.model'")
    expect(page.locator("tr:target")).to_be_in_viewport()


def filtered(visit, text):
    """The fields page, with its first filter set, and the rows of that filter's table."""
    page = visit("en/reference/fields/#message_start.message.model")
    page.locator(".sr-filter input").first.fill(text)
    return page, page.locator(".sr-fields").first.locator("tbody tr:visible")


@pytest.mark.exhaustive
def test_the_filter_matches_only_what_a_row_shows(visit):
    page, rows = filtered(visit, "start")
    assert rows.count() > 0
    assert all("start" in text.lower() for text in rows.all_inner_texts())
    expect(page.locator(".sr-filter").first).to_contain_text(f"shows {rows.count()} of ")


@pytest.mark.exhaustive
def test_a_link_to_the_address_already_shown_reveals_its_row(visit):
    page, _ = filtered(visit, "tokens cache_read")
    expect(page.locator("tr:target")).to_be_hidden()
    page.fill(".md-search__input", "message_start.message.model")
    page.click(".md-search-result__link[href$='#message_start.message.model']")
    expect(page.locator("tr:target")).to_be_in_viewport()


@pytest.mark.exhaustive
def test_after_back_the_filter_still_works(visit, site_url):
    page, rows = filtered(visit, "model")
    before = rows.count()
    page.goto(f"{site_url}en/versions/")
    page.go_back()
    expect(page.locator(".sr-filter input").first).to_have_value("model")
    expect(rows).to_have_count(before)


@pytest.mark.exhaustive
@pytest.mark.parametrize("text", ["tokens cache_read", "model"], ids=["hidden", "shown"])
def test_a_reload_after_filtering_shows_the_linked_row(visit, text):
    page, _ = filtered(visit, text)
    with wholly_loaded(page):
        page.reload()
    page.locator(".sr-filter input").first.wait_for()
    expect(page.locator("tr:target")).to_be_in_viewport()


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "name",
    [
        "event.message.usage.cache_read_input_tokens",
        'event["message"]["usage"]["cache_read_input_tokens"]',
        "usage.cacheReadInputTokens",
    ],
)
def test_the_filter_takes_a_name_as_code_spells_it(visit, name):
    _, rows = filtered(visit, name)
    expect(rows).to_have_id("message_start.message.usage.cache_read_input_tokens")


@pytest.mark.exhaustive
def test_the_home_page_leads_to_a_deltas_field(visit):
    page = visit("en/")
    page.locator("article").get_by_role("link", name="Fields", exact=True).click()
    page.locator("article").get_by_role("link", name="partial_json").first.click()
    expect(page.locator("tr:target")).to_have_id("input_json_delta.partial_json")


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_on_a_laptop_the_menu_shows_all_its_groups_with_the_longest_open(visit, language):
    # What a browser's own bars leave of a screen that is 768 pixels high.
    page = visit(f"{language}/reference/fields/", viewport={"width": 1366, "height": 625})
    groups = page.locator(".md-nav--primary > ul > li > .md-nav__link")
    assert groups.count() > 10
    for group in groups.all():
        expect(group).to_be_in_viewport(ratio=0.99)


@pytest.mark.exhaustive
def test_a_filtered_table_says_so_in_print(visit):
    page, _ = filtered(visit, "tokens cache_read")
    page.emulate_media(media="print")
    expect(page.get_by_text("The filter “tokens cache_read” shows 1 of")).to_be_visible()
    expect(page.locator(".sr-filter input").first).to_be_hidden()


@pytest.mark.matrix
@pytest.mark.parametrize(
    "url", ["deltas/#input_json_delta.partial_json", "fields/#message_delta.delta.stop_reason"]
)
def test_a_linked_row_shows_what_it_belongs_to(visit, url):
    page = visit(f"en/reference/{url}", **PHONE)
    assert page.locator("tr:target .sr-field").inner_text() == url.partition("#")[2]


@pytest.mark.exhaustive
@pytest.mark.parametrize("start", ["", "#message_delta.delta.stop_reason"], ids=["top", "same"])
def test_on_a_phone_a_search_result_on_this_page_comes_into_view(visit, start):
    page = visit(f"en/reference/fields/{start}", **PHONE)
    page.evaluate("scrollTo(0, 200)")
    page.tap(".md-header__button[for=__search]")
    page.fill(".md-search__input", "stop_reason")
    page.wait_for_selector("body[data-md-scrolllock]", state="attached")
    page.tap(".md-search-result__link[href$='#message_delta.delta.stop_reason']")
    page.wait_for_selector("body:not([data-md-scrolllock])", state="attached")
    page.wait_for_function("document.getAnimations().length === 0")
    assert page.evaluate("innerWidth") == PHONE["viewport"]["width"]
    assert 48 <= page.locator("tr:target").bounding_box()["y"] < 200
    expect(page.locator("#__search")).not_to_be_checked()


@pytest.mark.exhaustive
def test_dark_mode_survives_a_change_of_language(visit):
    page = visit("en/reference/errors/", color_scheme="light")
    page.click("[data-md-component=palette] label:visible")
    page.click(".sr-language")
    expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


@pytest.mark.exhaustive
@pytest.mark.parametrize(("system", "picked"), [("light", "dark"), ("dark", "light")])
def test_the_404_page_has_the_colour_scheme_that_the_reader_picked(
    browser, site_url, built_site, system, picked
):
    with browser.new_page(color_scheme=system) as page:
        page.route("**/x/", lambda route: route.fulfill(status=404, path=built_site / "404.html"))
        page.goto(f"{site_url}en/versions/")
        page.click("[data-md-component=palette] label:visible")
        page.goto(f"{site_url}en/x/")
        expect(page.locator("html")).to_have_css("color-scheme", picked)


@pytest.mark.matrix
@pytest.mark.parametrize("folder", ["en/reference", "pt-BR/guides"])
def test_a_folder_leads_to_its_first_page(visit, site_url, folder):
    page = visit(f"{folder}/")
    expect(page).to_have_url(re.compile(rf"{site_url}{folder}/[\w-]+/$"))
    expect(page.locator("article h1")).to_be_visible()


@pytest.mark.exhaustive
def test_print_is_dark_on_white_and_has_no_controls(visit):
    page = visit("en/reference/fields/", color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("article td").first).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator(".sr-filter").first).to_be_hidden()


@pytest.mark.exhaustive
def test_the_404_page_leads_back_from_any_depth(browser, site_url, built_site):
    page = browser.new_page()
    page.route(
        "**/old/page/", lambda route: route.fulfill(status=404, path=built_site / "404.html")
    )
    page.goto(f"{site_url}pt-BR/old/page/#stop-reason")
    page.locator("[lang=pt-BR] button").click()
    expect(page.locator(".md-search-result__link").first).to_contain_text("stop_reason")
    assert page.url.startswith(f"{site_url}pt-BR/")
    page.close()


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("path", "language", "words"),
    [
        ("pt-BR/x/conex%C3%A3o-caiu/", "pt-BR", "conexão caiu"),
        ("pt-BR/x/#ação%20a+b&c", "pt-BR", "ação a+b&c"),
        ("en/x/100%-tokens.html", "en", "100% tokens"),
    ],
)
def test_the_404_page_reads_the_address(browser, site_url, built_site, path, language, words):
    with browser.new_page() as page:
        page.route("**/x/**", lambda r: r.fulfill(status=404, path=built_site / "404.html"))
        page.goto(site_url + path)
        expect(page.locator("section").first).to_have_attribute("lang", language)
        expect(page.locator("input").first).to_have_value(words)


@pytest.mark.exhaustive
def test_scripts_load_only_where_they_are_used(visit):
    scripts = "() => performance.getEntriesByType('resource').map((entry) => entry.name).join()"
    assert not any(word in visit("en/faq/").evaluate(scripts) for word in ("player", "inspector"))
    assert "inspector" not in visit("en/").evaluate(scripts)
