"""Every snippet, on every recording and broken example: success must mean a whole answer.

What a stream holds is read here with a few lines of JSON parsing, not with the project's checker
or the SDK, so that a fault in either cannot hide one in a snippet. The checker only says which
streams break the protocol: assemble_message.py alone guards against those.
"""

import asyncio
import json
import os
import re
import runpy
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from unittest import mock

import pytest

from streamref import check, paths
from streamref.errors import StreamrefError
from streamref.replay.environment import keyless
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import names, open_recording, responses_of
from streamref.stream.shipped import shipped_spec
from tests.support import CAPTURES, REPORTED, run, run_snippet, sdk_reading, turns

# What each snippet passes on from a response, and so must not lose.
TEXT, CALLS, EVENTS = "text", "calls", "events"
PASSES_ON = {
    "assemble_message.py": {TEXT, CALLS},
    "cancel.py": {TEXT},
    "cancel_async.py": {TEXT},
    "citations.py": {TEXT},
    "compact.py": set(),
    "continue_answer.py": {TEXT},
    "conversation.py": {TEXT},
    "count_tokens.py": set(),
    "curl_stream.sh": {EVENTS},
    "deadline.py": {TEXT},
    "final_message.py": {TEXT},
    "helper_events.py": {EVENTS},
    "long_turn.py": {TEXT},
    "raw_sse.py": {EVENTS},
    "response_headers.py": set(),
    "resume.py": {TEXT},
    "retry.py": {TEXT, CALLS},
    "stream_text.py": {TEXT},
    "stream_text_async.py": {TEXT},
    "streamed_twin.py": {TEXT},
    "structured_output.py": {TEXT},
    "test_tides.py": set(),
    "thinking_relay.py": {TEXT},
    "tool_arguments.py": {CALLS},
    "tool_loop.py": {TEXT, CALLS},
    "tool_preview.py": {CALLS},
    "tool_runner.py": {TEXT, CALLS},
    "typed_events.py": {EVENTS},
}
# Each snippet must also succeed somewhere, or failing on everything would pass.
SUCCEEDS_ON = {
    "cancel.py": "a short answer",
    "compact.py": "compaction-on-demand",
    "structured_output.py": "structured",
}
# These would go on for one more response, so they get one that ends well.
GOES_ON = {"continue_answer.py", "long_turn.py", "test_tides.py", "tool_loop.py", "tool_runner.py"}
# These read the lines of the stream. Every other snippet sees only what the SDK yields.
READS_RAW = {"curl_stream.sh", "raw_sse.py", "tool_arguments.py"}
[ANSWER] = turns("text")


@cache
def streams():
    """Each stream's name, whether it is a beta recording, and its responses."""
    found = []
    for name in names():
        is_beta = open_recording(name).about["en"].startswith("Beta")
        found.append((name, is_beta, responses_of(name)))
    captures = [f for kind in ("broken", "cut", "risky") for f in (CAPTURES / kind).iterdir()]
    captures += (f for kind in ("bodies", "suspect") for f in (REPORTED / kind).iterdir())
    for file in sorted([*paths.EXAMPLES.iterdir(), *captures]):
        found.append((f"{file.parent.name}/{file.name}", False, as_sent(file)))
    # A gateway's commonest fault: the answer goes to the index that the thinking had.
    for name, recording, index in [
        ("text on the thinking's index", "thinking-text", 1),
        ("two calls on one index", "parallel-tools", 2),
    ]:
        body = turns(recording)[0].body.replace(f'"index":{index}', f'"index":{index - 1}')
        found.append((name, False, [Response.of_body(body.encode())]))
    for kind in dict.fromkeys(event["type"] for event in ANSWER.events):
        kept = tuple(frame for frame in ANSWER.frames if not frame.startswith(f"event: {kind}"))
        found.append((f"no {kind}", False, [Response(kept)]))
    [refusal] = turns("refusal")
    found.append(("a refusal, then a cut", False, [Response(refusal.frames[:-1])]))
    spec = shipped_spec()
    for name in ("text", "parallel-tools", "pause-turn"):
        message = turns(name)[0].message(spec)
        message["content"][:0] = [{"type": "text", "text": text} for text in ("", "\n\n")]
        found.append((f"{name} with blank blocks", False, [Response.of_message(message, spec)]))
    short = ANSWER.message(spec) | {"content": [{"type": "text", "text": "At 14:05."}]}
    return [*found, ("a short answer", False, [Response.of_message(short, spec)])]


