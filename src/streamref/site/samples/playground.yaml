# What a new program holds. It is the shortest loop, and a cut stream gets past it.
starter: |
  import anthropic

  client = anthropic.Anthropic()

  with client.messages.stream(
      model="claude-sonnet-5-6",
      max_tokens=16_000,
      messages=[{"role": "user", "content": "When is high tide in São Luís?"}],
  ) as stream:
      for text in stream.text_stream:
          print(text, end="", flush=True)

# What a link can do wrong on purpose: the line of a snippet to change, and what to put there.
mistakes:
  dropped-signature:
    - |-
      turn: MessageParam = {"role": "assistant", "content": blocks}
    - |-
      bug = {"signature": ""}  # The mistake.
              kept = [b.model_copy(update=bug) if b.type == "thinking" else b for b in blocks]
              turn: MessageParam = {"role": "assistant", "content": kept}
