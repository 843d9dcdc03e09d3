"""How much longer a test takes on the fixture than on an in-process mock transport.

pytest runs the tests below in turn, and each streams the same reply. A figure is the median wall
time of setup, call and teardown. The two that are compared each reuse a client. The third makes a
new one, which has the SDK load the system's certificates. The fourth reuses a client whose address
the fixture must redirect, as for one made at import. Exits 1 if the target is missed.
"""

import argparse
import os
import platform
import statistics
import sys
from collections import defaultdict
from functools import cache

import anthropic
import httpx2
import pytest

from streamref.reference.stored import write_data
from streamref.replay.fixture.methods import AnthropicReplay
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.stream.shipped import shipped_spec

ROUNDS = 200
TARGET_MILLISECONDS = 10
TEXT = "High tide is at 14:05. " * 10


def answer(client: anthropic.Anthropic) -> str:
    with client.messages.stream(
        model="claude-sonnet-5-6", max_tokens=1024, messages=[{"role": "user", "content": "When?"}]
    ) as stream:
        return stream.get_final_text()


@cache
def default_client() -> anthropic.Anthropic:
    return anthropic.Anthropic()


@cache
def earlier_client() -> anthropic.Anthropic:
    return anthropic.Anthropic(api_key="dummy", base_url=os.environ["DECOY_URL"])


@cache
def mocked_client() -> anthropic.Anthropic:
    """Its stream is made once, as one that is typed into a test would be."""
    message = {
        "content": [{"type": "text", "text": TEXT}],
        "stop_reason": "end_turn",
        "usage": {"input_tokens": 9, "output_tokens": 60},
    }
    body = Response.of_message(message, shipped_spec()).body
    headers = {"content-type": "text/event-stream"}
    transport = httpx2.MockTransport(lambda _: httpx2.Response(200, headers=headers, text=body))
    return anthropic.Anthropic(api_key="dummy", http_client=httpx2.Client(transport=transport))


@pytest.mark.parametrize("number", range(ROUNDS))
def test_fixture(anthropic_replay: AnthropicReplay, number: int) -> None:
    anthropic_replay.reply(TEXT)
    assert answer(default_client()) == TEXT


@pytest.mark.parametrize("number", range(ROUNDS))
def test_mock(number: int) -> None:
    assert answer(mocked_client()) == TEXT


@pytest.mark.parametrize("number", range(ROUNDS))
def test_new_client(anthropic_replay: AnthropicReplay, number: int) -> None:
    anthropic_replay.reply(TEXT)
    with anthropic.Anthropic() as client:
        assert answer(client) == TEXT


@pytest.mark.parametrize("number", range(ROUNDS))
def test_redirected(anthropic_replay: AnthropicReplay, number: int) -> None:
    anthropic_replay.reply(TEXT)
    assert answer(earlier_client()) == TEXT


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """In turn, so that a busy moment slows every kind."""
        items.sort(key=lambda item: item.name.partition("[")[2])

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.seconds[report.nodeid] += report.duration

    def milliseconds(self, test: str) -> float:
        return 1000 * statistics.median(s for name, s in self.seconds.items() if test in name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="store the figures for the site")
    write = parser.parse_args().write
    stopwatch = Stopwatch()
    # pytest warns that it cannot rewrite the plugins that this file has imported.
    quiet = ["-qq", "-W", "ignore::pytest.PytestAssertRewriteWarning"]
    # A server with nothing queued stands for the real address, and refuses what is not redirected.
    with ReplayServer([]) as decoy:
        os.environ["ANTHROPIC_BASE_URL"] = os.environ["DECOY_URL"] = decoy.url
        if pytest.main([__file__, *quiet], [stopwatch]):
            sys.exit("The tests failed.")
    fixture, mock, new = map(stopwatch.milliseconds, ("_fixture[", "_mock[", "_new_client["))
    print(f"fixture {fixture:.1f} ms, mock transport {mock:.1f} ms, {fixture / mock:.2f}x")
    redirected = stopwatch.milliseconds("_redirected[")
    print(f"fixture with a new client {new:.1f} ms, with a redirected one {redirected:.1f} ms")
    if write:
        python = ".".join(platform.python_version_tuple()[:2])
        machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {python}"
        figures = {"extra_ms": round(fixture - mock, 1), "ratio": round(fixture / mock, 1)}
        write_data(
            "fixture-speed",
            figures | {"new_client_ms": round(new - fixture), "rounds": ROUNDS, "machine": machine},
        )
    if max(fixture, redirected) - mock > TARGET_MILLISECONDS:
        sys.exit(f"The fixture adds more than {TARGET_MILLISECONDS} ms.")


if __name__ == "__main__":
    main()
