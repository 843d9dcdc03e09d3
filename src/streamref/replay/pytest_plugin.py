"""Registers the `anthropic_replay` fixture.

pytest imports this in every run, so the rest of replay is imported only by a test that uses it.

Such a test's other fixtures may be set up first and torn down last, and may make clients or
requests. So the hooks here protect the whole test, and the fixture itself only hands out the queue.
"""

import warnings
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from streamref.replay.fixture import AnthropicReplay
    from streamref.replay.fixture_server import FixtureServer
    from streamref.replay.protection import Protection

_SERVER: "pytest.StashKey[FixtureServer]" = pytest.StashKey()
_PROTECTION: "pytest.StashKey[Protection]" = pytest.StashKey()


@pytest.fixture
def anthropic_replay(request: pytest.FixtureRequest) -> Iterator["AnthropicReplay"]:
    """Points the Anthropic SDK at a local server, which gives the responses that you queue.

    Queue them with `reply`, `recording` and `error`. Read what was sent in `requests` and `calls`.
    """
    from streamref.replay.fixture import AnthropicReplay

    # The hooks have not seen a test that asks for the fixture with `getfixturevalue`.
    protection = request.node.stash.get(_PROTECTION, None) or _protect(request.node)
    _hide_variables(request.node, protection)
    protection.replay = AnthropicReplay(protection.server, protection.ledger)
    yield protection.replay
    protection.server.empty()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if "anthropic_replay" in getattr(item, "fixturenames", ()):
        _protect(item)
    elif _SERVER in item.config.stash:
        from streamref.replay.guard import GUARD

        GUARD.release_threads()


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(request: pytest.FixtureRequest) -> None:
    """Hides the variables before a test's first fixture of its own, and so restores them last.

    A fixture of a wider scope sees the user's variables, since it outlives the test.
    """
    protection = request.node.stash.get(_PROTECTION, None)
    if protection and protection.users_variables is None:
        _hide_variables(request.node, protection)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Judges here and not in the teardown, where pytest would count the test as passed too."""
    __tracebackhide__ = True
    try:
        yield
    except BaseException as error:
        if protection := item.stash.get(_PROTECTION, None):
            for refusal in protection.ledger.take_failures() + protection.ledger.mistakes:
                if refusal not in str(error):
                    error.add_note(refusal)
        raise
    if protection := item.stash.get(_PROTECTION, None):
        _fail(protection.ledger.take_failures(protection.unused()))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    try:
        yield
    finally:
        if protection := item.stash.get(_PROTECTION, None):
            del item.stash[_PROTECTION]
            protection.end()
    if protection:
        for warning in protection.ledger.warnings:
            warnings.warn(warning, stacklevel=1)
        _fail(protection.ledger.take_failures())


def _protect(item: pytest.Item) -> "Protection":
    from streamref.replay.fixture_server import FixtureServer
    from streamref.replay.protection import Protection

    config = item.config
    if _SERVER not in config.stash:
        # One address for the whole run, so that a client that the app caches keeps working.
        config.stash[_SERVER] = FixtureServer().__enter__()
        config.add_cleanup(config.stash[_SERVER].__exit__)
    item.stash[_PROTECTION] = Protection(config.stash[_SERVER])
    return item.stash[_PROTECTION]


def _hide_variables(item: pytest.Item, protection: "Protection") -> None:
    if protection.users_variables is None:
        item.addfinalizer(protection.restore_variables)
    protection.hide_variables()


def _fail(failures: list[str]) -> None:
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)
