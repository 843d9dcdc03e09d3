"""Ordinary programs, run in the page and then in a terminal by the command that the page shows.

A file in programs/ may start with `# arguments:` and `# input:` lines. Both runs must print the
same and end alike. With `# advice: TOPIC`, only the terminal can run the program: the page must
fail, print nothing of the program's result, and give that advice.
"""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.playground import Playground
from tests.support import run, turns

pytestmark = pytest.mark.exhaustive

PROGRAMS = Path(__file__).parent / "programs"
# A terminal shows a typed line too, but a pipe from the program does not carry it.
WITHOUT_TYPED_LINES = """(output) => {
  const copy = output.cloneNode(true);
  for (const typed of copy.querySelectorAll(".sr-stdin")) typed.remove();
  return copy.textContent;
}"""


def in_a_terminal(playground, folder, **files):
    for name, content in files.items():
        (folder / name.replace("_", ".")).write_bytes(content)
    command = playground.texts("[data-part=command]")[0]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    result = run("sh", "-c", command, cwd=folder, env={"PYTHONUNBUFFERED": "1"}, **pipes)
    # This note is replay's own, about a real server that a program in the page cannot reach.
    printed = result.stdout.partition("streamref replay: no request came")[0]
    return printed, str(result.returncode)


@pytest.mark.parametrize("file", sorted(PROGRAMS.glob("*.py")), ids=lambda file: file.stem)
def test_a_program_does_what_it_does_in_a_terminal_or_the_page_says_why_not(
    playground, file, tmp_path
):
    code = file.read_text("utf-8")
    arguments, lines, advice = (
        "\n".join(re.findall(f"^# {name}: (.*)", code, re.MULTILINE))
        for name in ("arguments", "input", "advice")
    )
    playground.type(code)
    for name, value in (("arguments", arguments), ("input", lines)):
        if value:
            playground.field(name).fill(value)
    _, status = playground.run()
    printed = re.sub("\n+", "\n", playground.output.evaluate(WITHOUT_TYPED_LINES))
    expected, ended = in_a_terminal(
        playground, tmp_path, app_py=code.encode(), input_txt=f"{lines}\n".encode()
    )
    assert expected.strip()
    if advice:
        assert (status, ended, playground.advice()) == ("1", "0", [advice])
        assert printed.startswith('Traceback (most recent call last):\n  File "app.py"')
    else:
        assert (printed, status) == (re.sub("\n+", "\n", expected), ended)
        assert set(playground.advice()) <= {"repeated", "input", "caught"}


def test_a_chat_loop_waits_for_each_line(playground):
    page, line = playground.page, playground.page.locator("[data-part=prompt] input")
    playground.type((PROGRAMS / "chat_loop.py").read_text("utf-8"))
    playground.press("run")
    for question in ("Olá 🌊", "And low tide?"):
        expect(line).to_be_focused()
        expect(page.locator(".sr-run-state")).to_contain_text("waiting for your input")
        page.keyboard.insert_text(question)
        page.keyboard.press("Enter")
        expect(playground.output).to_contain_text(f"You: {question}\nHigh tide")
    line.fill("quit")
    playground.press("send")
    output, status = playground.result()
    assert (output.endswith("(4 messages)\nYou: quit\n"), status) == (True, "0")
    assert playground.advice() == ["repeated"]

    playground.press("run")
    playground.press("end-input")
    assert playground.result()[0].endswith("EOFError: EOF when reading a line\n")
    assert playground.advice() == ["input"]


def test_async_code_waits_for_a_line_too_and_stop_ends_the_wait(playground):
    line = playground.page.locator("[data-part=prompt] input")
    playground.type("""
        import asyncio
        async def main():
            print(input("1? ").upper())
            await asyncio.sleep(0.01)
            print((await asyncio.to_thread(input, "2? ")).upper())
            input("3? ")
        asyncio.run(main())
    """)
    playground.press("run")
    for text in "ab":
        line.fill(text)
        line.press("Enter")
    expect(playground.output).to_contain_text("3?")
    playground.press("stop")
    assert playground.result() == ("1? a\nA\n2? b\nB\n3? ", "stopped")
    expect(line).to_be_hidden()


def test_a_browser_that_cannot_pause_python_offers_the_input_box(visit, packed):
    page = visit("en/versions/")
    page.route(
        "**/prompt.js",
        lambda route: route.fulfill(
            response=(fetched := route.fetch()), body=fetched.text().replace("Suspending", "Absent")
        ),
    )
    page.goto(page.url.replace("versions", "playground"))
    playground = Playground(page)
    assert playground.run("ask = input\nprint(ask('Name? '))")[1] == "1"
    expect(playground.after).to_contain_text("Write more lines under Input")
    playground.field("input").fill("Ana")
    assert playground.run() == ("Name? Ana\nAna\n", "0")


@pytest.mark.parametrize("is_file", [False, True], ids=["pasted 429", "Latin-1 file"])
def test_a_captured_response_fails_as_it_does_in_a_terminal(visit, packed, is_file, tmp_path):
    error = '{"type": "error", "error": {"type": "rate_limit_error", "message": "Slow down"}}'
    if is_file:
        sent = turns("text")[0].body.encode("latin-1")
        page = visit("en/inspector/")
        page.check("[data-action=wire]")
        page.set_input_files("[type=file]", {"name": "a.sse", "mimeType": "", "buffer": sent})
        page.click("[data-action=run-sdk]")
        # The bytes must outlast a link too.
        playground = Playground(visit(f"en/playground/#{Playground(page).share().split('#')[1]}"))
        expect(playground.page.locator("#sr-about")).to_contain_text("not UTF-8")
    else:
        sent = f"HTTP/2 429\nretry-after-ms: 1\ncontent-type: application/json\n\n{error}".encode()
        playground = Playground(visit("en/playground/"))
        playground.send(sent.decode())
    code = """import anthropic
try:
    print(len(list(anthropic.Anthropic().messages.create(
        model="m", max_tokens=9, messages=[], stream=True))))
except Exception as error:
    print(type(error).__name__)
"""
    expected = ("UnicodeDecodeError\n" if is_file else "RateLimitError\n", "0")
    assert playground.run(code) == expected
    assert in_a_terminal(playground, tmp_path, app_py=code.encode(), stream_sse=sent) == expected


def test_time_zones_are_fetched_when_first_used_and_only_once(playground):
    asked = []
    playground.page.evaluate(
        "async () => { for (const c of await caches.keys()) caches.delete(c) }"
    )
    playground.page.on("request", lambda request: asked.append(request.url))
    assert (playground.run("print(1)"), asked) == (("1\n", "0"), [])
    for _ in range(2):
        assert playground.run("import zoneinfo; zoneinfo.ZoneInfo('Asia/Tokyo')") == ("", "0")
    assert [url.split("/")[-1].split("-")[0] for url in asked] == ["zones"]
