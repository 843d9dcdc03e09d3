"""Bedrock and Vertex AI, with the SDK's own clients as the judge."""

import base64
import json
from functools import cache

import anthropic
import pytest
from botocore.eventstream import EventStreamBuffer
from botocore.loaders import Loader

from streamref import check
from streamref.replay import bedrock
from streamref.replay.core import Replay
from streamref.replay.sources.recording import names, responses_of
from streamref.stream.shipped import shipped_spec
from tests.support import REQUEST, client_for, without_nulls

MODEL = "arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-v1:0"
STREAM_PATH = "/model/m/invoke-with-response-stream"


@cache
def client(cloud, url):
    options = {"base_url": url, "max_retries": 0}
    if cloud == "vertex":
        return anthropic.AnthropicVertex(region="eu", project_id="p", access_token="x", **options)
    return anthropic.AnthropicBedrock(aws_region="us-east-1", api_key="x", **options)


def streamed(client, **changes):
    with client.beta.messages.stream(**REQUEST | changes, betas=["x"]) as stream:
        return stream.get_final_message()


def decoded(body):
    """The headers and the event of each frame, as botocore reads them."""
    buffer = EventStreamBuffer()
    buffer.add_data(body)
    return [
        (frame.headers, json.loads(base64.b64decode(json.loads(frame.payload)["bytes"])))
        for frame in buffer
    ]


@pytest.mark.parametrize(("cloud", "model"), [("bedrock", MODEL), ("vertex", "claude@2026")])
def test_a_cloud_client_streams_creates_and_counts(anthropic_replay, cloud, model):
    ours, call = client(cloud, anthropic_replay.url), {"type": "tool_use", "name": "maré"}
    queued = [anthropic_replay.reply(["Olá 🌊", call], when="tide") for _ in "ab"]
    got = [streamed(ours, model=model), ours.messages.create(**REQUEST | {"model": model})]
    count = ours.messages.count_tokens(model=model, messages=REQUEST["messages"]).input_tokens
    for sent, message in zip(queued, got, strict=True):
        assert without_nulls(message.to_dict())["content"] == sent["content"]
        assert (message.model, message.usage.input_tokens) == (model, count)
    assert (len(anthropic_replay.requests), len(anthropic_replay.calls)) == (2, 3)


@pytest.mark.matrix
@pytest.mark.parametrize("name", sorted({*names()} - {"cut", "error-mid-stream"}))
def test_a_recording_gives_the_same_message_on_bedrock(anthropic_replay, name):
    got = []
    for ours in (client_for(anthropic_replay), client("bedrock", anthropic_replay.url)):
        anthropic_replay.recording(name, fault="bytes")
        got.append([streamed(ours).to_dict(warnings=False) for _ in responses_of(name)])
    assert got[0] == got[1]


@pytest.mark.parametrize(
    ("fault", "raised", "said"),
    [
        ("error", anthropic.APIStatusError, "Overloaded.*serviceUnavailableException"),
        ("drop", anthropic.APIConnectionError, ""),
        ("stall-pings", anthropic.APITimeoutError, ""),  # Bedrock has no pings to keep it alive.
    ],
)
def test_a_fault_on_bedrock(anthropic_replay, fault, raised, said):
    anthropic_replay.reply("High tide is at 14:05.", fault=fault)
    with pytest.raises(raised, match=said or None):
        streamed(client("bedrock", anthropic_replay.url), timeout=0.3 if "stall" in fault else 60)


def test_an_http_error_on_bedrock_has_bedrocks_body(anthropic_replay):
    anthropic_replay.error(429, "Slow down.", retry_after=3)
    with pytest.raises(anthropic.RateLimitError) as raised:
        streamed(client("bedrock", anthropic_replay.url))
    headers = raised.value.response.headers
    assert raised.value.body == {"message": "Slow down."}
    assert (headers["x-amzn-errortype"], headers["retry-after"]) == ("ThrottlingException", "3")


def test_bedrocks_errors_are_those_of_botocore():
    shapes = Loader().load_service_model("bedrock-runtime", "service-2")["shapes"]
    for status, name in bedrock.HTTP_ERRORS.items():
        assert shapes[name]["error"]["httpStatusCode"] == status
    assert set(bedrock.STREAM_ERRORS.values()) <= shapes["ResponseStream"]["members"].keys()


def test_a_real_bedrock_response_comes_back_in_the_same_frames(corpus):
    for file in (corpus / "bedrock").iterdir():
        replay = Replay(shipped_spec(), responses_of(str(file)))
        answer = replay.handle("POST", STREAM_PATH, {}, b"{}").answer
        body = b"".join(chunk.data for chunk in answer.chunks())
        assert decoded(body) == decoded(file.read_bytes())
        assert check(body)["verdict"] == "complete"
