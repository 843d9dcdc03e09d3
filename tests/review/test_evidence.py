import shutil

import pytest

from streamref import paths
from streamref.reference.stored import as_text
from streamref.review.evidence import count
from tests.conftest import require
from tests.support import streamref, turns


def test_a_recording_counts_once_for_each_thing_that_it_shows(tmp_path, reference):
    for name in ("text", "parallel-tools", "web-search", "refusal"):
        shutil.copy(paths.RECORDINGS / f"{name}.sse", tmp_path)
    data = count(tmp_path, reference).as_data()
    expected = {
        "events/content_block_delta": 4,
        "events/message_delta.usage.server_tool_use": 1,
        "blocks/tool_use.caller": 1,
        "deltas/input_json_delta.partial_json": 2,
        "shapes/citation.web_search_result_location.url": 1,
        "shapes/usage.input_tokens": 4,
        "stop_reasons/end_turn": 2,
        "stop_reasons/stop_details.refusal.category": 1,
        "blocks/thinking": None,
    }
    assert {key: data["seen"].get(key) for key in expected} == expected
    assert (data["total"], data["tool_calls"], data["input_revised"]) == (4, 3, 1)


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ping", "pong"),
        ("text_delta", "sound_delta"),
        ("end_turn", "tired"),
        ("end_turn", "length"),
        ("service_tier", "mood"),
    ],
)
def test_anything_that_the_reference_lacks_fails(tmp_path, old, new):
    (tmp_path / "new.sse").write_text(turns("text")[0].body.replace(old, new), "utf-8")
    result = streamref("evidence", tmp_path)
    assert result.returncode == 1
    assert "new.sse:" in result.stdout
    assert new in result.stdout


def test_usage_counts_a_field_that_only_message_delta_brings(tmp_path, reference):
    (tmp_path / "search.sse").write_text(turns("web-search")[0].body, "utf-8")
    seen = count(tmp_path, reference).seen
    assert seen["events/message_start.message.usage.server_tool_use"] == 0
    assert seen["shapes/usage.server_tool_use"] == 1


def test_an_empty_folder_is_refused(tmp_path):
    assert "holds no recording" in streamref("evidence", tmp_path).stderr


@pytest.mark.stored
def test_the_stored_counts_are_those_of_the_corpus(corpus, reference, matches_stored):
    require((corpus / "live").is_dir(), "a live/ folder in the corpus")
    evidence = count(corpus / "live", reference)
    assert evidence.problems == []
    matches_stored(paths.DATA / "evidence.json", as_text(evidence.as_data()))
