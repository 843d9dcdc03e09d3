"""Whatever `record` saves replays to the same results. The real SDK is the judge."""

import asyncio
import gzip
import json
import random
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic
import pytest

from streamref import check
from streamref.errors import StreamrefError
from streamref.relay import recorder
from streamref.replay.faults import OVERLOADED
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import responses_of
from streamref.stream.shipped import shipped_spec
from tests.relay.scripted import (
    HALF,
    KEY,
    LAST_CHUNK,
    STREAM_HEAD,
    Scripted,
    chunk,
    close,
    error,
    whole,
)
from tests.support import REQUEST, client_for, without_nulls

SOON = "retry-after-ms: 1"
JSON = "content-type: application/json"


def message(text):
    return {
        **{"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-sonnet-5"},
        **{"content": [{"type": "text", "text": text}], "stop_reason": "end_turn"},
        **{"stop_sequence": None, "usage": {"input_tokens": 1, "output_tokens": 2}},
    }


def events(text):
    return Response.of_message(message(text), shipped_spec()).body.encode()


def answer(text):
    return STREAM_HEAD, chunk(events(text)), LAST_CHUNK


def plain(text):
    return [whole(200, json.dumps(message(text)).encode(), JSON)]


def ask(client, question, stream=True):
    """What a program would see: the answer, or the exception."""
    request = REQUEST | {"messages": [{"role": "user", "content": question}]}
    try:
        if not stream:
            return client.messages.create(**request).content[0].text
        with client.messages.stream(**request) as reading:
            final = reading.get_final_message()
            return final.content[0].text if final.stop_reason else "cut"
    except anthropic.APIStatusError as failure:
        # Replay gives an id of its own to a response that was saved without one.
        said = re.sub(r"request_id: req_(replay\d+|1), ", "", failure.message)
        return failure.status_code, said, failure.response.headers.get("retry-after")
    except Exception as failure:
        return type(failure).__name__


@pytest.fixture
def recorded(tmp_path, monkeypatch):
    """Runs a program under `record` and then under replay, and returns what it saw both times."""

    def run(program, *scripts):
        seen, said = [], []

        def run_command(command, environment):
            url = environment["ANTHROPIC_BASE_URL"]
            seen.append(program(client.with_options(base_url=url)))
            return 0

        with Scripted(*scripts) as upstream:
            client = client_for(upstream).with_options(max_retries=2, api_key=KEY)
            monkeypatch.setenv("ANTHROPIC_BASE_URL", upstream.url)
            monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
            monkeypatch.setattr(recorder, "run_command", run_command)
            monkeypatch.setattr(recorder, "say", said.append)
            recorder.record(str(run.file), ["program"], force=False)
        _, run.summary, *run.cautions = said
        with ReplayServer(responses_of(str(run.file))) as server:
            assert program(client.with_options(base_url=server.url)) == seen[0]
            assert not server.replay.queue
        return seen[0]

    run.file = tmp_path / "run.sse"
    return run


def asking(*questions, stream=True, **options):
    return lambda client: [ask(client.with_options(**options), q, stream) for q in questions]


def test_a_call_whose_retries_all_failed(recorded):
    failures = [
        [error(529, f"Attempt {n}.", SOON, "retry-after: 0", "request-id: req_9")] for n in range(3)
    ]
    first, second = recorded(asking("a", "b"), *failures, answer("B"))
    assert ("Attempt 2. (request_id: req_9" in first[1], first[2], second) == (True, "0", "B")


def test_a_call_whose_retries_all_failed_and_that_the_program_repeats(recorded):
    seen = recorded(asking("a", "a"), *[[error(529, "No.", SOON)]] * 4, answer("A"))
    assert (seen[0][0], seen[1]) == (529, "A")
    assert recorded.summary == f"Saved 4 response(s) to {recorded.file}"


@pytest.mark.parametrize(
    "failure",
    [
        [error(400)],
        [error(500, "No.", "x-should-retry: false")],
        [whole(403, b"<h1>Forbidden</h1>")],
        (*HALF, LAST_CHUNK),
        (*HALF, chunk(b"event: content_block_delta\ndata: {"), close),
        (*HALF, chunk(OVERLOADED.encode()), LAST_CHUNK),
        (*answer("Whole")[:-1], close),
    ],
    ids=["400", "not-retried", "page", "cut", "drop", "error-event", "drop-at-the-end"],
)
def test_a_request_that_the_program_itself_repeated(recorded, failure):
    seen = recorded(asking("a", "a", "a", "b"), failure, answer("A"), answer("Again"), answer("B"))
    assert seen[1:] == ["A", "Again", "B"]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("failure", "stream", "raised"),
    [
        ([close], True, "APIConnectionError"),
        ([plain("A")[0][:-9], close], False, "APIConnectionError"),
        ([], False, "APITimeoutError"),
        (HALF, True, "Timeout"),
        (answer("Whole")[:-1], True, "Timeout"),
    ],
    ids=["no-response", "half-a-message", "timeout", "stall", "held-open"],
)
def test_a_connection_that_failed_before_the_program_asked_again(recorded, failure, stream, raised):
    program = asking("a", "a", stream=stream, max_retries=0, timeout=2)
    first, second = recorded(program, failure, (answer if stream else plain)("A"))
    assert (raised in first, second) == (True, "A")


