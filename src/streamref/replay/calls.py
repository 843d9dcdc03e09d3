"""A request as a test sees it."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import urlsplit

from streamref.replay.queued import json_object

# How long a hang-up gets to reach the server, which hears of it in another thread.
_HANG_UP_SECONDS = 0.5


class RequestHeaders(Mapping[str, str]):
    """Names are listed in lower case, and found in any case."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._values: dict[str, str] = {}
        for name, value in pairs:
            self._values[name.lower()] = f"{self[name]}, {value}" if name in self else value

    def __getitem__(self, name: str) -> str:
        return self._values[name.lower()]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        """pytest prints this when an assertion fails, and a client may hold a real key."""
        secret = ("authorization", "x-api-key", "api-key", "x-amz-security-token")
        return repr({name: "..." if name in secret else value for name, value in self.items()})


class Call:
    """One request that reached replay."""

    def __init__(self, url: str, headers: Iterable[tuple[str, str]], body: bytes) -> None:
        self.path = urlsplit(url).path
        """The path without its query, such as `/v1/messages`."""
        self.headers = RequestHeaders(headers)
        self.body = json_object(body) or {}
        """The JSON that was sent, or an empty dict if the body was anything else."""
        self._client_left = False
        self._ended = threading.Event()

    @property
    def client_left(self) -> bool:
        """Whether the client hung up while replay still had something to send, or was stalling.

        If the response is still open, this waits up to half a second for a hang-up.
        """
        self._ended.wait(_HANG_UP_SECONDS)
        return self._client_left

    def end(self, client_left: bool) -> None:
        self._client_left = client_left
        self._ended.set()

    def __repr__(self) -> str:
        return f"Call({self.path!r}, client_left={self._client_left})"
