import json
from typing import Any

from langchain.agents import AgentState, create_agent
from langchain.agents.middleware import after_model
from langchain.messages import AIMessageChunk, HumanMessage


def save_note(title: str = "", text: str = "") -> str:
    """Save a note."""
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


@after_model
def require_whole(state: AgentState[Any], runtime: object) -> None:
    message = state["messages"][-1]
    reason = message.response_metadata.get("stop_reason")  # None after a cut.
    if reason not in ("end_turn", "tool_use"):
        raise RuntimeError(f"The answer stopped short: {reason}.")
    for block in message.content:
        if isinstance(block, dict):
            json.loads(block.get("partial_json") or "{}")  # Raises on unfinished JSON.


agent = create_agent(
    "anthropic:claude-sonnet-5-6",
    tools=[save_note],
    middleware=[require_whole],
)

question = HumanMessage("Note when high tide is.")
for chunk, _ in agent.stream({"messages": [question]}, stream_mode="messages"):
    if isinstance(chunk, AIMessageChunk):
        print(chunk.text, end="", flush=True)
