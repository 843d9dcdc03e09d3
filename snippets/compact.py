"""Replace a conversation with the API's summary of it. Needs anthropic 2.25 or later."""

import anthropic
from anthropic.types.beta import BetaMessageParam


def compact(client: anthropic.Anthropic, history: list[BetaMessageParam]) -> str:
    """Returns the summary. After an exception, the history is as it was."""
    with client.beta.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        compaction={"type": "summarize"},
        betas=["compact-2026-09-04"],  # Later requests need this beta too.
        messages=history,
    ) as stream:
        if "message_stop" not in {event.type for event in stream}:
            raise EOFError("The stream was cut before message_stop.")
        message = stream.get_final_message()
    summary = next((block.content for block in message.content if block.type == "compaction"), None)
    if message.stop_reason != "compaction" or not summary:
        raise RuntimeError(f"No summary came: the stop reason is {message.stop_reason}.")
    history[:] = [{"role": "assistant", "content": message.content}]  # Replace, never append.
    return summary


if __name__ == "__main__":
    history: list[BetaMessageParam] = [
        {"role": "user", "content": "I sail from São Luís tomorrow. When is high tide?"},
        {"role": "assistant", "content": "At 14:05."},
    ]
    summary = compact(anthropic.Anthropic(), history)
    print(f"The history is now {len(history)} message: {summary}")
