"""A user's tests, whose clients were made before the fixture. test_guard.py runs them in a jail."""

import asyncio
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import anthropic
import pytest

FOUND = dict(os.environ)
DECOY = f"http://127.0.0.1:{os.environ['DECOY_PORT']}"
REQUEST = {"model": "claude", "max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]}
OPTIONS = {
    "Anthropic": {},
    "AnthropicAWS": {"aws_region": "us-east-1", "workspace_id": "w"},
    "AnthropicBedrock": {"aws_region": "us-east-1"},
    "AnthropicBedrockMantle": {"aws_region": "us-east-1"},
    "AnthropicFoundry": {"resource": "mine", "api_key": "k"},
    "AnthropicGoogleCloud": {"project": "p", "workspace_id": "w"},
    "AnthropicVertex": {"region": "us-east5", "project_id": "p"},
}
KINDS = [prefix + name for name in OPTIONS if hasattr(anthropic, name) for prefix in ("", "Async")]


def make(kind):
    return getattr(anthropic, kind)(**OPTIONS[kind.removeprefix("Async")])


def ask(client):
    async def ask_async():
        async with client.messages.stream(**REQUEST) as stream:
            return await stream.get_final_text()

    if type(client).__name__.startswith("Async"):
        return asyncio.run(ask_async())
    with client.messages.stream(**REQUEST) as stream:
        return stream.get_final_text()


AT_IMPORT = {kind: make(kind) for kind in KINDS}
WITH_A_KEY = anthropic.Anthropic(api_key="real")


@pytest.mark.parametrize("kind", KINDS)
def test_made_at_import_or_in_the_test(anthropic_replay, kind):
    for client in (AT_IMPORT[kind], make(kind)):
        for text in ("one", "two"):  # An async client meets a new event loop each time.
            anthropic_replay.reply(text)
            assert ask(client) == text


@pytest.fixture
def earlier():
    client = anthropic.Anthropic()
    count = {"model": "claude", "messages": REQUEST["messages"]}
    assert WITH_A_KEY.messages.count_tokens(**count).input_tokens
    yield client
    assert WITH_A_KEY.messages.count_tokens(**count).input_tokens


def test_made_by_an_earlier_fixture(earlier, anthropic_replay):
    anthropic_replay.reply("Hi")
    assert ask(earlier) == "Hi"


def test_asked_for_by_name(request):
    request.getfixturevalue("anthropic_replay").reply("Hi")
    assert ask(WITH_A_KEY) == "Hi"


def test_through_a_proxy(anthropic_replay):
    anthropic_replay.reply("Hi")
    assert ask(WITH_A_KEY.copy(http_client=anthropic.DefaultHttpxClient(proxy=DECOY))) == "Hi"


def test_made_after_the_app_set_its_own_address(anthropic_replay, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"{DECOY}/loaded")
    anthropic_replay.reply("Hi")
    assert ask(anthropic.Anthropic()) == "Hi"


def test_over_aiohttp(anthropic_replay):
    anthropic_replay.reply("Hi")
    assert (
        ask(anthropic.AsyncAnthropic(base_url=DECOY, http_client=anthropic.DefaultAioHttpClient()))
        == "Hi"
    )


def test_in_a_subprocess(anthropic_replay):
    for _ in KINDS[::2]:
        anthropic_replay.reply("Hi")
    # Only the test's own process lets Foundry's client have a resource beside replay's address.
    options = {kind: OPTIONS[kind] for kind in KINDS[::2]} | {"AnthropicFoundry": {}}
    script = (
        f"import anthropic\nfor kind, options in {options}.items():\n"
        f"    getattr(anthropic, kind)(**options).messages.create(**{REQUEST})"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_monkeypatch_is_named_first(monkeypatch, anthropic_replay):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "ANTHROPIC_MODEL", "NO_PROXY"):
        monkeypatch.setenv(name, "changed")


def test_the_environment_is_as_it_was_found():
    assert {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")} == {
        k: v for k, v in FOUND.items() if not k.startswith("PYTEST_")
    }


class Retrying(threading.Thread):
    """A call that gets a 429, and whose retry waits until it is let go."""

    def __init__(self, kind="Anthropic"):
        super().__init__(daemon=True)
        self.waiting, self.go, self.result = threading.Event(), threading.Event(), None
        if kind == "Anthropic":
            http = anthropic.DefaultHttpxClient(event_hooks={"request": [self.hold]})
        else:
            hold = partial(asyncio.to_thread, self.hold)
            http = anthropic.DefaultAsyncHttpxClient(event_hooks={"request": [hold]})
        self.client = getattr(anthropic, kind)(api_key="real", http_client=http)

    def hold(self, request):
        if request.headers["x-stainless-retry-count"] != "0":
            self.waiting.set()
            self.go.wait()

    def run(self):
        try:
            self.result = ask(self.client)
        except anthropic.APIError as error:
            self.result = str(error)

    def finish(self):
        self.go.set()
        self.join()
        return self.result


LEFT_RUNNING = [Retrying(), Retrying(), Retrying("AsyncAnthropic")]


def test_leaves_retries_running(anthropic_replay):
    for call in LEFT_RUNNING:
        anthropic_replay.error(429, retry_after=0)
        call.start()
        assert call.waiting.wait(60)


def test_a_late_retry_does_not_get_this_tests_response(anthropic_replay):
    anthropic_replay.reply("Mine")
    assert "from an earlier test" in LEFT_RUNNING[0].finish()
    assert (ask(WITH_A_KEY), len(anthropic_replay.calls)) == ("Mine", 1)
    anthropic_replay.error(429, retry_after=0)
    anthropic_replay.reply("My own retry")
    assert ask(WITH_A_KEY) == "My own retry"


def test_nor_when_this_test_waits_to_retry_the_same_request(anthropic_replay):
    anthropic_replay.error(429, retry_after=0)
    anthropic_replay.reply("Mine")
    own = Retrying()
    own.start()
    assert own.waiting.wait(60)
    assert "from an earlier test" in LEFT_RUNNING[2].finish()
    assert own.finish() == "Mine"


def test_nor_does_it_leave_the_machine_once_no_test_uses_the_fixture():
    assert "from an earlier test" in LEFT_RUNNING[1].finish()


POOL = ThreadPoolExecutor(1)


@pytest.mark.parametrize("text", ["one", "two"])
def test_a_thread_that_outlives_a_test_serves_the_next(anthropic_replay, text):
    anthropic_replay.reply(text)
    anthropic_replay.error(400)
    assert POOL.submit(ask, WITH_A_KEY).result() == text
    assert POOL.submit(ask, WITH_A_KEY).exception().status_code == 400


def test_fails_another_endpoint(anthropic_replay):
    with pytest.raises(anthropic.NotFoundError):
        WITH_A_KEY.models.list()


def test_decoy_gets_an_address_that_is_passed_through(anthropic_replay):
    anthropic_replay.pass_through(f"{DECOY}/gateway".replace("127.0.0.1", "localhost"))
    with pytest.raises(anthropic.APIConnectionError):
        ask(anthropic.Anthropic(base_url=f"{DECOY}/gateway", max_retries=0))
    anthropic_replay.reply("Hi")
    assert ask(anthropic.Anthropic(base_url=f"{DECOY}/gateway-2")) == "Hi"


def test_but_only_in_that_test(anthropic_replay):
    anthropic_replay.reply("Hi")
    assert ask(anthropic.Anthropic(base_url=f"{DECOY}/gateway", api_key="real")) == "Hi"


def test_decoy_gets_a_test_without_the_fixture():
    with pytest.raises(anthropic.APIConnectionError):
        POOL.submit(ask, WITH_A_KEY.copy(max_retries=0)).result()


def test_the_last_test_leaves_a_thread_that_calls_when_the_run_is_over(anthropic_replay):
    def call_late():
        threading.main_thread().join()
        try:
            ask(WITH_A_KEY)
        except anthropic.BadRequestError as error:
            print("After the run:", error)

    threading.Thread(target=call_late).start()
