"""What code does in the playground. The tests share one page, so Python starts once."""

import json
import pkgutil
import re
from importlib import import_module

import anthropic
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from streamref.replay.faults import FAULT_KINDS, Fault
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import responses_of
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.playground import CALL, Playground
from tests.browser.test_every_page import OVERFLOWING, violations
from tests.support import REPORTED, ROOT, run_snippet, turns

READ = """
import anthropic
with anthropic.Anthropic().messages.stream(CALL) as stream:
    print(stream.get_final_text())
"""
ANSWER = "High tide in São Luís is at 14:05, at about 5.8 metres.\n"


def test_every_package_is_the_locked_version(playground):
    output, _ = playground.run("""
        import anthropic, importlib.metadata
        print(f"anthropic=={anthropic.__version__}")
        for each in importlib.metadata.distributions():
            print(f"{each.name}=={each.version}".lower().replace("_", "-"))
    """)
    locked = {line.split()[0] for line in (ROOT / "requirements.lock").read_text().splitlines()}
    assert len(output.split()) > 10
    assert set(output.split()) <= locked


@pytest.mark.exhaustive
def test_the_sdk_has_every_name_though_it_loads_few_modules(playground):
    packages = ["anthropic", "anthropic.lib"] + [
        found.name
        for root in (anthropic.types, import_module("anthropic.resources"))
        for found in pkgutil.walk_packages(root.__path__, f"{root.__name__}.")
        if found.ispkg
    ]
    classes = {
        package: {
            name: f"{value.__module__}.{value.__name__}"
            for name, value in vars(import_module(package)).items()
            if isinstance(value, type) and not name.startswith("_")
        }
        for package in [*packages, "anthropic.types", "anthropic.resources"]
    }
    assert sum(map(len, classes.values())) > 3000
    output, _ = playground.run(f"""
        import anthropic, importlib, sys
        print(anthropic.lib.vertex.AnthropicVertex is anthropic.AnthropicVertex)
        from anthropic.types import *
        print(TextBlock.__name__, hasattr(anthropic.types, "Nothing"))
        for package, classes in {classes!r}.items():
            module = importlib.import_module(package)
            for name, origin in classes.items():
                is_listed, value = name in dir(module), getattr(module, name)
                if not is_listed or f"{{value.__module__}}.{{value.__name__}}" != origin:
                    print(package, name)
    """)
    assert output == "True\nTextBlock False\n"
    assert playground.run("import sys; print('anthropic.types.skill' in sys.modules)")[0] == (
        "False\n"
    )


OBSERVE = """
import anthropic, asyncio

def sync(stream):
    with anthropic.Anthropic(max_retries=0, timeout=2) as client:
        answer = client.messages.create(CALL, stream=stream)
        return [event.type for event in answer] if stream else answer.stop_reason

async def concurrent(stream):
    async with anthropic.AsyncAnthropic(max_retries=0, timeout=2) as client:
        answer = await client.messages.create(CALL, stream=stream)
        return [event.type async for event in answer] if stream else answer.stop_reason

for stream in (True, False):
    for call in (sync, lambda stream: asyncio.run(concurrent(stream))):
        try:
            print(call(stream))
        except anthropic.APIError as error:
            print(type(error).__name__, type(error.__cause__).__name__)
"""


@pytest.mark.exhaustive
@pytest.mark.parametrize("fault", ["error", "cut", "drop", "stall"])
def test_a_fault_does_what_it_does_on_a_real_connection(playground, fault, tmp_path):
    # Only a stall needs a timeout, and with one a slow machine could fail the others.
    code = OBSERVE.replace("timeout=2", "timeout=0.3" if fault == "stall" else "timeout=None")
    (tmp_path / "observe.py").write_text(code.replace("CALL", CALL))
    with ReplayServer(turns("text"), Fault(fault)) as server:
        expected, _ = run_snippet(tmp_path / "observe.py", server)
    playground.field("fault").select_option(fault)
    assert playground.run(code) == (expected, "0")
    assert len(expected.splitlines()) == 4


