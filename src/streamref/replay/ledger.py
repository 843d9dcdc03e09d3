"""What one test requested, and whether that fails the test."""

from collections.abc import Sequence

from streamref.replay.calls import Call
from streamref.replay.core import Exchange
from streamref.stream.jsontext import Json


class Ledger:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.requests: list[Json] = []
        self.warnings: list[str] = []
        # Refusals that the API would give too. A test may provoke one on purpose.
        self.mistakes: list[str] = []
        # Requests that nothing was queued for, and connections that were stopped.
        self.unexpected: list[str] = []

    def observe(self, exchange: Exchange) -> None:
        if exchange.request is not None:
            self.requests.append(exchange.request)
        if exchange.refusal:
            (self.mistakes if exchange.is_mistake else self.unexpected).append(exchange.refusal)
        if exchange.warning:
            self.warnings.append(exchange.warning)

    def fail(self, why: str) -> None:
        self.unexpected.append(why)

    def take_failures(self, unused: Sequence[str] = ()) -> list[str]:
        """The reasons to fail that are not reported yet. `unused` names the responses left over."""
        failures, self.unexpected = self.unexpected, []
        if not unused:
            return failures
        # A refused request uses up nothing, so it is the likely cause.
        failures += self.mistakes
        failures.append(
            f"{len(unused)} queued response(s) were never requested: {', '.join(unused)}. "
            "To allow that, set anthropic_replay.allow_unused = True."
        )
        if not self.requests:
            failures.append(
                "No request came. A client that has its own base_url or a mock transport does "
                "not reach the fixture, nor does a process that was started before the test."
            )
        return failures
