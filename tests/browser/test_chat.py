"""The whole chat and its page: Chromium, `python app.py` in a copy, and a replay server."""

import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from streamref import paths
from streamref.replay.environment import keyless
from streamref.replay.faults import Fault
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from tests.browser.conftest import PATIENCE, PHONE
from tests.support import turns

THINKING = "The tide depends on the port. I should look it up."
ANSWER = "High tide in São Luís is at 14:05, at about 5.8 metres."
CALL = 'get_tide {"port":"São Luís"} '
# In the copy, the tool notes each call, and waits for as long as the file `hold` exists.
TOOL = "async def get_tide(port: str) -> str:\n"
WATCHED_TOOL = f"""import pathlib
{TOOL}    with open("calls", "a", encoding="utf-8") as calls:
        print(port, file=calls)
    while pathlib.Path("hold").exists():
        await asyncio.sleep(0.02)
"""


class Server:
    def __init__(self, folder, api):
        self.folder, self.api = folder, api
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.edit(TOOL, WATCHED_TOOL)

    def edit(self, old, new):
        source = (self.folder / "turn.py").read_text("utf-8")
        assert old in source
        (self.folder / "turn.py").write_text(source.replace(old, new), "utf-8")

    def start(self, *command):
        env = keyless(self.api.url) | {"PORT": str(self.port), "PYTHONDONTWRITEBYTECODE": "1"}
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*command, sys.executable, "app.py"],
                cwd=self.folder,
                env=env,
                stdout=log,
                stderr=log,
            )
        wait_for(lambda: self.url[:-1] in self.read("log") or self.process.poll() is not None)
        assert self.process.poll() is None, self.read("log")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def read(self, name):
        return (self.folder / name).read_text("utf-8")


def wait_for(condition):
    give_up = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


@contextmanager
def serving(folder):
    with ReplayServer([], check_requests=True) as api:
        server = Server(shutil.copytree(paths.SNIPPETS / "chat", folder / "chat"), api)
        server.start()
        try:
            yield server
        finally:
            server.kill()


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("chat")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    (shared_server.folder / "calls").write_text("")
    (shared_server.folder / "hold").unlink(missing_ok=True)
    return shared_server


@pytest.fixture
def page(browser, server):
    errors = []
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error))
        yield opened(context, server)
    assert errors == []


def opened(context, server):
    page = context.new_page()
    page.goto(server.url)
    expect(page.locator("#clear:enabled, #stop:enabled")).to_have_count(1)  # The chat has come.
    return page


def button(page, name):
    return page.get_by_role("button", name=name)


def ask(page, question="Tide?"):
    expect(button(page, "Send")).to_be_enabled()
    page.get_by_label("Message").fill(question)
    page.get_by_label("Message").press("Enter")


def shows(page, **texts):
    """Each kind of paragraph, with all its texts in order."""
    for kind, text in texts.items():
        expect(page.locator(f"#chat .{kind}")).to_have_text(text)


def next_messages(page, server):
    """The history that goes with one more question, which replay must accept."""
    server.api.load(turns("thinking-text"))
    ask(page, "And the next?")
    expect(page.locator("#chat > :last-child")).to_contain_text("02:30 tomorrow.")
    expect(button(page, "Send")).to_be_enabled()
    return server.api.requests[0]["messages"][:-1]


@pytest.mark.exhaustive
def test_a_turn_with_a_tool_and_a_retry_looks_the_same_after_a_reload(page, server):
    call, answer = turns("thinking-tool", "text")
    half = Response(tuple(frame.replace("High tide", "HALF") for frame in answer.frames[:5]))
    assert "HALF" in half.body
    server.api.load([call, half, answer])
    ask(page)
    for _ in range(2):
        shows(page, text=["Let me check the tide table.", ANSWER], question=["Tide?"])
        shows(page, thinking=[THINKING], tool=[CALL + "done"], retry=[re.compile("Starting again")])
        expect(page.locator("#tokens")).to_have_text("Tokens: 430 in, 120 out")
        expect(button(page, "Stop")).to_be_disabled()
        expect(page.get_by_label("Message")).to_have_value("")
        page.reload()
    assert server.read("calls") == "São Luís\n"
    assert len(server.api.requests) == 3


@pytest.mark.exhaustive
def test_a_reload_and_a_second_tab_follow_one_request_and_either_can_stop_it(page, server):
    server.api.load(turns("thinking-text"), Fault("stall-pings", 10))
    other = opened(page.context, server)
    ask(page)
    shows(other, text=["The next high tide"])
    page.reload()
    shows(page, text=["The next high tide"], question=["Tide?"])
    page.get_by_label("Message").fill("Too soon")
    page.get_by_label("Message").press("Enter")
    assert not server.api.client_left.is_set()

    button(other, "Stop").click()

    shows(page, stopped=["Stopped before the end."], text=["The next high tide"])
    expect(page.get_by_label("Message")).to_have_value("Too soon")
    assert server.api.client_left.wait(PATIENCE / 1000)
    assert len(server.api.requests) == 1
    assert next_messages(page, server) == [{"role": "user", "content": "Tide?"}]


