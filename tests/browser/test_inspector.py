"""The inspector page. tests/capture and tests/stream compare its checker with Python's in depth."""

import base64
import gzip
import json
import random
import re

import pytest
import yaml
from playwright.sync_api import expect

import streamref
from streamref.site.views.timed_samples import timed_har
from streamref.stream.shipped import shipped_spec
from tests.browser.conftest import PHONE
from tests.browser.playground import Playground
from tests.browser.test_every_page import violations
from tests.capture.test_bedrock import GOOD as BEDROCK_FRAMES
from tests.support import CAPTURES, REPORTED, turns

RESULT = ".sr-result"


def capture(name):
    return (CAPTURES / name).read_text("utf-8")


def paste(page, text, verdict):
    page.fill("textarea", text)
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", verdict)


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
def test_every_file_shows_the_commands_report(visit, folder):
    page, expected = visit("en/inspector/"), json.loads((folder / "expected.json").read_bytes())
    for name in (name for name in expected if not name.endswith(".yaml")):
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
        not_listed = ["known-error", *["not-a-stream"] * bool(known and not report["messages"])]
        assert shown == {
            "findings": [
                [f["rule"], f"Line {f['line']}"]
                for f in report["findings"]
                if f["rule"] not in not_listed
            ],
            "sections": [text[text.rindex("#") :] for text in known],
            "reader": [report["reader"]] * (report["verdict"] != "unreadable"),
            "messages": report["messages"],
        }, name


def test_the_switch_judges_the_framing(visit):
    page = visit("en/inspector/")
    paste(page, turns("text")[0].body.replace("\n\n", "\n"), "complete")
    page.get_by_label("Exactly as the server sent it").check()
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "malformed")


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("name", "verdict", "said"),
    [
        ("HAR", "incomplete", "ends-early"),
        ("cassette", "unreadable", "check FILE"),
    ],
)
def test_a_saved_request_is_never_shown_or_kept(visit, name, verdict, said):
    page, key = visit("en/inspector/"), "sk-ant-not-a-real-key"
    request = {"url": "https://example.com/v1/messages", "headers": {"x-api-key": key}}
    response = {"status": 200, "content": {"text": "".join(turns("text")[0].frames[:4])}}
    request["url"] += f"?key={key}"
    response["headers"] = {"set-cookie": key}
    entries = [{"request": request, "response": response}]
    har, cassette = (
        json.dumps({"log": {"entries": entries}}, indent=1),
        yaml.dump({"interactions": entries}),
    )
    paste(page, har if name == "HAR" else cassette, verdict)
    expect(page.locator(RESULT)).to_contain_text(said)
    expect(page.locator("[data-part=held]")).to_contain_text("not shown")
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    stored = page.evaluate("JSON.stringify([sessionStorage, localStorage, history.state])")
    packed = re.findall(r'packed\\":\\"([^\\]+)', stored)
    assert len(packed) == (name == "HAR")
    stored += "".join(gzip.decompress(base64.b64decode(one)).decode() for one in packed)
    assert key not in page.content() + page.input_value("textarea") + stored
    paste(page, turns("text")[0].body, "complete")


@pytest.mark.exhaustive
def test_a_paste_over_a_sample_survives_a_language_switch(visit):
    page, text = visit("en/inspector/#recording=text"), capture("broken/index-reused.sse")
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "complete")
    paste(page, text, "malformed")
    page.click("a.sr-language")
    page.wait_for_url("**/pt-BR/inspector/")
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", "malformed")
    expect(page.locator("textarea")).to_have_value(text)


@pytest.mark.exhaustive
def test_a_phone_shows_the_verdict(visit):
    page = visit("pt-BR/inspector/", **PHONE | {"viewport": {"width": 375, "height": 480}})
    paste(page, capture("broken/index-reused.sse"), "malformed")
    expect(page.locator(".sr-verdict")).to_be_in_viewport(ratio=1)


@pytest.mark.exhaustive
def test_a_large_file_is_edited_in_place(visit, tmp_path):
    frames = turns("text")[0].frames
    (tmp_path / "a.sse").write_text("".join([*frames[:3], frames[3] * 3000, *frames[3:]]))
    page = visit("en/inspector/")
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


