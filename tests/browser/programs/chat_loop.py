# input: When is high tide?
# input: E em São Luís?
# input: quit
import anthropic

client, history = anthropic.Anthropic(), []
while (question := input("You: ")) != "quit":
    history.append({"role": "user", "content": question})
    with client.messages.stream(model="m", max_tokens=99, messages=history) as stream:
        for text in stream.text_stream:
            print(text, end="", flush=True)
        history.append({"role": "assistant", "content": stream.get_final_text()})
    print(f"\n({len(history)} messages)")
