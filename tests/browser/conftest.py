import os
from contextlib import contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect

from streamref.replay.loopback import LoopbackServer
from streamref.site.serve import SiteHandler
from tests.conftest import require

# A wait ends as soon as it is met. The default of 5 s would time the machine, not test the page.
PATIENCE = 180_000 if os.environ.get("CI") else 60_000
expect.set_options(timeout=PATIENCE)

# Every phone test opens its page with `visit(path, **PHONE)`. A narrow window is not enough: only a
# mobile browser widens its layout around what overflows, and so scrolls to other places.
PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture(scope="session")
def site_url(built_site):
    with LoopbackServer(0, partial(SiteHandler, directory=built_site.parents[1])) as server:
        yield f"{server.url}/docs/streamref/"


@pytest.fixture(scope="session")
def packed(built_site):
    """For a test that needs the site to have its playground."""
    require((built_site / "runtime").is_dir(), "the playground: run `make playground`")


@contextmanager
def visiting(browser, site_url):
    """Gives a function that opens a page. A console error, failed request or other host fails."""
    contexts, problems = [], []

    def open_page(path, **options):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda r: r.url.startswith(site_url) or problems.append(r.url))
        context.on("response", lambda r: r.status < 400 or problems.append(f"{r.status} {r.url}"))
        context.on("console", lambda m: m.type != "error" or problems.append(m.text))
        context.on("weberror", lambda e: problems.append(str(e.error)))
        # Leaving a page aborts what it was still loading, which is no failure.
        context.on("requestfailed", lambda r: "ABORTED" in r.failure or problems.append(r.url))
        page = context.new_page()
        page.goto(site_url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def visit(browser, site_url):
    with visiting(browser, site_url) as open_page:
        yield open_page