def test_requests_and_events_are_listed_as_they_were_delivered(playground):
    assert playground.field("fault").locator("option").all_text_contents()[1:] == [*FAULT_KINDS]
    frames = list(turns("text")[0].frames)
    playground.field("fault").select_option("bytes")
    assert playground.run(READ) == (ANSWER, "0")
    assert playground.texts(".sr-event pre") == frames
    assert json.loads(playground.texts(".sr-request pre")[0])["messages"][0]["content"] == "Hi"
    assert playground.endings() == ["end"]

    playground.field("fault").select_option("drop")
    playground.field("after").fill("3")
    assert playground.run()[1] == "1"
    assert (playground.texts(".sr-event pre"), playground.endings()) == (frames[:3], ["drop"])

    playground.field("fault").select_option("")
    playground.run("""
        import anthropic
        with anthropic.Anthropic().messages.stream(CALL) as stream:
            next(stream)
        anthropic.Anthropic().messages.create(CALL)
    """)
    assert playground.endings() == ["closed", "end"]
    assert playground.texts(".sr-event pre")[0] == frames[0]
    assert [text[-3:] for text in playground.texts(".sr-request summary")] == ["200", "200"]
    assert playground.advice() == ["repeated"]


@pytest.mark.exhaustive
def test_the_readers_own_stream_is_sent_as_it_is(playground):
    body = turns("text")[0].body
    playground.send(body.replace("High tide", "<b>Maré</b>"))
    assert playground.run(READ) == (ANSWER.replace("High tide", "<b>Maré</b>"), "0")
    assert playground.page.locator(".sr-results b:text('Maré')").count() == 0

    # Half of an emoji, as a paste that was cut short can hold.
    playground.field("text").evaluate("""(box) => {
      box.value = box.value.replace("Maré", "\\ud83c");
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }""")
    assert playground.run()[0].startswith("<b>\ufffd</b>")

    playground.send(body.replace("\n\n", "\n"))
    assert "AssertionError" in playground.run()[0]

    error = '{"type": "error", "error": {"type": "rate_limit_error", "message": "Slow down"}}'
    playground.send(
        "HTTP/1.1 200 Connection established\n\nHTTP/1.1 100 Continue\n\n"
        f"HTTP/2 429\nretry-after-ms: 1\ncontent-type: application/json\n\n{error}\n"
        f"HTTP/2 200\ncontent-encoding: gzip\ncontent-type: text/event-stream\n\n{body}"
    )
    assert playground.run() == (ANSWER, "0")
    assert [text[-3:] for text in playground.texts(".sr-request summary")] == ["429", "200"]

    playground.send('{"type": "message_start"}')
    playground.run()
    expect(playground.notice).to_contain_text("no line that starts with data:")


def hand_over(playground, text, wire):
    """As the inspector does. On the playground's own page it causes no new page load."""
    problem = playground.page.evaluate(
        """async ([text, wire]) => {
          const { handOver } = await import("../assets/playground/hand-over.js");
          return handOver({ url: location.pathname, too_large: "Over {}" }, text, wire);
        }""",
        [text, wire],
    )
    playground.page.wait_for_function("!location.hash")
    return problem


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("file", "wire", "status"),
    [
        ("pastes/print-event.txt", False, "0"),
        ("pastes/network-tab.har", False, "0"),
        ("pastes/names-only.txt", False, "2"),
        ("bodies/no-blank-lines.sse", False, "0"),
        ("bodies/no-blank-lines.sse", True, "1"),
        ("bodies/no-message-start.http", False, "1"),
    ],
)
def test_a_capture_from_the_inspector_is_served_as_replay_serves_it(playground, file, wire, status):
    assert hand_over(playground, (REPORTED / file).read_bytes().decode(), wire) is None
    assert playground.field("stream").input_value() == "inspector"
    assert ("--wire" in playground.texts("[data-part=command]")[0]) == wire
    assert playground.output.get_attribute("data-exit") is None, "nothing runs by itself"
    output, ended = playground.run()
    assert ended == status
    if status == "2":
        assert output.startswith("Error: The stream cannot be served")
        return
    with ReplayServer(responses_of(str(REPORTED / file), wire)) as server:
        printed, failure = run_snippet("stream_text.py", server)
    assert output.splitlines() == printed.splitlines() + ([failure] if failure else [])


def test_a_key_in_a_capture_is_blanked_and_a_huge_capture_is_refused(playground):
    key = "sk-ant-" + "made-up-for-a-test"
    assert hand_over(playground, f"> x-api-key: {key}\n", False) is None
    expect(playground.field("text")).to_have_value("> x-api-key: sk-ant-REMOVED\n")
    assert playground.run()[1] == "2"
    assert hand_over(playground, "x" * 1_000_001, False) == "Over 1,000,000"


def test_a_cassette_gets_a_message_and_no_traceback(playground):
    hand_over(playground, (REPORTED / "pastes" / "cassette.yaml").read_text("utf-8"), False)
    output, status = playground.run()
    assert (output.endswith("Use a terminal.\n"), status) == (True, "2")


