"""The probe's cases, and the finish reasons that a gateway translates."""

from collections.abc import Iterator

from streamref.probe.cases import AGENT_CASES, PROGRAM_CASES
from streamref.probe.gateway.cases import GATEWAY_CASES
from streamref.site.context import Page, require

_CASES = {"program": PROGRAM_CASES, "agent": AGENT_CASES, "gateway": GATEWAY_CASES}


def cases(page: Page, subject: str) -> Iterator[str]:
    require(subject, _CASES)
    yield page.render("cases", "cases", subject, _CASES[subject])


def finish_reasons(page: Page) -> Iterator[str]:
    reasons = [reason for reason in page.reference.stop_reasons if reason.openai]
    yield page.render("cases", "finish_reasons", reasons)