@cache
def breaks_the_protocol(body):
    return check(body, wire=True)["verdict"] == "malformed"


def as_sent(file):
    """With the status and headers that the file has. What replay cannot open is sent as a body."""
    try:
        responses = responses_of(str(file), wire=True)
    except StreamrefError:
        return [Response.of_body(file.read_bytes())]
    # A file from `watch` may end in a stall, which would hold each snippet for the SDK's timeout.
    return [replace(r, ending="end") if r.ending == "stall" else r for r in responses]


def is_hidden_by_the_sdk(frame):
    """Data that has no name, or is named "ping". A test below shows that it leaves no trace."""
    return "event: ping" in frame or "event:" not in frame


def events_of(response, is_raw):
    if response.status != 200:
        return []
    events = []
    for frame in re.split(r"\r?\n\r?\n", response.body):
        data = "\n".join(re.findall(r"(?m)^data: ?(.*)", frame))
        try:
            event = json.loads(data)
        except ValueError:
            event = None
        if isinstance(event, dict) and (is_raw or not is_hidden_by_the_sdk(frame)):
            events.append(event)
    return events


def pieces(events, key):
    deltas = [e["delta"] for e in events if "delta" in e and not e.get("replayed")]
    return [delta[key] for delta in deltas if delta.get(key)]


def arguments_of(events):
    """The JSON text of each call that the client must run, even where two share an index."""
    calls, at = [], defaultdict(lambda: calls.append([]) or calls[-1])
    for event in events:
        if event["type"] == "content_block_start":
            at.pop(event["index"], None)
            if event["content_block"]["type"].endswith("_tool_use"):  # The API runs these.
                at[event["index"]] = []
        elif "partial_json" in event.get("delta", {}):
            at[event["index"]].append(event["delta"]["partial_json"])
        elif event.get("incomplete"):
            at[event["index"]].clear()
    return [text for text in map("".join, calls) if text]


def has_empty_text(messages):
    blocks = (b for turn in messages if isinstance(turn["content"], list) for b in turn["content"])
    return any(block["type"] == "text" and not block["text"].strip() for block in map(dict, blocks))


def relay(server):
    """The relay's events, as if it were a script that succeeds on "done"."""

    async def collect():
        module = runpy.run_path(str(paths.SNIPPETS / "thinking_relay.py"))
        async with module["client"]:
            events = [event async for event in module["ask"]("When is high tide?")]
        assert not any(map(has_empty_text, module["histories"].values()))  # For the next request.
        return events

    with mock.patch.dict(os.environ, keyless(server.url)), ThreadPoolExecutor(1) as thread:
        *shown, last = thread.submit(asyncio.run, collect()).result()
    return "".join(e["text"] for e in shown), None if last["type"] == "done" else last["text"]


def tides(server):
    """The function that the example tests try, as if it were a script."""
    ask = runpy.run_path(str(paths.SNIPPETS / "test_tides.py"))["ask"]
    with mock.patch.dict(os.environ, keyless(server.url)):
        try:
            return ask("When is high tide?"), None
        except Exception as error:
            return "", repr(error)


def curl(server):
    env = {"ANTHROPIC_BASE_URL": server.url, "ANTHROPIC_API_KEY": "dummy"}
    result = run("bash", "snippets/curl_stream.sh", env=env)
    return result.stdout, result.stderr if result.returncode else None


def wrong_requests(snippet, requests, responses):
    """What the snippet sent against the guides' rules, whether or not it then succeeded."""
    found = ["it sent an empty text block" for r in requests if has_empty_text(r["messages"])]
    if snippet in GOES_ON:
        for response in responses[: len(requests) - 1]:
            reasons = pieces(events_of(response, is_raw=False), "stop_reason")
            found += [f"it went on after {r}" for r in reasons if r in ("end_turn", "refusal")]
    return found