@pytest.mark.exhaustive
def test_after_a_reload_the_answer_goes_on(page, server):
    (server.folder / "hold").touch()
    server.api.load(turns("thinking-tool", "text"))
    ask(page)
    shows(page, tool=[CALL + "running"])
    page.reload()
    shows(page, tool=[CALL + "running"], thinking=[THINKING])
    (server.folder / "hold").unlink()
    shows(page, tool=[CALL + "done"], text=["Let me check the tide table.", ANSWER])
    assert (len(server.api.requests), server.read("calls")) == (2, "São Luís\n")


@pytest.mark.exhaustive
def test_stop_during_a_tool(page, server):
    (server.folder / "hold").touch()
    server.api.load(turns("tool-loop")[:1])
    ask(page)
    shows(page, state=["running", "waiting"])
    button(page, "Stop").click()
    shows(page, state=["interrupted, outcome unknown", "not run"])
    first, second = next_messages(page, server)[-1]["content"]
    assert "may have taken effect" in first["content"] and "not run" in second["content"]
    assert server.read("calls") == "Natal\n"


@pytest.mark.exhaustive
def test_stop_before_the_api_has_sent_a_byte(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent, browser.new_context() as context:
        silent.settimeout(PATIENCE / 1000)
        api = SimpleNamespace(url=f"http://127.0.0.1:{silent.getsockname()[1]}")
        server = Server(shutil.copytree(paths.SNIPPETS / "chat", tmp_path / "chat"), api)
        server.start()
        try:
            page = opened(context, server)
            ask(page)
            with silent.accept()[0] as request:
                button(page, "Stop").click()
                shows(page, stopped=["Stopped before the end."])
                request.settimeout(PATIENCE / 1000)
                assert request.makefile("rb").read().startswith(b"POST")  # To its end: it closed.
        finally:
            server.kill()


@pytest.mark.exhaustive
def test_a_kill_during_a_tool_and_a_restart_with_another_prompt(browser, tmp_path):
    with serving(tmp_path) as server, browser.new_context() as context:
        (server.folder / "hold").touch()
        server.api.load(turns("thinking-tool", "thinking-text"))
        page = opened(context, server)
        ask(page)
        wait_for((server.folder / "calls").exists)
        server.kill()
        expect(page.get_by_role("status")).to_contain_text("The connection was lost.")
        server.edit("Write plain text.", "Write in verse.")
        server.edit('"name": "get_tide"', '"name": "get_moon"')
        server.start()

        # The page comes back by itself.
        shows(page, error=["The server stopped during this answer."], thinking=[THINKING])
        shows(page, tool=[CALL + "interrupted, outcome unknown"])
        ask(page, "And the next?")
        expect(page.locator("#chat > :last-child")).to_contain_text("02:30 tomorrow.")

        before, after = server.api.requests
        assert (after["system"], after["tools"]) == (before["system"], before["tools"])
        assert "may have taken effect" in after["messages"][2]["content"][0]["content"]
        assert server.read("calls") == "São Luís\n"
        assert (server.folder / "chat.db").exists()

        button(page, "Clear chat").click()
        expect(page.locator("#chat")).to_be_empty()
        assert next_messages(page, server) == []
        assert server.api.requests[0]["tools"][0]["name"] == "get_moon"

        server.process.send_signal(signal.SIGINT)  # The open page must not hold the server up.
        server.process.wait(PATIENCE / 1000)
        assert "Traceback" not in server.read("log")


@pytest.mark.exhaustive
def test_a_refused_answer_leaves_the_screen_the_database_and_the_history(page, server):
    [refusal] = turns("refusal")
    marked = [
        frame.replace('"text_delta","text":"', '"text_delta","text":"BAD')
        for frame in refusal.frames
    ]
    assert "BAD" in "".join(marked)
    server.api.load([Response(tuple(marked))])
    ask(page)
    for _ in range(2):
        shows(page, error=[re.compile("declined")], text=[], thinking=[])
        page.reload()
    assert b"BAD" not in (server.folder / "chat.db").read_bytes()
    assert next_messages(page, server) == []


@pytest.mark.exhaustive
def test_a_call_cut_by_max_tokens_is_not_run(page, server):
    server.api.load(turns("max-tokens-in-tool"))
    ask(page)
    shows(page, error=["The answer stopped short: max_tokens."], tool=[], text=[])
    assert next_messages(page, server) == []


@pytest.mark.exhaustive
def test_a_paused_answer_goes_on_in_a_new_paragraph(page, server):
    server.api.load(turns("pause-turn"))
    ask(page)
    shows(page, text=["I'll search for that.", "Spring tides pass six metres."])


@pytest.mark.exhaustive
def test_a_question_sent_from_far_up_the_page_brings_its_answer_into_view(page, server):
    server.api.load(turns("text"))
    ask(page, "Tide?\n" * 100)
    shows(page, text=[ANSWER])
    page.evaluate("scrollTo(0, 0)")
    next_messages(page, server)
    expect(page.locator("#chat > :last-child")).to_be_in_viewport()


@pytest.mark.exhaustive
def test_a_double_send_makes_one_request_and_loses_no_text(page, server):
    server.api.load(turns("thinking-text"), Fault("stall", 10))
    page.evaluate("""for (const text of ["One", "Two"]) {
      document.querySelector("textarea").value = text;
      document.querySelector("#send").click();
    }""")
    shows(page, text=["The next high tide"])
    expect(page.get_by_role("status")).to_contain_text("did not go through")
    kept = page.get_by_label("Message").input_value()
    assert sorted([kept, *page.locator(".question").all_text_contents()]) == ["One", "Two"]
    button(page, "Stop").click()
    assert len(server.api.requests) == 1


@pytest.mark.exhaustive
def test_another_visitor_sees_nothing_and_a_script_cannot_read_the_cookie(browser, page, server):
    server.api.load(turns("text"))
    ask(page, "A secret")
    shows(page, text=[ANSWER])
    assert page.evaluate("document.cookie") == ""
    with browser.new_context() as context:
        other = opened(context, server)
        assert next_messages(other, server) == []
        shows(other, question=["And the next?"])
    shows(page, question=["A secret"])


@pytest.mark.exhaustive
def test_markup_stays_text_and_wraps_on_a_phone(browser, server):
    markup = "<img src=x onerror=document.title=1><i>" + "a" * 200
    call, answer = (turn.body for turn in turns("thinking-tool", "text"))
    call = call.replace("The tide depends", markup).replace('"get_tide"', f'"{markup}"')
    answer = answer.replace("High tide", markup + r"\n\ndata: 1\n\n")
    server.api.load([Response((call,)), Response((answer,))])
    with browser.new_context(**PHONE) as context:
        page = opened(context, server)
        ask(page, markup)
        begins = re.compile(re.escape(markup))
        shows(page, text=[re.compile("Let me"), begins], question=[begins], state=["failed"])
        shows(page, thinking=[begins], tool=[begins])
        assert page.locator("img, i").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.exhaustive
def test_the_page_ignores_an_unknown_event(page):
    page.add_init_script("window.EventSource = class { constructor() { window.source = this } }")
    page.reload()
    events = [
        {"type": "chat", "events": [{"type": "question", "text": "Tide?"}]},
        {"type": "text", "text": "High"},
        {"type": "refund", "text": "A new kind"},
        {"type": "text", "text": " tide"},
    ]
    page.evaluate(
        "(all) => all.forEach((e) => source.onmessage({data: JSON.stringify(e)}))", events
    )
    expect(page.locator("#chat p")).to_have_text(["Tide?", "High tide"])
    expect(button(page, "Stop")).to_be_enabled()


@pytest.mark.exhaustive
def test_a_hidden_tab_gives_up_its_connection_and_catches_up(page, server):
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    for _ in range(6):  # As many connections as a browser opens to one server.
        tab = opened(page.context, server)
        tab.evaluate(hide, True)
    server.api.load(turns("text"))
    ask(page)
    shows(page, text=[ANSWER])
    shows(tab, text=[])
    tab.evaluate(hide, False)
    shows(tab, text=[ANSWER])


@pytest.mark.exhaustive
def test_the_guides_command_gives_what_its_screenshot_shows(browser, server, tmp_path, request):
    guide = (paths.DOCS / "en" / "guides" / "chat.md").read_text("utf-8")
    [options] = re.findall(r"streamref (replay .* --) python app.py", guide)
    demo = Server(shutil.copytree(paths.SNIPPETS / "chat", tmp_path / "chat"), server.api)
    demo.start(sys.executable, "-m", "streamref", *shlex.split(options))
    screen = {"viewport": {"width": 560, "height": 450}, "device_scale_factor": 2}
    try:
        with browser.new_context(**screen) as context:
            page = opened(context, demo)
            ask(page, "When is high tide in São Luís?")
            shows(page, tool=[CALL + "done"], text=["Let me check the tide table.", ANSWER])
            expect(button(page, "Send")).to_be_enabled()
            if request.config.getoption("--update"):  # Fonts differ, so it is never compared.
                for language in ("en", "pt-BR"):
                    page.screenshot(path=paths.DOCS / language / "guides" / "chat.png")
            ask(page, "And again?")
            shows(page, text=["Let me check the tide table.", ANSWER, ANSWER])
    finally:
        demo.process.terminate()  # Replay passes this on to the app.
        demo.process.wait()
