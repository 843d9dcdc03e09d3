"""The tables of clients, agents and gateways."""

import re

import pytest
from bs4 import BeautifulSoup

from streamref.errors import StreamrefError
from streamref.probe.result import GRADES
from streamref.reference import LANGUAGES
from streamref.reference.pages import read_pages
from streamref.reference.stored import read_data
from streamref.site.context import Page
from streamref.site.views import compatibility

DATA = read_data("compatibility")


def table(directive, *names, language="en"):
    (html,) = getattr(compatibility, directive)(Page(f"{directive}.md", language), *names)
    return BeautifulSoup(html, "html.parser")


def cell(soup, name, case):
    return soup.select_one(f'td > [popovertarget="{name}--{case}"] [data-grade]')


def test_every_subject_is_shown_and_every_result_is_in_a_table():
    pages = read_pages("en")
    sections = [*pages["clients.md"], *pages["agents.md"], *pages["gateways.md"]]

    def named(*directives):
        return sorted(name for s in sections for each in directives for name in s.arguments(each))

    assert named("measured") == sorted(DATA)
    columns = sorted(name for name in DATA if DATA[name]["kind"] in ("client", "gateway"))
    assert named("clients", "gateways") == columns
    agents = [entry["results"] for entry in DATA.values() if entry["kind"] == "agent"]
    tried = {case for seen in agents for case in seen if seen[case]["outcome"] != "not-tried"}
    assert [word for word in named("agents") if word not in ("first", "careful")] == sorted(
        [*tried, *tried]
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_outcome_of_the_probe_has_words(language):
    assert GRADES.keys() <= Page("clients.md", language).site.words["compatibility_outcomes"].keys()


@pytest.mark.parametrize(
    ("name", "case", "words", "grade"),
    [
        ("langchain-first", "cut", "Half an answer, no error", "fail"),
        ("langchain-first", "cut-before-stop", "Whole text, no error", "fail"),
        ("langchain-first", "stall", "Keeps waiting", "fail"),
        ("langchain-careful", "stall", "Times out", "pass"),
        ("ai-sdk-first", "error-event", "Logs the error and goes on", "fail"),
    ],
)
def test_a_cell_says_what_happened(name, case, words, grade):
    found = cell(table("clients", name), name, case)
    assert (found.text, found["data-grade"]) == (words, grade)


def test_an_http_error_that_is_passed_on_is_kept_and_not_sent():
    soup = table("gateways", "nginx-default")
    words = [cell(soup, "nginx-default", case).text for case in ("rate-limit", "error-event")]
    assert words == ["Keeps the error", "Sends an error"]


def test_the_agents_table_says_whether_the_tool_ran_and_on_what():
    soup = table("agents", "first", "call-cut", "call-invalid")
    assert len(soup.select("tbody tr")) == 8
    assert cell(soup, "langchain-agent-first", "call-cut").text == "Runs the tool"
    assert "[saved 'Tides', 'High" in soup.find(id="langchain-agent-first--call-cut").text
    assert cell(soup, "strands-agent-first", "call-cut").text == "Not run, but no error"
    with pytest.raises(StreamrefError, match="call-cut"):
        table("agents", "first", "call-cat")


def test_a_file_comes_with_its_install_line_and_a_careful_agents_new_lines_are_marked():
    page = Page("agents.md", "en")
    assert "\npip install 'litellm[proxy]==" in [*compatibility.measured(page, "litellm-openai")][1]
    opening, *lines = next(compatibility.measured(page, "langchain-agent-careful")).split("\n")
    marked = [
        line
        for start, end in re.findall(r"(\d+)-(\d+)", opening)
        for line in lines[int(start) - 1 : int(end)]
    ]
    assert "@after_model" in marked and not any("saved" in line for line in marked)


def test_the_evidence_has_the_output_the_command_and_the_versions():
    entry = DATA["langchain-first"]
    evidence = table("clients", "langchain-first").find(id="langchain-first--cut").text
    assert entry["results"]["cut"]["stdout"] in evidence
    assert entry["commands"][0] in evidence
    assert f"langchain-anthropic {entry['versions']['langchain-anthropic']}" in evidence


def test_a_case_that_no_column_tried_has_no_row():
    assert cell(table("gateways", "llms"), "llms", "thinking") is None
    assert cell(table("gateways", "llms", "nginx-default"), "llms", "thinking").text == "Not tried"


def test_only_cases_that_every_gateway_passes_are_folded():
    soup = table("gateways", "nginx-default", "nginx-advised")
    in_view, folded = ([name.text for name in t.select("th > a code")] for t in soup("table"))
    assert in_view == ["buffering", "pings"] and "plain" in folded
    assert soup.summary.text.endswith(f"({len(folded)})")
    assert len(table("gateways", "nginx-advised")("table")) == 1


def test_what_software_printed_stays_text(monkeypatch):
    data, printed = read_data("compatibility"), "</pre><script>a()</script>\n\n# b | *c*"
    data["llms"]["results"]["cut"]["received"] = printed
    monkeypatch.setattr(compatibility, "read_data", lambda name: data)
    soup = table("gateways", "llms")
    assert soup.script is None and printed in soup.find(id="llms--cut").text


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["langchain-frist"], "langchain-first"),
        (["llms"], "must also show {{ measured llms }}"),
        ([], "at least one"),
    ],
)
def test_a_mistake_in_a_directive_says_what_to_write(names, message):
    with pytest.raises(StreamrefError, match=message):
        table("clients", *names)
