"""Keep a conversation as one JSON text, which any database can hold."""

import json

import anthropic

client = anthropic.Anthropic()


def ask(saved: str, question: str) -> str:
    """The saved conversation, with the question and its whole answer added."""
    chat, message = json.loads(saved), None
    chat["messages"].append({"role": "user", "content": question})
    with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        system=chat["system"],
        messages=chat["messages"],
    ) as stream:
        for event in stream:
            if event.type == "message_stop":
                message = event.message
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason != "end_turn":
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    if blocks := [b.to_dict() for b in message.content if b.type != "text" or b.text.strip()]:
        chat["messages"].append({"role": "assistant", "content": blocks})
    return json.dumps(chat, ensure_ascii=False, indent=2)


if __name__ == "__main__":
    new_chat = json.dumps({"system": "You answer questions about tides.", "messages": []})
    print(ask(new_chat, "When is high tide in São Luís?"))
