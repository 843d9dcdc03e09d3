"""The loopback server that passes requests on to the upstream."""

import asyncio
import errno
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from typing import Self

from streamref.errors import StreamrefError
from streamref.relay.call import Call
from streamref.relay.connection import Connection
from streamref.relay.upstream import Upstream
from streamref.replay.environment import HOST

# With the default of 100, the system resets some of the clients that connect at one moment.
_BACKLOG = 1024
# The time to notice that a command which has just ended has closed its connections.
_SETTLE_SECONDS = 0.1


class Relay:
    """Serves from a thread for the length of a `with` block.

    `finished` gets each call when it ends. It runs on that thread, so it must not block.
    """

    def __init__(self, upstream: Upstream, finished: Callable[[Call], None], port: int = 0) -> None:
        self.upstream, self.finished = upstream, finished
        # By their numbers.
        self.open_calls: dict[int, Call] = {}
        self.numbers = count(1)
        self.connections: set[Connection] = set()
        self._stop: Future[None] = Future()
        try:
            self._listener = socket.create_server((HOST, port), backlog=_BACKLOG)
        except OSError as error:
            why = "is in use" if error.errno == errno.EADDRINUSE else "is refused"
            raise StreamrefError(f"Port {port} {why}. Choose another with --port.") from error
        port = self._listener.getsockname()[1]
        self.url = f"http://{HOST}:{port}"
        if upstream.url.port == port and upstream.url.host in (HOST, "localhost"):
            self._listener.close()
            raise StreamrefError(
                f"The upstream {upstream.origin} is this relay's own address. "
                "Name the real one with --to, or choose another --port."
            )

    def __enter__(self) -> Self:
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve()], daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        """Calls that are still open end as interrupted."""
        self._stop.set_result(None)
        self._thread.join()

    async def _serve(self) -> None:
        server = await asyncio.get_running_loop().create_server(
            lambda: Connection(self), sock=self._listener, backlog=_BACKLOG
        )
        await asyncio.wrap_future(self._stop)
        if self.open_calls:
            await asyncio.sleep(_SETTLE_SECONDS)
        server.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for connection in list(self.connections):
            connection.leave("interrupted")
        await asyncio.gather(*tasks, return_exceptions=True)
