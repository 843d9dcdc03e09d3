"""Tests of a small tool loop. In your project, import `ask` from your own code."""

import anthropic
import pytest
from anthropic.types import MessageParam, ToolParam, ToolResultBlockParam

from streamref.replay.fixture import AnthropicReplay

TIDES = {"Natal": "13:20", "Recife": "13:45"}
TOOL: ToolParam = {"name": "get_tide", "input_schema": {"type": "object"}}


def ask(question: str) -> str:
    client = anthropic.Anthropic()
    history: list[MessageParam] = [{"role": "user", "content": question}]
    while True:
        with client.messages.stream(
            model="claude-sonnet-5-6", max_tokens=16_000, tools=[TOOL], messages=history
        ) as stream:
            if "message_stop" not in [event.type for event in stream]:
                raise EOFError("The stream was cut.")
            message = stream.get_final_message()
        if message.stop_reason == "end_turn":
            return "".join(block.text for block in message.content if block.type == "text")
        if message.stop_reason != "tool_use":
            raise ValueError(f"The answer stopped short: {message.stop_reason}.")
        results: list[ToolResultBlockParam] = [
            {"type": "tool_result", "tool_use_id": b.id, "content": TIDES[str(b.input["port"])]}
            for b in message.content
            if b.type == "tool_use"
        ]
        # Leave the thinking block out of this turn, and test_tool_loop fails.
        blocks = [block for block in message.content if block.type != "text" or block.text.strip()]
        history.append({"role": "assistant", "content": blocks})
        history.append({"role": "user", "content": results})


def test_tool_loop(anthropic_replay: AnthropicReplay) -> None:
    thinking = {"type": "thinking", "thinking": "I need the tide table."}
    call = {"type": "tool_use", "name": "get_tide", "input": {"port": "Natal"}}
    anthropic_replay.reply([thinking, call])
    anthropic_replay.reply("High tide is at 13:20.")

    assert ask("When is high tide in Natal?") == "High tide is at 13:20."
    [result] = anthropic_replay.requests[1]["messages"][-1]["content"]
    assert result["content"] == "13:20"


def test_a_rate_limit_is_retried(anthropic_replay: AnthropicReplay) -> None:
    anthropic_replay.error(429, retry_after=0)
    anthropic_replay.reply("Which port?")

    assert ask("When is high tide?") == "Which port?"


def test_half_an_answer_is_not_returned(anthropic_replay: AnthropicReplay) -> None:
    anthropic_replay.reply("High tide is at 13:20, and low tide at 19:35.", fault="cut")

    with pytest.raises(EOFError):
        ask("When are the tides in Natal?")


def test_a_refused_answer_is_not_returned(anthropic_replay: AnthropicReplay) -> None:
    anthropic_replay.reply("To open the lock, first", stop_reason="refusal")

    with pytest.raises(ValueError, match="refusal"):
        ask("How do I get into the harbour office?")
