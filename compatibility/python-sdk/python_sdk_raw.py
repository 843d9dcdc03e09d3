import anthropic

client = anthropic.Anthropic()

for event in client.messages.create(
    model="claude-sonnet-5-6",
    max_tokens=16_000,
    messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
    stream=True,
):
    print(event.to_json(indent=None))
