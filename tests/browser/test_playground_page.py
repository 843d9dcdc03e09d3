"""The playground's form, editor and links."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import wholly_loaded
from tests.browser.playground import Playground, packed_text

pytestmark = pytest.mark.usefixtures("packed")

KEY = "sk-ant-" + "made-up-for-a-test"


def choices(playground):
    names = ("snippet", "stream", "fault", "after", "arguments")
    return [playground.field(name).input_value() for name in names]


@pytest.mark.exhaustive
def test_a_snippet_opens_with_the_choices_of_its_run(visit):
    page = visit("pt-BR/guides/retries/")
    box = page.locator(".sr-command:has([data-run=deadline])")
    command = box.locator("pre > code").inner_text()
    box.get_by_role("link", name="Editar no playground").click()
    playground = Playground(page)
    assert choices(playground) == ["deadline.py", "recording=text", "stall-pings", "", "1"]
    assert playground.texts("[data-part=command]") == [command]
    expect(playground.editor).to_contain_text("asyncio.timeout")
    expect(playground.page.locator(".sr-run-state")).to_contain_text("MB")
    playground.follow("run=streamed_twin")
    assert choices(playground)[1] == "recording=thinking-text thinking-text"


@pytest.mark.exhaustive
def test_edits_survive_a_reload_another_snippet_and_a_language_switch(visit):
    playground = Playground(visit("en/playground/#run=retry-tool"))
    playground.type("print('mine')")
    playground.send("data: mine")
    playground.reload()
    playground.page.click("a.sr-language")
    playground.page.wait_for_url("**/pt-BR/playground/**")
    playground.wait()
    assert choices(playground) == ["own", "own", "drop", "5", ""]
    expect(playground.field("text")).to_have_value("data: mine")
    playground.field("snippet").select_option("raw_sse.py")
    expect(playground.editor).to_contain_text("raw_events")
    playground.field("snippet").select_option(label="Programa 1 (retry.py)")
    expect(playground.editor).to_have_text("print('mine')")

    playground.press("reset")
    expect(playground.editor).to_contain_text("TEMPORARY_ON_BEDROCK")
    assert choices(playground) == ["retry.py", "own", "", "", ""]
    playground.editor.press("Control+z")
    expect(playground.editor).to_have_text("print('mine')")


@pytest.mark.exhaustive
def test_a_shared_link_brings_the_code_back_and_runs_nothing(playground):
    playground.type("print('<i>olá</i> 🌊')")
    link = playground.share()
    playground.start_over().follow(link.partition("#")[2])
    expect(playground.editor).to_have_text("print('<i>olá</i> 🌊')")
    assert playground.output.get_attribute("data-exit") is None


@pytest.mark.exhaustive
def test_a_link_carries_code_and_choices_runs_nothing_and_overwrites_nothing(visit):
    sender = Playground(visit("en/playground/#run=retry-tool"))
    assert sender.share().endswith(
        "/playground/#snippet=retry.py&recording=no-arguments&fault=drop&after=5&once=1"
    )
    sender.type("print('<i>olá</i> 🌊')")
    sender.send("data: theirs")
    sender.field("wire").uncheck()
    link = sender.share()
    expect(sender.page.locator(".sr-shared")).to_contain_text("Link copied")
    assert sender.page.evaluate("navigator.clipboard.readText()") == link

    reader, asked = Playground(visit("en/playground/#run=retry")), []
    reader.type("print('mine')")
    reader.send("data: mine")
    reader.page.goto("about:blank")
    reader.page.on("request", lambda request: asked.append(request.url))
    with wholly_loaded(reader.page):
        reader.page.goto(link)
    reader.wait()
    expect(reader.editor).to_have_text("print('<i>olá</i> 🌊')")
    expect(reader.field("text")).to_have_value("data: theirs")
    expect(reader.field("wire")).not_to_be_checked()
    expect(reader.notice).to_contain_text("Read it before you press Run")
    assert choices(reader) == ["link", "link", "drop", "5", ""]
    assert [url for url in asked if url.endswith(".bin")] == []
    expect(reader.page.locator("[data-action=stop]")).to_be_disabled()
    reader.field("snippet").select_option("own")
    reader.field("stream").select_option("own")
    expect(reader.editor).to_have_text("print('mine')")
    expect(reader.field("text")).to_have_value("data: mine")


@pytest.mark.exhaustive
def test_a_damaged_link_says_so_and_changes_nothing(visit):
    playground = Playground(visit("en/playground/"))
    before = choices(playground)
    for fragment in (
        f"code={packed_text(b'print(1)' * 9)[:-4]}",
        "code=%%%",
        f"code={packed_text(b'#' * 30_000_000)}",
        "run=constructor",
        "snippet=gone.py",
        "snippet=own&recording=text",
        "recording=__proto__",
        "recording=text&fault=melt",
        "recording=text&fault=cut&after=-1",
        "unknown=1",
    ):
        playground.follow("run=stream_text")
        expect(playground.notice).to_be_empty()
        playground.page.evaluate("(fragment) => { location.hash = fragment }", fragment)
        expect(playground.notice).to_contain_text("This link is damaged")
        assert choices(playground) == before


@pytest.mark.exhaustive
def test_arguments_from_a_link_stay_arguments_in_the_command(visit):
    playground = Playground(visit("en/playground/#recording=text&arguments=a;b+it's"))
    assert playground.texts("[data-part=command]")[0].endswith(" 'a;b' 'it'\\''s'")


@pytest.mark.exhaustive
def test_an_open_quote_in_the_arguments_is_named_and_nothing_runs(visit):
    playground = Playground(visit("en/playground/#run=deadline"))
    playground.field("arguments").fill('"São Luís')
    playground.press("run")
    assert "quote is not closed" in playground.field("arguments").evaluate(
        "f => f.validationMessage"
    )
    expect(playground.page.locator("[data-action=stop]")).to_be_disabled()


# Each is the writes of a program, and what a terminal then shows.
WRITES = [
    (["10%\r50%", "\r100%\n"], "100%\n"),
    (["a long line\rshort"], "shortg line"),
    (["a long line\r\x1b[Kshort\r\n", "next"], "short\nnext"),
    (["wait |\b/\b-"], "wait -"),
    (["one\ntwo\n\x1b[2A\x1b[2Kuno\x1b[2B\rthree"], "uno\ntwo\nthree"),
    (["old\n\x1b[2J\x1b[Hnew"], "new"),
    (["\x1b", "[3", "1mé🌊\x1b[0m\a\t<b>"], "é🌊\t<b>"),
    (["\x1b]0;title\a\x1b[?25l\x1b]8;;https://a.invalid\x1b\\link\x1b]8;;\x1b\\\x1b(B"], "link"),
    (["\x1b[999999999Cx"], " " * 500 + "x"),
    (["row\n" * 70, "row\n" * 70, "a\rb"], "row\n" * 140 + "b"),
]
DRAW = """async (programs) => {
  const { Screen } = await import("../assets/run/screen.js");
  return programs.map((writes) => {
    const root = document.createElement("pre"), screen = new Screen(root);
    for (const text of writes) screen.write("stdout", text), screen.draw();
    return [...root.querySelectorAll("[class]")].map((s) => [s.textContent, s.className]);
  });
}"""


def test_output_is_drawn_as_a_terminal_draws_it(playground):
    coloured = "\x1b[1;32ma\x1b[22mb\x1b[38;5;196;4mc\x1b[0;48;2;1;1;1;38;2;20;90;250md\x1b[me"
    programs = [[coloured], *(writes for writes, _ in WRITES)]
    styled, *drawn = playground.page.evaluate(DRAW, programs)
    assert ["".join(text for text, _ in spans) for spans in drawn] == [shown for _, shown in WRITES]
    assert [(text, set(names.split()) - {"sr-stdout"}) for text, names in styled] == [
        ("a", {"sr-bold", "sr-green"}),
        ("b", {"sr-green"}),
        ("c", {"sr-red", "sr-underline"}),
        ("d", {"sr-blue"}),
        ("e", set()),
    ]


def test_a_key_is_neither_saved_nor_shared(playground):
    playground.type(f"key = '{KEY}'")
    expect(playground.notice).to_contain_text("API key")
    playground.press("share")
    expect(playground.page.locator(".sr-shared")).to_be_hidden()
    assert KEY not in playground.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


@pytest.mark.exhaustive
def test_a_key_is_gone_after_a_reload(visit):
    playground = Playground(visit("en/playground/"))
    playground.type(f"key = '{KEY}'")
    playground.reload()
    expect(playground.editor).to_have_text("key = 'sk-ant-REMOVED'")


@pytest.mark.exhaustive
def test_it_works_and_warns_where_nothing_can_be_saved(visit):
    page = visit("en/versions/")
    page.add_init_script("""Storage.prototype.setItem = (name) => {
      if (name.startsWith("streamref")) throw new DOMException("", "QuotaExceededError");
    }""")
    page.goto(page.url.replace("versions", "playground"))
    playground = Playground(page)
    playground.type("print('mine')")
    expect(playground.notice).to_contain_text("they can be lost")
    assert "code=" in playground.share()


def test_the_editor_works_by_keyboard_and_is_no_trap(playground):
    keyboard = playground.page.keyboard
    playground.type("if True:")
    keyboard.press("Enter")
    # The theme takes these letters as shortcuts anywhere but in a field.
    keyboard.type("snp = f / 2")
    keyboard.press("Tab")
    assert playground.texts(".cm-line") == ["if True:", "        snp = f / 2"]
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(playground.output).to_be_focused()
    playground.editor.press("Control+Enter")
    assert playground.result()[0].endswith("NameError: name 'f' is not defined\n")
    assert len(playground.texts(".cm-line")) == 2
