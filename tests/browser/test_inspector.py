"""The inspector page. Tests that stay on it share one page, so Python starts once."""

import base64
import gzip
import json
import random
import re

import pytest
import yaml
from playwright.sync_api import expect

import streamref
from streamref import check
from streamref.stream.emit import emit, frame
from streamref.stream.shipped import shipped_spec
from tests.browser.conftest import PHONE
from tests.browser.playground import Playground
from tests.browser.test_every_page import violations
from tests.capture.test_bedrock import GOOD as BEDROCK_FRAMES
from tests.support import CAPTURES, REPORTED, turns

pytestmark = pytest.mark.usefixtures("packed")

RESULT = ".sr-result"
ROWS = ".sr-entries button"
CLEAR_ALL = f"""() => {{
  const clear = () => document.querySelector("[data-action=clear]").click();
  for (let row; clear(), (row = document.querySelector("{ROWS}")); ) row.click();
}}"""


@pytest.fixture
def page(shared_page):
    """An empty inspector, whose Python is already there."""
    shared = shared_page("en/inspector/")
    shared.evaluate(CLEAR_ALL)
    return shared


def capture(name):
    return (CAPTURES / name).read_text("utf-8")


def paste(page, text, verdict):
    page.fill("textarea", text)
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", verdict)


def without_python(visit, path, **options):
    """Its download never ends, so a report on this page is one that the build stored."""
    return visit(path, stalled="**/*.bin", **options)


def press_by_keyboard(page, selector):
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return page.keyboard.press("Enter")
    pytest.fail(f"Tab does not reach {selector}")


def selected_line(page):
    return page.evaluate("""() => {
      const box = document.querySelector("textarea");
      return box.value.slice(0, box.selectionStart).split("\\n").length;
    }""")


@pytest.mark.exhaustive
@pytest.mark.parametrize("folder", [CAPTURES, REPORTED])
def test_every_file_shows_the_commands_report(page, folder):
    expected = json.loads((folder / "expected.json").read_bytes())
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for name in expected:
        wire = expected[name].get("wire", False)
        report = streamref.check((folder / name).read_bytes(), wire)
        page.evaluate(
            """(wire) => {
              document.querySelector("[data-action=clear]").click();
              document.querySelector("[data-action=wire]").checked = wire;
            }""",
            wire,
        )
        page.set_input_files("input[type=file]", folder / name)
        expect(page.locator(RESULT)).to_have_attribute("data-verdict", report["verdict"])
        shown = page.evaluate("""() => {
          const all = (selector) => [...document.querySelectorAll(selector)];
          return {
            findings: all(".sr-finding").map(
              (finding) => [finding.dataset.rule, finding.querySelector("button").textContent]),
            sections: all(".sr-answer a").map((link) => link.hash),
            reader: all("[data-reader]").map((line) => line.dataset.reader),
            messages: all(".sr-json").map((json) => JSON.parse(json.textContent)),
          };
        }""")
        known = [f["text"] for f in report["findings"] if f["rule"] == "known-error"]
        assert shown == {
            "findings": [
                [f["rule"], f"Line {f['line']}"]
                for f in report["findings"]
                if f["rule"] != "known-error"
            ],
            "sections": [text[text.rindex("#") :] for text in known],
            "reader": [report["reader"]] * (report["verdict"] != "unreadable"),
            "messages": report["messages"],
        }, name
    assert [url for url in asked if "/stdlib-" in url] == [], "add the module to FOR_THE_CHECKER"


def test_the_switch_judges_the_framing(page):
    paste(page, turns("text")[0].body.replace("\n\n", "\n"), "complete")
    page.get_by_label("Exactly as the server sent it").check()
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "malformed")


@pytest.mark.matrix
@pytest.mark.parametrize("name", ["HAR", "cassette"])
def test_a_saved_request_is_never_shown_or_kept(page, name):
    key = "sk-ant-not-a-real-key"
    request = {"url": "https://example.com/v1/messages", "headers": {"x-api-key": key}}
    response = {"status": 200, "content": {"text": "".join(turns("text")[0].frames[:4])}}
    request["url"] += f"?key={key}"
    response["headers"] = {"set-cookie": key}
    entries = [{"request": request, "response": response}]
    har, cassette = (
        json.dumps({"log": {"entries": entries}}, indent=1),
        yaml.dump({"interactions": entries}),
    )
    paste(page, har if name == "HAR" else cassette, "incomplete")
    expect(page.locator(".sr-finding pre")).to_have_text(turns("text")[0].frames[3].strip())
    expect(page.locator("[data-part=held]")).to_contain_text("not shown")
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    stored = page.evaluate("JSON.stringify([sessionStorage, localStorage, history.state])")
    packed = re.findall(r'packed\\":\\"([^\\]+)', stored)
    stored += "".join(gzip.decompress(base64.b64decode(one)).decode() for one in packed)
    assert "message_start" in stored
    assert key not in page.content() + page.input_value("textarea") + stored
    paste(page, turns("text")[0].body, "complete")


