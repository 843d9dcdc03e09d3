"""What the site says of the SDK where other references are wrong, shown on the real SDK."""

import asyncio
import base64
import json
import re
import textwrap
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from unittest import mock

import anthropic
import httpx2
import pydantic
import pytest

from streamref.reference import load
from streamref.replay.faults import Fault
from streamref.replay.server import ReplayServer
from tests.reference.clients import answering, streaming
from tests.support import REQUEST, client_for, serve_bodies, sse, turns


def helper(name, beta=False, fault=None):
    """The events that messages.stream() yields for a recording, and its final message."""
    with ReplayServer(turns(name), fault) as server:
        client = client_for(server)
        with (client.beta if beta else client).messages.stream(**REQUEST) as stream:
            return list(stream), stream.get_final_message()


def wire(name):
    return turns(name)[0].events


def test_the_counts_of_blocks_deltas_and_stop_reasons(reference):
    sections = (reference.blocks, reference.deltas, reference.stop_reasons, reference.helper_events)
    assert [sum(e.status == "stable" for e in section) for section in sections] == [12, 5, 8, 5]


def test_the_helper_adds_its_events_and_never_yields_ping(reference):
    events = helper("thinking-tool")[0] + helper("web-search")[0]
    on_the_wire = {event["type"] for event in wire("thinking-tool")}
    yielded = {event.type for event in events}
    assert on_the_wire - yielded == {"ping"}
    assert yielded - on_the_wire == {
        e.name for e in reference.helper_events if e.status == "stable"
    }
    follows = {entry.name: entry.follows for entry in reference.helper_events}
    for before, event in pairwise(events):
        assert event.type not in follows or before.delta.type == follows[event.type]


def test_an_error_can_come_first_and_is_a_plain_status_error():
    body = sse({"type": "error", "error": {"type": "rate_limit_error", "message": "Slow down"}})
    with serve_bodies(body) as server, pytest.raises(anthropic.APIStatusError) as raised:
        list(client_for(server).with_options(max_retries=2).messages.create(**REQUEST, stream=True))
    assert type(raised.value) is anthropic.APIStatusError
    assert (raised.value.status_code, raised.value.type) == (200, "rate_limit_error")
    assert len(server.requests) == 1


def test_a_cut_stream_raises_nothing_and_may_even_have_a_stop_reason():
    assert helper("cut")[1].stop_reason is None
    assert helper("text", fault=Fault("cut", 99))[1].stop_reason == "end_turn"


def test_the_last_counts_replace_the_first():
    start, usage = wire("web-search")[0]["message"]["usage"], helper("web-search")[1].usage
    last = wire("web-search")[-2]["usage"]
    assert start["input_tokens"] != usage.input_tokens == last["input_tokens"]
    assert usage.output_tokens == last["output_tokens"]


def test_the_join_of_tool_fragments_can_be_empty_or_cut():
    assert helper("no-arguments")[1].content[0].input == {}
    assert helper("max-tokens-in-tool")[1].content[1].input == {"path": "notes.txt"}


def test_the_stop_events_are_empty_on_the_wire_and_filled_by_the_helper():
    assert wire("text")[-1].keys() == {"type"}
    assert wire("text")[-3].keys() == {"type", "index"}
    events, message = helper("text")
    assert events[-1].message.id == message.id
    assert events[-3].content_block.text == message.content[0].text


def test_a_signature_replaces_the_one_before():
    events = wire("thinking-text")
    at = next(i for i, event in enumerate(events) if "signature" in event.get("delta", {}))
    second = events[at] | {"delta": {"type": "signature_delta", "signature": "second"}}
    with (
        serve_bodies(sse(*events[: at + 1], second, *events[at + 1 :])) as server,
        client_for(server).messages.stream(**REQUEST) as stream,
    ):
        assert stream.get_final_message().content[0].signature == "second"


def test_a_fallback_changes_the_model_and_drops_the_incomplete_block():
    message = helper("fallback", beta=True)[1]
    assert message.model != wire("fallback")[0]["message"]["model"]
    assert [block.type for block in message.content] == ["fallback", "text"]


def test_the_stable_helper_loses_beta_content():
    assert helper("fallback")[1].content[-1].text == ""
    assert helper("compaction")[1].content[0].content is None
    assert helper("compaction", beta=True)[1].content[0].content


@pytest.mark.parametrize("pattern", load().access_patterns, ids=lambda pattern: pattern.name)
def test_each_access_pattern_runs_and_its_async_twin_agrees(pattern, capsys):
    with ReplayServer(turns("text", "text")) as server, ThreadPoolExecutor(1) as thread:
        names = {"anthropic": anthropic, "request": REQUEST, "client": client_for(server)}
        exec(pattern.sync, names)
        printed = capsys.readouterr().out
        names["client"] = anthropic.AsyncAnthropic(api_key="dummy", base_url=server.url)
        exec(
            f"async def main():\n async with client:\n{textwrap.indent(pattern.async_, '  ')}",
            names,
        )
        thread.submit(asyncio.run, names["main"]()).result()
    assert printed
    assert capsys.readouterr().out == printed
    assert ("ping" in printed) == (pattern.name == "raw-sse")


