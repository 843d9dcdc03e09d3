import anthropic

CLIENTS = {
    "bedrock": anthropic.AnthropicBedrock(aws_region="us-east-1"),
    "vertex": anthropic.AnthropicVertex(region="global", project_id="tides"),
}


def answer_in_pieces(cloud, question):
    messages = [{"role": "user", "content": question}]
    with CLIENTS[cloud].messages.stream(model="claude", max_tokens=9, messages=messages) as stream:
        return "".join(stream.text_stream)