@pytest.mark.exhaustive
def test_a_phone_shows_the_verdict(visit):
    page = visit("pt-BR/inspector/", **PHONE | {"viewport": {"width": 375, "height": 480}})
    paste(page, capture("broken/index-reused.sse"), "malformed")
    expect(page.locator(".sr-verdict")).to_be_in_viewport(ratio=1)


@pytest.mark.exhaustive
def test_a_large_file_is_edited_in_place(page, tmp_path):
    frames = turns("text")[0].frames
    (tmp_path / "a.sse").write_text("".join([*frames[:3], frames[3] * 3000, *frames[3:]]))
    page.set_input_files("input[type=file]", tmp_path / "a.sse")
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "complete")
    page.locator("textarea").evaluate("""(box) => {
      box.focus();
      box.selectionStart = box.selectionEnd = box.value.indexOf("msg_");
    }""")
    page.keyboard.type("my")
    page.keyboard.insert_text("_")
    expect(page.locator(".sr-json")).to_contain_text('"my_msg_')
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "complete")
    paste(page, "".join(frames[:3]), "incomplete")
    expect(page.locator("[data-part=held]")).to_be_hidden()


@pytest.mark.exhaustive
def test_a_stream_goes_to_the_playground(visit):
    page, text = visit("en/inspector/"), turns("text")[0].body
    page.check("[data-action=wire]")
    paste(page, text, "complete")
    page.click("[data-action=run-sdk]")
    playground = Playground(page)
    expect(playground.field("text")).to_have_value(text)
    expect(playground.field("wire")).to_be_checked()


@pytest.mark.exhaustive
def test_by_keyboard_a_finding_jumps_to_its_line_and_links_to_its_rule(visit, site_url):
    page = without_python(visit, "pt-BR/inspector/#example=index-reused")
    expect(page.locator(".sr-finding")).to_contain_text("Um segundo bloco abre no índice 0.")
    page.focus("textarea")
    press_by_keyboard(page, ".sr-finding button")
    [finding] = streamref.check(page.input_value("textarea"))["findings"]
    assert selected_line(page) == finding["line"]
    press_by_keyboard(page, ".sr-finding > a")
    expect(page).to_have_url(f"{site_url}pt-BR/reference/findings/#index-reused")


def test_an_example_shows_totals_blocks_and_a_message_to_copy(page):
    page.select_option("select", "recording=web-search")
    expect(page.locator(".sr-totals dd").first).to_have_text("7,160")
    assert page.locator(".sr-group summary code").all_text_contents()[:4] == [
        "message_start",
        "[0] server_tool_use",
        "[1] web_search_tool_result",
        "[2] text",
    ]
    page.get_by_role("button", name="Copy JSON").click()
    copied = json.loads(page.evaluate("navigator.clipboard.readText()"))
    assert copied == check(turns("web-search")[0].body)["messages"][0]


def test_a_streams_text_is_never_markup(page):
    markup = "<img src=x id=from-stream>"
    text = capture("valid/markup-in-text.sse").replace("claude-sonnet-5", markup)
    paste(page, text.replace("end_turn", markup).replace('"role"', f'"{markup}"'), "malformed")
    for summary in page.locator(".sr-group summary").all():
        summary.click()
    expect(page.locator(".sr-events").nth(1)).to_contain_text("<b id=")
    assert page.locator("#from-stream").count() == 0


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("error", "anchor"),
    [
        ('Traceback:\n  File "a.py"\nIndexError: list index out of range', "block-lifecycle"),
        ("400 messages.1.content.0: Invalid `signature` in `thinking` block", "signature"),
    ],
)
def test_an_error_message_leads_to_its_troubleshooting_entry(page, site_url, error, anchor):
    paste(page, error, "unreadable")
    answer = shipped_spec()["answers"][anchor]
    expect(page.locator(".sr-verdict")).to_contain_text(answer["cause"].replace("`", ""))
    expect(page.locator(".sr-verdict")).to_contain_text(answer["fix"].replace("`", ""))
    expect(page.locator(".sr-finding")).to_have_count(0)
    link = page.locator(f"{RESULT} a").first
    expect(link).to_have_js_property("href", f"{site_url}en/troubleshooting/#{anchor}")


