"""The `anthropic_replay` fixture: first from inside a test, then the verdicts of a whole run."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from xml.etree import ElementTree

import anthropic
import httpx2
import pytest

from streamref import check
from streamref.errors import StreamrefError
from streamref.replay.loopback import LoopbackServer
from streamref.site.serve import SiteHandler
from tests.support import REQUEST, ROOT, client_for, run, without_nulls

BLOCKS = [
    {"type": "thinking", "thinking": "Look it up."},
    {"type": "redacted_thinking"},
    "One moment.",
    {"type": "server_tool_use", "name": "web_search", "input": {"query": "maré"}},
    {"type": "web_search_tool_result", "content": []},
    {"type": "tool_use", "name": "tide", "input": {"port": "São Luís"}},
    {"type": "tool_use", "name": "clock"},
]


def streamed(**options):
    with anthropic.Anthropic(**options).messages.stream(**REQUEST) as stream:
        return stream.get_final_message()


def test_other_traffic_may_follow_a_redirect(anthropic_replay, tmp_path):
    (tmp_path / "folder").mkdir()
    with LoopbackServer(0, partial(SiteHandler, directory=tmp_path)) as server:
        response = httpx2.get(f"{server.url}/folder", follow_redirects=True)
    assert (response.status_code, len(response.history)) == (200, 1)


def test_sync_and_async_clients_get_one_message_with_or_without_streaming(anthropic_replay):
    async def both():
        async with (
            anthropic.AsyncAnthropic() as client,
            client.messages.stream(**REQUEST) as stream,
        ):
            return [await stream.get_final_message(), await client.messages.create(**REQUEST)]

    queued = [anthropic_replay.reply(BLOCKS) for _ in range(4)]
    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop.
        got = thread.submit(asyncio.run, both()).result()
    got += [streamed(), anthropic.Anthropic().messages.create(**REQUEST)]
    for ours, theirs in zip(queued, got, strict=True):
        assert without_nulls(theirs.to_dict())["content"] == ours["content"]
        assert (theirs.id, theirs.stop_reason) == (ours["id"], "tool_use")
        assert theirs.model == REQUEST["model"]
        assert theirs.usage.input_tokens > 0 and theirs.usage.output_tokens > 0
    ids = [block["id"] for message in queued for block in message["content"] if "id" in block]
    assert len(set(ids)) == 12
    assert [bool(r.get("stream")) for r in anthropic_replay.requests] == [True, False] * 2


def test_a_reply_is_a_stream_with_no_finding(anthropic_replay):
    anthropic_replay.reply(BLOCKS)
    create = anthropic.Anthropic().messages.with_streaming_response.create
    with create(**REQUEST, stream=True) as response:
        report = check(response.read())
    assert (report["verdict"], report["findings"]) == ("complete", [])


def test_what_is_given_is_kept(anthropic_replay):
    given = {"id": "msg_1", "model": "other", "stop_reason": "max_tokens"}
    call = {"type": "tool_use", "id": "toolu_1", "name": "tide", "partial_json": '{"port": "Na'}
    anthropic_replay.reply(call, usage={"input_tokens": 7}, **given)
    message = streamed()
    assert message.to_dict().items() >= given.items()
    assert (message.usage.input_tokens, message.content[0].id) == (7, "toolu_1")
    anthropic_replay.reply(message.content)
    assert streamed().content[0].id == "toolu_1"


@pytest.mark.parametrize("stream", [True, False])
def test_a_reply_has_what_the_api_sends_with_its_stop_reason(anthropic_replay, stream):
    def sent(content, request=(), **fields):
        anthropic_replay.reply(content, **fields)
        create = client_for(anthropic_replay).beta.messages.with_raw_response.create
        response = create(**REQUEST, **dict(request), betas=["x"], stream=stream).http_response
        if not stream:
            return response.json()
        report = check(response.read())
        assert report["verdict"] == "complete"
        return report["messages"][0]

    assert sent("x")["stop_details"] is None
    assert sent("x", stop_reason="refusal")["stop_details"]["type"] == "refusal"
    assert sent("x", {"stop_sequences": ["."]}, stop_reason="stop_sequence")["stop_sequence"] == "."
    summary = {"type": "compaction", "content": "So far.", "signature": "c2ln"}
    assert sent(summary).items() >= {"stop_reason": "compaction", "content": [summary]}.items()
    cut = {"type": "tool_use", "name": "tide", "partial_json": '{"po'}
    assert ("partial_json" in sent(cut, stop_reason="max_tokens")["content"][0]) == stream
    paused = sent(cut, {"resumption": {"type": "enabled"}}, stop_reason="max_tokens")
    assert paused["stop_details"] == {"type": "max_tokens", "resumption": {"type": "unavailable"}}
    assert (paused["content"], paused["incomplete_content"][0]["partial_json"]) == ([], '{"po')


def test_a_broken_response_is_used_once(anthropic_replay):
    anthropic_replay.reply("High tide is at 14:05 today.", fault="cut", after=4)
    anthropic_replay.recording("text", fault="error")
    anthropic_replay.recording("refusal")
    assert streamed().content[0].text == "High tide is at "
    with pytest.raises(anthropic.APIStatusError, match="Overloaded"):
        streamed()
    assert streamed().stop_reason == "refusal"


@pytest.mark.parametrize(
    ("status", "kind"),
    [(429, "rate_limit_error"), (529, "overloaded_error"), (503, "api_error")],
)
def test_an_error_has_the_apis_body(anthropic_replay, status, kind):
    anthropic_replay.error(status, "Later.", retry_after=30)
    with pytest.raises(anthropic.APIStatusError) as raised:
        streamed(max_retries=0)
    error = raised.value
    assert (error.status_code, error.response.headers["retry-after"]) == (status, "30")
    assert error.body["error"] == {"type": kind, "message": "Later."}
    assert error.body["request_id"] == error.request_id


def test_the_fault_error_takes_a_type(anthropic_replay):
    anthropic_replay.reply("Hi", fault="error", error_type="api_error")
    anthropic_replay.recording("text", fault="error", error_type="rate_limit_error")
    with pytest.raises(anthropic.APIStatusError) as raised:
        streamed()
    assert (raised.value.status_code, raised.value.type) == (200, "api_error")
    with pytest.raises(anthropic.RateLimitError):
        client_for(anthropic_replay).messages.create(**REQUEST)


def test_a_refused_request_uses_up_nothing_and_the_check_can_be_turned_off(anthropic_replay):
    thought, call = anthropic_replay.reply([BLOCKS[0], BLOCKS[-1]])["content"]
    anthropic_replay.reply("Done.")
    streamed()
    result = {"type": "tool_result", "tool_use_id": call["id"]}
    blocks = [thought | {"signature": ""}, call]
    turn = [{"role": "assistant", "content": blocks}, {"role": "user", "content": [result]}]
    request = REQUEST | {"messages": REQUEST["messages"] + turn}
    with pytest.raises(anthropic.BadRequestError, match="no `signature`"):
        anthropic.Anthropic().messages.create(**request)
    anthropic_replay.check_requests = False
    assert anthropic.Anthropic().messages.create(**request).content[0].text == "Done."


@pytest.mark.exhaustive
def test_a_subprocess_reaches_it(anthropic_replay):
    anthropic_replay.reply("From a child.")
    assert run(sys.executable, "snippets/stream_text.py").stdout.strip() == "From a child."
    assert os.environ["ANTHROPIC_BASE_URL"] == anthropic_replay.url


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda r: r.reply("x", fault="cutt"), "Faults: error, cut"),
        (lambda r: r.reply("x", after=2), "needs a fault"),
        (lambda r: r.reply("x", error_type="api_error"), "needs a fault"),
        (lambda r: r.reply("x", fault="cut", error_type="api_error"), 'needs the fault "error"'),
        (lambda r: r.reply("x", fault="error", error_type="api"), "Types: .*api_error"),
        (lambda r: r.reply("x", fault="cut", after=-1), "0 or more"),
        (lambda r: r.reply("x", stop_resaon="refusal"), "no field 'stop_resaon'"),
        (lambda r: r.reply(None), "text or a list of blocks"),
        (lambda r: r.reply([{"text": "x"}]), "Block 0 must be"),
        (lambda r: r.reply(["x", {"type": "tool_use"}]), r"Block 1 \(tool_use\) needs 'name'"),
        (lambda r: r.reply({"type": "tool_use", "name": "n", "input": "{}"}), "must be a dict"),
        (lambda r: r.reply({"type": "text", "text": {1}}), "set is not JSON"),
        (lambda r: r.recording("txet"), "No recording or file"),
        (lambda r: r.pass_through("localhost:4000"), "an address such as"),
        (lambda r: r.pass_through("http://localhost:port"), "an address such as"),
        (lambda r: r.error(200), "400 to 599"),
        (lambda r: r.error(429, headers={"a": "1\r\nb: 2"}), "is no header"),
        (lambda r: r.reply("x", when=["Natal"]), "a text or a function"),
        (lambda r: r.reply("x", when=asyncio.sleep), "cannot be an async function"),
        (lambda r: r.error(429, retry_after="1"), "a number of seconds"),
        (lambda r: r.recording(None), "No recording or file"),
        (lambda r: r.recording("text", delay=-1), "from 0 to 60"),
    ],
)
def test_a_mistake_is_named_and_queues_nothing(anthropic_replay, mistake, said):
    with pytest.raises(StreamrefError, match=said):
        mistake(anthropic_replay)


USER_TESTS = """
import contextlib, json, os, sys, urllib.request
import pytest

