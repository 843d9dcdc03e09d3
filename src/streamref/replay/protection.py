"""What holds from the setup of a test that uses the fixture to the end of its teardown."""

import os
from collections.abc import Mapping

from streamref.replay.command import keyless
from streamref.replay.environment import ADDRESS_VARIABLES, is_set_by_replay
from streamref.replay.fixture import AnthropicReplay
from streamref.replay.fixture_server import FixtureServer
from streamref.replay.guard import GUARD, GuardedTest
from streamref.replay.ledger import Ledger
from streamref.replay.patches import apply_patches


class Protection:
    def __init__(self, server: FixtureServer) -> None:
        self.server, self.ledger = server, Ledger()
        self.replay: AnthropicReplay | None = None
        # What to restore. None until the variables are hidden.
        self.users_variables: dict[str, str] | None = None
        self._test = GuardedTest(server.url, self.ledger.fail)
        self._note_addresses()
        server.begin_test(self.ledger)
        apply_patches()
        GUARD.begin_test(self._test)

    def hide_variables(self) -> None:
        """May be called again, to hide what a fixture has set since."""
        if self.users_variables is None:
            self.users_variables = _replay_variables(os.environ)
        self._note_addresses()
        _set_replay_variables(keyless(self.server.url))

    def restore_variables(self) -> None:
        _set_replay_variables(self.users_variables or {})

    def unused(self) -> list[str]:
        """The label of each response that should have been requested, and was not."""
        if not self.replay or self.replay.allow_unused:
            return []
        with self.server.lock:
            return [queued.label for queued in self.server.replay.queue]

    def end(self) -> None:
        GUARD.end_test()
        self.server.end_test()

    def _note_addresses(self) -> None:
        """Has the guard redirect the addresses that the variables hold now."""
        addresses = {os.environ[name] for name in ADDRESS_VARIABLES if name in os.environ}
        # A new set, since another thread may be reading the old one.
        self._test.hidden = (self._test.hidden | addresses) - {self.server.url}


def _replay_variables(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: environment[name] for name in environment if is_set_by_replay(name)}


def _set_replay_variables(environment: Mapping[str, str]) -> None:
    """Makes the variables that replay may touch as they are in `environment`, and no others."""
    wanted = _replay_variables(environment)
    for name in _replay_variables(os.environ).keys() - wanted.keys():
        del os.environ[name]
    os.environ.update(wanted)
