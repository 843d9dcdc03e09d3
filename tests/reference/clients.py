"""Real SDK clients whose requests never leave the process."""

import anthropic
import httpx2


def streaming(body, **headers):
    return httpx2.Response(200, headers={"content-type": "text/event-stream", **headers}, text=body)


def answering(*responses, client=anthropic.Anthropic, **options):
    """A client that gets these responses in turn, and the list of its requests."""
    requests, queue = [], iter(responses)
    transport = httpx2.MockTransport(lambda request: requests.append(request) or next(queue))
    options = {"api_key": "dummy"} | options if client is anthropic.Anthropic else options
    http = httpx2.Client(transport=transport)
    return client(base_url="http://127.0.0.1:1", http_client=http, **options), requests
