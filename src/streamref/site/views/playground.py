"""The Run buttons, the links to runs that fail, and the playground's page.

On a site that was built without the playground, only the page says anything: how to add it.
"""

import base64
import re
import zlib
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

import yaml
from markupsafe import Markup

from streamref import paths
from streamref.browser.downloads import FOLDER, FOR_A_RUN, Files, written_files
from streamref.browser.jobs import all_jobs, job_of, runnable_snippets
from streamref.browser.packing.libraries import PYTHON
from streamref.browser.packing.tools import LICENCES
from streamref.errors import StreamrefError
from streamref.probe.cases import AGENT_CASES, PROGRAM_CASES
from streamref.probe.program.trial import TIMEOUT_SECONDS
from streamref.replay.faults import FAULT_KINDS
from streamref.replay.sources.recording import names
from streamref.site.context import SAMPLES, Page, url_of

PAGE = "playground.md"
_ONCE_A_PAGE = "sr-run-data"
_STARTS_A_RESPONSE = re.compile(r"\ufeff?(?:event:|data:|:|HTTP/)")
_PROGRAMS = yaml.safe_load((SAMPLES / "playground.yaml").read_bytes())


def run_controls(page: Page, name: str, command: str) -> tuple[Markup, Markup]:
    """What goes above a run's command, and below it."""
    job, files = job_of(command), written_files()
    if not job or not files:
        return Markup(), Markup()
    data = None if _ONCE_A_PAGE in page.ids else _run_data(page, files)
    page.ids.add(_ONCE_A_PAGE)
    link = {"snippet": job["producer"]} if "producer" in job else {"run": name}
    href = page.href(PAGE, urlencode(link))
    above = page.render("playground", "run_bar", name, job, href, _size(page, files))
    return Markup(above), Markup(page.render("playground", "run_result", name, data))


def reproduce(page: Page, snippet: str, stream: str, fault: str = "") -> Iterator[str]:
    """A link to the playground, with a snippet and a recording or broken example chosen.

    `fault` is one of replay's faults, or a mistake to make in the snippet.
    """
    if snippet not in runnable_snippets():
        raise StreamrefError(f"no run in snippets/runs/ lets a page run {snippet}")
    if stream not in names() and stream not in _examples():
        raise StreamrefError(f"`{stream}` is not a recording, or an example in SSE")
    choices = {"snippet": snippet, "recording" if stream in names() else "example": stream}
    label = "reproduce"
    if fault in _PROGRAMS["mistakes"]:
        choices |= {"check": "1", "code": _with_mistake(snippet, fault)}
        label = f"reproduce_{fault}"
    elif fault in FAULT_KINDS:
        choices["fault"], label = fault, "reproduce_fault"
    elif fault:
        known = ", ".join([*FAULT_KINDS, *_PROGRAMS["mistakes"]])
        raise StreamrefError(f"`{fault}` is not a fault. Faults: {known}")
    if written_files():
        text = page.site.words["playground"][label].format(snippet, stream, fault)
        yield page.render("playground", "reproduce", page.href(PAGE, urlencode(choices)), text)


def hand_over(page: Page) -> dict[str, str] | None:
    """What the inspector needs to offer a run of its stream, if the site has the playground."""
    if not written_files():
        return None
    return {"url": page.url(f"{url_of(PAGE)}/"), **page.site.words["hand_over"]}


def playground(page: Page) -> Iterator[str]:
    files = written_files()
    if not files:
        yield page.render("playground", "missing")
        return
    data, recordings = _run_data(page, files), {r.name: r for r in page.site.recordings}
    data["words"] |= page.site.words["playground"]
    data |= {
        "jobs": {name: job for name, job in all_jobs().items() if "producer" not in job},
        "snippets": runnable_snippets(),
        "recordings": {name: recordings[name].about.get(page.language, "") for name in names()},
        "examples": _examples(),
        "cases": {
            case.name: {
                "about": case.about[page.language],
                "url": page.href(*case.link.split("#")),
                "is_agent": case in AGENT_CASES,
                "options": ["--stall", "10"] if case.stalls else [],
            }
            for case in PROGRAM_CASES + AGENT_CASES
        },
        "probe_seconds": TIMEOUT_SECONDS,
        "starters": {"program": _PROGRAMS["starter"], "stream": recordings["text"].turns[0].body},
    }
    licences = page.url(f"../{FOLDER}/{LICENCES}")
    size = _size(page, files)
    yield page.render("playground", "playground", data, FAULT_KINDS, size, licences, PYTHON)


def _run_data(page: Page, files: Files) -> dict[str, Any]:
    return {"files": files, "needed": FOR_A_RUN, "words": dict(page.site.words["run"])}


def _size(page: Page, files: Files) -> str:
    total = sum(files[name]["bytes"] for name in FOR_A_RUN)
    return page.number(round(total / 1_000_000))


def _with_mistake(snippet: str, mistake: str) -> str:
    """The changed code, packed as link.js packs it."""
    right, wrong = _PROGRAMS["mistakes"][mistake]
    if right not in (code := runnable_snippets()[snippet]):
        raise StreamrefError(f"{snippet} lacks the line that `{mistake}` changes: {right}")
    compressed = zlib.compress(code.replace(right, wrong).encode())
    return base64.urlsafe_b64encode(compressed).decode().rstrip("=")


def _examples() -> dict[str, str]:
    """The checker's examples that a server could have sent. The others are pastes and pages."""
    sources = {file.stem: file.read_bytes() for file in sorted(paths.EXAMPLES.glob("*.txt"))}
    texts = {name: source.decode(errors="replace") for name, source in sources.items()}
    # A page holds text, so it could not send bytes that are not UTF-8.
    return {
        name: text
        for name, text in texts.items()
        if _STARTS_A_RESPONSE.match(text) and text.encode() == sources[name]
    }
