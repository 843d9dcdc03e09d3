"""A user's tests of the apps beside this file, each of which makes its client at import."""

import cloud_app
import fastapi_app
import langchain_app
import pydantic_ai_app
import pytest
from fastapi.testclient import TestClient

ANSWER = "High tide is at 13:20."


def test_fastapi_counts_and_streams(anthropic_replay):
    anthropic_replay.reply(ANSWER)
    web = TestClient(fastapi_app.app)
    assert web.get("/chat", params={"question": "When? " * 200}).status_code == 413
    assert web.get("/chat", params={"question": "When?"}).text == ANSWER


def test_fastapi_asks_in_parallel(anthropic_replay):
    ports = ["Natal", "Recife", "Santos", "Belém", "Itajaí"]
    for port in reversed(ports):
        anthropic_replay.reply(port, when=port)
    assert TestClient(fastapi_app.app).post("/tides", json=ports).json() == ports


@pytest.mark.parametrize("app", [langchain_app, pydantic_ai_app])
def test_an_agent_calls_its_tool(anthropic_replay, app):
    call = {"type": "tool_use", "name": "tide", "input": {"port": "Natal"}}
    anthropic_replay.reply([{"type": "thinking", "thinking": "Look it up."}, call])
    anthropic_replay.reply(ANSWER, when="13:20")
    assert app.answer("When is high tide in Natal?") == ANSWER


@pytest.mark.parametrize("app", [langchain_app, pydantic_ai_app])
def test_an_agent_streams_after_a_rate_limit(anthropic_replay, app):
    anthropic_replay.error(429, retry_after=0)
    anthropic_replay.reply(ANSWER)
    assert app.answer_in_pieces("When?") == ANSWER


@pytest.mark.parametrize("cloud", cloud_app.CLIENTS)
def test_a_cloud_client_streams_after_a_rate_limit(anthropic_replay, cloud):
    anthropic_replay.error(429, retry_after=0)
    anthropic_replay.reply(ANSWER)
    assert cloud_app.answer_in_pieces(cloud, "When?") == ANSWER
