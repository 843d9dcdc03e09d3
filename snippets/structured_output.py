"""Stream an answer that follows a schema, and validate it once the model has finished."""

import anthropic
from pydantic import BaseModel


class Tide(BaseModel):
    port: str
    time: str
    metres: float


def ask(client: anthropic.Anthropic, question: str) -> Tide:
    text, message = "", None
    with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        # Not output_format=Tide: on cut JSON, that raises before the stop reason arrives.
        output_config={
            "format": {"type": "json_schema", "schema": anthropic.transform_schema(Tide)}
        },
        messages=[{"role": "user", "content": question}],
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                text += event.delta.text
                print(event.delta.text, end="", flush=True)
            elif event.type == "message_stop":
                message = event.message
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason != "end_turn":
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return Tide.model_validate_json(text)


if __name__ == "__main__":
    tide = ask(anthropic.Anthropic(), "When is high tide in São Luís?")
    print(f"\n{tide!r}")
