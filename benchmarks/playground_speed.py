"""How long a page takes to run a snippet or give a verdict, as ratios to a snippet in a terminal.

Each round times stream_text.py to its first output three ways: in a new Python process against a
replay server that is already up, from a click in a new browser profile, and from a second click.
It also times the inspector in a new profile, from the request for its page to a paste's verdict.
The site is served on loopback, so the download's own time is not in the figures; its size is.
Exits 1 if a target is missed.
"""

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from streamref import paths
from streamref.browser.packing import is_packed
from streamref.reference.stored import write_data
from streamref.replay.loopback import LoopbackServer
from streamref.replay.sources.recording import open_recording
from streamref.site.build import build_site
from streamref.site.serve import SiteHandler

ROUNDS = 5
LIMITS = {"first_ratio": 2.5, "later_ratio": 0.1, "megabytes": 12, "verdict_ratio": 2.5}
SECONDS_TO_OUTPUT = """() => new Promise((resolve) => {
  const output = document.querySelector("[data-output=stream_text]"), start = performance.now();
  let seconds;
  new MutationObserver((_, observer) => {
    if (output.textContent) seconds ??= (performance.now() - start) / 1000;
    if (!output.dataset.exit) return;
    observer.disconnect();
    resolve(output.dataset.exit === "0" ? seconds : null);
  }).observe(output, { childList: true, subtree: true, attributes: true });
  output.replaceChildren();
  document.querySelector("[data-run=stream_text]").click();
})"""
BYTES_FETCHED = """() => performance.getEntriesByType("resource")
  .filter(({ name }) => /runtime\\/|run\\/.*js/.test(name))
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""
SECONDS_TO_VERDICT = """(text) => new Promise((resolve) => {
  const result = document.querySelector(".sr-result"), box = document.querySelector("textarea");
  new MutationObserver(() => {
    const { verdict } = result.dataset;
    if (verdict) resolve(verdict === "complete" ? performance.now() / 1000 : null);
  }).observe(result, { attributes: true });
  box.value = text;
  box.dispatchEvent(new Event("input"));
})"""


def in_a_terminal() -> float:
    # The shell's first line marks the moment at which replay is up and Python starts.
    script = 'echo; exec "$0" "$1"'
    command = [sys.executable, "-m", "streamref", "replay", "text", "--", "sh", "-c", script]
    snippet = str(paths.SNIPPETS / "stream_text.py")
    with subprocess.Popen([*command, sys.executable, snippet], stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        start = time.perf_counter()
        process.stdout.read(1)
        seconds = time.perf_counter() - start
        process.stdout.read()
    if process.returncode:
        sys.exit("The snippet failed in the terminal.")
    return seconds


def in_a_page(browser: Browser, url: str) -> tuple[float, float, int]:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        first, later = page.evaluate(SECONDS_TO_OUTPUT), page.evaluate(SECONDS_TO_OUTPUT)
        if first is None or later is None:
            sys.exit("The snippet failed in the page.")
        return first, later, page.evaluate(BYTES_FETCHED)


def in_the_inspector(browser: Browser, url: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}inspector/")
        stream = open_recording("text").turns[0].body
        seconds: float | None = page.evaluate(SECONDS_TO_VERDICT, stream)
        if seconds is None:
            sys.exit("The inspector gave the wrong verdict.")
        return float(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="store the figures for the site")
    write = parser.parse_args().write
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium or not is_packed():
        sys.exit("This needs Chromium on PATH, and `make playground`.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder))
        browser = playwright.chromium.launch(executable_path=chromium)
        with LoopbackServer(0, partial(SiteHandler, directory=folder)) as server:
            url = f"{server.url}/en/"
            rounds = [
                (in_a_terminal(), *in_a_page(browser, url), in_the_inspector(browser, url))
                for _ in range(ROUNDS)
            ]
        version = browser.version.split(".")[0]
    terminal, first, later, size, verdict = map(statistics.median, zip(*rounds, strict=True))
    figures = {
        "first_ratio": round(first / terminal, 1),
        "later_ratio": round(later / first, 2),
        "megabytes": round(size / 1_000_000, 1),
        "verdict_ratio": round(verdict / terminal, 1),
    }
    print(f"terminal {terminal:.2f} s, first run {first:.2f} s, later run {later:.2f} s")
    print(f"first verdict {verdict:.2f} s: {figures}")
    if write:
        python = ".".join(platform.python_version_tuple()[:2])
        machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {python}"
        write_data("playground-speed", figures | {"machine": f"{machine}, Chromium {version}"})
    if missed := [name for name, limit in LIMITS.items() if figures[name] > limit]:
        sys.exit(f"Past the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