def test_a_traceback_shows_the_readers_lines_and_then_the_rest(playground):
    playground.field("stream").select_option("example=index-skipped")
    output, status = playground.run("""
        import anthropic, asyncio
        async def main():
            async with anthropic.AsyncAnthropic().messages.stream(CALL) as stream:
                await stream.until_done()
        asyncio.run(main())
    """)
    assert re.findall(r'File "(.*)", line (\d+)', output) == [
        ("app.py", "5"),
        ("app.py", "4"),
    ]
    assert (output.splitlines()[-1], status) == ("IndexError: list index out of range", "1")
    full = playground.texts(".sr-traceback pre")[0]
    assert "accumulate_event" in full
    assert "content[event.index]" in full, "the SDK's own line is quoted"
    assert "runpy" not in full
    playground.after.get_by_role("button", name="Go to line 4").click()
    assert playground.page.evaluate("getSelection().toString()").strip().startswith("await stream")


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("code", "ends_with", "status"),
    [
        ("print(1", "SyntaxError: '(' was never closed\n", "1"),
        ("import sys; print('é🌊', end=''); sys.exit(3)", "é🌊", "3"),
        ("raise SystemExit('Why')", "Why\n", "1"),
        ("print('1%\\r\\x1b[32m99%\\x1b[0m')", "99%\n", "0"),
        ("import atexit; atexit.register(print, 'Bye')", "Bye\n", "0"),
        ("f = lambda: f()\nf()", "RecursionError: maximum recursion depth exceeded\n", "1"),
        ("import js", "ModuleNotFoundError: No module named 'js'\n", "1"),
        ("import time; time.sleep(-1)", "sleep length must be non-negative\n", "1"),
        ("import asyncio; print(asyncio.run(asyncio.to_thread(abs, -2)))", "2\n", "0"),
    ],
)
def test_a_program_ends_as_it_would_in_a_terminal(playground, code, ends_with, status):
    output, ended = playground.run(code)
    assert (output[-len(ends_with) :], ended) == (ends_with, status)


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("import asyncio; asyncio.get_event_loop()", "Since Python 3.14"),
        ("open('prompt.txt')", "cannot see your files, so prompt.txt"),
        ("import signal; signal.alarm(1)", "no network, subprocesses or signals"),
        ("import os; exit(bool(os.system('echo')))", "no network, subprocesses or signals"),
        ("import getpass, io, sys; sys.stdin = io.StringIO(); getpass.getpass()", "under Input"),
        ("import dotenv", "has no module dotenv"),
        ("import queue; queue.Queue().get()", "needs a second thread"),
    ],
)
def test_a_limit_of_the_page_is_explained(playground, code, said):
    assert playground.run(code)[1] == "1"
    expect(playground.after).to_contain_text(said)


@pytest.mark.exhaustive
def test_the_page_names_the_python_that_it_runs(playground):
    version, _ = playground.run("import sys; print(*sys.version_info[:2], sep='.', end='')")
    expect(playground.page.locator(".sr-results")).to_contain_text(f"Python {version}")


@pytest.mark.exhaustive
def test_a_typo_that_a_program_catches_gets_its_line(playground):
    code = """import anthropic
try:
    list(anthropic.Anthropic().messages.create(
        model="m", messages=[], stream=True, max_tokens=limit + 9))
except Exception:
    raise SystemExit("The stream failed.")
"""
    line = code[: code.index("=limit")].count("\n") + 1
    assert playground.run(code)[1] == "1"
    expect(playground.after).to_contain_text(f"Line {line} raised NameError")
    expect(playground.after.get_by_role("button", name=f"Go to line {line}")).to_be_visible()

    playground.field("fault").select_option("drop")
    playground.field("once").check()
    playground.run(code.replace("=limit", "=0"))
    assert playground.advice() == [], "a lost connection is no mistake in the code"


@pytest.mark.exhaustive
def test_a_long_wait_for_a_retry_is_explained_and_another_run_ends_a_stall(playground):
    playground.send("HTTP/2 429\nretry-after: 50\ncontent-type: application/json\n\n{}")
    playground.press("run")
    expect(playground.after).to_contain_text("retry-after: 50")
    assert playground.run("print('edited')") == ("edited\n", "0")

    playground.follow("snippet=stream_text.py&recording=text&fault=stall")
    playground.press("run")
    expect(playground.page.locator("[data-ending=stall]")).to_be_visible()
    playground.field("snippet").select_option("stream_text_async.py")
    expect(playground.page.locator("[data-action=stop]")).to_be_disabled()
    assert playground.run() == (ANSWER, "0")


