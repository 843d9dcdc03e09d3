import sys
from collections.abc import Iterator

import anthropic
import httpx2
from langchain.chat_models import init_chat_model


class Copy(httpx2.SyncByteStream):
    """Prints a response's bytes as LangChain reads them."""

    def __init__(self, body: httpx2.SyncByteStream) -> None:
        self.body = body

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self.body:
            sys.stdout.buffer.write(chunk)
            yield chunk

    def close(self) -> None:
        self.body.close()


def copy_body(response: httpx2.Response) -> None:
    assert isinstance(response.stream, httpx2.SyncByteStream)
    response.stream = Copy(response.stream)


http_client = anthropic.DefaultHttpxClient(
    event_hooks={"response": [copy_body]},
    headers={"accept-encoding": "identity"},  # The copy is made before any decompression.
)
model = init_chat_model("anthropic:claude-sonnet-5-6", http_client=http_client)

for _ in model.stream("When is high tide in São Luís?"):
    pass
