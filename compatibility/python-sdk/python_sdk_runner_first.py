import anthropic


@anthropic.beta_tool
def save_note(title: str = "", text: str = "") -> str:
    """Save a note."""
    print(f"[saved {title!r}, {text!r}]")
    return "Saved."


runner = anthropic.Anthropic().beta.messages.tool_runner(
    model="claude-sonnet-5-6",
    max_tokens=16_000,
    tools=[save_note],
    messages=[{"role": "user", "content": "Note when high tide is."}],
    stream=True,
)
for stream in runner:
    for text in stream.text_stream:
        print(text, end="", flush=True)
