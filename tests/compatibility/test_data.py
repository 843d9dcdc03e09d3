"""The stored measurements, held against their sources. Nothing here installs or runs them."""

import re

import pytest

import streamref
from compatibility.measure.manifest import FOLDER, find_subjects
from compatibility.measure.runs import describe
from streamref import paths
from streamref.probe.cases import AGENT_CASES, PROGRAM_CASES
from streamref.probe.gateway.cases import GATEWAY_CASES
from streamref.probe.result import GRADES
from streamref.reference.stored import read_data

DATA = read_data("compatibility")
SUBJECTS = find_subjects()
CASES = {"client": PROGRAM_CASES, "agent": AGENT_CASES, "gateway": GATEWAY_CASES, "raw": ()}
STALE = "Run `make compatibility`."


def failures(name):
    results = DATA[name]["results"]
    return {case for case, seen in results.items() if GRADES[seen["outcome"]] == "fail"}


def is_careful(name, kind):
    return name.endswith("-careful") and DATA[name]["kind"] == kind


def test_every_program_and_configuration_is_measured():
    files = {file for kind in ("py", "mjs", "cjs", "conf") for file in FOLDER.glob(f"*/*.{kind}")}
    assert {file for file in files if file.parent.name != "measure"} <= {s.file for s in SUBJECTS}
    assert list(DATA) == [subject.name for subject in SUBJECTS], STALE


@pytest.mark.parametrize("subject", SUBJECTS, ids=lambda subject: subject.name)
def test_the_data_is_of_todays_file_versions_and_cases(subject):
    entry, described = DATA[subject.name], describe(subject)
    assert {key: entry[key] for key in described} == described, STALE
    assert list(entry.get("results", [])) == [case.name for case in CASES[entry["kind"]]], STALE


def test_the_python_sdk_is_the_one_that_the_rest_of_the_site_describes():
    version = DATA["python-sdk-first"]["versions"]["anthropic"]
    assert f"anthropic=={version}\n" in (paths.PROJECT / "requirements.lock").read_text("utf-8")


def test_nothing_in_the_data_or_the_locks_belongs_to_one_machine():
    results = str([entry.get("results") for entry in DATA.values()])
    assert re.findall(r"127\.0\.0\.1:\d+|/tmp/|node_modules|site-packages", results) == []
    for lock in FOLDER.glob("*/requirements.lock"):
        assert "://" not in lock.read_text("utf-8")
    for lock in FOLDER.glob("*/package-lock.json"):
        assert '"resolved"' not in lock.read_text("utf-8")


# Each test below holds a sentence of clients.md, agents.md or gateways.md. Mend the page with it.


@pytest.mark.parametrize(
    ("library", "missed"),
    [
        ("python-sdk", set()),
        ("langchain", {"cut-before-stop"}),
        ("pydantic-ai", {"cut-before-stop"}),
        ("typescript-sdk", set()),
        ("ai-sdk", set()),
    ],
)
def test_a_first_example_misses_a_cut_and_the_snippet_notices_all_that_it_can(library, missed):
    assert "cut" in failures(f"{library}-first")
    assert failures(f"{library}-careful") == missed


@pytest.mark.parametrize(
    ("name", "case", "message"),
    [
        ("pydantic-ai-careful", "max-tokens", "short: length."),
        ("pydantic-ai-careful", "refusal", "short: content_filter."),
        ("pydantic-ai-careful", "error-event", "status_code: 529"),
        ("typescript-sdk-careful", "stall", "streamIdleTimeout"),
        ("ai-sdk-careful", "cut", "Reason: interrupted."),
        ("ai-sdk-careful", "max-tokens", "short: length."),
        ("ai-sdk-careful", "refusal", "short: content-filter."),
        ("ai-sdk-first", "error-event", "Overloaded"),
    ],
)
def test_the_names_that_the_clients_page_quotes(name, case, message):
    assert message in DATA[name]["results"][case]["error"]


@pytest.mark.parametrize("name", [name for name in DATA if is_careful(name, "client")])
def test_troubleshooting_explains_each_librarys_errors(name):
    sections = {"cut": "cut-stream", "error-event": "error-event", "stall": "stalls"}
    # On a drop the TypeScript SDK says only "Connection error.", as when it cannot connect.
    sections["drop"] = "cannot-connect" if name.startswith("typescript") else "cut-stream"
    for case, section in sections.items():
        findings = streamref.check(DATA[name]["results"][case]["error"])["findings"]
        assert any(f"troubleshooting/#{section}" in each["text"] for each in findings), case


@pytest.mark.parametrize(
    ("agent", "runs", "sends_back_wrong"),
    [
        ("python-sdk-loop", "cut max-tokens empty invalid refused", "empty-text"),
        ("python-sdk-runner", "invalid", ""),
        ("typescript-sdk-runner", "invalid", ""),
        ("langchain-agent", "cut max-tokens empty invalid refused", ""),
        ("pydantic-ai-agent", "empty refused", ""),
        ("ai-sdk-agent", "", ""),
        ("strands-agent", "invalid", "thinking-redacted"),
        ("openai-agents", "empty refused", "two-calls thinking thinking-omitted thinking-redacted"),
    ],
)
def test_what_each_minimal_agent_does_and_the_snippet_cures(agent, runs, sends_back_wrong):
    results = DATA[f"{agent}-first"]["results"]
    ran = [case for case, seen in results.items() if seen["outcome"] == "ran" and not seen["exit"]]
    wrong = [case for case, seen in results.items() if seen["outcome"] == "sent-back-wrong"]
    assert (ran, wrong) == ([f"call-{case}" for case in runs.split()], sends_back_wrong.split())
    assert failures(f"{agent}-careful") == ({"two-calls"} if agent == "openai-agents" else set())


def test_the_probe_says_that_a_tool_ran_just_when_the_tool_says_so():
    for name in (name for name in DATA if DATA[name]["kind"] == "agent"):
        for case in (case for case in AGENT_CASES if case.must == "not-run"):
            seen = DATA[name]["results"][case.name]
            assert (seen["outcome"] == "ran") == bool(seen["tool_runs"]), (name, case.name)


@pytest.mark.parametrize(
    ("name", "case", "arguments"),
    [
        ("langchain-agent-first", "call-cut", "'Tides', 'High tide is at 6:4'"),
        ("python-sdk-loop-first", "call-cut", "'Tides', ''"),
        ("strands-agent-first", "call-invalid", "'', ''"),
    ],
)
def test_the_arguments_that_the_agents_page_names(name, case, arguments):
    assert DATA[name]["results"][case]["tool_runs"] == f"[saved {arguments}]"


@pytest.mark.parametrize(
    ("name", "failed"),
    [
        ("litellm-anthropic", "overloaded rate-limit should-retry unknown-fields"),
        ("litellm-pass-through", ""),
        ("litellm-openai", "cut cut-in-call interleaved-calls rate-limit"),
        ("llms", "client-leaves cut cut-in-call interleaved-calls rate-limit refusal usage"),
        ("nginx-default", "buffering pings"),
        ("nginx-advised", ""),
    ],
)
def test_the_failures_and_cures_that_the_gateways_page_names(name, failed):
    assert failures(name) == set(failed.split())


def test_only_the_advised_nginx_shows_a_drop():
    drops = [DATA[f"nginx-{way}"]["results"]["drop"]["outcome"] for way in ("default", "advised")]
    assert drops == ["left-unfinished", "dropped"]
