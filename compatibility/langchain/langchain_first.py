from langchain.chat_models import init_chat_model

model = init_chat_model("anthropic:claude-sonnet-5-6")

for chunk in model.stream("When is high tide in São Luís?"):
    print(chunk.text, end="", flush=True)
