"""The snippets that read one response: counts, citations, the preview, the twin and curl."""

import re

import pytest
from anthropic._constants import ANTHROPIC_API_VERSION

from streamref import paths
from streamref.replay.faults import Fault
from streamref.replay.server import ReplayServer
from tests.snippets.failures import raised_after
from tests.support import run, run_snippet, serve_bodies, turns

FAULTS = [Fault("cut", 0), Fault("cut"), Fault("cut", 99), Fault("error"), Fault("drop")]
TEXT = turns("text")[0].body


def curl(server):
    env = {"ANTHROPIC_BASE_URL": server.url, "ANTHROPIC_API_KEY": "dummy"}
    return run("bash", "snippets/curl_stream.sh", env=env)


@pytest.mark.parametrize("fault", FAULTS, ids=str)
@pytest.mark.parametrize("name", ["count_tokens.py", "citations.py", "tool_preview.py"])
def test_a_broken_stream_is_reported_and_fails(name, fault):
    with ReplayServer(turns("web-search"), fault) as server:
        _, failure = run_snippet(name, server)
    assert re.match(raised_after(fault), failure)


@pytest.mark.parametrize("fault", FAULTS[:-1], ids=str)
def test_the_streamed_twin_reports_a_broken_stream(fault):
    with serve_bodies(TEXT, "".join(fault.frames(turns("text")[0].frames))) as server:
        output, failure = run_snippet("streamed_twin.py", server)
    assert re.match(raised_after(fault), failure)
    assert "streamed" not in output


def test_the_twins_differ_only_in_the_stream_parameter():
    with serve_bodies(TEXT, TEXT) as server:
        run_snippet("streamed_twin.py", server)
    at_once, streamed = server.requests
    assert streamed == at_once | {"stream": True} != at_once


@pytest.mark.parametrize("counts", ["", '"input_tokens":null,"cache_read_input_tokens":null,'])
def test_a_count_that_message_delta_omits_keeps_its_first_value(counts):
    body = turns("web-search")[0].body
    with serve_bodies(re.sub(r'"input_tokens":5120.*?1800,', counts, body)) as server:
        output, _ = run_snippet("count_tokens.py", server)
    assert re.search(r"input +2350\n.*output +112\n", output, re.DOTALL)


def test_a_document_citation_is_named_by_its_title_or_number():
    citation = '"type":"char_location","document_index":2,"document_title":null'
    body = turns("web-search")[0].body.replace('"type":"web_search_result_location"', citation)
    with serve_bodies(body) as server:
        output, _ = run_snippet("citations.py", server)
    assert "[1] document 2: Spring tides" in output


@pytest.mark.parametrize("fault", FAULTS, ids=str)
def test_curl_fails_on_a_broken_stream(fault):
    with ReplayServer(turns("text"), fault) as server:
        result = curl(server)
    assert result.returncode == 1
    assert "failed or was cut" in result.stderr


def test_curl_fails_on_a_cut_inside_the_last_event():
    with serve_bodies(TEXT[:-8]) as server:
        assert curl(server).returncode == 1


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_curl_prints_the_body_as_it_came(newline):
    with serve_bodies(TEXT.replace("\n", newline), fault=Fault("bytes")) as server:
        result = curl(server)
    assert (result.returncode, result.stdout) == (0, TEXT)


def test_curl_shows_an_http_error():
    with serve_bodies() as server:
        result = curl(server)
    assert result.returncode == 1
    assert "invalid_request_error" in result.stdout


def test_curl_sends_the_api_version_that_the_sdk_sends():
    script = (paths.SNIPPETS / "curl_stream.sh").read_text("utf-8")
    assert f"anthropic-version: {ANTHROPIC_API_VERSION}" in script


@pytest.mark.parametrize(
    ("name", "total_input", "total_output"),
    [("compaction-usage-with-cache-streaming", 55_377, 91), ("advisor-tool-stream", 4954, 163)],
)
def test_every_model_run_of_a_live_response_is_counted(corpus, name, total_input, total_output):
    [file] = corpus.rglob(f"{name}.sse")
    with serve_bodies(file.read_bytes().decode()) as server:
        output, failure = run_snippet("count_tokens.py", server)
    assert failure is None
    assert re.search(rf"input +{total_input}\n.*output +{total_output}\n", output, re.DOTALL)


@pytest.mark.parametrize("reason", ["max_tokens", "refusal", "schema_enforcement_failed"])
def test_json_that_fits_the_schema_is_still_not_used_after_a_bad_stop(reason):
    with serve_bodies(turns("structured")[0].body.replace("end_turn", reason)) as server:
        output, failure = run_snippet("structured_output.py", server)
    assert "Tide(" not in output
    assert reason in failure
