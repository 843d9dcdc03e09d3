"""What must hold on every page, in both languages, under a sub-path."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE, wholly_loaded
from tests.conftest import require
from tests.support import ROOT, page_urls

HOME_FIRST = sorted(page_urls(), key=len)
AXE = """async (options) =>
  (await axe.run({resultTypes: ["violations"], ...options})).violations.map(
    (v) => `${v.id}: ${v.nodes.slice(0, 3).map((n) => n.html.slice(0, 150) + n.failureSummary)}`)"""
BROKEN_NAMES = r"""() => {
  const broken = [], walker = document.createTreeWalker(document.querySelector("article"), 4);
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement;
    if (!parent.closest("code") || parent.closest("pre")) continue;
    for (const word of node.data.matchAll(/\w{2,}/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((r) => r.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""
# The theme clips what overflows, so the page's own width would not show it.
OVERFLOWING = """() => [...document.querySelectorAll("article *")].filter((e) =>
    !e.closest("pre *, thead, svg *")
    && e.getBoundingClientRect().right > document.documentElement.clientWidth)
  .map((e) => e.outerHTML.slice(0, 80))"""
COVERED_CODE = """() => [...document.querySelectorAll(".md-code__button")].filter((button) => {
  const [a, b] = [button, button.closest("pre").querySelector("code")].map(
    (element) => element.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).map((button) => button.closest("pre").textContent.slice(0, 80))"""


def loaded(page):
    """The playground's editor arrives after its page does."""
    page.locator(".sr-playground:not([data-ready])").wait_for(state="detached")
    return page


def violations(page):
    axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    require(axe.exists(), "axe-core: run `make tools`")
    page.evaluate(axe.read_text("utf-8"))
    return page.evaluate(AXE)


def violations_in_both_schemes(page):
    """A scheme changes only colours, so the dark one needs only the rules about colour."""
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    found = violations(page)
    page.locator("input[data-md-color-scheme=slate]").dispatch_event("click")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    return found + page.evaluate(AXE, {"runOnly": ["color-contrast", "link-in-text-block"]})


@pytest.mark.matrix
@pytest.mark.parametrize("url", HOME_FIRST)
def test_no_accessibility_violation(visit, url):
    page = loaded(visit(url, reduced_motion="reduce"))
    assert page.get_attribute("html", "lang") == url.split("/")[0]
    assert violations_in_both_schemes(page) == []


def test_a_page_opens_in_the_systems_dark_scheme(visit):
    page = visit("en/versions/", color_scheme="dark")
    assert page.get_attribute("body", "data-md-color-scheme") == "slate"


@pytest.mark.exhaustive
@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize(
    "url", ["en/inspector/#recording=max-tokens-in-tool", "pt-BR/#play-thinking-tool-14"]
)
def test_no_accessibility_violation_in_use(visit, url, device):
    page = visit(url, reduced_motion="reduce", **device)
    page.locator(".sr-group summary, .sr-transcript summary").first.click()
    page.evaluate("scrollTo(0, 0)")
    assert violations_in_both_schemes(page) == []
    assert page.evaluate(OVERFLOWING) == []


@pytest.mark.exhaustive
def test_no_accessibility_violation_on_the_404_page(visit):
    page = visit("404.html")
    assert violations(page) == []
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(AXE) == []


@pytest.mark.matrix
@pytest.mark.parametrize("url", HOME_FIRST)
def test_it_fits_a_phone(visit, url):
    page = loaded(visit(url, **PHONE))
    for is_open in (False, True):
        page.locator("details").evaluate_all(
            "(all, is) => all.forEach((d) => d.open = is)", is_open
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        assert page.evaluate(OVERFLOWING) == []
        assert page.evaluate(BROKEN_NAMES) == []
        assert page.evaluate(COVERED_CODE) == []


@pytest.mark.matrix
@pytest.mark.parametrize("url", HOME_FIRST)
def test_tables_and_snippets_can_be_read_without_javascript(visit, url):
    page = visit(url, java_script_enabled=False)
    hidden = page.evaluate("""() => {
      document.querySelectorAll("details").forEach((details) => (details.open = true));
      const parts = document.querySelectorAll(
        "article :is(h1, tbody tr, .highlight, .sr-transcript li)");
      return [...parts].filter((e) => !e.checkVisibility() || !e.innerText.trim()).length;
    }""")
    assert hidden == 0


@pytest.mark.matrix
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_the_home_page_weighs_at_most_96_kb(visit, site_url, built_site, language):
    page, asked = visit("llms.txt"), set()
    page.context.on("request", lambda request: asked.add(request.url.removeprefix(site_url)))
    with wholly_loaded(page):
        page.goto(f"{site_url}{language}/")
    assert any("search-worker" in url for url in asked)
    files = [built_site / url.split("?")[0] for url in asked if "search_index" not in url]
    bodies = [(file / "index.html" if file.is_dir() else file).read_bytes() for file in files]
    weight = sum(len(gzip.compress(body, 6)) for body in bodies)
    print(f"{language}: {weight} bytes in {len(files)} files")
    assert 70_000 < weight <= 96_000