@pytest.mark.exhaustive
def test_ten_megabytes_are_judged_off_the_page_and_only_a_part_is_drawn(page):
    frames = turns("text")[0].frames
    repeats = 10_000_000 // len(frames[3])
    pasted = """([head, delta, repeats, tail]) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", head + delta.repeat(repeats) + tail);
      const event = new ClipboardEvent("paste", { clipboardData, cancelable: true });
      document.querySelector("textarea").dispatchEvent(event);
    }"""
    page.evaluate(pasted, ["".join(frames[:3]), frames[3], repeats, frames[-1]])
    # The page answers while Python works.
    expect(page.locator(RESULT)).to_have_text("Checking…")
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "malformed")
    assert page.locator(f"{RESULT} *").count() < 200
    page.locator(".sr-finding button").first.click()
    assert page.input_value("textarea").endswith(frames[-1])
    first = re.search(r"from line ([\d,]+)", page.text_content("[data-part=held]"))[1]
    assert int(first.replace(",", "")) + selected_line(page) - 1 == 3 * (repeats + 3) + 1


@pytest.mark.exhaustive
def test_a_file_past_the_limit_is_refused(page, tmp_path):
    (tmp_path / "big.sse").write_bytes(b"\n" * 50_000_001)
    page.set_input_files("input[type=file]", tmp_path / "big.sse")
    expect(page.locator(RESULT)).to_contain_text("larger than 50 MB")
    expect(page.locator("[data-part=held]")).to_contain_text("neither shown nor checked")
    expect(page.locator("textarea")).to_have_value("")


def open_file(page, content, verdict):
    page.set_input_files("input[type=file]", {"name": "a", "mimeType": "", "buffer": content})
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", verdict)


def large_stream(size):
    frames = turns("text")[0].frames
    return "".join([*frames[:3], frames[3] * (size // len(frames[3])), *frames[3:]])


@pytest.mark.exhaustive
@pytest.mark.parametrize("key", ["ControlOrMeta+x", "Delete", "a"])
def test_undo_and_redo_are_about_the_whole_of_a_large_text(page, key):
    text = large_stream(300_000)
    open_file(page, text.encode(), "complete")
    page.locator("textarea").press("ControlOrMeta+a")
    for press, verdict in [
        (key, "unreadable"),
        ("ControlOrMeta+z", "complete"),
        ("ControlOrMeta+Shift+z", "unreadable"),
        ("ControlOrMeta+z", "complete"),
    ]:
        page.keyboard.press(press)
        expect(page.locator(RESULT)).to_have_attribute("data-verdict", verdict)
        expect(page.locator("[data-part=held]")).to_be_visible(visible=verdict == "complete")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()") == text


@pytest.mark.exhaustive
def test_a_large_text_is_cut_and_pasted_whole(page):
    open_file(page, large_stream(300_000).encode(), "complete")
    page.locator("textarea").press("ControlOrMeta+a")
    for press, verdict in [("ControlOrMeta+x", "unreadable"), ("ControlOrMeta+v", "complete")]:
        page.keyboard.press(press)
        expect(page.locator(RESULT)).to_have_attribute("data-verdict", verdict)


@pytest.mark.exhaustive
def test_inputs_outlast_a_language_switch_and_a_link_or_their_loss_is_said(visit):
    page, text = visit("en/inspector/#recording=text"), capture("broken/index-reused.sse")
    kept = {
        "8 MB": large_stream(8_000_000).encode(),
        "latin-1": turns("text")[0].body.replace("msg_", "maré").encode("latin-1"),
        "har": (REPORTED / "pastes" / "network-tab.har").read_bytes(),
    }
    lost = {
        "empty cassette": b"interactions: []\n",
        "noise": base64.encodebytes(random.Random(0).randbytes(4_500_000)),
    }
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "complete")
    paste(page, text, "malformed")
    page.check("[data-action=wire]")
    files = [{"name": n, "mimeType": "", "buffer": b} for n, b in (kept | lost).items()]
    page.set_input_files("input[type=file]", files)
    expect(page.locator(ROWS).last).to_have_attribute("data-judged", "unreadable")
    page.get_by_role("button", name="Your text 1").click()
    page.click("a.sr-language")
    page.wait_for_url("**/pt-BR/inspector/")
    expect(page.locator("textarea")).to_have_value(text)
    expect(page.locator("[data-part=problem]")).to_contain_text("não foi guardada")
    expect(page.locator(f"{ROWS} span")).to_have_text(["Seu texto 1", *kept])
    for name, content in kept.items():
        report = streamref.check(content, wire=True)
        page.locator(ROWS, has_text=name).click()
        expect(page.locator(RESULT)).to_have_attribute("data-verdict", report["verdict"])
        expect(page.locator("[data-action=wire]")).to_be_checked()
        rules = [finding["rule"] for finding in report["findings"]]
        expect(page.locator(".sr-finding > a")).to_have_text(rules)

    page.locator(ROWS).first.click()
    page.click(".sr-finding > a")
    page.wait_for_url("**/findings/*")
    page.go_back()
    expect(page.locator("textarea")).to_have_value(text)
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "malformed")


@pytest.mark.exhaustive
def test_the_wire_box_gives_a_hint_and_is_cleared(page):
    wire = "[data-action=wire]"
    printed = "".join(f"Got {event}\n" for event in turns("text")[0].events)
    page.check(wire)
    page.fill("textarea", printed)
    page.get_by_role("button", name="Read it as a paste").click()
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "complete")
    expect(page.locator(".sr-wire-hint")).to_have_count(0)
    page.check(wire)
    page.click("[data-action=clear]")
    expect(page.locator(wire)).not_to_be_checked()


