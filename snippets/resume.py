"""Let the SDK resume an answer that hits max_tokens. Needs anthropic 2.25 or later."""

import anthropic
from anthropic.types.beta import BetaMessage


def ask(client: anthropic.Anthropic, question: str) -> BetaMessage:
    message = None
    with client.beta.messages.stream(  # The middleware acts only on client.beta.
        model="claude-sonnet-5-6",
        max_tokens=16_000,  # For each request, not for the whole answer.
        messages=[{"role": "user", "content": question}],
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                print(event.delta.text, end="", flush=True)
            elif event.type == "message_stop":
                message = event.message
    if message is None:  # The middleware does not resume a broken stream.
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "stop_sequence"):  # It could not resume.
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return message


if __name__ == "__main__":
    client = anthropic.Anthropic(middleware=[anthropic.BetaAutoResumeMiddleware(max_resumes=3)])
    message = ask(client, "When is high tide in São Luís?")
    print(f"\n{message.usage.output_tokens} output tokens in all")
