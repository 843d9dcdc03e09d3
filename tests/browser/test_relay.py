"""The thinking relay and its page: Chromium, a real uvicorn process, and a replay server."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import streamref
from streamref import paths
from streamref.replay.environment import keyless
from streamref.replay.faults import Fault
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from tests.browser.conftest import PHONE
from tests.support import run, turns

THINKING = "Tides come about 12 h 25 min apart. 14:05 plus that is 02:30."
ANSWER = "The next high tide is at about 02:30 tomorrow."
WAIT_SECONDS = 60


@contextmanager
def running_relay(python, log):
    command = [python, "-m", "uvicorn", "thinking_relay:app", "--port", "0", "--no-access-log"]
    with ReplayServer([]) as upstream, log.open("w") as output:
        env = keyless(upstream.url) | {"PYTHONDONTWRITEBYTECODE": "1"}
        process = subprocess.Popen(command, cwd=paths.SNIPPETS, env=env, stderr=output)
        try:
            give_up = time.monotonic() + WAIT_SECONDS
            while not (started := re.search(r"running on (http\S+) ", log.read_text())):
                assert process.poll() is None and time.monotonic() < give_up, log.read_text()
                time.sleep(0.05)
            yield started[1], upstream
        finally:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    with running_relay(sys.executable, tmp_path_factory.mktemp("relay") / "log") as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def ask(page, question="When is the next high tide?"):
    page.get_by_label("Question").fill(question)
    page.get_by_role("button", name="Ask").click()


def start(page, relay, recorded, fault=None):
    url, upstream = relay
    upstream.load(recorded, fault)
    page.goto(url)
    ask(page)
    return upstream


def shows(page, **texts):
    for name, text in texts.items():
        expect(page.locator(f"#{name}")).to_have_text(text)


@pytest.mark.exhaustive
def test_each_sdk_keeps_signatures_for_the_next_turn_and_closes_upstream(
    page, sdk_python, tmp_path
):
    recorded = turns("thinking-omitted", "thinking-text", "text")
    with running_relay(sdk_python, tmp_path / "log") as relay:
        upstream = start(page, relay, recorded)
        shows(page, status="Done.", thinking="", answer="High tide is at 14:05.")
        ask(page)
        shows(page, answer=ANSWER, thinking=THINKING, status="Done.")
        ask(page)
        shows(page, answer=re.compile("5.8 metres"), status="Done.")
        assert upstream.requests[2]["messages"][1::2] == [
            {"role": "assistant", "content": streamref.check(turn.body)["messages"][0]["content"]}
            for turn in recorded[:2]
        ]

        start(page, relay, turns("text"), Fault("drop"))
        # An older SDK raises its HTTP library's error, which ends the relay's own response.
        shows(page, status=re.compile("The answer failed. Try again.|The connection was lost."))

        start(page, relay, turns("thinking-text"), Fault("stall", 10))
        shows(page, answer="The next high tide")
        page.close()
        assert upstream.client_left.wait(WAIT_SECONDS)


@pytest.mark.exhaustive
def test_text_shows_before_the_end_and_leaving_closes_a_pinging_upstream(page, relay):
    upstream = start(page, relay, turns("thinking-text"), Fault("stall-pings", 10))
    shows(page, thinking=THINKING, answer="The next high tide", status="Working…")
    assert not upstream.client_left.is_set()
    page.goto("about:blank")
    assert upstream.client_left.wait(WAIT_SECONDS)


def test_stop_closes_the_request_and_keeps_the_turn_out_of_the_history(page, relay):
    upstream = start(page, relay, turns("thinking-text"), Fault("stall-pings", 10))
    shows(page, answer="The next high tide")
    page.get_by_role("button", name="Stop").click()
    shows(page, status="Stopped before the end.", answer="The next high tide")
    assert upstream.client_left.wait(WAIT_SECONDS)
    upstream.load(turns("thinking-text"))
    ask(page, "Again?")
    shows(page, answer=ANSWER, status="Done.")
    assert upstream.requests[0]["messages"] == [{"role": "user", "content": "Again?"}]


@pytest.mark.exhaustive
def test_a_long_url_wraps_on_a_phone(browser, relay):
    url = "https://example.com/" + "a" * 200
    with browser.new_page(**PHONE | {"viewport": {"width": 320, "height": 600}}) as page:
        start(page, relay, [Response((turns("thinking-text")[0].body.replace("The next", url),))])
        shows(page, status="Done.")
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_markup_stays_text(page, relay):
    markup = "<img src=x onerror=document.title=1><b>São"
    body = turns("thinking-text")[0].body
    body = body.replace("Tides come", markup).replace("The next", markup + r"\n\ndata: 1\n\n")
    start(page, relay, [Response((body,))], Fault("bytes"))
    begins = re.compile(re.escape(markup))
    shows(page, status="Done.", thinking=begins, answer=begins)
    assert page.locator("img, b").count() == 0


@pytest.mark.matrix
@pytest.mark.parametrize("name", ["thinking-text", "thinking-omitted"])
def test_no_signature_or_redacted_data_is_sent_to_the_browser(page, relay, name):
    url, upstream = relay
    upstream.load(turns(name))
    response = page.request.post(f"{url}/ask", data={"text": "When is high tide?"})
    hidden = re.findall(r'"(?:signature|data)":"([^"]+)"', turns(name)[0].body)
    assert hidden
    assert '"done"' in response.text()
    assert not [value for value in hidden if value in response.text()]
    assert response.headers["x-accel-buffering"] == "no"


def test_a_request_that_the_api_rejects_is_not_worth_trying_again(page, relay):
    start(page, relay, [])  # With nothing queued, replay answers 400.
    shows(page, status="The answer failed. The server's log says why.")


@pytest.mark.exhaustive
def test_the_guides_command_answers_every_question():
    guide = (paths.DOCS / "en" / "guides" / "thinking.md").read_text("utf-8")
    [options] = re.findall(r"streamref (replay .*) --delay \S+ -- python snippets/thinking", guide)
    three_questions = (
        "import asyncio, runpy\n"
        "ask = runpy.run_path('snippets/thinking_relay.py')['ask']\n"
        "async def main(key=None):\n"
        "    for _ in range(3):\n"
        "        *_, last = [event async for event in ask('When?', key)]\n"
        "        key = last['history']\n"
        "        print(last['text'])\n"
        "asyncio.run(main())"
    )
    result = run("streamref", *options.split(), "--", "python", "-c", three_questions)
    assert (result.returncode, result.stdout) == (0, "Done.\n" * 3)


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("name", "fault", "status"),
    [
        ("text", Fault("error"), "The answer failed. Try again."),
        ("text", Fault("cut"), "The answer was cut. Try again."),
        ("text", Fault("cut", 0), "The answer was cut. Try again."),
        ("text", Fault("cut", 99), "The answer was cut. Try again."),
        ("max-tokens-in-tool", None, "The answer stopped short: max_tokens."),
    ],
)
def test_a_failure_is_shown_and_stays_out_of_the_history(page, relay, name, fault, status):
    upstream = start(page, relay, turns(name), fault)
    shows(page, status=status)
    expect(page.locator("#status")).to_have_css("font-weight", "700")
    upstream.load(turns("thinking-text"))
    ask(page, "Again?")
    shows(page, answer=ANSWER, status="Done.")
    expect(page.locator("#status")).to_have_css("font-weight", "400")
    assert upstream.requests[0]["messages"] == [{"role": "user", "content": "Again?"}]


@pytest.mark.exhaustive
def test_a_refusal_clears_the_partial_answer(page, relay):
    start(page, relay, turns("refusal"))
    shows(page, status="The model declined to answer. Reword the question.", answer="")


@pytest.mark.exhaustive
def test_the_page_notices_when_the_relay_itself_is_cut(page, relay):
    cut = 'data: {"type": "answer", "text": "High"}\n\n'
    page.route("**/ask", lambda route: route.fulfill(body=cut))
    start(page, relay, [])
    shows(page, status="The connection was lost.", answer="High")


def test_the_page_ignores_an_unknown_event_and_aborts_when_it_gives_up(page, relay):
    page.add_init_script("""window.fetch = async (_, options) => {
      window.signal = options.signal;
      return new Response(new ReadableStream({start(body) {
        window.send = (data) => body.enqueue(new TextEncoder().encode(`data: ${data}\\n\\n`));
      }}));
    }""")
    start(page, relay, [])
    page.evaluate("""send('{"type": "tool"}'); send('{"type": "answer", "text": "High"}')""")
    shows(page, answer="High", status="Working…")
    expect(page.get_by_role("button", name="Stop")).to_be_enabled()
    assert not page.evaluate("signal.aborted")
    page.evaluate("send('not JSON')")
    shows(page, status="The connection was lost.")
    assert page.evaluate("signal.aborted")


def test_an_unknown_history_makes_no_request(page, relay):
    url, upstream = relay
    upstream.load(turns("text"))
    response = page.request.post(f"{url}/ask", data={"text": "And then?", "history": "unknown"})
    assert "expired" in response.text()
    assert upstream.requests == []
