"""The one server of a pytest run. It keeps each test's requests apart from those of the others."""

from streamref.replay.answer import Answer
from streamref.replay.calls import Call
from streamref.replay.ledger import Ledger
from streamref.replay.server import ReplayServer


class FixtureServer(ReplayServer):
    def __init__(self) -> None:
        super().__init__([])
        self._ledger = Ledger()

    def begin_test(self, ledger: Ledger) -> None:
        with self.lock:
            self.load([], check_requests=True, observe=ledger.observe)
            self._ledger = ledger

    def end_test(self) -> None:
        self.begin_test(Ledger())

    def answer(self, method: str, url: str, body: bytes, call: Call) -> Answer:
        with self.lock:
            self._ledger.calls.append(call)
            return super().answer(method, url, body, call)
