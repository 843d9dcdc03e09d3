"""Count a response's tokens, with the cache and server tools."""

import sys
from typing import Any

import anthropic

usage: dict[str, Any] = {}
finished = False

try:
    with anthropic.Anthropic().messages.create(
        model="claude-sonnet-5",
        max_tokens=4096,
        cache_control={"type": "ephemeral"},
        tools=[{"type": "web_search_20250305", "name": "web_search", "max_uses": 3}],
        messages=[{"role": "user", "content": "How big are the tides in São Luís?"}],
        stream=True,
    ) as stream:
        for event in stream:
            if event.type == "message_start":
                usage = event.message.usage.to_dict(exclude_none=True)
                print(f"at the start  {usage['input_tokens']} in, {usage['output_tokens']} out")
            elif event.type == "message_delta":  # Its counts are totals: replace, never add.
                usage |= event.usage.to_dict(exclude_none=True)
            elif event.type == "message_stop":
                finished = True
except anthropic.APIError as error:
    sys.exit(f"The stream failed, so the counts are not final: {error}")

if not finished:
    sys.exit("The stream was cut before message_stop, so the counts are not final.")

uncached = usage["input_tokens"]
read = usage.get("cache_read_input_tokens", 0)
written = usage.get("cache_creation_input_tokens", 0)
print(f"input         {uncached + read + written}")
print(f"  uncached    {uncached}\n  cache read  {read}\n  cache write {written}")
print(f"output        {usage['output_tokens']}")
print(f"web searches  {usage.get('server_tool_use', {}).get('web_search_requests', 0)}")