def test_a_stream_goes_to_the_playground(visit, packed):
    page, text = visit("en/inspector/"), turns("text")[0].body
    page.check("[data-action=wire]")
    paste(page, text, "complete")
    page.click("[data-action=run-sdk]")
    playground = Playground(page)
    expect(playground.field("text")).to_have_value(text)
    expect(playground.field("wire")).to_be_checked()


@pytest.mark.exhaustive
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
    press_by_keyboard(page, ".sr-finding button")
    assert selected_line(page) == 16
    press_by_keyboard(page, ".sr-finding > a")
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


@pytest.mark.matrix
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
    answer = shipped_spec()["answers"][anchor]
    expect(page.locator(".sr-verdict")).to_contain_text(answer["cause"].replace("`", ""))
    expect(page.locator(".sr-verdict")).to_contain_text(answer["fix"].replace("`", ""))
    expect(page.locator(".sr-finding")).to_have_count(0)
    page.click(f"{RESULT} a")
    expect(page).to_have_url(f"{site_url}en/troubleshooting/#{anchor}")


@pytest.mark.exhaustive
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


@pytest.mark.exhaustive
def test_a_file_past_the_limit_is_refused(visit, tmp_path):
    (tmp_path / "big.sse").write_bytes(b"\n" * 50_000_001)
    page = visit("en/inspector/")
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


def switch_language(page):
    page.click("a.sr-language")
    page.wait_for_url("**/pt-BR/inspector/")


@pytest.mark.exhaustive
@pytest.mark.parametrize("key", ["ControlOrMeta+x", "Delete", "a"])
def test_undo_and_redo_are_about_the_whole_of_a_large_text(visit, key):
    page, text = visit("en/inspector/"), large_stream(300_000)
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
def test_a_large_text_is_cut_and_pasted_whole(visit):
    page = visit("en/inspector/")
    open_file(page, large_stream(300_000).encode(), "complete")
    page.locator("textarea").press("ControlOrMeta+a")
    for press, verdict in [("ControlOrMeta+x", "unreadable"), ("ControlOrMeta+v", "complete")]:
        page.keyboard.press(press)
        expect(page.locator(RESULT)).to_have_attribute("data-verdict", verdict)


@pytest.mark.exhaustive
@pytest.mark.parametrize("encoding", ["8 MB", "latin-1"])
def test_a_file_survives_a_language_switch_byte_for_byte(visit, encoding):
    page = visit("en/inspector/")
    page.check("[data-action=wire]")
    text = turns("text")[0].body.replace("msg_", "maré")
    content = large_stream(8_000_000).encode() if encoding == "8 MB" else text.encode(encoding)
    report = streamref.check(content, wire=True)
    open_file(page, content, report["verdict"])
    switch_language(page)
    expect(page.locator(RESULT)).to_have_attribute("data-verdict", report["verdict"])
    expect(page.locator("[data-action=wire]")).to_be_checked()
    expect(page.locator(".sr-finding > a")).to_have_text([f["rule"] for f in report["findings"]])


@pytest.mark.exhaustive
def test_a_har_file_gives_the_same_findings_after_a_language_switch(visit):
    page, frames = visit("en/inspector/"), turns("text")[0].frames
    har = timed_har([(1, "".join(frames[:4]))], 1, 50, "client-left")
    asks = {"method": "POST", "url": "/proxy/messages", "postData": {"text": '{"stream": true}'}}
    other = {"request": {"url": "/logo.svg"}, "response": {"status": 404}}
    refused = {"request": asks, "response": {"status": 429, "headers": {"retry-after": "7"}}}
    har["log"]["entries"] = [other, *har["log"]["entries"], other, refused, other]
    content = json.dumps(har, indent=2).encode()
    open_file(page, content, "incomplete")
    switch_language(page)
    findings = [f for f in streamref.check(content)["findings"] if f["rule"] != "known-error"]
    assert [f["rule"] for f in findings] == ["long-silence", "client-left", "http-error"]
    expect(page.locator(".sr-finding > a")).to_have_text([f["rule"] for f in findings])
    expect(page.locator(".sr-finding > button")).to_have_text(
        [f"Linha {f['line']}" for f in findings]
    )
    expect(page.locator(".sr-request code")).to_have_text([f["request"] for f in findings])
    expect(page.locator(".sr-finding").last).to_contain_text("retry-after: 7")
    expect(page.locator(".sr-timeline")).to_contain_text("o cliente desconectou")


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", ["cassette", "noise"])
def test_an_input_that_cannot_be_kept_is_not_lost_in_silence(visit, kind):
    page, noise = visit("en/inspector/"), base64.encodebytes(random.Random(0).randbytes(4_500_000))
    open_file(page, b"interactions: []\n" if kind == "cassette" else noise, "unreadable")
    switch_language(page)
    expect(page.locator("[data-part=held]")).to_contain_text("não foi guardada")


