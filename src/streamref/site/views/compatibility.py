"""The tables of other people's clients, agents and gateways, from data/compatibility.json.

`make compatibility` writes that file. It has an entry for each subject, which is a program or a
gateway's configuration, with its source, its commands and what the probe saw in each case.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import PurePath

from streamref.errors import StreamrefError
from streamref.probe.cases import AGENT_CASES, PROGRAM_CASES
from streamref.probe.gateway.cases import GATEWAY_CASES, GatewayCase
from streamref.probe.model import Case, ProgramCase
from streamref.probe.result import GRADES
from streamref.reference.stored import read_data
from streamref.site.context import Page, require
from streamref.site.views.snippets import LANGUAGES, fence
from streamref.stream.jsontext import Json


@dataclass(frozen=True)
class Column:
    name: str
    entry: Json
    # The section of the page that shows this subject's source.
    anchor: str


@dataclass(frozen=True)
class Cell:
    column: Column
    case: Case
    # A key of `compatibility_outcomes` in strings/compatibility.yaml.
    wording: str
    grade: str
    seen: Json


def clients(page: Page, *names: str) -> Iterator[str]:
    """`{{ clients NAME... }}` is a table with a column for each of these programs."""
    columns = _columns(page, names)
    heading = page.site.words["compatibility"]["clients"]
    yield page.render(
        "compatibility", "results", heading, columns, _rows(PROGRAM_CASES, columns), []
    )


def agents(page: Page, way: str, *names: str) -> Iterator[str]:
    """`{{ agents first|careful CASE... }}` has a row for each such agent that the page shows.

    There are too many agents for a column each, so here the columns are the cases.
    """
    known = {case.name: case for case in AGENT_CASES}
    for name in names or [""]:
        require(name, known, "name the cases to show")
    shown = [name for each in page.site.pages[page.path] for name in each.arguments("measured")]
    subjects = _columns(page, [name for name in shown if name.endswith(f"-{way}")])
    rows = [[_cell(subject, known[name]) for name in names] for subject in subjects]
    yield page.render("compatibility", "by_agent", rows)


def gateways(page: Page, *names: str) -> Iterator[str]:
    """`{{ gateways NAME... }}` is a table with a column for each of these configurations.

    Gateways have many cases, and pass most. Those are folded, so that they hide no failure.
    """
    columns = _columns(page, names)
    heading = page.site.words["compatibility"]["gateways"]
    rows = _rows(GATEWAY_CASES, columns)
    failing = [row for row in rows if any(cell.grade == "fail" for cell in row)]
    passing = [row for row in rows if row not in failing]
    yield page.render("compatibility", "results", heading, columns, failing, passing)


def measured(page: Page, name: str) -> Iterator[str]:
    """`{{ measured NAME }}` is a subject's file as it was measured, and the commands that did."""
    entry = _entry(name)
    language = LANGUAGES[PurePath(entry["file"]).suffix]
    yield fence(entry["source"], language, entry["file"], _highlight(name, entry))
    versions = ", ".join(f"{package} {version}" for package, version in entry["versions"].items())
    words = page.site.words["compatibility"]
    start, *rest = entry["commands"]
    start = start.replace(" -- ", " \\\n  -- ") if entry["kind"] == "agent" else start
    lines = [f"# {words['measured_with'].format(versions)}", entry["install"], start]
    lines += [f"# {words['second_terminal']}", *rest] if rest else []
    yield fence("\n".join(lines), "bash")


def _highlight(name: str, entry: Json) -> str:
    """The fence's option that marks the lines which a careful agent adds to the minimal one."""
    if entry["kind"] != "agent" or not name.endswith("-careful"):
        return ""
    first = _entry(name.removesuffix("careful") + "first")
    edits = SequenceMatcher(a=first["source"].split("\n"), b=entry["source"].split("\n"))
    added = [
        f"{start + 1}-{end}"
        for edit, _, _, start, end in edits.get_opcodes()
        if edit in ("insert", "replace")
    ]
    return f' hl_lines="{" ".join(added)}"'


def _wording(case: ProgramCase | GatewayCase, seen: Json) -> str:
    """The probe's outcome, or a closer name where that one would mislead in a table."""
    match case.name, seen:
        case "cut-before-stop", {"outcome": "passed-off"}:
            return "whole-text"
        case _, {"outcome": "exited" | "declined" | "passed-off" as outcome, "tool_runs": ""}:
            return f"not-run-{outcome}"
        case _, {"outcome": "passed-off", "error": error} if error:
            return "logged"
        case "empty-text", {"outcome": "sent-back"}:
            return "left-out"
        case "stall", {"outcome": "hung"}:
            return "waiting"
        case "stall", {"outcome": "exited"}:
            return "timed-out"
        case _, {"outcome": "error-sent"} if case.status:
            return "error-kept"
    return str(seen["outcome"])


def _columns(page: Page, names: Sequence[str]) -> list[Column]:
    if not names:
        raise StreamrefError("name at least one subject of data/compatibility.json")
    return [Column(name, _entry(name), _anchor(page, name)) for name in names]


def _rows(cases: Sequence[ProgramCase | GatewayCase], columns: list[Column]) -> list[list[Cell]]:
    """A case that no column tried has no row."""
    rows = [[_cell(column, case) for column in columns] for case in cases]
    return [row for row in rows if any(cell.wording != "not-tried" for cell in row)]


def _cell(column: Column, case: ProgramCase | GatewayCase) -> Cell:
    # A case that is newer than the data has no result yet. A test fails until it is measured.
    seen = column.entry["results"].get(case.name, {"outcome": "not-tried"})
    return Cell(column, case, _wording(case, seen), GRADES[seen["outcome"]], seen)


def _entry(name: str) -> Json:
    data: dict[str, Json] = read_data("compatibility")
    require(name, data, f"`{name}` was not measured")
    entry = data[name]
    return entry | {"versions": entry["versions"] | entry.get("system_versions", {})}


def _anchor(page: Page, name: str) -> str:
    for section in page.site.pages[page.path]:
        if name in section.arguments("measured"):
            return section.anchor
    raise StreamrefError(f"the page must also show {{{{ measured {name} }}}}")
