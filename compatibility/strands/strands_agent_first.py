from strands import Agent, tool
from strands.models.anthropic import AnthropicModel


@tool
def save_note(title: str = "", text: str = "") -> str:
    """Save a note."""
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


model = AnthropicModel(model_id="claude-sonnet-5-6", max_tokens=16_000)
agent = Agent(model=model, tools=[save_note])
agent("Note when high tide is.")  # It prints the text as it arrives.
