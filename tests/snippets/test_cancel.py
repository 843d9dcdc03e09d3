"""Cancelling must close the connection itself, so each test keeps the client alive and open."""

import asyncio
import runpy
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import anthropic
import pytest

from streamref import paths
from streamref.replay.faults import Fault
from streamref.replay.server import ReplayServer
from tests.support import REQUEST, client_for, turns

WAIT_SECONDS = 60


@pytest.mark.parametrize("is_ctrl_c", [False, True])
def test_the_server_sees_the_sync_snippet_leave(is_ctrl_c):
    names = runpy.run_path(str(paths.SNIPPETS / "cancel.py"))
    should_stop = mock.Mock(side_effect=[False, KeyboardInterrupt if is_ctrl_c else True])
    with ReplayServer(turns("text"), Fault("stall-pings", 6)) as server:
        # Keeping the exception keeps the stream, so no garbage collection closes it.
        with pytest.raises(KeyboardInterrupt if is_ctrl_c else names["Cancelled"]) as _kept:
            names["ask"](client_for(server), "When is high tide?", should_stop)
        assert server.client_left.wait(WAIT_SECONDS)


@pytest.mark.parametrize("stall", ["stall", "stall-pings"])
def test_the_server_sees_a_cancelled_task_leave_while_no_event_arrives(stall):
    ask = runpy.run_path(str(paths.SNIPPETS / "cancel_async.py"))["ask"]

    async def cancel_after_the_first_words(server):
        async with anthropic.AsyncAnthropic(api_key="dummy", base_url=server.url) as client:
            shown = asyncio.Event()
            task = asyncio.create_task(ask(client, "When is high tide?", lambda text: shown.set()))
            await shown.wait()
            assert not server.client_left.is_set()
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task
            assert await asyncio.to_thread(server.client_left.wait, WAIT_SECONDS)

    with ReplayServer(turns("text"), Fault(stall, 4)) as server, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, cancel_after_the_first_words(server)).result()


def test_break_without_with_leaves_the_connection_open():
    with ReplayServer(turns("text"), Fault("stall-pings")) as server:
        stream = client_for(server).messages.create(**REQUEST, stream=True)
        for _ in stream:
            break
        assert not server.client_left.wait(0.5)
        stream.close()
        assert server.client_left.wait(WAIT_SECONDS)
