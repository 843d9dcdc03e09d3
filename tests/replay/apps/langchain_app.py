from langchain.agents import create_agent
from langchain.chat_models import init_chat_model


def tide(port: str) -> str:
    """The next high tide."""
    return {"Natal": "13:20"}[port]


model = init_chat_model("anthropic:claude-sonnet-5-6")
agent = create_agent(model, [tide])


def answer(question):
    return agent.invoke({"messages": [question]})["messages"][-1].text


def answer_in_pieces(question):
    return "".join(chunk.text for chunk in model.stream(question))
