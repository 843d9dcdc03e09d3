"""The Run button beside a snippet, and what it downloads."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from streamref import paths
from tests.browser.conftest import wholly_loaded
from tests.support import page_urls

pytestmark = pytest.mark.usefixtures("packed")

RUNS = {f.stem: f.read_text("utf-8") for f in (paths.SNIPPETS / "runs").glob("*.txt")}
PYTHON_RUNS = sorted(
    name for name, text in RUNS.items() if re.match(r"\$ streamref replay .* -- python snip", text)
)
COMMAND = "streamref replay text -- python snippets/stream_text.py"


def boxes(site, language):
    """Each Run button of a language, by name, with the box around it."""
    files = (site / url / "index.html" for url in page_urls() if url.startswith(f"{language}/"))
    texts = (text for file in files if "data-run=" in (text := file.read_text("utf-8")))
    buttons = (b for t in texts for b in BeautifulSoup(t, "html.parser").select("[data-run]"))
    return {button["data-run"]: button.find_parent(class_="sr-command") for button in buttons}


def transcript(page, name):
    output = page.locator(f"[data-output={name}][data-exit]")
    status = output.get_attribute("data-exit")
    return output.text_content() + ("" if status == "0" else f"[exit {status}]\n")


def stored(name):
    return RUNS[name].partition("\n")[2]


@pytest.mark.exhaustive
def test_every_button_prints_what_the_terminal_does(visit, site_url, built_site):
    english, portuguese = boxes(built_site, "en"), boxes(built_site, "pt-BR")
    assert sorted(english) == sorted(portuguese) == PYTHON_RUNS
    assert all(english[n].button["data-job"] == portuguese[n].button["data-job"] for n in english)
    # Each page starts a Python of its own, so the buttons are gathered on one.
    home = BeautifulSoup((built_site / "en" / "index.html").read_text("utf-8"), "html.parser")
    home.article.clear()
    home.article.extend(english.values())
    for script in home.article.select("script[src]"):
        script.decompose()  # Its address was relative to the page that it came from.
    page = visit("en/versions/")
    page.route(
        f"{site_url}en/", lambda route: route.fulfill(body=str(home), content_type="text/html")
    )
    page.goto(f"{site_url}en/")
    for name in PYTHON_RUNS:
        page.click(f"[data-run={name}]")
    printed = {name: transcript(page, name) for name in PYTHON_RUNS}
    assert printed == {name: stored(name) for name in PYTHON_RUNS}


@pytest.mark.exhaustive
def test_the_runtime_is_fetched_on_the_first_click_and_never_again(counting, built_site):
    page, url, asked, _ = counting
    with wholly_loaded(page):
        page.goto(f"{url}/en/")
    assert [path for path in asked if re.search(r"runtime/|(playground|run)/.*js", path)] == []
    page.evaluate("""() => {
      window.states = new Set();
      window.outputs = new Set();
      new MutationObserver(() => {
        states.add(document.querySelector(".sr-run-state").textContent);
        outputs.add(document.querySelector("[data-output]").textContent);
      }).observe(document.body, { childList: true, subtree: true });
    }""")
    expect(page.locator(".sr-run-state")).to_contain_text("The first run downloads")
    page.click("[data-run=stream_text]")
    assert transcript(page, "stream_text") == stored("stream_text")
    expect(page.locator(".sr-command + .sr-output")).to_be_hidden()
    assert len(page.evaluate("[...outputs].filter(Boolean)")) > 1, "it must print as it goes"
    fetched = [path for path in asked if path.startswith("/runtime/")]
    megabytes = sum((built_site / path[1:]).stat().st_size for path in fetched) / 1e6
    assert 5 < megabytes <= 12
    assert f"0 of {round(megabytes, 1):g} MB" in " ".join(page.evaluate("[...states]"))

    asked.clear()
    page.goto(f"{url}/pt-BR/guides/basics/")
    expect(page.locator("[data-part=download-hint]")).to_have_count(0)
    page.click("[data-run=stream_text_async]")
    assert transcript(page, "stream_text_async") == stored("stream_text_async")
    assert [path for path in asked if path.startswith("/runtime/")] == []


@pytest.mark.exhaustive
def test_a_failed_download_gives_the_command_and_can_be_tried_again(counting):
    page, url, asked, spoil = counting
    page.goto(f"{url}/en/")
    # A missing file, and a page in its place as a hotel's network would send.
    for replacement in ("/gone", "/index.html"):
        spoil["/runtime/sdk"] = replacement
        page.click("[data-run=stream_text]")
        assert transcript(page, "stream_text") == "[exit failed]\n"
        expect(page.locator(".sr-run-state")).to_contain_text("The download failed")
        expect(page.locator("[data-part=after]")).to_contain_text(COMMAND)
    spoil.clear()
    asked.clear()
    page.click("[data-run=stream_text]")
    printed = transcript(page, "stream_text")
    assert printed == stored("stream_text"), page.inner_text("[data-part=after]")
    assert [path.split("-")[0] for path in asked if "runtime/" in path] == ["/runtime/sdk"]


@pytest.mark.exhaustive
def test_scripts_that_do_not_load_leave_no_dead_button(counting):
    page, url, _, spoil = counting
    spoil["/en/assets/run/runtime.js"] = "/gone"
    page.goto(f"{url}/en/")
    page.click("[data-run=stream_text]")
    expect(page.locator(".sr-run-state")).to_contain_text("run the command below")


@pytest.mark.exhaustive
def test_a_browser_without_webassembly_is_told_before_any_download(counting):
    page, url, asked, _ = counting
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(f"{url}/pt-BR/")
    page.click("[data-run=stream_text]")
    expect(page.locator(".sr-run-state")).to_contain_text("não consegue executar Python")
    expect(page.locator("[data-part=after]")).to_contain_text(COMMAND)
    assert [path for path in asked if path.startswith("/runtime/")] == []


@pytest.mark.exhaustive
def test_a_browser_that_cannot_compile_python_is_told(counting, built_site):
    page, url, _, spoil = counting
    # Valid gzip that is not WebAssembly fails where a feature that the browser lacks would.
    spoil["/runtime/python"] = f"/runtime/{next(built_site.glob('runtime/project-*')).name}"
    page.goto(f"{url}/en/")
    page.click("[data-run=stream_text]")
    expect(page.locator(".sr-run-state")).to_contain_text("This browser cannot run Python")
    expect(page.locator("[data-part=after]")).to_contain_text(COMMAND)


@pytest.mark.exhaustive
def test_without_scripts_there_is_no_button(visit):
    page = visit("en/", java_script_enabled=False)
    assert page.locator("[data-run]").count() == 1
    expect(page.locator("[data-run]")).to_be_hidden()


@pytest.mark.exhaustive
def test_the_workers_frame_has_loaded_before_the_download_begins(visit):
    """A worker that is made just as its frame loads may never start: see sandbox.js."""
    page = visit("en/", stalled="**/runtime/*")
    with page.expect_request("**/runtime/*"):
        page.click("[data-run=stream_text]")
    assert page.evaluate("[frames.length, frames[0]?.document.URL]") == [1, "about:srcdoc"]


def test_the_worker_reaches_neither_the_server_nor_what_the_site_stores(counting):
    page, url, asked, _ = counting
    page.goto(f"{url}/en/")
    outcomes = page.evaluate("""async () => {
      const { openSandbox } = await import("./assets/run/sandbox.js");
      const confinedWorker = await openSandbox();
      // In place of the download, which stands between these two steps on the site.
      await new Promise((resolve) => setTimeout(resolve, 500));
      const address = JSON.stringify(`${location.origin}/en/assets/dom.js?from-the-worker`);
      const worker = confinedWorker(`Promise.allSettled([
        () => 1 + 1,
        () => fetch(${address}, { mode: "no-cors" }),
        () => import(${address}),
        () => caches.keys(),
        () => indexedDB.open("any"),
      ].map(async (attempt) => attempt())).then((all) => postMessage(all.map((a) => a.status)))`);
      return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    }""")
    assert outcomes == ["fulfilled", *["rejected"] * 4]
    assert [path for path in asked if "from-the-worker" in path] == []
