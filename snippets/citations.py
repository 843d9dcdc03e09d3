"""Print the answer as it arrives, with a numbered source after each cited passage."""

import anthropic
from anthropic.types import TextCitation


def source_of(citation: TextCitation) -> str:
    if citation.type == "web_search_result_location":
        return citation.url
    if citation.type == "search_result_location":
        return citation.source
    if citation.type in ("char_location", "page_location", "content_block_location"):
        return citation.document_title or f"document {citation.document_index}"
    return "a new kind of source"


def ask(client: anthropic.Anthropic, question: str) -> list[str]:
    """Prints the answer, and returns its footnotes."""
    numbers: dict[str, int] = {}
    message = None
    with client.messages.stream(
        model="claude-sonnet-5-6",
        max_tokens=16_000,
        tools=[{"type": "web_search_20250305", "name": "web_search", "max_uses": 3}],
        messages=[{"role": "user", "content": question}],
    ) as stream:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                print(event.delta.text, end="", flush=True)
            # A citation belongs to its whole block, and can come before the block's text.
            elif event.type == "content_block_stop" and event.content_block.type == "text":
                for citation in event.content_block.citations or []:
                    note = f"{source_of(citation)}: {citation.cited_text}"
                    print(f"[{numbers.setdefault(note, len(numbers) + 1)}]", end="", flush=True)
            elif event.type == "message_stop":
                message = event.message
    if message is None:
        raise EOFError("The stream was cut before message_stop.")
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"The answer stopped short: {message.stop_reason}.")
    return [f"[{number}] {note}" for note, number in numbers.items()]


if __name__ == "__main__":
    footnotes = ask(anthropic.Anthropic(), "How big are the tides in São Luís?")
    print("", *footnotes, sep="\n")