def post(path="/v1/messages", read=True, **request):
    with contextlib.suppress(OSError):
        url = os.environ["ANTHROPIC_BASE_URL"] + path
        response = urllib.request.urlopen(url, json.dumps(request).encode())
        return response.read() if read else response

def test_costs_nothing_until_used():
    loaded = {name for name in sys.modules if name.startswith(("streamref.", "anthropic"))}
    assert {name for name in loaded if name.startswith(("streamref.replay.", "anthropic"))} == {
        "streamref.replay.fixture",
        "streamref.replay.fixture.plugin",
    }
    assert "pydantic" not in sys.modules

def test_secrets_are_hidden(anthropic_replay):
    assert "secret" not in [v for k, v in os.environ.items() if k.startswith("ANTHROPIC_")]

def test_and_come_back():
    assert os.environ["ANTHROPIC_AUTH_TOKEN"] == "secret"
    assert "ANTHROPIC_BASE_URL" not in os.environ

def test_nothing_queued(anthropic_replay):
    post()

def test_other_endpoint(anthropic_replay):
    post("/v1/messages/batches")

def test_unused(anthropic_replay):
    anthropic_replay.reply("Never asked for.")

def test_unused_allowed(anthropic_replay):
    anthropic_replay.allow_unused = True
    anthropic_replay.reply("Never asked for.")