def faults(snippet, responses):
    """What this snippet does wrong on these responses, or None if it rightly reports a failure."""
    before = [ANSWER] * (snippet == "streamed_twin.py")  # For its request without streaming.
    responses = [*before, *responses, *[ANSWER] * (snippet in GOES_ON)]
    with ReplayServer(responses) as server:
        special = {"thinking_relay.py": relay, "test_tides.py": tides, "curl_stream.sh": curl}
        output, failure = special.get(snippet, partial(run_snippet, snippet))(server)
    found = wrong_requests(snippet, server.requests, responses)
    if failure is not None:
        assert isinstance(failure, str) and failure.strip(), "a failure must say what went wrong"
        return found or None

    passes_on = PASSES_ON[snippet]
    used = responses[len(before) : len(server.requests)]
    read = [events_of(response, snippet in READS_RAW) for response in used]
    kinds = [event.get("type") for event in read[-1]]
    if "error" in kinds or not {"message_start", "message_stop"} <= {*kinds}:
        found.append("the stream was not whole")
    finished = {"compaction"} if snippet == "compact.py" else {"end_turn", "stop_sequence"}
    if passes_on != {TEXT} and snippet not in GOES_ON:
        finished.add("tool_use")
    if (reason := [None, *pieces(read[-1], "stop_reason")][-1]) not in finished:
        found.append(f"the stop reason was {reason}")
    if any("refusal" in pieces(events, "stop_reason") for events in read):
        found.append("a response was refused")

    shown = re.sub(r"\\n|\W", "", output)  # Snippets quote and escape in different ways.
    for events in read[-1:] if snippet == "retry.py" else read:
        expected = pieces(events, "text") if passes_on & {TEXT, EVENTS} else []
        if EVENTS in passes_on:
            expected += pieces(events, "partial_json")
        for text in arguments_of(events) if CALLS in passes_on else []:
            if '"is_error": true' in json.dumps(server.requests[-1]):
                continue  # The loop told the model that the call failed.
            try:
                expected += [str(value)[-12:] for value in json.loads(text).values()]
            except ValueError:
                found.append(f"it accepted the input {text}")
        found += [f"it lost {p!r}" for p in expected if re.sub(r"\W", "", p) not in shown]
    return found


def test_every_snippet_that_reads_a_stream_is_listed():
    files = [*paths.SNIPPETS.glob("*.py"), *paths.SNIPPETS.glob("*.sh")]
    assert {file.name for file in files} - {"emitter.py"} == PASSES_ON.keys()


@pytest.mark.parametrize("name", ["event: ping\n", "event: content_block_delta\n\n", ""])
def test_no_snippet_could_notice_data_that_the_sdk_hides(name):
    """The one loss that the next test must allow: the SDK yields what it would without the data."""
    delta = next(frame for frame in ANSWER.frames if "text_delta" in frame)
    misnamed = name + delta.partition("\n")[2]
    assert is_hidden_by_the_sdk(misnamed.split("\n\n")[-2])
    without = sdk_reading(ANSWER.body.replace(delta, ""))
    assert sdk_reading(ANSWER.body.replace(delta, misnamed)) == without != sdk_reading(ANSWER.body)


@pytest.mark.exhaustive
@pytest.mark.filterwarnings("ignore")  # The SDK warns about each malformed event.
@pytest.mark.parametrize("snippet", PASSES_ON)
def test_success_means_that_nothing_was_lost_refused_or_cut(snippet):
    uses_beta = ".beta.messages" in (paths.SNIPPETS / snippet).read_text("utf-8")
    is_strict = snippet == "assemble_message.py"
    with (
        mock.patch("random.uniform", return_value=0),
        # The SDK waits before it retries an HTTP error, for as long as the capture's headers say.
        mock.patch("anthropic._base_client.BaseClient._calculate_retry_timeout", return_value=0),
        mock.patch("sys.argv", [snippet]),
    ):
        results = {
            name: faults(snippet, responses)
            for name, is_beta, responses in streams()
            if uses_beta or not is_beta
            if is_strict or not any(breaks_the_protocol(each.body) for each in responses)
        }
    assert {name: found for name, found in results.items() if found} == {}
    assert results[SUCCEEDS_ON.get(snippet, "text")] == []
