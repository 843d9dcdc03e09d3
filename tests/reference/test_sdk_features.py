"""What the guides say of the SDK's threads, middleware, timeout and headers, on the real SDK."""

import json

import anthropic
import httpx2
import pytest

from tests.reference.clients import answering, streaming
from tests.support import REQUEST, sse, turns

[ANSWER], [CALLS, *_], [REFUSAL] = turns("text"), turns("parallel-tools"), turns("refusal")


def runner_requests(*responses, **options):
    @anthropic.beta_tool
    def get_tide(port: str) -> str:
        """The next high tide."""
        return "14:05"

    client, requests = answering(*responses)
    runner = client.beta.messages.tool_runner(**REQUEST, tools=[get_tide], stream=True, **options)
    assert runner.until_done().stop_reason == "end_turn"
    return [json.loads(request.content) for request in requests]


def roles(request):
    return [turn["role"] for turn in request["messages"]]


def test_the_runner_sends_only_the_new_turn_unless_threads_are_off():
    first, second = runner_requests(streaming(CALLS.body), streaming(ANSWER.body))
    assert first["thread"] == {"type": "create"}
    assert second["thread"]["previous_message_id"] == CALLS.events[0]["message"]["id"]
    assert roles(second) == ["user"]
    assert "tools" not in second

    _, second = runner_requests(streaming(CALLS.body), streaming(ANSWER.body), thread=False)
    assert "thread" not in second
    assert roles(second) == ["user", "assistant", "user"]


def test_the_runner_sends_the_whole_history_to_a_server_that_refuses_threads():
    details = {"error_code": "thread_unsupported_request"}
    error = {"type": "invalid_request_error", "message": "No threads.", "details": details}
    refused = httpx2.Response(400, json={"type": "error", "error": error})
    *_, last = runner_requests(refused, streaming(CALLS.body), streaming(ANSWER.body))
    assert "thread" not in last
    assert roles(last) == ["user", "assistant", "user"]


@pytest.mark.parametrize(("options", "seconds"), [({}, 300), ({"timeout": 20}, 20)])
def test_a_stream_may_be_silent_for_300_seconds_by_default(options, seconds):
    client, requests = answering(streaming(ANSWER.body), **options)
    list(client.messages.create(**REQUEST, stream=True))
    assert requests[0].extensions["timeout"]["read"] == seconds


def test_the_helper_drops_bedrocks_metrics():
    metrics = {"amazon-bedrock-invocationMetrics": {"inputTokenCount": 12}}
    body = sse(*ANSWER.events[:-1], ANSWER.events[-1] | metrics)
    client, _ = answering(streaming(body), streaming(body))
    assert list(client.messages.create(**REQUEST, stream=True))[-1].model_extra == metrics
    with client.messages.stream(**REQUEST) as stream:
        assert "invocationMetrics" not in list(stream)[-1].to_json()


def test_the_headers_are_there_before_the_first_event_and_on_an_error():
    headers = {"request-id": "req_1", "anthropic-ratelimit-requests-remaining": "49"}
    responses = [streaming(ANSWER.body, **headers), httpx2.Response(400, headers=headers)]
    client, _ = answering(*responses)
    with client.messages.create(**REQUEST, stream=True) as stream:
        assert headers.items() <= dict(stream.response.headers).items()
    with pytest.raises(anthropic.APIStatusError) as raised:
        client.messages.create(**REQUEST, stream=True)
    assert raised.value.request_id == "req_1"
    assert headers.items() <= dict(raised.value.response.headers).items()


def test_the_fallback_middleware_joins_two_responses_and_refuses_resumption():
    start, *_, end, stop = REFUSAL.events
    middleware = [anthropic.BetaRefusalFallbackMiddleware([{"model": "claude-opus-4-8"}])]
    responses = [streaming(sse(start, end, stop)), streaming(ANSWER.body)]
    client, requests = answering(*responses, middleware=middleware)
    with client.beta.messages.stream(**REQUEST) as stream:
        message = stream.get_final_message()
    assert [block.type for block in message.content] == ["fallback", "text"]
    assert json.loads(requests[1].content)["model"] == "claude-opus-4-8"
    with pytest.raises(anthropic.AnthropicError, match="resumption"):
        client.beta.messages.create(**REQUEST, stream=True, resumption={"type": "enabled"})


def test_the_resume_middleware_returns_an_answer_that_has_no_token():
    [cut_short, *_] = turns("max-tokens-in-text")
    middleware = [anthropic.BetaAutoResumeMiddleware(max_resumes=3)]
    client, requests = answering(streaming(cut_short.body), middleware=middleware)
    with client.beta.messages.stream(**REQUEST) as stream:
        assert stream.get_final_message().stop_reason == "max_tokens"
    assert len(requests) == 1


def test_google_cloud_takes_the_same_path_and_body_as_the_api():
    options = {"client": anthropic.AnthropicGoogleCloud, "skip_auth": True}
    client, requests = answering(streaming(ANSWER.body), **options)
    assert list(client.messages.create(**REQUEST, stream=True))[-1].type == "message_stop"
    assert requests[0].url.path == "/v1/messages"
    assert json.loads(requests[0].content) == REQUEST | {"stream": True}
