"""Registers the `anthropic_replay` fixture.

pytest imports this in every run, so the rest of replay is imported only by a test that uses it.
"""

import os
import warnings
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from streamref.replay.fixture import AnthropicReplay
    from streamref.replay.fixture_server import FixtureServer
    from streamref.replay.ledger import Ledger

_IN_USE = pytest.StashKey[tuple["AnthropicReplay", "Ledger", "FixtureServer"]]()


@pytest.fixture(scope="session")
def _anthropic_replay_server() -> Iterator["FixtureServer"]:
    """One address for the whole run, so that a client that the app caches keeps working."""
    from streamref.replay.fixture_server import FixtureServer

    with FixtureServer() as server:
        yield server


@pytest.fixture
def anthropic_replay(
    _anthropic_replay_server: "FixtureServer", request: pytest.FixtureRequest
) -> Iterator["AnthropicReplay"]:
    """Points the Anthropic SDK at a local server, which gives the responses that you queue.

    Queue them with `reply`, `recording` and `error`, and read what was sent in `requests`.
    """
    from streamref.replay.command import keyless
    from streamref.replay.fixture import AnthropicReplay
    from streamref.replay.ledger import Ledger

    server, ledger = _anthropic_replay_server, Ledger()
    replay = AnthropicReplay(server, ledger)
    request.node.stash[_IN_USE] = replay, ledger, server
    environment = keyless(replay.url)
    with pytest.MonkeyPatch.context() as patch:
        for name in os.environ.keys() - environment.keys():
            patch.delenv(name)
        for name, value in environment.items() - os.environ.items():
            patch.setenv(name, value)
        yield replay
    del request.node.stash[_IN_USE]
    server.end_test()
    for warning in ledger.warnings:
        warnings.warn(warning, stacklevel=1)
    _fail(ledger.take_failures())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Judges here and not in the teardown, where pytest would count the test as passed too."""
    __tracebackhide__ = True
    try:
        yield
    except BaseException as error:
        if _IN_USE in item.stash:
            _, ledger, _ = item.stash[_IN_USE]
            for refusal in ledger.take_failures() + ledger.mistakes:
                if refusal not in str(error):
                    error.add_note(refusal)
        raise
    if _IN_USE in item.stash:
        replay, ledger, server = item.stash[_IN_USE]
        with server.lock:
            unused = [] if replay.allow_unused else [queued.label for queued in server.replay.queue]
        _fail(ledger.take_failures(unused))


def _fail(failures: list[str]) -> None:
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)
