"""Finish a turn that runs code, pauses or changes model. Needs anthropic 2.25 or later."""

from collections.abc import Sequence
from typing import Any

import anthropic
from anthropic.types.beta import BetaMessage, BetaMessageParam

MAX_REQUESTS = 10


def to_send_back(content: Sequence[Any]) -> list[Any]:
    """Every block, except blank text and those before a fallback that the API will not take."""
    content = [block for block in content if block.type != "text" or block.text.strip()]
    last = max((i for i, block in enumerate(content) if block.type == "fallback"), default=0)
    answered = {getattr(block, "tool_use_id", None) for block in content}

    def unusable(block: Any) -> bool:
        if block.type in ("server_tool_use", "mcp_tool_use"):
            return block.id not in answered
        return block.type in ("thinking", "redacted_thinking", "connector_text", "tool_use")

    return [block for i, block in enumerate(content) if i >= last or not unusable(block)]


def read(
    client: anthropic.Anthropic, history: list[BetaMessageParam], container: str | None
) -> BetaMessage:
    message = None
    with client.beta.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        tools=[{"type": "code_execution_20260120", "name": "code_execution"}],
        container=container or anthropic.omit,
        fallbacks="default",
        betas=["server-side-fallback-2026-07-01"],
        messages=history,
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                print(event.delta.text, end="", flush=True)
            elif event.type == "message_stop":
                message = event.message
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "stop_sequence", "pause_turn"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


def finish_turn(client: anthropic.Anthropic, history: list[BetaMessageParam]) -> BetaMessage:
    """Adds each response to the history, and returns the last."""
    container = None
    for _ in range(MAX_REQUESTS):
        message = read(client, history, container)
        container = message.container.id if message.container else container
        if blocks := to_send_back(message.content):
            history.append({"role": "assistant", "content": blocks})
        print(f"\n[{message.model}, {message.stop_reason}: keep {[b.type for b in blocks]}]")
        if message.stop_reason != "pause_turn":  # A pause needs no new user turn.
            return message
    raise RuntimeError(f"No answer after {MAX_REQUESTS} requests.")


if __name__ == "__main__":
    history: list[BetaMessageParam] = [{"role": "user", "content": "Find the mean tidal range."}]
    finish_turn(anthropic.Anthropic(), history)
