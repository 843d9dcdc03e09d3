"""What stands in for threads, which a page does not have.

`asyncio.to_thread` and `run_in_executor` call their function on the event loop itself. Nothing
shows the difference until the function waits while the loop has work to do: a timeout that should
fire, say, or a task that reads the queue which the function fills. At that moment the run ends
with an explanation, since going on would give a wrong result or hang.
"""

import asyncio
import queue
import threading
from collections.abc import Callable
from typing import Any, NoReturn

# The loop of each call that was handed to a thread, and has not returned yet.
_loops_with_calls: list[asyncio.BaseEventLoop] = []


class NeedsThreads(SystemExit):
    """A SystemExit, so that neither `except Exception` nor a task that nobody awaits hides it."""

    __module__ = "playground"


def call_without_a_thread(
    loop: asyncio.BaseEventLoop, function: Callable[[], Any]
) -> asyncio.Future[Any]:
    future = loop.create_future()

    def deliver(setter: Callable[[Any], None], outcome: object) -> None:
        if not future.cancelled():
            setter(outcome)

    def call() -> None:
        # As in a thread, the function sees no running loop, and may start one of its own.
        asyncio._set_running_loop(None)
        try:
            # A timer, and not `call_soon`, so that a timeout which passed meanwhile fires first.
            loop.call_later(0, deliver, future.set_result, function())
        except Exception as error:
            loop.call_later(0, deliver, future.set_exception, error)
        finally:
            asyncio._set_running_loop(loop)
            _loops_with_calls.remove(loop)

    _loops_with_calls.append(loop)
    loop.call_soon(call)
    return future


def before_waiting(seconds: float) -> None:
    """Ends the run if a thread would have let other work go on during this wait."""
    if any(_has_work_within(loop, seconds) for loop in _loops_with_calls):
        _give_up()


def _has_work_within(loop: Any, seconds: float) -> bool:
    due = [timer for timer in loop._scheduled if timer.when() < loop.time() + seconds]
    return not all(handle.cancelled() for handle in (*loop._ready, *due))


def _give_up() -> NoReturn:
    raise NeedsThreads("this wait needs a second thread, and a page has only one")


def install() -> None:
    wait = threading.Condition.wait

    # Queues, events, semaphores and futures all wait here.
    def wait_for_another_thread(self: threading.Condition, timeout: float | None = None) -> bool:
        if timeout is None:
            _give_up()
        before_waiting(timeout)
        return wait(self, timeout)

    threading.Condition.wait = wait_for_another_thread  # type: ignore[method-assign]
    # The version in C waits without a Condition.
    queue.SimpleQueue = queue._PySimpleQueue  # type: ignore[misc, attr-defined]