def test_swallowed_refusal(anthropic_replay):
    anthropic_replay.reply("x")
    post(messages=[{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "t"}]}])

def test_own_failure(anthropic_replay):
    assert post() == "an answer"

def test_skipped(anthropic_replay):
    anthropic_replay.reply("x")
    pytest.skip()

def test_left_stalling(anthropic_replay):
    anthropic_replay.reply("x", fault="stall")
    assert post(read=False, stream=True).status == 200

def test_starts_clean(anthropic_replay):
    anthropic_replay.recording("fallback")
    assert post() and anthropic_replay.requests == [{}]

@pytest.fixture
def late(anthropic_replay):
    yield
    post()

def test_request_in_a_teardown(late):
    pass
"""
FAILURES = {
    "test_nothing_queued": ["failure", "request 1 is one too many"],
    "test_other_endpoint": ["failure", "not POST /v1/messages/batches"],
    "test_unused": ["failure", "reply('Never asked for.')", "allow_unused", "No request came"],
    "test_swallowed_refusal": ["failure", "unexpected `tool_use_id`"],
    "test_own_failure": ["failure", "an answer", "one too many"],
    "test_skipped": ["skipped"],
    "test_request_in_a_teardown": ["error", "one too many"],
}


@pytest.mark.matrix
@pytest.mark.parametrize("options", [[], ["-n", "2", "-k", "not costs"]], ids=["alone", "xdist"])
def test_the_verdicts_of_a_users_run(tmp_path, options):
    (tmp_path / "test_app.py").write_text(USER_TESTS)
    command = (sys.executable, "-m", "pytest", "--junitxml=out.xml", *options)
    result = run(*command, cwd=tmp_path, env={"ANTHROPIC_AUTH_TOKEN": "secret"})
    cases = list(ElementTree.parse(tmp_path / "out.xml").iter("testcase"))
    said = {c.get("name"): " ".join(f"{e.tag} {e.text}" for e in c) for c in cases if len(c)}
    assert (len(cases), said.keys()) == (13 - bool(options), FAILURES.keys()), result.stdout
    for name, words in FAILURES.items():
        assert said[name].startswith(words[0]) and all(word in said[name] for word in words)
    assert "has the beta block `fallback`" in result.stdout


@pytest.mark.exhaustive
def test_the_guides_app_is_warned_once_it_drops_its_thinking(tmp_path):
    source = (ROOT / "snippets" / "test_tides.py").read_text("utf-8")
    (tmp_path / "test_tides.py").write_text(source.replace("blocks})", "blocks[1:]})"))
    output = run(sys.executable, "-m", "pytest", "-q", cwd=tmp_path).stdout
    assert "passed, 1 warning" in output and "was dropped" in output
