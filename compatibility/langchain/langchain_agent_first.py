from langchain.agents import create_agent
from langchain.messages import AIMessageChunk, HumanMessage


def save_note(title: str = "", text: str = "") -> str:
    """Save a note."""
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


agent = create_agent("anthropic:claude-sonnet-5-6", tools=[save_note])

question = HumanMessage("Note when high tide is.")
for chunk, _ in agent.stream({"messages": [question]}, stream_mode="messages"):
    if isinstance(chunk, AIMessageChunk):
        print(chunk.text, end="", flush=True)
