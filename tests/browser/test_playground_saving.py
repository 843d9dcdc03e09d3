"""The reader's own code is never lost, and never runs in place of another program."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.playground import Playground, packed_text

pytestmark = pytest.mark.usefixtures("packed")

MINE, OTHER = "print('mine')", "print('other')"
SNIPPET = "def ask(client"
PLACES = """() => [...document.querySelectorAll(".sr-playground .sr-run-bar button")]
  .map((button) => button.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x, y, width, height].map(Math.round))"""
STORE = """(entries) => {
  for (const [name, text] of Object.entries(entries))
    localStorage.setItem(`streamref /docs/streamref/runtime/ ${name}`, text);
}"""


def own_programs(playground):
    """The code of each, read through the menu."""
    options = playground.field("snippet").locator("[data-own] option").all()[:-1]
    codes = []
    for slot in [option.get_attribute("value") for option in options]:
        playground.field("snippet").select_option(slot)
        codes.append("\n".join(playground.texts(".cm-line")))
    return codes


def second_tab(playground):
    page = playground.page.context.new_page()
    page.goto(playground.page.url)
    return Playground(page)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("device", "language"), [(PHONE, "pt-BR"), (LAPTOP, "en")], ids=["phone", "laptop"]
)
def test_the_buttons_never_move_and_reset_can_be_undone_by_touch(visit, device, language):
    playground = Playground(visit(f"{language}/playground/", **device))
    page = playground.page
    page.route("**/*.bin", lambda route: None)
    playground.type(MINE)
    playground.output.evaluate("(output) => output.scrollIntoView({ block: 'nearest' })")
    if device is PHONE:
        page.evaluate("scrollTo(0, 0)")
    places = page.evaluate(PLACES)
    playground.press("run")
    expect(page.locator("progress")).to_be_visible()
    assert page.evaluate(PLACES) == places
    page.dblclick("[data-action=stop]")
    assert playground.result() == ("", "stopped")
    expect(playground.editor).to_have_text(MINE)
    assert page.evaluate(PLACES) == places

    page.dblclick("[data-action=reset]")
    expect(playground.editor).to_contain_text(SNIPPET)
    assert page.evaluate(PLACES) == places
    undo = page.locator("[data-action=undo]")
    expect(undo).to_be_in_viewport()
    undo.tap() if device is PHONE else undo.click()
    expect(playground.editor).to_have_text(MINE)


def test_a_link_opens_the_snippet_and_leaves_every_edit_alone(visit):
    playground = Playground(visit("en/playground/"))
    playground.type(MINE)
    playground.follow(f"code={packed_text(b'first')}&text={packed_text(b'data: first')}")
    playground.type("first, edited")
    playground.field("text").fill("data: edited")
    playground.follow(f"code={packed_text(b'second')}&text={packed_text(b'data: second')}")
    expect(playground.editor).to_have_text("second")
    for link in ("run=stream_text", "snippet=stream_text.py&example=index-skipped", "stream=link"):
        playground.follow(link)
        expect(playground.editor).to_contain_text(SNIPPET)
    assert own_programs(playground) == [MINE, "first, edited"]
    playground.field("stream").select_option(label="Stream 1 (from a link)")

    playground.press("reset")
    expect(playground.editor).to_have_text("first")
    expect(playground.field("text")).to_have_value("data: edited")


@pytest.mark.exhaustive
def test_two_tabs_never_overwrite_each_other(visit):
    first = Playground(visit("en/playground/"))
    second = second_tab(first)
    for tab, code in ((first, MINE), (second, OTHER)):
        tab.type(code)
        tab.send(f"data: {code}")
    for tab, code in ((first, MINE), (second, OTHER)):
        tab.reload()
        expect(tab.editor).to_have_text(code)
        expect(tab.field("text")).to_have_value(f"data: {code}")

    # Now both have the same program open. One tab changes it, and the other types or reloads.
    second.field("snippet").select_option("own")
    first.type("print('newer')")
    second.type("print('from the older text')")
    expect(second.notice).to_contain_text("Another tab")
    second.field("snippet").select_option("own")
    second.type("print('pasted over it')")
    first.reload()
    expect(first.editor).to_have_text("print('newer')")
    expect(first.notice).to_contain_text("Another tab")
    assert sorted(own_programs(second)) == sorted(
        [OTHER, "print('newer')", "print('from the older text')", "print('pasted over it')"]
    )


@pytest.mark.exhaustive
def test_a_program_keeps_its_choices_unless_the_reader_came_to_try_a_stream(visit):
    playground = Playground(visit("en/playground/#run=tool_loop"))
    playground.type("import sys; input(sys.argv)")
    playground.field("arguments").fill("a")
    playground.field("input").fill("b")
    command = playground.texts("[data-part=command]")
    for name in ("retry.py", "own"):
        playground.field("snippet").select_option(name)
    assert playground.texts("[data-part=command]") == command
    playground.follow("snippet=stream_text.py&recording=text&fault=cut")
    playground.field("snippet").select_option("own")
    assert playground.texts("[data-part=command]") == [
        "streamref replay text --fault cut --repeat -- python app.py a < input.txt"
    ]


@pytest.mark.exhaustive
def test_deleting_can_be_undone_and_otherwise_leaves_nothing(visit):
    playground = Playground(visit("en/playground/"))
    playground.field("snippet").select_option(label="New program…")
    expect(playground.editor).to_contain_text("text_stream")
    playground.type(MINE)
    playground.send("data: mine")
    for action in ("delete-program", "undo", "delete-stream", "undo"):
        playground.press(action)
    playground.reload()
    expect(playground.editor).to_have_text(MINE)
    expect(playground.field("text")).to_have_value("data: mine")
    playground.press("delete-program")
    playground.press("delete-stream")
    playground.reload()
    assert "mine" not in playground.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


@pytest.mark.exhaustive
@pytest.mark.parametrize("is_full", [False, True], ids=["room", "full storage"])
def test_what_the_first_storage_format_holds_still_opens(visit, is_full):
    page = visit("en/versions/")
    choices = {
        **{"snippet": "retry.py", "stream": "own", "wire": False, "fault": "drop", "after": "5"},
        **{"once": True, "check": False, "arguments": "it's  5"},
    }
    stored = {
        "choices": json.dumps(choices),
        "code retry.py": "print('olá 🌊')",
        "code gone.py": "print('of a snippet that is gone')",
        "code link": "linked, edited",
        "linked code": "linked",
        "stream own": "data: own",
        "stream link": "data: linked",
        "stream inspector": "data: inspected",
    }
    page.evaluate(STORE, stored)
    if is_full:
        page.add_init_script("""Storage.prototype.setItem = (name) => {
          if (name.startsWith("streamref")) throw new DOMException("", "QuotaExceededError");
        }""")
    page.goto(page.url.replace("versions", "playground"))
    playground = Playground(page)
    playground.reload()
    expect(playground.editor).to_have_text(stored["code retry.py"])
    expect(playground.field("text")).to_have_value("data: own")
    assert playground.texts("[data-part=command]") == [
        "streamref replay stream.sse --fault drop --after 5 --once --repeat"
        " -- python app.py 'it'\\''s' 5"
    ]
    edits = [text for name, text in stored.items() if name.startswith("code ")]
    assert sorted(own_programs(playground)) == sorted(edits)
    for name in ("link", "inspector"):
        playground.field("stream").select_option(name)
        expect(playground.field("text")).to_have_value(stored[f"stream {name}"])
    playground.field("snippet").select_option("retry.py")
    expect(playground.editor).to_contain_text("Retry a stream that breaks")
    playground.field("snippet").select_option("link")
    expect(playground.editor).to_have_text("linked")


@pytest.mark.exhaustive
def test_a_link_of_the_first_release_still_opens(visit):
    # As the Share button of that release wrote it.
    link = (
        "mend=1&fault=cut&after=3&once=1&check=1&arguments=it%27s+5"
        "&code=eJwrKMrMK9FQz885vFDhw_yeLnVNAEl6B9E&text=eJxLSSxJtFLITSw6vBIAGL0EoQ"
    )
    playground = Playground(visit(f"en/playground/#{link}"))
    expect(playground.editor).to_have_text("print('olá 🌊')")
    expect(playground.field("text")).to_have_value("data: maré")
    assert playground.texts("[data-part=command]") == [
        "streamref replay stream.sse --fault cut --after 3 --once --repeat --check-requests"
        " -- python app.py 'it'\\''s' 5"
    ]
