"""The inspector page. test_parity.py compares its checker with Python's in depth."""

import json

import pytest
from playwright.sync_api import expect

import streamref
from tests.support import CAPTURES, turns

RESULT = ".sr-result"


def capture(name):
    return (CAPTURES / name).read_text("utf-8")


def paste(page, text, verdict):
    page.fill("textarea", text)
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", verdict)


def selected_line(page):
    return page.evaluate("""() => {
      const box = document.querySelector("textarea");
      return box.value.slice(0, box.selectionStart).split("\\n").length;
    }""")


def test_every_capture_opened_as_a_file_shows_the_commands_report(visit):
    page = visit("en/inspector/")
    for file in sorted(CAPTURES.glob("*/*")):
        report = streamref.check(file.read_bytes())
        page.click("[data-action=clear]")
        page.set_input_files("input[type=file]", file)
        expect(page.locator(RESULT)).to_have_attribute("data-verdict", report["verdict"])
        shown = page.evaluate("""() => [...document.querySelectorAll(".sr-finding")].map(
            (finding) => [finding.dataset.rule, finding.querySelector("button").textContent])""")
        assert shown == [[f["rule"], f"Line {f['line']}"] for f in report["findings"]], file.name
        assert [json.loads(t) for t in page.locator(".sr-json").all_text_contents()] == report[
            "messages"
        ]


def test_the_paste_is_still_there_after_a_visit_to_the_findings_page(visit):
    page, text = visit("en/inspector/"), capture("broken/index-reused.sse")
    paste(page, text, "malformed")
    page.click(".sr-finding > a")
    page.wait_for_url("**/findings/*")
    page.go_back()
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "malformed")
    expect(page.locator("textarea")).to_have_value(text)


def test_by_keyboard_a_finding_jumps_to_its_line_and_links_to_its_rule(visit, site_url):
    page = visit("pt-BR/inspector/")
    paste(page, capture("broken/index-reused.sse"), "malformed")
    expect(page.locator(".sr-finding")).to_contain_text("Um segundo bloco abre no índice 0.")
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    assert selected_line(page) == 16
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    expect(page).to_have_url(f"{site_url}pt-BR/reference/findings/#index-reused")


def test_an_example_shows_totals_blocks_and_a_message_to_copy(visit):
    page = visit("en/inspector/")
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
    assert copied == turns("web-search")[0].judgement.report["messages"][0]


def test_a_dropped_file_is_read(visit):
    page = visit("en/inspector/")
    files = page.evaluate_handle(
        "(text) => { const d = new DataTransfer(); d.items.add(new File([text], 'a')); return d; }",
        capture("cut/ends-mid-text.sse"),
    )
    page.dispatch_event("textarea", "drop", {"dataTransfer": files})
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "incomplete")


def test_a_streams_text_is_never_markup(visit):
    page, markup = visit("en/inspector/"), "<img src=x id=from-stream>"
    text = capture("valid/markup-in-text.sse").replace("claude-sonnet-5", markup)
    paste(page, text.replace("end_turn", markup).replace('"role"', f'"{markup}"'), "malformed")
    for summary in page.locator(".sr-group summary").all():
        summary.click()
    expect(page.locator(".sr-events").nth(1)).to_contain_text("<b id=")
    assert page.locator("#from-stream").count() == 0


@pytest.mark.parametrize(
    ("error", "anchor"),
    [
        ('Traceback:\n  File "a.py"\nIndexError: list index out of range', "block-lifecycle"),
        ("400 messages.1.content.0: Invalid `signature` in `thinking` block", "signature"),
    ],
)
def test_an_error_message_leads_to_its_troubleshooting_entry(visit, site_url, error, anchor):
    page = visit("en/inspector/")
    paste(page, error, "unreadable")
    page.click(f"{RESULT} a")
    expect(page).to_have_url(f"{site_url}en/troubleshooting/#{anchor}")


def test_ten_megabytes_are_judged_off_the_page_and_only_a_part_is_drawn(visit):
    page, frames = visit("en/inspector/"), turns("text")[0].frames
    repeats = 10_000_000 // len(frames[3])
    pasted = """([head, delta, repeats, tail]) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", head + delta.repeat(repeats) + tail);
      const event = new ClipboardEvent("paste", { clipboardData, cancelable: true });
      document.querySelector("textarea").dispatchEvent(event);
    }"""
    with page.expect_worker(lambda worker: "inspector" in worker.url):
        page.evaluate(pasted, ["".join(frames[:3]), frames[3], repeats, frames[-1]])
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "malformed")
    assert page.locator(f"{RESULT} *").count() < 200
    page.locator(".sr-finding button").first.click()
    assert page.input_value("textarea") == frames[-1]
    expect(page.locator("[data-part=held]")).to_contain_text(f"{3 * (repeats + 3) + 1:,}")


def test_a_file_past_the_limit_is_refused(visit, tmp_path):
    (tmp_path / "big.sse").write_bytes(b"\n" * 50_000_001)
    page = visit("en/inspector/")
    page.set_input_files("input[type=file]", tmp_path / "big.sse")
    expect(page.locator(RESULT)).to_contain_text("larger than 50 MB")
