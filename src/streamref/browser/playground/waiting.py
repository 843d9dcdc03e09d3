"""Sleeping and asyncio, as they behave in a terminal.

Pyodide's own event loop belongs to the browser: it is always running, so `asyncio.run` needs a
WebAssembly feature that not every browser has, and tasks outlive the run that made them. A run
here has a worker to itself and may simply block, so it gets an ordinary loop with no sockets.
"""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module
from typing import Any

from streamref.browser.playground import threads

# What "no timeout" waits, again and again, until the reader presses Stop.
LONG_WAIT = 3600


class _NoSockets:
    """Stands where asyncio expects a selector."""

    def select(self, timeout: float | None) -> list[object]:
        time.sleep(LONG_WAIT if timeout is None else timeout)
        return []


class Loop(asyncio.BaseEventLoop):
    _selector = _NoSockets()

    def _process_events(self, events: list[object]) -> None:
        """There are none."""

    def _write_to_self(self) -> None:
        """No other thread can need to wake this loop."""

    def run_in_executor(
        self, executor: object, func: Callable[..., Any], *args: object
    ) -> asyncio.Future[Any]:
        return threads.call_without_a_thread(self, partial(func, *args))


def pausing(ask: Callable[[], Awaitable[str]]) -> Callable[[], str]:
    """Makes a function that pauses all of Python until the promise from `ask` is kept.

    Call this before `install`, while Pyodide's own loop is running: only that loop awaits promises.
    """
    browser_loop, run_sync = asyncio.get_running_loop(), import_module("pyodide.ffi").run_sync

    def pause() -> str:
        own_loop = asyncio._get_running_loop()
        asyncio._set_running_loop(browser_loop)
        try:
            return str(run_sync(ask()))
        finally:
            asyncio._set_running_loop(own_loop)

    return pause


def install(sleep_in_browser: Callable[[float], bool]) -> None:
    spin = inspect.unwrap(time.sleep)

    def sleep(seconds: float, /) -> None:
        # The built-in one keeps a core busy, but it also raises the usual errors.
        is_valid = isinstance(seconds, int | float) and seconds > 0
        if is_valid:
            threads.before_waiting(seconds)
        if not (is_valid and sleep_in_browser(float(seconds))):
            spin(seconds)

    time.sleep = sleep  # type: ignore[assignment]
    asyncio.run = inspect.unwrap(asyncio.run)
    asyncio._set_running_loop(None)
    # Pyodide's policy would hand out its own loop. Python 3.16 has no policies, and ignores this.
    vars(asyncio.events)["_event_loop_policy"] = None
    asyncio.new_event_loop = asyncio.events.new_event_loop = Loop
