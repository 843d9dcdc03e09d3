"""The loopback server that passes requests on to the upstream."""

import asyncio
import errno
import socket
import threading
from collections.abc import Callable
from typing import Self

from streamref.errors import StreamrefError
from streamref.relay.call import Call
from streamref.relay.connection import Connection, Traffic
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
        self._traffic = Traffic(upstream, finished)
        self.open_calls, self.connections = self._traffic.open_calls, self._traffic.connections
        self._listener = _listen(port)
        port = self._listener.getsockname()[1]
        self.url = f"http://{HOST}:{port}"
        if upstream.url.port == port and upstream.url.host in (HOST, "localhost"):
            self._listener.close()
            raise StreamrefError(
                f"The upstream {upstream.origin} is this relay's own address. "
                "Name the real one with --to, or choose another --port."
            )

    def __enter__(self) -> Self:
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        """Calls that are still open end as interrupted."""
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = await self._loop.create_server(
            lambda: Connection(self._traffic), sock=self._listener, backlog=_BACKLOG
        )
        await self._stop.wait()
        if self.open_calls:
            await asyncio.sleep(_SETTLE_SECONDS)
        server.close()
        tasks = [connection.task for connection in self.connections]
        for connection in list(self.connections):
            connection.leave("interrupted")
        await asyncio.gather(*tasks, return_exceptions=True)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port), backlog=_BACKLOG)
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "is refused"
        raise StreamrefError(f"Port {port} {why}. Choose another with --port.") from error