@pytest.mark.exhaustive
def test_the_reader_and_what_could_not_be_seen_are_shown(page):
    text = "Starting\n" + "".join(f"Got {e}\n" for e in turns("text")[0].events[1:4]) + "Done\n"
    paste(page, text, "incomplete")
    report = streamref.check(text)
    expect(page.locator("[data-reader]")).to_contain_text(
        f"({report['reader']}). Lines passed over: {report['passed_over']}."
    )
    assert page.locator(".sr-totals dd").all_text_contents()[:2] == ["unknown", "unknown"]


@pytest.mark.exhaustive
def test_an_unknown_error_leads_to_the_table_of_symptoms(page, site_url):
    paste(page, "TideError: the harbour is closed", "unreadable")
    link = page.locator(".sr-facts a")
    expect(link).to_have_js_property("href", f"{site_url}en/troubleshooting/#symptoms")


@pytest.mark.exhaustive
def test_a_timeline_on_a_phone_says_in_words_what_it_draws(visit):
    page = without_python(visit, "en/inspector/", **PHONE)
    page.get_by_role("link", name="A stall").click()
    expect(page.locator(".sr-verdict")).to_be_in_viewport()
    rows = page.locator(".sr-timeline").get_by_role("listitem")
    expect(rows).to_have_text(
        [
            "Wait for the headers from 0 s to 0.6 s",
            "[0] thinking from 0.72 s to 34.4 s · deltas: 7",
            "[1] text from 35.2 s to 106.4 s · deltas: 14 · never stopped",
            "ping 3 in all, from 0.84 s to 31 s",
            "No content for 30.7 s from 1.32 s to 32 s · pings: 2",
            "Silence of 60 s from 46.4 s to 106.4 s",
        ]
    )
    track, bar = (rows.last.locator(part).bounding_box() for part in (".sr-track", ".sr-silence"))
    assert (bar["x"] - track["x"]) / track["width"] == pytest.approx(46.4 / 106.4, abs=0.01)
    assert bar["width"] / track["width"] == pytest.approx(60 / 106.4, abs=0.01)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.exhaustive
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("sample", ["timed=stall", "example=known-error"])
def test_a_timeline_and_an_answer_are_accessible(visit, sample, scheme):
    options = {"color_scheme": scheme, "reduced_motion": "reduce", **PHONE}
    page = without_python(visit, f"en/inspector/#{sample}", **options)
    expect(page.locator(RESULT)).to_have_attribute("aria-busy", "false")
    assert violations(page) == []


def drop(page, *paths):
    """As from a file manager, which a made-up event cannot imitate for a folder."""
    page.locator("textarea").scroll_into_view_if_needed()
    box = page.locator("textarea").bounding_box()
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    place = {"x": box["x"] + 20, "y": box["y"] + box["height"] / 2, "data": data}
    session = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, **place})


def test_each_dropped_file_is_judged_and_named_and_a_folder_is_explained(page, tmp_path):
    (tmp_path / "frames.bin").write_bytes(BEDROCK_FRAMES)
    broken, cut = CAPTURES / "broken/index-reused.sse", CAPTURES / "cut/ends-mid-text.sse"
    paste(page, turns("text")[0].body, "complete")
    drop(page, tmp_path / "frames.bin", broken, CAPTURES / "valid", cut)
    expect(page.locator(ROWS)).to_have_text(
        [
            "Your text 1 ✓ Complete",
            "frames.bin ✓ Complete",
            "index-reused.sse ✕ Malformed",
            "ends-mid-text.sse ◐ Incomplete",
        ]
    )
    expect(page.locator("[data-part=problem]")).to_contain_text("valid: this is a folder")
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "malformed")
    page.locator(ROWS).last.click()
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "incomplete")
    expect(page.locator("textarea")).to_have_value(cut.read_text("utf-8"))
    expect(page.locator(ROWS).last).to_be_focused()

    drop(page, CAPTURES / "cut")
    expect(page.locator("[data-part=problem]")).to_contain_text("cut: this is a folder")
    expect(page.locator(ROWS)).to_have_count(4)