def answering_in_any_order(request):
    question = re.search(rb'"content": ?"(\w+)"', request)[1].decode()
    if question.endswith("7") or (question.endswith("3") and b"retry-count: 0" in request):
        return [error(529, question, SOON)]
    return random.random() / 20, *(answer if b'"stream"' in request else plain)(question.upper())


def test_20_concurrent_calls_each_get_their_own_answer(recorded):
    def program(client):
        order = random.sample(range(20), 20)
        with ThreadPoolExecutor(20) as pool:
            return dict(pool.map(lambda n: (n, ask(client, f"q{n}", stream=n % 4 > 0)), order))

    seen = recorded(program, answering_in_any_order)
    assert all(seen[n] == f"Q{n}" or (n % 10 == 7 and f"q{n}" in seen[n][1]) for n in range(20))
    assert "at the same time" in recorded.cautions[0]


@pytest.mark.exhaustive
def test_20_concurrent_calls_of_the_async_client(recorded):
    async def program(url):
        async def one(number):
            messages = [{"role": "user", "content": f"q{number}0"}]
            await asyncio.sleep(random.random() / 20)
            async with client.messages.stream(**REQUEST | {"messages": messages}) as stream:
                return await stream.get_final_text()

        async with anthropic.AsyncAnthropic(base_url=url, api_key=KEY) as client:
            return await asyncio.gather(*map(one, range(20)))

    def run(client):
        # Playwright may keep an event loop in the main thread, which asyncio.run would refuse.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, program(client.base_url)).result()

    assert recorded(run, answering_in_any_order) == [f"Q{n}0" for n in range(20)]


def test_a_request_that_has_changed_since_gets_its_answer_by_order(recorded):
    recorded(asking("a", "b"), answer("A"), answer("B"))
    assert (check(recorded.file.read_bytes())["findings"], recorded.cautions) == ([], [])
    with ReplayServer(responses_of(str(recorded.file))) as server:
        assert asking("c", "d")(client_for(server)) == ["A", "B"]
    assert [r.body.encode() for r in responses_of(str(recorded.file), wire=True)] == [
        events("A"),
        events("B"),
    ]


def test_gzipped_responses_are_accepted(recorded):
    def packed(status, body, kind):
        return [whole(status, gzip.compress(body), kind, "content-encoding: gzip")]

    scripts = (
        packed(200, events("A"), "content-type: text/event-stream"),
        packed(200, json.dumps(message("B")).encode(), JSON),
        packed(400, error(400).partition(b"\r\n\r\n")[2], JSON),
    )
    seen = recorded(lambda c: [ask(c, "a"), ask(c, "b", stream=False), ask(c, "c")[0]], *scripts)
    assert seen == ["A", "B", 400]


def test_a_key_that_the_upstream_quotes_is_not_saved(recorded):
    program = lambda client: [ask(client, "a")[0], ask(client, "b")]  # noqa: E731
    assert recorded(program, [error(401, f"Bad key {KEY}.")], answer("B")) == [401, "B"]
    assert KEY not in recorded.file.read_text("utf-8")


def test_an_answer_that_holds_the_key_is_replayed_as_it_came(recorded):
    said = "Run `ollama pull`"
    assert recorded(asking("a", api_key="ollama"), answer(said)) == [said]


def test_what_was_not_saved_is_named(recorded):
    def program(client):
        client.messages.count_tokens(model="claude-sonnet-5", messages=REQUEST["messages"])
        return ask(client, "a")

    recorded(program, [whole(200, b'{"input_tokens": 9}', JSON)], answer("A"))
    assert recorded.cautions == ["Passed on, but not saved: POST /v1/messages/count_tokens."]


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ((*answer("A")[:-1], close), "the connection was dropped"),
        ((STREAM_HEAD, chunk(events("A").replace(b"\n\n", b"\n")), LAST_CHUNK), "malformed"),
        ([whole(200, b"?", "content-encoding: br")], "compressed with br"),
        (plain("A"), "though a stream was asked for"),
    ],
    ids=["drop-at-the-end", "no-blank-lines", "brotli", "not-a-stream"],
)
def test_what_would_replay_differently_is_not_saved(recorded, script, said):
    with pytest.raises(StreamrefError, match=said):
        recorded(asking("a"), script)


def test_real_messages_that_were_not_streamed_come_back_equal(recorded, live_files):
    reports = (check(file.read_bytes()) for file in live_files)
    messages = [m for r in reports if r["verdict"] == "complete" for m in r["messages"]]
    # Without streaming, the API never sends a tool call whose input is unfinished.
    messages = [m for m in messages if not any("partial_json" in block for block in m["content"])]

    def program(client):
        created = (client.beta.messages.create(**REQUEST) for _ in messages)
        return [without_nulls(one.to_dict(mode="json", warnings=False)) for one in created]

    scripts = ([whole(200, json.dumps(message).encode(), JSON)] for message in messages)
    assert len(recorded(program, *scripts)) == len(messages) > 0


def test_an_error_in_an_old_recording_is_still_an_http_error(tmp_path):
    failure = '{"type":"error","error":{"type":"x","message":"No."},"http_status":422}'
    turns = f": streamref-turn\n\nevent: error\ndata: {failure}\n\n: streamref-turn\n\n"
    (tmp_path / "old.sse").write_bytes(
        f": streamref-recording: 1\n\n{turns}".encode() + events("B")
    )
    with ReplayServer(responses_of(str(tmp_path / "old.sse"))) as server:
        first, second = asking("a", "b")(client_for(server))
    assert (first[0], second) == (422, "B")
