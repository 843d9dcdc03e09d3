"""What holds from the setup of a test that uses the fixture to the end of its teardown."""

import os
from collections.abc import Mapping

from streamref.replay.command import keyless
from streamref.replay.environment import ADDRESS_VARIABLES, is_set_by_replay
from streamref.replay.fixture import AnthropicReplay
from streamref.replay.fixture_server import FixtureServer
from streamref.replay.guard import GUARD, Watch
from streamref.replay.ledger import Ledger


class Protection:
    def __init__(self, server: FixtureServer) -> None:
        self.server, self.ledger = server, Ledger()
        self.replay: AnthropicReplay | None = None
        # The user's own variables, once they are hidden.
        self.found: dict[str, str] | None = None
        self._watch = Watch(server.url, self.ledger.fail)
        self._note_addresses()
        server.begin_test(self.ledger)
        GUARD.start(self._watch)

    def hide_variables(self) -> None:
        """May be called again, to hide what a fixture has set since."""
        if self.found is None:
            self.found = _ours(os.environ)
        self._note_addresses()
        _set_ours(keyless(self.server.url))

    def restore_variables(self) -> None:
        _set_ours(self.found or {})

    def unused(self) -> list[str]:
        """The label of each response that should have been requested, and was not."""
        if not self.replay or self.replay.allow_unused:
            return []
        with self.server.lock:
            return [queued.label for queued in self.server.replay.queue]

    def end(self) -> None:
        GUARD.stop()
        self.server.end_test()

    def _note_addresses(self) -> None:
        addresses = {os.environ[name] for name in ADDRESS_VARIABLES if name in os.environ}
        # A new set, since another thread may be reading the old one.
        self._watch.hidden = (self._watch.hidden | addresses) - {self.server.url}


def _ours(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: environment[name] for name in environment if is_set_by_replay(name)}


def _set_ours(environment: Mapping[str, str]) -> None:
    wanted = _ours(environment)
    for name in _ours(os.environ).keys() - wanted.keys():
        del os.environ[name]
    os.environ.update(wanted)
