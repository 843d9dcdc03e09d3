import anthropic

client = anthropic.Anthropic()

with client.messages.stream(
    model="claude-sonnet-5-6",
    max_tokens=16_000,
    messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
) as stream:
    for text in stream.text_stream:
        print(text, end="", flush=True)
