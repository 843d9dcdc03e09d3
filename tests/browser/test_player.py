import json

import pytest
from playwright.sync_api import expect

from tests.support import sdk_message, turns, without_nulls


def part(page, name):
    return page.locator(f".sr-player [data-part={name}]")


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_a_link_names_a_step_and_every_pane_shows_it(visit, language):
    page = visit(f"{language}/reference/lifecycle/#play-text-5")
    expect(part(page, "wire")).to_be_in_viewport()
    expect(part(page, "wire")).to_contain_text('"text": " in São Luís is"')
    expect(part(page, "create")).to_contain_text("RawContentBlockDeltaEvent(")
    expect(part(page, "create")).not_to_contain_text("snapshot")
    expect(part(page, "stream")).to_contain_text("snapshot='High tide in São Luís is'")
    assert part(page, "message").locator("mark").all_text_contents() == [" in São Luís is"]
    expect(page.locator(".sr-player [aria-current]")).to_have_attribute(
        "data-event", "content_block_delta"
    )
    assert part(page, "now").locator("a").last.get_attribute("href").endswith("deltas/#text_delta")
    expect(part(page, "link")).to_have_attribute("href", "#play-text-5")


def test_by_keyboard_alone_to_the_sdks_final_message(visit):
    page = visit("en/")
    page.focus("[data-action=play]")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(part(page, "wire")).to_contain_text("event: ping")
    expect(part(page, "stream")).to_have_text("(nothing)")
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    shown = json.loads(part(page, "message").text_content())
    assert without_nulls(shown) == sdk_message(turns("thinking-tool")[0].body)


def test_it_waits_plays_pauses_and_scrubs(visit):
    page = visit("en/", reduced_motion="reduce")
    page.clock.install()
    page.reload()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    expect(part(page, "link")).to_have_text("1/19")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(2500)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    expect(part(page, "link")).to_have_text("3/19")
    page.locator(".sr-player input").fill("18")
    expect(part(page, "wire")).to_contain_text("message_delta")
    assert page.evaluate("document.getAnimations().length") == 0


def test_without_javascript_there_is_a_transcript(visit):
    page = visit("en/reference/lifecycle/#play-text-5", java_script_enabled=False)
    assert page.locator(".sr-transcript li:visible").count() == len(turns("text")[0].frames)
    expect(page.locator(":target")).to_contain_text(" in São Luís is")
    expect(page.locator(".sr-live")).to_be_hidden()
