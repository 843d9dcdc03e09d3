import json
import re
import runpy
from unittest import mock

import jiter
import pytest

import streamref
from streamref import paths
from streamref.reference import load
from streamref.replay.faults import Fault
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.stream.shipped import shipped_spec
from tests.snippets.failures import raised_after
from tests.support import (
    ROOT,
    client_for,
    run,
    run_snippet,
    serve_bodies,
    sse,
    turns,
    without_nulls,
)

SPEC = shipped_spec()
STOP_REASONS = [*(reason.name for reason in load().stop_reasons), "never_seen_before"]
FAULTS = [Fault("cut", 0), Fault("cut"), Fault("cut", 99), Fault("error", 99), Fault("drop", 99)]
NOT_OBJECTS = ['{"port": "Natal", "day": "Mo', '["Natal"]', '{"port": NaN}', '{"port":"Natal"}{}']


def body(name):
    return turns(name)[0].body


def stopping_with(reason, name):
    return re.sub(r'"stop_reason":"\w+"', f'"stop_reason":"{reason}"', body(name))


def call(index, *fragments, name="get_tide", start_input=None):
    block = {"type": "tool_use", "id": f"toolu_{index}", "name": name, "input": start_input or {}}
    deltas = [{"type": "input_json_delta", "partial_json": text} for text in fragments]
    return [
        {"type": "content_block_start", "index": index, "content_block": block},
        *({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": index},
    ]


def message(*events):
    frames = turns("no-arguments")[0].frames
    return "".join([frames[0], sse(*events), *frames[-2:]])


def example(rule):
    return (paths.EXAMPLES / f"{rule}.txt").read_text("utf-8")


def on(snippet, *bodies):
    with serve_bodies(*bodies) as server:
        return *run_snippet(snippet, server), server.requests


def assistant_turn(turn):
    content = streamref.check(turn.body)["messages"][0]["content"]
    return {"role": "assistant", "content": without_nulls(content)}


def results(**contents):
    blocks = [
        {"type": "tool_result", "tool_use_id": f"toolu_01Constructed{letter}", "content": content}
        for letter, content in contents.items()
    ]
    return {"role": "user", "content": blocks}


@pytest.mark.parametrize("fault", FAULTS, ids=str)
@pytest.mark.parametrize("snippet", ["tool_arguments.py", "tool_loop.py", "tool_runner.py"])
def test_a_broken_stream_runs_no_tool(snippet, fault):
    with ReplayServer(turns("parallel-tools"), fault) as server:
        output, failure = run_snippet(snippet, server)
    assert re.match(raised_after(fault), failure)
    assert "get_tide" not in output
    assert len(server.requests) == 1


@pytest.mark.parametrize("reason", [reason for reason in STOP_REASONS if reason != "tool_use"])
@pytest.mark.parametrize("snippet", ["tool_arguments.py", "tool_loop.py", "tool_runner.py"])
def test_only_the_tool_use_stop_reason_runs_a_tool(snippet, reason):
    output, failure, requests = on(snippet, stopping_with(reason, "parallel-tools"))
    assert reason in failure
    assert "get_tide" not in output
    assert len(requests) == 1


@pytest.mark.parametrize("text", NOT_OBJECTS)
def test_arguments_that_are_not_a_json_object_raise_and_no_call_runs(text):
    stream = message(*call(0, '{"port": "Recife"}'), *call(1, text))
    output, failure, _ = on("tool_arguments.py", stream)
    assert output == ""
    assert re.match("ValueError|json.decoder.JSONDecodeError", failure)


@pytest.mark.parametrize(
    ("stream", "ports"),
    [
        (example("blocks-interleaved"), ["Natal", "Recife"]),
        (example("block-stopped-twice"), ["Natal"]),
        (message(*call(0, start_input={"port": "Natal"})), ["Natal"]),
        (body("web-search"), []),
    ],
    ids=["interleaved", "stopped twice", "input in the start", "server tool"],
)
def test_arguments_are_joined_by_index(stream, ports):
    output, failure, _ = on("tool_arguments.py", stream)
    assert failure is None
    assert [line.partition(": ")[2] for line in output.splitlines()] == [
        f"run get_tide with {{'port': '{port}'}}" for port in ports
    ]


def test_the_preview_parses_a_bounded_multiple_of_the_input_and_ends_on_all_of_it():
    text = json.dumps({"body": "tide " * 8000 + "the end"})
    stream = message(*call(0, *re.findall(".{1,20}", text)))
    with mock.patch("jiter.from_json", wraps=jiter.from_json) as parse:
        output, failure, _ = on("tool_preview.py", stream)
    assert sum(len(parsed.args[0]) for parsed in parse.call_args_list) <= 52 * len(text)
    assert (output[-9:], failure) == ("the end'\n", None)


def test_the_preview_survives_a_split_at_any_character_and_invalid_json():
    text = json.dumps({"body": 'São "🌊"\n', "height": -5.8})
    output, failure, _ = on("tool_preview.py", message(*call(0, *text), *call(1, "{nonsense")))
    assert output.splitlines()[-1] == """'body': 'São "🌊"\\n', 'height': -5.8"""
    assert "JSONDecodeError" in failure


def test_the_preview_of_a_cut_call_is_withdrawn():
    _, failure, _ = on("tool_preview.py", body("max-tokens-in-tool"))
    assert failure == "RuntimeError: No tool may run: the stop reason is max_tokens."


@pytest.mark.exhaustive
def test_the_loop_sends_every_block_back_unchanged_with_a_result_for_each_call(sdk_python):
    paused, first, second, last = turns("pause-turn")[0], *turns("tool-loop")
    with ReplayServer([paused, first, second, last]) as server:
        env = {"ANTHROPIC_BASE_URL": server.url, "ANTHROPIC_API_KEY": "dummy"}
        result = run(sdk_python, ROOT / "snippets" / "tool_loop.py", env=env)
    assert (result.returncode, result.stderr) == (0, "")
    history = [
        assistant_turn(paused),
        assistant_turn(first),
        results(B="13:20", C="13:45"),
        assistant_turn(second),
        results(D="09:30"),
    ]
    sent = [request["messages"][1:] for request in server.requests]
    assert sent == [[], history[:1], history[:3], history]
    assert [block["type"] for block in sent[-1][1]["content"][:2]] == [
        "thinking",
        "redacted_thinking",
    ]


@pytest.mark.parametrize("reason", STOP_REASONS)
def test_the_loop_ends_well_only_on_a_finished_answer(reason):
    _, failure, requests = on("tool_loop.py", stopping_with(reason, "text"), body("text"))
    assert (failure is None) == (reason in ("end_turn", "stop_sequence", "pause_turn"))
    assert len(requests) == (2 if reason == "pause_turn" else 1)


def history_after(*replies):
    """What the loop saves, and sends, when each response has these blocks and stop reason."""
    converse = runpy.run_path(str(paths.SNIPPETS / "tool_loop.py"))["converse"]
    start = turns("text")[0].message(SPEC)
    messages = [start | {"content": blocks, "stop_reason": reason} for blocks, reason in replies]
    history = [{"role": "user", "content": "When is high tide?"}]
    with ReplayServer([Response.of_message(each, SPEC) for each in messages]) as server:
        converse(client_for(server), history)
    return history, server.requests[-1]["messages"]


@pytest.mark.parametrize("texts", [[], [""], ["\n\n", " "]])
def test_the_loop_saves_no_turn_without_content(texts):
    blocks = [{"type": "text", "text": text} for text in texts]
    saved, sent = history_after((blocks, "pause_turn"), (blocks, "end_turn"))
    assert [turn["role"] for turn in saved] == [turn["role"] for turn in sent] == ["user"]


@pytest.mark.parametrize("name", ["get_time", "screenshot"], ids=["runs", "fails"])
def test_the_loop_leaves_out_whitespace_and_echoes_the_toolset(name):
    block = call(0, name=name)[0]["content_block"] | {"toolset_name": "browser"}
    _, sent = history_after(([{"type": "text", "text": "\n"}, block], "tool_use"), ([], "end_turn"))
    assert sent[1]["content"] == [block]
    assert [result["toolset_name"] for result in sent[2]["content"]] == ["browser"]


def test_the_loop_gives_up_on_endless_pauses():
    _, failure, requests = on("tool_loop.py", *[body("pause-turn")] * 11)
    assert (failure, len(requests)) == ("RuntimeError: No answer after 10 turns.", 10)


@pytest.mark.parametrize(
    "bad_call",
    [
        *(call(0, text) for text in NOT_OBJECTS),
        call(0, '{"port": "Atlantis"}'),
        call(0, '{"harbour": "Natal"}'),
        call(0, name="no_such_tool"),
    ],
)
@pytest.mark.filterwarnings("ignore:Pydantic serializer")  # For the input that is a list.
def test_the_loop_answers_a_bad_call_with_an_error_result(bad_call):
    stream = message(*bad_call, *call(1, '{"port": "Recife"}'))
    _, failure, requests = on("tool_loop.py", stream, body("text"))
    bad, good = requests[1]["messages"][-1]["content"]
    assert (bad["tool_use_id"], bad["is_error"], failure) == ("toolu_0", True, None)
    assert good == {"type": "tool_result", "tool_use_id": "toolu_1", "content": "13:45"}


def test_the_loop_stops_on_json_that_the_helper_rejects():
    output, failure, _ = on("tool_loop.py", message(*call(0, '{"port": Natal}')))
    assert "Unable to parse tool parameter JSON" in failure
    assert output == ""


def test_calls_that_arrive_in_message_start_are_found():
    start = json.loads(turns("no-arguments")[0].frames[0].partition("data: ")[2])
    block = call(0, start_input={"port": "Natal"})[0]["content_block"]
    start["message"] |= {"content": [block], "stop_reason": "tool_use"}
    output, failure, _ = on("tool_arguments.py", sse(start, {"type": "message_stop"}))
    assert (output, failure) == ("toolu_0: run get_tide with {'port': 'Natal'}\n", None)


def test_the_runner_snippet_runs_no_call_with_cut_json():
    output, failure, requests = on("tool_runner.py", example("tool-input-invalid"), body("text"))
    assert (output, len(requests)) == ("", 1)
    assert "JSONDecodeError" in failure


def test_the_runner_continues_a_pause_and_reports_bad_calls_to_the_model():
    bad = message(*call(0, '{"port": "Atlantis"}'), *call(1, '{"port": 7}'))
    _, failure, requests = on("tool_runner.py", body("pause-turn"), bad, body("text"))
    assert failure is None
    assert [result["is_error"] for result in requests[2]["messages"][-1]["content"]] == [True] * 2


def test_the_runner_snippet_fails_when_the_iterations_run_out():
    _, failure, requests = on("tool_runner.py", *[body("no-arguments")] * 11)
    assert (failure, len(requests)) == ("RuntimeError: The answer stopped short: tool_use.", 10)
