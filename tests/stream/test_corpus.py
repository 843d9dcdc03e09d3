"""No false alarms on other projects' recordings."""

import random

import pytest

from streamref import check
from tests.stream.streams import events_of
from tests.stream.test_faults import assert_each_fault_is_reported_once
from tests.support import REQUEST, client_for, serve_bodies, without_nulls

BROKEN_ON_PURPOSE = ("duplicate-message-start", "spliced-message-start")


def test_live_recordings_are_complete_and_assemble_as_in_the_sdk(live_files):
    bodies = [file.read_bytes().decode() for file in live_files]
    with serve_bodies(*bodies) as server:
        for file, body in zip(live_files, bodies, strict=True):
            with client_for(server).beta.messages.stream(**REQUEST) as stream:
                expected = stream.get_final_message().to_dict(mode="json", warnings=False)
            report = check(body)
            assert report["verdict"] == "complete", file.name
            assert {finding["severity"] for finding in report["findings"]} <= {"note"}, file.name
            assert without_nulls(report["messages"]) == [without_nulls(expected)], file.name


def files_in(folder, pattern):
    return sorted(folder.rglob(pattern)) or pytest.skip(f"the corpus has no {folder.name}/")


def test_fixtures_are_complete_unless_broken_on_purpose(corpus):
    for file in files_in(corpus / "fixture", "*.*"):
        broken = any(name in file.name for name in BROKEN_ON_PURPOSE)
        assert check(file.read_bytes())["verdict"] == ("malformed" if broken else "complete"), file


def test_bedrock_frames_that_were_decoded_as_text_are_named(corpus):
    for file in files_in(corpus / "bedrock", "*.bin"):
        report = check(file.read_text("utf-8", errors="replace"))
        assert [finding["rule"] for finding in report["findings"]] == ["bedrock-binary"]


def test_a_single_fault_in_a_live_recording(live_files):
    bodies = [file.read_bytes().decode() for file in live_files]
    # After max_tokens a block may stay open, so dropping its stop is no fault.
    short = [body for body in bodies if len(body) < 4000 and '"max_tokens"' not in body]
    assert short
    for body in random.Random(4).sample(short, min(8, len(short))):
        assert_each_fault_is_reported_once(events_of(body))
