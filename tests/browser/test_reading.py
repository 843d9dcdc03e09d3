"""Getting around the site."""

import pytest
from playwright.sync_api import expect

from tests.support import ROOT


def test_follow_a_cross_link_switch_language_and_copy_a_snippet(visit, site_url):
    page = visit("en/faq/")
    link = page.locator("article a.sr-ref", has_text="delta.partial_json").first
    assert "slice of the tool arguments" in link.get_attribute("title")
    link.click()
    row = "reference/deltas/#input_json_delta.partial_json"
    expect(page).to_have_url(f"{site_url}en/{row}")
    page.click(".sr-language")
    expect(page).to_have_url(f"{site_url}pt-BR/{row}")
    expect(page.locator("tr:target")).to_be_in_viewport()
    expect(page.locator("tr:target")).to_contain_text("Uma fatia")

    page.click(".md-header .md-logo")
    page.locator(".language-python button[data-md-type=copy]").first.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == (ROOT / "snippets" / "stream_text.py").read_text("utf-8").strip()


@pytest.mark.parametrize(("locale", "folder"), [("pt-BR", "pt-BR"), ("en-GB", "en"), ("de", "en")])
def test_the_root_leads_to_the_readers_language(visit, site_url, locale, folder):
    expect(visit("", locale=locale)).to_have_url(f"{site_url}{folder}/")


@pytest.mark.parametrize("size", [(1280, 720), (375, 720)], ids=["desktop", "phone"])
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_the_first_screen_shows_the_lifecycle(visit, language, size):
    page = visit(f"{language}/", viewport={"width": size[0], "height": size[1]})
    expect(page.locator(".sr-hero [data-event=message_stop]")).to_be_in_viewport(ratio=1)


def test_a_long_table_can_be_filtered(visit):
    page = visit("en/reference/fields/")
    page.locator(".sr-filter input").first.fill("cache read")
    rows = page.locator(".sr-fields").first.locator("tbody tr:visible")
    assert [row.get_attribute("id") for row in rows.all()] == [
        "message_start.message.usage.cache_read_input_tokens"
    ]
    page.evaluate("location.hash = 'message_start.message.model'")
    expect(page.locator("tr:target")).to_be_in_viewport()


def test_print_is_dark_on_white_and_has_no_controls(visit):
    page = visit("en/reference/fields/", color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("article td").first).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator(".sr-filter").first).to_be_hidden()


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


def test_scripts_load_only_where_they_are_used(visit):
    scripts = "() => performance.getEntriesByType('resource').map((entry) => entry.name).join()"
    assert not any(word in visit("en/faq/").evaluate(scripts) for word in ("player", "inspector"))
    assert "inspector" not in visit("en/").evaluate(scripts)
