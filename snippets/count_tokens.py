"""Count a response's tokens, with the cache, server tools and extra model runs."""

from typing import Any

import anthropic


def totals(usage: dict[str, Any]) -> dict[str, int]:
    # Compaction, an advisor or a fallback runs a model again. Only `iterations` lists every run.
    runs = usage.get("iterations") or [usage]
    uncached = sum(run["input_tokens"] for run in runs)
    read = sum(run.get("cache_read_input_tokens", 0) for run in runs)
    written = sum(run.get("cache_creation_input_tokens", 0) for run in runs)
    return {
        "input": uncached + read + written,
        "uncached": uncached,
        "cache read": read,
        "cache write": written,
        "output": sum(run["output_tokens"] for run in runs),
        "web searches": usage.get("server_tool_use", {}).get("web_search_requests", 0),
    }


def count(client: anthropic.Anthropic, question: str) -> dict[str, int]:
    usage: dict[str, Any] = {}
    stop_reason, is_complete = None, False
    with client.beta.messages.create(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        cache_control={"type": "ephemeral"},
        tools=[{"type": "web_search_20250305", "name": "web_search", "max_uses": 3}],
        messages=[{"role": "user", "content": question}],
        betas=["compact-2026-01-12"],  # Optional: with the next line, it turns compaction on.
        context_management={"edits": [{"type": "compact_20260112"}]},
        stream=True,
    ) as stream:
        for event in stream:
            if event.type == "message_start":
                usage = event.message.usage.to_dict(exclude_none=True)
                stop_reason = event.message.stop_reason
                print(f"at the start  {usage['input_tokens']} in, {usage['output_tokens']} out")
            elif event.type == "message_delta":  # Its counts are totals: replace, never add.
                usage |= event.usage.to_dict(exclude_none=True)
                stop_reason = event.delta.stop_reason or stop_reason
            elif event.type == "message_stop":
                is_complete = True
    if not is_complete:
        raise EOFError("The stream was cut, so the counts are not final.")
    counts = totals(usage)
    for name, number in counts.items():  # Before the last check: an unfinished answer counts too.
        print(f"{name:<14}{number}")
    if stop_reason not in ("end_turn", "stop_sequence", "tool_use"):
        raise RuntimeError(f"The answer stopped short: {stop_reason}.")
    return counts


if __name__ == "__main__":
    count(anthropic.Anthropic(), "How big are the tides in São Luís?")
