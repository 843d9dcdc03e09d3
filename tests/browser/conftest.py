import os
from contextlib import closing
from functools import partial

import pytest
from playwright.sync_api import expect

from streamref.replay.loopback import LoopbackServer
from streamref.site.serve import SiteHandler
from tests.browser.playground import Playground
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


def wholly_loaded(page):
    """The search's worker is a page's last request. "networkidle" does not always come."""
    return page.expect_worker()


class Visitor:
    """Opens pages. A console error, a failed request or another host is a problem."""

    def __init__(self, browser, site_url):
        self.browser, self.site_url = browser, site_url
        self.contexts, self.problems = [], []

    def open(self, path, stalled=None, **options):
        """`stalled` is a pattern of addresses that never answer."""
        permissions, note = ["clipboard-read", "clipboard-write"], self.problems.append
        context = self.browser.new_context(permissions=permissions, **options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda r: r.url.startswith(self.site_url) or note(r.url))
        context.on("response", lambda r: r.status < 400 or note(f"{r.status} {r.url}"))
        context.on("console", lambda m: m.type != "error" or note(m.text))
        context.on("weberror", lambda e: note(str(e.error)))
        # Leaving a page aborts what it was still loading, which is no failure.
        context.on("requestfailed", lambda r: "ABORTED" in r.failure or note(r.url))
        if stalled:
            context.route(stalled, lambda route: None)
        page = context.new_page()
        page.goto(self.site_url + path)
        return page

    def close(self):
        for context in self.contexts:
            context.close()


@pytest.fixture
def visit(browser, site_url):
    with closing(Visitor(browser, site_url)) as visitor:
        yield visitor.open
    assert visitor.problems == []


@pytest.fixture(scope="session")
def _kept_open(browser, site_url, packed):
    with closing(Visitor(browser, site_url)) as visitor:
        yield visitor, {}


@pytest.fixture
def shared_page(_kept_open):
    """As `visit`, but all tests that ask for the same page get one, so Python starts once."""
    visitor, pages = _kept_open

    def page_at(path, **options):
        key = repr((path, options))
        if key not in pages:
            pages[key] = visitor.open(path, reduced_motion="reduce", **options)
        return pages[key]

    visitor.problems.clear()
    yield page_at
    assert visitor.problems == []


@pytest.fixture
def playground(shared_page):
    return Playground(shared_page("en/playground/")).start_over()


@pytest.fixture
def counting(browser, built_site):
    """A page, its server's address, and the paths that the server is asked for.

    The server spoils its answer for a path that starts with a key of `spoil`.
    """
    asked, spoil = [], {}

    class Handler(SiteHandler):
        def do_GET(self):
            asked.append(self.path)
            for start, replacement in spoil.items():
                self.path = replacement if self.path.startswith(start) else self.path
            super().do_GET()

        def end_headers(self):
            # The browser may keep a spoilt file, as it would from a real host.
            is_spoilt_download = self.path == "/index.html" and "/runtime/" in self.requestline
            self.send_header("cache-control", "max-age=600" if is_spoilt_download else "no-store")
            super().end_headers()

    handler = partial(Handler, directory=built_site)
    with LoopbackServer(0, handler) as server, browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page(), server.url, asked, spoil