def streaming_text():
    return streaming(turns("text")[0].body)


@pytest.mark.parametrize("error", load().error_types, ids=lambda error: error.name)
def test_the_sdk_retries_the_statuses_marked_retry_and_waits_as_told(error):
    client, requests = answering(
        *(httpx2.Response(error.http, headers={"retry-after": "7"}) for _ in range(3))
    )
    with mock.patch("time.sleep") as sleep, pytest.raises(anthropic.APIStatusError):
        client.messages.create(**REQUEST, stream=True)
    assert len(requests) == (3 if error.retry else 1)
    assert sleep.call_args_list.count(mock.call(7)) == len(requests) - 1


@pytest.mark.parametrize("code", ["enforced_spend_limit_reached", "contract_spend_limit_reached"])
def test_a_spending_cap_is_a_429_with_an_error_code(code):
    error = {"type": "rate_limit_error", "message": "No.", "details": {"error_code": code}}
    client, _ = answering(httpx2.Response(429, json={"error": error}), max_retries=0)
    with pytest.raises(anthropic.RateLimitError) as raised:
        client.messages.create(**REQUEST, stream=True)
    assert raised.value.error_code == code
    assert "SpendLimitReached" in type(raised.value.details).__name__


def test_text_stream_cannot_be_called():
    client, _ = answering(streaming_text())
    with client.messages.stream(**REQUEST) as stream, pytest.raises(TypeError):
        stream.text_stream()


def test_the_sdk_drops_content_that_is_named_ping():
    body = turns("text")[0].body.replace("event: content_block_delta", "event: ping")
    with serve_bodies(body) as server:
        events = list(client_for(server).messages.create(**REQUEST, stream=True))
    assert "content_block_delta" not in [event.type for event in events]


def test_output_format_raises_before_the_stop_reason_and_a_minimum_is_only_described():
    class Tide(pydantic.BaseModel):
        metres: float = pydantic.Field(ge=0)

    with (
        ReplayServer(turns("structured-cut")) as server,
        client_for(server).messages.stream(**REQUEST, output_format=Tide) as stream,
    ):
        with pytest.raises(pydantic.ValidationError):
            stream.until_done()
        assert stream.current_message_snapshot.stop_reason is None
    metres = anthropic.transform_schema(Tide)["properties"]["metres"]
    assert "minimum" not in metres
    assert "minimum" in metres["description"]


@pytest.mark.parametrize("defer", [False, True])
def test_an_eager_tool_runs_before_message_stop_unless_it_is_deferred(defer):
    log = []

    @anthropic.beta_tool
    def get_tide(port: str) -> str:
        """The next high tide."""
        log.append("tool")
        return "14:05"

    with ReplayServer(turns("parallel-tools")) as server:
        runner = client_for(server).beta.messages.tool_runner(
            **REQUEST, tools=[get_tide], stream=True, run_tools_eagerly=True, max_iterations=1
        )
        for stream in runner:
            for event in stream:
                if event.type == "message_stop":
                    log.append("stop")
                elif defer and event.type == "content_block_start" and event.index:
                    runner.defer_tool_call(event.content_block)
    assert log == (["stop", "tool", "tool"] if defer else ["tool", "tool", "stop"])


def test_a_beta_request_has_headers_for_a_gateway_to_forward():
    client, requests = answering(streaming_text())
    list(client.beta.messages.create(**REQUEST, stream=True, betas=["some-beta"]))
    assert {"anthropic-version", "anthropic-beta"} <= requests[0].headers.keys()


def test_vertex_takes_the_model_in_the_url_and_reads_plain_sse():
    options = {"region": "global", "project_id": "p", "access_token": "dummy"}
    client, requests = answering(streaming_text(), client=anthropic.AnthropicVertex, **options)
    assert list(client.messages.create(**REQUEST, stream=True))[-1].type == "message_stop"
    assert requests[0].url.path.endswith(f"/{REQUEST['model']}:streamRawPredict")
    assert "model" not in json.loads(requests[0].content)


def test_where_pings_and_metrics_are_in_the_cloud_recordings(corpus):
    vertex = [file.read_text("utf-8") for file in (corpus / "cloud").rglob("*.sse")]
    starts = [re.findall(r"(?m)^event: (\w+)", body)[:2] for body in vertex]
    assert starts == [["message_start", "ping"]] * 5
    [bedrock] = (corpus / "bedrock").iterdir()
    chunks = re.findall(rb'"bytes":"([^"]+)', bedrock.read_bytes())
    events = [json.loads(base64.b64decode(chunk)) for chunk in chunks]
    assert "ping" not in [event["type"] for event in events]
    assert events[-1].keys() == {"type", "amazon-bedrock-invocationMetrics"}