def test_a_sample_never_costs_the_paste(page):
    text, box = capture("broken/index-reused.sse"), page.locator("textarea")
    paste(page, text, "malformed")
    for open_sample in (
        page.get_by_role("link", name="A stall").click,
        lambda: page.select_option("select", "recording=cut"),
    ):
        open_sample()
        expect(page.locator(RESULT)).to_have_attribute("data-verdict", "incomplete")
        page.go_back()
        expect(box).to_have_value(text)
        expect(page.locator(RESULT)).to_have_attribute("data-verdict", "malformed")
    page.select_option("select", "recording=text")
    box.press_sequentially(":")
    page.get_by_role("button", name="Your text 1").click()
    expect(box).to_have_value(text)


@pytest.mark.exhaustive
def test_a_paste_outlasts_a_samples_link_on_another_page_even_before_its_verdict(visit, site_url):
    page, text = without_python(visit, "en/inspector/"), capture("broken/index-reused.sse")
    page.fill("textarea", text)
    page.goto(f"{site_url}en/reference/recordings/")
    page.locator("a[href$='inspector/#recording=text']").click()
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "complete")
    page.reload()
    page.get_by_role("button", name="Your text 1").click()
    expect(page.locator("textarea")).to_have_value(text)


@pytest.mark.exhaustive
def test_an_archive_is_not_kept_before_python_has_seen_it(visit):
    page = without_python(visit, "en/inspector/")
    page.fill("textarea", json.dumps({"log": {"entries": [{"request": "made-up-key"}]}}))
    page.reload()
    expect(page.locator("[data-part=problem]")).to_contain_text("was not kept")
    assert "made-up-key" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")


@pytest.mark.exhaustive
@pytest.mark.parametrize("padding", [0, 30_000], ids=["short line", "line longer than the box"])
def test_typing_at_a_finding_on_the_last_line_of_a_large_text_changes_only_that_line(page, padding):
    head = large_stream(250_000)
    late = "data: " + json.dumps({"type": "content_block_stop", "index": 0, "x": "x" * padding})
    open_file(page, (head + late).encode(), "malformed")
    page.locator("[data-rule=event-after-message-stop] button").click()
    page.keyboard.type(":")
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "complete")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{head}:")


def test_an_excerpt_with_no_start_points_to_the_box(page):
    paste(page, "".join(turns("text")[0].frames[1:]), "incomplete")
    expect(page.locator(".sr-wire-hint")).to_contain_text("Exactly as the server sent it")
    page.get_by_role("button", name="Read it as sent").click()
    expect(page.locator("[data-rule=message-start-missing]")).to_be_visible()
    expect(page.locator("[data-action=wire]")).to_be_checked()


def test_a_tools_numbers_are_shown_as_they_were_written(page):
    call = {"type": "tool_use", "id": "a", "name": "tide", "input": {"m": 1.0, "id": 2**63 + 1}}
    message = check(turns("text")[0].body)["messages"][0]
    events = emit(message | {"content": [call], "stop_reason": "tool_use"}, shipped_spec())
    paste(page, "".join(map(frame, events)), "complete")
    expect(page.locator(".sr-json")).to_contain_text('"m": 1.0, "id": 9223372036854775809')


@pytest.mark.exhaustive
def test_a_newer_input_ends_the_check_of_an_older_one(page):
    printed = "".join(f"Got {event}\n" for event in turns("text")[0].events).encode()
    slow = {"name": "slow", "mimeType": "", "buffer": printed * (20_000_000 // len(printed))}
    paste(page, turns("text")[0].body, "complete")
    page.evaluate("""() => {
      const { terminate } = frames[0].Worker.prototype;
      frames[0].Worker.prototype.terminate = function () {
        terminate.call(this);
        window.wasEnded = true;
      };
    }""")
    page.set_input_files("input[type=file]", slow)
    expect(page.locator(ROWS).last).to_have_text("slow Checking…")
    paste(page, capture("broken/index-reused.sse"), "malformed")
    expect(page.get_by_role("button", name="slow")).to_have_text("slow Not checked")
    assert page.evaluate("window.wasEnded")
