"""Tells a retry of this test's request from a retry that an earlier test left running.

This is for clients in other processes, which show only their requests. In the test's own process,
the guard knows which test began each call.
"""

from collections import Counter
from collections.abc import Mapping

from streamref.replay.answer import Answer

LATE = "this request is from an earlier test, so it gets no response."
# A hash of the request, and how many times it was sent before.
Attempt = tuple[int, int]


def retry_count(headers: Mapping[str, str]) -> int:
    """The SDKs number their attempts in a header, from 0."""
    count = headers.get("x-stainless-retry-count", "")
    return int(count) if count.isdecimal() and len(count) < 9 else 0


class Retries:
    """Keeps the attempts that may still come, since the one before each of them failed."""

    def __init__(self) -> None:
        self._of_this_test: Counter[Attempt] = Counter()
        self._of_earlier_tests: set[Attempt] = set()

    def next_test(self) -> None:
        self._of_earlier_tests.update(+self._of_this_test)
        self._of_this_test.clear()

    def is_late(self, attempt: Attempt) -> bool:
        """Whether only an earlier test expects this attempt. This test then expects it no more."""
        if self._of_this_test[attempt]:
            self._of_this_test[attempt] -= 1
            return False
        return attempt in self._of_earlier_tests

    def note_answer(self, attempt: Attempt, answer: Answer) -> None:
        # A client may time out while it waits for the status. It retries nothing after a 200.
        if answer.status != 200 or answer.wait:
            request, count = attempt
            self._of_this_test[request, count + 1] += 1
