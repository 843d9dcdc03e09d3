"""What the inspector downloads, and what it says where it has no Python."""

import gzip

import pytest
from playwright.sync_api import expect

from streamref.browser.downloads import FOR_A_CHECK, VARIABLE
from streamref.site.context import Page
from streamref.site.views.inspector import inspector
from tests.browser.test_inspector import RESULT, paste
from tests.support import REPORTED, turns

STATE = ".sr-run-state"
BODY = turns("text")[0].body


def downloads(asked):
    return sorted(path.split("/")[2].split("-")[0] for path in asked if "/runtime/" in path)


def test_a_first_visit_weighs_at_most_6_mb(shared_page, site_url, built_site):
    page = shared_page("en/inspector/")
    paste(page, BODY, "complete")
    urls = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    paths = {url.removeprefix(site_url).split("?")[0] for url in urls}
    # Another test may have given this page a cassette.
    files = [built_site / path for path in paths if not path.startswith("runtime/yaml")]
    assert sorted(f.name.split("-")[0] for f in files if f.suffix == ".bin") == sorted(FOR_A_CHECK)
    sizes = (
        file.stat().st_size if file.suffix == ".bin" else len(gzip.compress(file.read_bytes(), 6))
        for file in (*files, built_site / "en/inspector/index.html")
    )
    assert 5_000_000 < sum(sizes) <= 6_000_000


@pytest.mark.exhaustive
def test_loading_starts_by_itself_and_nothing_is_fetched_twice_or_unasked(counting, packed):
    page, url, asked, _ = counting
    page.add_init_script("""
      window.states = new Set();
      new MutationObserver(() => states.add(document.querySelector(".sr-run-state")?.textContent))
        .observe(document, { childList: true, subtree: true });
    """)
    page.goto(f"{url}/en/inspector/")
    expect(page.locator(STATE)).to_contain_text("The checker is ready")
    assert "0 of 5." in page.evaluate("[...states].join()")
    assert downloads(asked) == sorted(FOR_A_CHECK)

    asked.clear()
    paste(page, BODY, "complete")
    assert [path for path in asked if "search" not in path] == []
    page.set_input_files("input[type=file]", REPORTED / "pastes" / "cassette.yaml")
    expect(page.locator("[data-reader=container]")).to_be_visible()
    assert downloads(asked) == ["yaml"]

    asked.clear()
    page.click("[data-action=run-sdk]")
    page.click("[data-ready] [data-action=run]")
    expect(page.locator("[data-output]")).to_have_attribute("data-exit", "0")
    assert downloads(asked) == ["editor", "project", "sdk", "stdlib"]


@pytest.mark.exhaustive
def test_a_failed_download_gives_the_command_and_the_paste_is_judged_on_a_retry(counting, packed):
    page, url, _, spoil = counting
    spoil["/runtime/core"] = "/gone"
    page.goto(f"{url}/en/inspector/")
    page.fill("textarea", BODY)
    expect(page.locator(RESULT)).to_contain_text("streamref check FILE")
    expect(page.locator(STATE)).to_contain_text("The download of the checker failed")
    assert page.get_attribute(RESULT, "data-verdict") is None
    spoil.clear()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "complete")
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()


@pytest.mark.exhaustive
def test_a_browser_without_webassembly_gets_the_command(counting, packed):
    page, url, asked, _ = counting
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(f"{url}/en/inspector/")
    page.fill("textarea", BODY)
    expect(page.locator(RESULT)).to_contain_text("streamref check FILE")
    expect(page.locator(STATE)).to_contain_text("This browser cannot run the checker")
    assert downloads(asked) == []


@pytest.mark.exhaustive
def test_a_build_without_node_gives_the_command_and_shows_the_samples(counting, monkeypatch):
    page, url, asked, _ = counting
    monkeypatch.setenv(VARIABLE, "")
    html = '<html lang="en"><meta charset="utf-8">' + "".join(inspector(Page("inspector.md", "en")))
    page.route("**/inspector/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(f"{url}/en/inspector/#recording=cut")
    expect(page.locator(STATE)).to_contain_text("built without Python")
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "incomplete")
    page.fill("textarea", BODY)
    expect(page.locator(RESULT)).to_contain_text("streamref check FILE")
    assert (page.get_attribute(RESULT, "data-verdict"), downloads(asked)) == (None, [])
