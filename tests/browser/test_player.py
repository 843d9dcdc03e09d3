import json

import pytest
from playwright.sync_api import expect

from streamref.replay.sources.recording import names
from tests.browser.conftest import PHONE
from tests.support import sdk_message, turns, without_nulls


def part(page, name):
    return page.locator(f".sr-player [data-part={name}]")


def tab_to(page, selector):
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab does not reach {selector}")


@pytest.mark.matrix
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
    tab_to(page, "[data-action=next]")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(part(page, "wire")).to_contain_text("event: ping")
    expect(part(page, "stream")).to_have_text("(nothing)")
    tab_to(page, ".sr-player input")
    page.keyboard.press("End")
    shown = json.loads(part(page, "message").text_content())
    assert without_nulls(shown) == sdk_message(turns("thinking-tool")[0].body)


@pytest.mark.exhaustive
def test_it_waits_plays_pauses_and_scrubs(visit):
    page = visit("en/", reduced_motion="reduce")
    page.clock.install()
    page.reload()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    events = turns("thinking-tool")[0].events
    expect(part(page, "count")).to_have_text(f"1/{len(events)}")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(2500)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    expect(part(page, "count")).to_have_text(f"3/{len(events)}")
    page.locator(".sr-player input").fill(str(len(events) - 1))
    expect(part(page, "wire")).to_contain_text("message_delta")
    assert page.evaluate("document.getAnimations().length") == 0


@pytest.mark.exhaustive
def test_the_address_follows_the_step_once_it_names_one(visit, site_url):
    page = visit("en/reference/lifecycle/")
    page.get_by_role("button", name="Next event").click()
    expect(page).to_have_url(f"{site_url}en/reference/lifecycle/")
    page.get_by_role("link", name="Link to this step").click()
    expect(page).to_have_url(f"{site_url}en/reference/lifecycle/#play-text-2")
    page.get_by_role("button", name="Next event").click()
    page.click(".sr-language")
    expect(page).to_have_url(f"{site_url}pt-BR/reference/lifecycle/#play-text-3")
    expect(part(page, "count")).to_contain_text("3/")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "device", [PHONE, *({"viewport": {"width": w, "height": 720}} for w in (800, 1400))]
)
def test_no_step_clips_what_was_sent_or_yielded(visit, device):
    page = visit("en/", **device)
    clipped = page.locator(".sr-player input").evaluate("""(slider) => {
      const panes = [...document.querySelectorAll(".sr-pane:not(.sr-pane-message) pre")];
      return Array.from({length: slider.max}, (_, i) => i + 1).filter((step) => {
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
        return panes.some((pane) => pane.scrollHeight > pane.clientHeight);
      });
    }""")
    assert clipped == []


@pytest.mark.exhaustive
def test_partial_json_is_explained_where_the_message_shows_it(visit):
    page = visit("en/#play-thinking-tool-14")
    expect(part(page, "message")).to_contain_text('"partial_json"')
    expect(page.locator(".sr-aside", has_text="partial_json")).to_be_visible()
    assert visit("en/reference/lifecycle/").locator(".sr-aside code").count() == 0


def test_without_javascript_there_is_a_transcript(visit):
    page = visit("en/reference/lifecycle/#play-text-5", java_script_enabled=False)
    assert page.locator(".sr-transcript li:visible").count() == len(turns("text")[0].frames)
    expect(page.locator(":target")).to_contain_text(" in São Luís is")
    expect(page.locator(".sr-live")).to_be_hidden()


@pytest.mark.exhaustive
def test_each_recording_links_to_its_player_whose_buttons_fit_a_finger(visit):
    page = visit("en/reference/recordings/", **PHONE)
    shown = page.locator(".sr-player:visible")
    expect(shown).to_have_id("play-text")
    for name in names():
        page.locator(f"tr#{name} a", has_text="Play").dispatch_event("click")
        expect(shown).to_have_id(f"play-{name}")
    expect(shown.locator(".sr-controls")).to_be_in_viewport()
    boxes = [button.bounding_box() for button in shown.locator(".sr-controls button").all()]
    assert [min(box["width"], box["height"]) >= 44 for box in boxes] == [True] * 3