@pytest.mark.exhaustive
def test_the_wire_box_gives_a_hint_and_is_cleared(visit):
    page, wire = visit("en/inspector/"), "[data-action=wire]"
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
def test_the_reader_and_what_could_not_be_seen_are_shown(visit):
    page = visit("en/inspector/")
    text = "Starting\n" + "".join(f"Got {e}\n" for e in turns("text")[0].events[1:4]) + "Done\n"
    paste(page, text, "incomplete")
    report = streamref.check(text)
    expect(page.locator("[data-reader]")).to_contain_text(
        f"({report['reader']}). Lines passed over: {report['passed_over']}."
    )
    assert page.locator(".sr-totals dd").all_text_contents()[:2] == ["unknown", "unknown"]


@pytest.mark.exhaustive
def test_an_unknown_error_leads_to_the_table_of_symptoms(visit, site_url):
    page = visit("en/inspector/")
    paste(page, "TideError: the harbour is closed", "unreadable")
    page.click(".sr-facts a")
    expect(page).to_have_url(f"{site_url}en/troubleshooting/#symptoms")


@pytest.mark.exhaustive
def test_bedrocks_frames_are_left_to_the_command(visit):
    page = visit("en/inspector/")
    open_file(page, BEDROCK_FRAMES, "unreadable")
    expect(page.locator(".sr-finding")).to_contain_text("streamref check FILE")
    expect(page.locator("textarea")).to_have_value("")


def test_a_timeline_on_a_phone_says_in_words_what_it_draws(visit):
    page = visit("en/inspector/", **PHONE)
    page.get_by_role("link", name="A stall").click()
    expect(page.locator(".sr-verdict")).to_be_in_viewport()
    rows = page.locator(".sr-timeline").get_by_role("listitem")
    expect(rows).to_have_text(
        [
            "Wait for the headers from 0 s to 0.6 s",
            "[0] thinking from 0.72 s to 34.4 s · deltas: 7",
            "[1] text from 35.2 s to 106.4 s · deltas: 14 · never stopped",
            "ping 3 in all, from 0.84 s to 31 s",
            "Silence of 14.7 s from 1.32 s to 16 s",
            "Silence of 15 s from 16 s to 31 s",
            "Silence of 60 s from 46.4 s to 106.4 s",
        ]
    )
    track, bar = (rows.last.locator(part).bounding_box() for part in (".sr-track", ".sr-silence"))
    assert (bar["x"] - track["x"]) / track["width"] == pytest.approx(46.4 / 106.4, abs=0.01)
    assert bar["width"] / track["width"] == pytest.approx(60 / 106.4, abs=0.01)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.exhaustive
def test_the_timeline_of_a_long_answer_stays_small(visit):
    page, frames = visit("en/inspector/"), turns("text")[0].frames
    frames = [*frames[:3], *[frames[3]] * 20_000, *frames[3:]]
    har = timed_har([(at / 100, frame) for at, frame in enumerate(frames)], 0, 201, "end")
    open_file(page, json.dumps(har).encode(), "complete")
    assert 200 < page.locator(".sr-moment").count() < 310


@pytest.mark.exhaustive
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("sample", ["timed=stall", "example=known-error"])
def test_a_timeline_and_an_answer_are_accessible(visit, sample, scheme):
    page = visit(f"en/inspector/#{sample}", color_scheme=scheme, reduced_motion="reduce", **PHONE)
    expect(page.locator(RESULT)).to_have_attribute("aria-busy", "false")
    assert violations(page) == []
