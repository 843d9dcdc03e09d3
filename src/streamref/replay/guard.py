"""Decides where a request may go, by its address and by the test that it belongs to.

`patches` asks these questions from inside the SDK and its HTTP library.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

from streamref.errors import StreamrefError
from streamref.replay.addresses import is_paid_host, path_at_replay


@dataclass
class GuardedTest:
    replay_url: str
    # Takes the reason why the test must fail.
    fail: Callable[[str], None]
    # The base URLs that the hidden variables held.
    hidden: set[str] = field(default_factory=set)


class Guard:
    def __init__(self) -> None:
        self.running: GuardedTest | None = None
        self._left_running: dict[threading.Thread, GuardedTest | None] = {}
        self._caller: ContextVar[GuardedTest | None] = ContextVar("caller", default=None)

    def begin_test(self, test: GuardedTest) -> None:
        self.running = test

    def end_test(self) -> None:
        """Other threads stay guarded, or a retry loop would reach the API after the last test."""
        others = set(threading.enumerate()) - {threading.current_thread()}
        self._left_running = dict.fromkeys(others, self.running)
        self.running = None

    def release_threads(self) -> None:
        """A test without the fixture may call the API on purpose, through any thread of a pool."""
        self._left_running = {}

    @contextmanager
    def sdk_call(self) -> Iterator[None]:
        """Every attempt in this block belongs to the test in which the block began."""
        token = self._caller.set(self._test_of_thread())
        try:
            yield
        finally:
            # The garbage collector closes an abandoned task's call from another context.
            with suppress(ValueError):
                self._caller.reset(token)

    def redirect(self, url: str) -> str | None:
        """The address at replay that stands for `url`, or None if `url` is left alone."""
        test = self._sender()
        if test and (path := path_at_replay(url, test.hidden)) is not None:
            return test.replay_url + path
        return None

    def is_late(self, url: str) -> bool:
        """Whether this request is meant for replay, and its test has ended."""
        test = self._sender()
        if not test or test is self.running:
            return False
        return (self.redirect(url) or url).startswith(f"{test.replay_url}/")

    def check_lookup(self, host: str) -> None:
        """A redirected request never looks up a paid host, so another library is doing so."""
        if (test := self._sender()) and is_paid_host(host):
            why = (
                f"streamref replay: stopped a connection to {host}, which could cost money. "
                "It did not come through httpx, so it cannot be redirected. "
                "Give that client the address anthropic_replay.url."
            )
            test.fail(why)
            raise StreamrefError(why)

    def _sender(self) -> GuardedTest | None:
        return self._caller.get() or self._test_of_thread()

    def _test_of_thread(self) -> GuardedTest | None:
        return self.running or self._left_running.get(threading.current_thread())


# One for the process, as the patches are.
GUARD = Guard()