def test_nothing_carries_over(playground):
    look = """
        import anthropic, builtins, json, logging, os, random, sys
        print(sorted(globals()), sorted(os.environ), os.getcwd(), os.listdir(), os.listdir("/tmp"))
        print(hasattr(builtins, "x"), json.dumps(1), "csv" in sys.modules, logging.root.level)
        print(open(__file__).fileno(), anthropic.Anthropic.__name__)
        print(random.random())
    """
    *before, first_random = playground.run(look)[0].splitlines()
    assert playground.run("""
        import anthropic, builtins, csv, json, logging, os, sys
        builtins.x = left = open("/tmp/left", "w")
        os.makedirs("a/b"), os.chdir("a"), os.environ.update(LEFT="1")
        anthropic.Anthropic = json.dumps = sys.stdout = None
        logging.basicConfig(level=logging.DEBUG)
    """) == ("", "0")
    *after, second_random = playground.run(look)[0].splitlines()
    assert (after, len(after)) == (before, 3)
    assert first_random != second_random


def test_output_is_bounded_and_an_error_still_shows(playground):
    output, status = playground.run("for _ in range(3000): print('x' * 99)\n1 / 0")
    assert (output.count("x" * 99), status) == (1000, "1")
    assert output.endswith("ZeroDivisionError: division by zero\n")
    expect(playground.after).to_contain_text("only the first 100,000 characters")


@pytest.mark.exhaustive
def test_stop_ends_a_loop_or_a_stall_and_run_works_after_python_has_gone(playground):
    playground.type("while True: print('again')")
    playground.press("run")
    expect(playground.after).to_contain_text("only the first")
    playground.press("stop")
    assert playground.result()[1] == "stopped"
    expect(playground.page.locator("[data-action=run]")).to_be_focused()

    playground.field("fault").select_option("stall")
    playground.type(READ)
    playground.press("run")
    expect(playground.page.locator("[data-ending=stall]")).to_be_visible()
    playground.press("stop")
    assert playground.result() == ("", "stopped")

    playground.field("fault").select_option("")
    assert playground.run("import os; os.remove('/lib/sdk/modules.zip')") == ("", "0")
    assert playground.run("import anthropic.types.skill, os; os._exit(4)") == ("", "4")
    assert playground.run(READ) == (ANSWER, "0")


@pytest.mark.exhaustive
@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_no_accessibility_violation_after_a_run(visit, packed, device):
    playground = Playground(visit("en/playground/", reduced_motion="reduce", **device))
    page = playground.page
    playground.follow("snippet=final_message.py&recording=thinking-tool&fault=error&after=20")
    playground.run(READ)
    playground.share()
    page.locator(".sr-playground details").evaluate_all(
        "(all) => all.forEach((d) => d.open = true)"
    )
    page.evaluate("scrollTo(0, 0)")
    for scheme in ("slate", "default"):
        page.evaluate("(scheme) => { document.body.dataset.mdColorScheme = scheme }", scheme)
        assert violations(page) == []
    assert page.evaluate(OVERFLOWING) == []


@pytest.mark.exhaustive
def test_each_link_in_troubleshooting_shows_a_failure(playground, built_site):
    page = BeautifulSoup((built_site / "en/troubleshooting/index.html").read_bytes(), "html.parser")
    links = {a.find_previous("h2")["id"]: a["href"] for a in page.select(".sr-reproduce a")}
    shows = {
        "stopped-short": "stopped short: refusal",
        "block-lifecycle": "IndexError",
        "signature": "came back with no `signature`",
        "cut-stream": "cut before message_stop",
        "stop-reason": "stopped short: pause_turn",
        "invalid-tool-json": "max_tokens",
        "error-event": "overloaded_error",
        "framing": "cut before message_stop",
        "delta-mismatch": "tool input was sent to a text block",
        "duplicate-start": "IndexError",
        "utf-8": "\ufffd",
        "missing-field": "AttributeError",
    }
    assert links.keys() == {*shows, "stalls"}
    for section, text in shows.items():
        playground.follow(links[section].partition("#")[2])
        output, status = playground.run()
        assert (text in output, status == "0") == (True, section == "utf-8"), (section, output)
    playground.follow(links["stalls"].partition("#")[2])
    playground.press("run")
    expect(playground.page.locator(".sr-event summary", has_text="ping").nth(3)).to_be_attached()
    playground.press("stop")
    assert playground.result()[1] == "stopped"
