"""The pages on clients, agents and gateways: the evidence that a cell opens, and the way there."""

import pytest

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.test_every_page import violations
from tests.browser.test_search import misses

CELLS = {"en/agents/": "langchain-agent-first--call-cut", "pt-BR/gateways/": "llms--cut"}


@pytest.mark.matrix
@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("url", CELLS)
def test_a_cell_opens_to_evidence_that_fits_the_screen_with_no_script(visit, url, device):
    page = visit(url, java_script_enabled=False, **device)
    evidence = page.locator(f"#{CELLS[url]}")
    assert not evidence.is_visible()
    page.locator(f'td > [popovertarget="{CELLS[url]}"]').click()
    assert "streamref probe" in evidence.inner_text()
    box, screen = evidence.bounding_box(), page.viewport_size
    assert 0 <= box["x"] <= screen["width"] - box["width"]
    assert 0 <= box["y"] <= screen["height"] - box["height"]
    assert evidence.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    evidence.locator("header button").click()
    assert not evidence.is_visible()


@pytest.mark.exhaustive
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_keyboard_opens_and_closes_the_evidence(visit, scheme):
    page, name = visit("en/gateways/", color_scheme=scheme), "litellm-openai--cut"
    page.locator(f'td > [popovertarget="{name}"]').press("Enter")
    assert "end_turn" in page.locator(f"#{name}").inner_text()
    assert violations(page) == []
    page.keyboard.press("Escape")
    assert not page.locator(f"#{name}").is_visible()


@pytest.mark.exhaustive
@pytest.mark.parametrize("url", CELLS)
def test_on_a_phone_each_result_names_its_column(visit, url):
    cell = visit(url, **PHONE).locator(f'td > [popovertarget="{CELLS[url]}"]')
    assert cell.inner_text().startswith(("call-cut", "@musistudio/llms"))


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_a_search_for_a_name_leads_to_its_section_first(visit, language):
    wanted = {
        "langchain": {"clients/#langchain"},
        "langchain agent": {"agents/#langchain"},
        "tool ran with truncated arguments": {"agents/", "agents/#agents"},
        "strands": {"agents/#strands"},
        "pydantic ai": {"clients/#pydantic-ai"},
        "typescript": {"clients/#typescript-sdk"},
        "vercel": {"clients/#ai-sdk"},
        "stream_event": {"clients/#stream-event"},
        "litellm": {"gateways/#litellm"},
        "claude-code-router": {"gateways/#llms"},
    }
    assert misses(visit(f"{language}/"), wanted, within=1) == {}
