"""The one server of a pytest run. It keeps each test's requests apart from those of the others."""

from streamref.replay.answer import Answer
from streamref.replay.calls import Call
from streamref.replay.ledger import Ledger
from streamref.replay.retries import LATE, Retries, retry_count
from streamref.replay.server import ReplayServer


class FixtureServer(ReplayServer):
    def __init__(self) -> None:
        super().__init__([])
        self._ledger, self._retries = Ledger(), Retries()

    def begin_test(self, ledger: Ledger) -> None:
        with self.lock:
            self._ledger = ledger
            self._retries.next_test()
            self.empty()

    def empty(self) -> None:
        """Empties the queue, and hangs up on the responses that are still open."""
        self.load([], check_requests=True, observe=self._ledger.observe)

    def end_test(self) -> None:
        """Requests that come before the next test count against no test."""
        self.begin_test(Ledger())

    def answer(self, method: str, url: str, body: bytes, call: Call) -> Answer:
        attempt = hash((url, body)), retry_count(call.headers)
        with self.lock:
            if self._retries.is_late(attempt):
                return self.replay.refuse(400, LATE).answer
            self._ledger.calls.append(call)
            answer = super().answer(method, url, body, call)
            self._retries.note_answer(attempt, answer)
            return answer
