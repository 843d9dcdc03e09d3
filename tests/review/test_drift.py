import re
import sys
from pathlib import Path

import pytest
import yaml

from streamref import paths
from streamref.errors import StreamrefError
from streamref.reference import parse
from streamref.review.drift import differences, drift_report
from tests.support import edited_reference, run, streamref


def renamed(name):
    return f"  - name: {name}\n", f"  - name: {name}_x\n"


# What to replace, with what, and the paths that drift must name.
SEEDS = {
    "block": (*renamed("container_upload"), "blocks/container_upload", "blocks/container_upload_x"),
    "stop reason": (*renamed("server_timeout"), "stop_reasons/server_timeout_x"),
    "error type": (*renamed("billing_error"), "error_types/billing_error"),
    "helper event": (*renamed("input_json"), "helper_events/input_json"),
    "citation": (*renamed("page_location"), "shapes/citation.page_location"),
    "field": (
        *renamed("inference_geo"),
        "shapes/usage.inference_geo",
        "shapes/usage.inference_geo_x",
    ),
    "beta field": (*renamed("estimated_tokens"), "deltas/thinking_delta.estimated_tokens"),
    "detail": (*renamed("explanation"), "stop_reasons/stop_details.refusal.explanation"),
    "type": (
        "name: is_error\n        type: bool",
        "name: is_error\n        type: int",
        "blocks/mcp_tool_result.is_error",
    ),
    "null": ("type: Caller | None", "type: Caller", "blocks/tool_use.caller"),
    "list item": (
        "type: list[str] | None",
        "type: list[int] | None",
        "shapes/credit_status.not_applied.remove_to_redeem",
    ),
    "sdk class": ("sdk.WebFetchBlock |", "sdk.Page |", "blocks/web_fetch_tool_result.content"),
    "optional": (
        "type: MessageDeltaUsage\n",
        "type: MessageDeltaUsage\n        optional: true\n",
        "events/message_delta.usage",
    ),
    "values": ("[standard, fast]", "[standard]", "shapes/usage.speed"),
    "not beta": (
        "text_delta\n    status: stable",
        "text_delta\n    status: beta",
        "deltas/text_delta",
    ),
    "not stable": (
        "compaction_delta\n    status: beta",
        "compaction_delta\n    status: stable",
        "deltas/compaction_delta",
    ),
    "exception": ("    sdk_exception: The SDK drops", "    # The SDK drops", "events/ping"),
    "other api": (
        "error_types/memory_path",
        "error_types/other",
        "error_types/memory_path_conflict_error",
    ),
    "helper adds": ("helper_adds: [message]", "helper_adds: []", "events/message_stop/helper_adds"),
}


def test_the_reference_matches_the_installed_sdk(reference):
    assert drift_report(differences(reference)).startswith("The reference matches")


@pytest.mark.parametrize("kind", SEEDS)
def test_a_seeded_edit_is_named_by_its_path(kind):
    old, new, *expected = SEEDS[kind]
    found = differences(parse(edited_reference(old, new).encode(), "seeded.yaml"))
    assert {difference.path for difference in found} >= set(expected)


@pytest.mark.parametrize("status", ["stable", "beta"])
def test_a_field_that_the_sdk_lacks_needs_a_reason_and_the_report_says_so(status):
    def report(*more):
        field = ["name: made_up_for_drift", "type: int", f"status: {status}", *more]
        field.append("summary: {en: Sound., pt-BR: Som.}")
        old = "      - name: cache_read_input_tokens\n"
        text = edited_reference(old, f"      - {{{', '.join(field)}}}\n{old}")
        return drift_report(differences(parse(text.encode(), "r.yaml")))

    assert re.search(r"shapes/usage\.made_up_for_drift .* under `sdk_exception:`", report())
    assert report("sdk_exception: Not released yet").startswith("The reference matches")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("section", "name"),
    [
        ("events", "message_stop"),
        ("blocks", "container_upload"),
        ("deltas", "signature_delta"),
        ("stop_reasons", "stop_sequence"),
        ("error_types", "api_error"),
    ],
)
def test_something_new_comes_with_an_entry_that_loads(section, name):
    data = yaml.load(paths.REFERENCE.read_bytes(), yaml.CSafeLoader)
    data[section] = [entry for entry in data[section] if entry["name"] != name]
    data["helper_events"] = [e for e in data["helper_events"] if e["follows"] != name]
    for event in data["events"]:
        event["next"] = [following for following in event.get("next", []) if following != name]
    found = differences(parse(yaml.dump(data, Dumper=yaml.CSafeDumper).encode(), "less.yaml"))
    [starter] = [d.starter for d in found if d.path == f"{section}/{name}"]
    assert f"- name: {name}\n" in drift_report(found)
    data[section].append(starter | ({"blocks": ["thinking"]} if section == "deltas" else {}))
    left = differences(parse(yaml.dump(data, Dumper=yaml.CSafeDumper).encode(), "mended.yaml"))
    assert f"{section}/{name}" not in {difference.path for difference in left}


@pytest.mark.parametrize("module", ["anthropic.lib.streaming._types", "anthropic.types.beta"])
def test_a_moved_sdk_module_is_an_error_and_no_list_of_differences(reference, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(StreamrefError, match=f"Cannot import .* from {module} "):
        differences(reference)


def test_a_line_break_in_a_type_does_not_start_a_line():
    text = edited_reference("type: Caller | None", 'type: "(int #\\n| None) # ##[error]"')
    report = drift_report(differences(parse(text.encode(), "r.yaml")))
    assert r"`(int #\n| None) # ##\[error]` in the reference" in report


@pytest.mark.exhaustive
def test_the_command_reads_another_file_and_exits_1(tmp_path):
    (tmp_path / "r.yaml").write_text(edited_reference(*renamed("billing_error")), "utf-8")
    result = streamref("drift", "--reference", tmp_path / "r.yaml")
    assert (result.returncode, "error_types/billing_error" in result.stdout) == (1, True)


@pytest.mark.exhaustive
def test_under_each_sdk_it_names_what_that_version_lacks(sdk_python):
    result = run(sdk_python, "-m", "streamref", "drift")
    assert (result.returncode, result.stderr) == (int(sdk_python != Path(sys.executable)), "")
    if "0.125.0" in str(sdk_python):
        for path in (
            "stop_reasons/schema_enforcement_failed (stable)",
            "blocks/mcp_tool_listing (beta)",
            "events/content_block_stop.incomplete (beta)",
        ):
            assert f"{path}: in the reference, but not in the SDK" in result.stdout
