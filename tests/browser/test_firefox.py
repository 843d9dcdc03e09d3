"""The inspector, the search and the playground, in the Firefox on PATH.

Playwright drives only its own build of Firefox. So Firefox opens a page that works the site in a
frame, and posts what it saw.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
from functools import partial

import pytest

from streamref import paths
from streamref.replay.loopback import LoopbackServer
from streamref.site.serve import SiteHandler
from tests.browser.playground import packed_text
from tests.conftest import require
from tests.support import turns

DRIVER = """<!doctype html><meta charset="utf-8"><iframe width="1280" height="720"></iframe>
<script type="module">
const frame = document.querySelector("iframe"), seen = {};
const open = (src) => new Promise((onload) => Object.assign(frame, { onload, src }));
const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
async function find(selector) {
  for (const end = Date.now() + 120_000; !frame.contentDocument.querySelector(selector); ) {
    if (Date.now() > end) throw new Error(`Nothing matches ${selector}`);
    await pause();
  }
  return frame.contentDocument.querySelector(selector);
}
async function enter(selector, value) {
  const field = Object.assign(await find(selector), { value });
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
try {
  await open("/en/inspector/");
  await enter("textarea", STREAM);
  seen.verdict = (await find("[data-verdict]")).dataset.verdict;

  await enter(".md-search__input", "signature_delta");
  seen.result = new URL((await find(".md-search-result__link")).href).hash;

  await open("/pt-BR/playground/#run=stream_text_async");
  await find("[data-ready] .cm-line");
  (await find("[data-action=run]")).click();
  const output = await find("[data-exit]");
  seen.run = [output.textContent, output.dataset.exit];

  // A byte that is not UTF-8 must outlast Firefox's storage, and `input()` must get its line.
  const load = 'import("/en/assets/playground/hand-over.js")';
  const { handOver } = await frame.contentWindow.eval(load);
  await new Promise((onload) => {
    frame.onload = onload;
    handOver({ url: "/en/playground/", too_large: "" }, Uint8Array.of(58, 0xe9, 10, 10), true);
  });
  await find("[data-ready] .cm-line");
  (await find("[data-action=run]")).click();
  seen.bytes = (await find("[data-exit]")).textContent.includes("UnicodeDecodeError");

  frame.contentWindow.location.hash = "recording=text&code=CODE";
  await find('[name="snippet"] [value="link"]:checked');
  const canPause = "Suspending" in WebAssembly;
  if (!canPause) await enter("[name=input]", "maré");
  (await find("[data-action=run]")).click();
  if (canPause) {
    await enter("[data-part=prompt]:not([hidden]) input", "maré");
    (await find("[data-action=send]")).click();
  }
  seen.input = (await find("[data-exit]")).textContent;
} catch (error) {
  seen.error = String(error);
}
fetch("/seen", { method: "POST", body: JSON.stringify(seen) });
</script>"""


@pytest.mark.exhaustive
def test_the_inspector_the_search_and_a_snippet_work(built_site, packed, tmp_path):
    firefox = require(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox on PATH")
    driver = DRIVER.replace("STREAM", json.dumps(turns("cut")[0].body))
    driver = driver.replace("CODE", packed_text(b"print(input().upper())")).encode()
    posted = queue.Queue()

    class Handler(SiteHandler):
        def do_GET(self):
            if self.path != "/driver":
                return super().do_GET()
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.end_headers()
            return self.wfile.write(driver)

        def do_POST(self):
            if self.path == "/seen":
                posted.put(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.send_error(410)

    with LoopbackServer(0, partial(Handler, directory=built_site)) as server:
        # Firefox's own calls home go to this server as their proxy, and so go nowhere.
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "network.connectivity-service.enabled": False,
            "network.captive-portal-service.enabled": False,
            "datareporting.policy.dataSubmissionEnabled": False,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": server.server_port for scheme in ("http", "ssl")},
        }
        lines = (
            f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()
        )
        (tmp_path / "user.js").write_text("\n".join(lines))
        command = [firefox, "--headless", "--no-remote", "--profile", tmp_path]
        environment = os.environ | {"HOME": str(tmp_path)}
        with subprocess.Popen(
            [*command, f"{server.url}/driver"], env=environment, start_new_session=True
        ) as process:
            try:
                seen = posted.get(timeout=300)
            finally:
                os.killpg(process.pid, signal.SIGKILL)
    stored = (paths.SNIPPETS / "runs" / "stream_text_async.txt").read_text("utf-8")
    assert seen == {
        "verdict": "incomplete",
        "result": "#signature_delta",
        "run": [stored.partition("\n")[2], "0"],
        "bytes": True,
        "input": "maré\nMARÉ\n",
    }
