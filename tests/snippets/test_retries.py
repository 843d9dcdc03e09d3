import asyncio
import os
import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest import mock

import anthropic
import pytest
from botocore.loaders import Loader

from streamref import paths
from streamref.reference import load
from streamref.replay.environment import keyless
from streamref.replay.faults import Fault
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.stream.shipped import shipped_spec
from tests.snippets.failures import raised_after
from tests.support import run_snippet, serve_bodies, sse, turns

ANSWER = "High tide in São Luís is at 14:05, at about 5.8 metres."
BREAKS = [Fault(kind, after, True) for kind in ("error", "cut", "drop") for after in (0, None, 99)]
STALLS = [Fault("stall"), Fault("stall-pings")]


@pytest.fixture(autouse=True)
def jitter():
    """Takes the wait out of the backoff."""
    with mock.patch("random.uniform", return_value=0.001) as uniform:
        yield uniform


def in_thread(function, *arguments):
    """asyncio.run() needs a thread with no loop, and Playwright keeps one in the main thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def run_script(name, server):
    with mock.patch("sys.argv", [name]):
        return in_thread(run_snippet, name, server)


def ask(name, server, **options):
    function = runpy.run_path(str(paths.SNIPPETS / name))["ask"]
    with mock.patch.dict(os.environ, keyless(server.url)):
        return in_thread(asyncio.run, function("When is high tide?", **options))


@pytest.mark.parametrize("fault", BREAKS, ids=str)
def test_a_retry_repeats_no_text_and_no_tool(fault):
    with ReplayServer(turns("thinking-tool"), fault) as server:
        result = run_script("retry.py", server)
    once = "Let me check the tide table.\nrun get_tide with {'port': 'São Luís'}\n"
    assert result == (once, None)
    assert server.requests == [server.requests[0]] * 2


def test_the_draft_is_erased_before_the_next_attempt():
    drafts = []
    with ReplayServer(turns("text"), Fault("cut", 4, once=True)) as server:
        ask("retry.py", server, show=drafts.append)
    assert drafts[:3] == ["High tide", "", "High tide"]
    assert drafts[-2:] == [ANSWER, ""]


@pytest.mark.exhaustive
def test_silence_is_retried():
    with ReplayServer(turns("text", "text"), Fault("stall", once=True)) as server:
        message = ask("retry.py", server, show=len, silence=1)
    assert message.content[0].text == ANSWER


def test_the_wait_doubles_and_the_attempts_run_out():
    with (
        ReplayServer(turns("text"), Fault("error")) as server,
        mock.patch("asyncio.sleep", wraps=asyncio.sleep) as sleep,
    ):
        output, failure = run_script("retry.py", server)
    assert (output, failure[:36]) == ("", "anthropic.APIStatusError: Overloaded")
    assert len(server.requests) == 4
    assert [call.args[0] for call in sleep.call_args_list if call.args[0]] == [0.002, 0.004, 0.008]


@pytest.mark.parametrize("error", load().error_types, ids=lambda error: error.name)
def test_retries_exactly_the_errors_that_the_reference_says_to(error):
    failed = sse({"type": "error", "error": {"type": error.name, "message": "No."}})
    with serve_bodies(failed, turns("text")[0].body) as server:
        _, failure = run_script("retry.py", server)
    assert (failure is None, len(server.requests)) == (error.retry, 1 + error.retry)


def test_an_exception_frame_on_bedrock_is_retried():
    with ReplayServer(turns("text"), Fault("error", once=True)) as server:
        bedrock = partial(
            anthropic.AsyncAnthropicBedrock,
            aws_region="us-east-1",
            api_key="x",
            base_url=server.url,
        )
        with mock.patch("anthropic.AsyncAnthropic", bedrock):
            assert run_script("retry.py", server) == (ANSWER + "\n", None)
    assert len(server.requests) == 2


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_the_snippet_and_the_guide_list_every_code_of_aws_but_the_one_for_a_bad_request(language):
    shapes = Loader().load_service_model("bedrock-runtime", "service-2")["shapes"]
    codes = shapes["ResponseStream"]["members"].keys() - {"chunk"}
    listed = runpy.run_path(str(paths.SNIPPETS / "retry.py"))["TEMPORARY_ON_BEDROCK"]
    assert listed == codes - {"validationException"}
    guide = (paths.DOCS / language / "guides" / "retries.md").read_text("utf-8")
    assert set(re.findall(r"`([a-z]\w+Exception)`", guide)) == codes


@pytest.mark.parametrize("status", [500, 529])
def test_the_snippet_outlasts_errors_before_the_stream_that_the_default_client_does_not(status):
    responses = [*[Response.of_error(status, shipped_spec())] * 6, *turns("text")]
    with mock.patch("anthropic._base_client.BaseClient._calculate_retry_timeout", return_value=0):
        with ReplayServer(responses) as server:
            assert run_script("retry.py", server) == (ANSWER + "\n", None)
        with ReplayServer(responses) as server:
            assert str(status) in run_script("stream_text.py", server)[1]
    assert len(server.requests) == 3


def test_the_fix_that_check_gives_for_an_overload_works(reference):
    [fix] = (s.answer.fix["en"] for s in reference.symptoms if s.name == "overloaded")
    [client] = re.findall(r"`(anthropic.*?)`", fix)
    ask = runpy.run_path(str(paths.SNIPPETS / "stream_text.py"))["ask"]
    with (
        ReplayServer([*[Response.of_error(529, shipped_spec())] * 6, *turns("text")]) as server,
        mock.patch.dict(os.environ, keyless(server.url)),
        mock.patch("time.sleep") as sleep,
    ):
        assert ask(eval(client), "When is high tide?").content[0].text == ANSWER
    assert 17 < sum(call.args[0] for call in sleep.call_args_list) < 24  # The page says about 20.


@pytest.mark.parametrize(
    "body",
    [
        turns("max-tokens-in-tool")[0].body,
        turns("refusal")[0].body,
        (paths.EXAMPLES / "tool-input-invalid.txt").read_text("utf-8"),
    ],
    ids=["max_tokens", "refusal", "cut JSON"],
)
def test_an_unusable_whole_message_is_neither_used_nor_retried(body):
    with serve_bodies(body) as server:
        output, failure = run_script("retry.py", server)
    assert (output, len(server.requests)) == ("", 1)
    assert failure


@pytest.mark.exhaustive
@pytest.mark.parametrize("fault", STALLS, ids=str)
@pytest.mark.parametrize(
    ("name", "limits"),
    [
        ("retry.py", {"deadline": 1, "show": len}),
        ("deadline.py", {"total": 1}),
        ("deadline.py", {"total": 600, "progress": 1}),
    ],
    ids=["retry", "total", "progress"],
)
def test_a_limit_ends_a_stall_and_closes_the_request(name, limits, fault):
    with ReplayServer(turns("text"), fault) as server:
        with pytest.raises(TimeoutError):
            ask(name, server, **limits)
        assert server.client_left.wait(30)


def test_the_deadline_covers_the_backoff(jitter):
    jitter.return_value = 600
    with ReplayServer(turns("text"), Fault("error")) as server, pytest.raises(TimeoutError):
        ask("retry.py", server, show=len, deadline=0.5)


@pytest.mark.exhaustive
def test_events_reset_the_progress_limit():
    with ReplayServer(turns("thinking-text"), delay=0.2) as server:
        assert ask("deadline.py", server, total=600, progress=2).stop_reason == "end_turn"


@pytest.mark.parametrize("fault", BREAKS, ids=str)
def test_the_deadline_snippet_reports_a_broken_stream(fault):
    with ReplayServer(turns("text"), fault) as server:
        output, failure = run_script("deadline.py", server)
    assert output == ""
    assert re.match(raised_after(fault), failure)


@pytest.mark.parametrize("name", ["retry.py", "deadline.py"])
def test_one_byte_at_a_time_changes_nothing(name):
    with ReplayServer(turns("text"), Fault("bytes")) as server:
        assert run_script(name, server) == (ANSWER + "\n", None)


@pytest.mark.parametrize("fault", STALLS, ids=str)
def test_the_relay_gives_up_at_its_deadline_and_closes_the_request(fault):
    async def last_event(server):
        relay = runpy.run_path(str(paths.SNIPPETS / "thinking_relay.py"))["ask"]
        relay.__globals__["DEADLINE_SECONDS"] = 0.3
        async with relay.__globals__["client"]:
            events = [event async for event in relay("When is high tide?")]
            assert await asyncio.to_thread(server.client_left.wait, 30)
        return events[-1]

    with (
        ReplayServer(turns("text"), fault) as server,
        mock.patch.dict(os.environ, keyless(server.url)),
    ):
        last = in_thread(asyncio.run, last_event(server))
    assert last == {"type": "error", "text": "The answer took too long. Try again."}
