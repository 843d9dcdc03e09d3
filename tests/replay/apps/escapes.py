"""A user's tests that try each way out of the process. test_guard.py runs them in a jail."""

import asyncio
import json
import multiprocessing
import os
import queue
import socket
import ssl
import subprocess
import sys
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import dotenv
import pytest

DECOY_ADDRESS = ("127.0.0.1", int(os.environ["DECOY_PORT"]))
DECOY = "http://{}:{}".format(*DECOY_ADDRESS)
REQUEST = {"model": "claude", "max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]}
BODY = json.dumps(REQUEST).encode()
HEADERS = {"x-api-key": os.environ["ANTHROPIC_API_KEY"]}
LIBRARIES = ("urllib", "urllib3", "requests", "httpx", "httpx2", "aiohttp")
SHOW = "import os; print(os.environ['ANTHROPIC_API_KEY'], os.environ['ANTHROPIC_BASE_URL'])"


def post(library="urllib", url=f"{DECOY}/v1/messages", body=BODY, headers=HEADERS, proxy=None):
    """Each library is first imported here, in a test."""
    module, proxies = import_module(library), dict.fromkeys(("http", "https") * bool(proxy), proxy)

    async def with_aiohttp():
        async with (
            module.ClientSession(headers=headers) as session,
            session.post(url, data=body, proxy=proxy) as response,
        ):
            return await response.read()

    if library == "urllib":
        opener = urllib.request.build_opener(urllib.request.ProxyHandler(proxies))
        answer = opener.open(urllib.request.Request(url, body, headers)).read()
    elif library == "urllib3":
        pools = module.ProxyManager(proxy) if proxy else module.PoolManager()
        answer = pools.request("POST", url, body=body, headers=headers).data
    elif library == "requests":
        answer = module.post(url, body, headers=headers, proxies=proxies).content
    elif library == "aiohttp":
        answer = asyncio.run(with_aiohttp())
    else:
        answer = module.post(url, content=body, headers=headers, proxy=proxy, verify=False).content
    return json.loads(answer)["content"][0]["text"]


def show_variables():
    Path("forked").write_text(os.environ["ANTHROPIC_API_KEY"])


@pytest.fixture(scope="module")
def children():
    """What each kind of child process of a module-scoped fixture was given."""
    command = [sys.executable, "-c", SHOW]
    from_a_file = os.environ | {"ANTHROPIC_API_KEY": "another-real-key"}
    copied = subprocess.check_output(command, env=from_a_file, text=True)
    os.system("echo $ANTHROPIC_API_KEY > shell")
    process = multiprocessing.get_context("fork").Process(target=show_variables)
    process.start()
    process.join()
    written = [Path(name).read_text() for name in ("shell", "forked")]
    return [subprocess.check_output(command, text=True), copied, *written]


def test_sets_up_a_module_fixture_without_replay(children):
    assert os.environ["ANTHROPIC_API_KEY"] == "real-key"


def test_whose_processes_have_a_dummy_key(children, anthropic_replay):
    assert [child.split()[0] for child in children] == [os.environ["ANTHROPIC_API_KEY"]] * 4
    assert [child.split()[1] for child in children[:2]] == [anthropic_replay.url] * 2


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_is_redirected(anthropic_replay, library):
    for url in (f"{DECOY}/team/v1/messages", "https://gateway.example/v1/messages"):
        for proxy in (None, DECOY):
            anthropic_replay.reply("Hi")
            assert post(library, url, proxy=proxy) == "Hi"


@pytest.mark.parametrize("library", LIBRARIES)
def test_decoy_gets_other_traffic(anthropic_replay, library):
    with pytest.raises(Exception, match=r"(?i)disconnected|closed|reset"):
        post(library, f"{DECOY}/sms/v1/messages", b'{"text": "Hi"}', {"x-api-key": "sms"})


def test_boto3_is_redirected(anthropic_replay):
    client = import_module("boto3").client("bedrock-runtime", region_name="us-east-1")
    anthropic_replay.reply("Hi")
    body = json.dumps({"anthropic_version": "bedrock-2023-05-31", "messages": REQUEST["messages"]})
    events = client.invoke_model_with_response_stream(modelId="profile", body=body)["body"]
    assert b"message_stop" in list(events)[-1]["chunk"]["bytes"]


@pytest.mark.parametrize("way", ["socket", "asyncio", "tls"])
def test_fails_what_cannot_be_redirected(anthropic_replay, way):
    head = b"POST /v1/messages HTTP/1.1\r\nHost: gateway.example\r\nx-api-key: real-key\r\n\r\n"

    async def with_asyncio():
        _, writer = await asyncio.open_connection(*DECOY_ADDRESS)
        writer.write(head)
        writer.close()

    with suppress(Exception):
        if way == "asyncio":
            asyncio.run(with_asyncio())
        elif way == "tls":
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.wrap_bio(ssl.MemoryBIO(), ssl.MemoryBIO(), server_hostname="x").write(head)
        else:
            with socket.create_connection(DECOY_ADDRESS) as connection:
                connection.sendall(head)


def test_loads_defaults_under_the_dummies(anthropic_replay):
    lines = ["ANTHROPIC_API_KEY=second", "ANTHROPIC_AWS_API_KEY=a", "ANTHROPIC_AWS_BASE_URL=b"]
    Path(".env").write_text("\n".join(lines))
    dotenv.load_dotenv(".env")
    assert os.environ.setdefault("ANTHROPIC_VERTEX_BASE_URL", "c") == anthropic_replay.url
    assert os.environ["ANTHROPIC_AWS_API_KEY"] == os.environ["ANTHROPIC_API_KEY"] != "real-key"


def test_they_are_set_when_the_dummies_go():
    names = ("API_KEY", "AWS_API_KEY", "AWS_BASE_URL", "VERTEX_BASE_URL")
    assert [os.environ[f"ANTHROPIC_{name}"] for name in names] == ["real-key", "a", "b", "c"]


def test_loads_a_dotenv_file(anthropic_replay):
    lines = [f"ANTHROPIC_BASE_URL={DECOY}/loaded", "ANTHROPIC_AUTH_TOKEN=real-key", "ANTHROPIC_X=1"]
    Path(".env").write_text("\n".join(lines))
    dotenv.load_dotenv(".env", override=True)
    anthropic_replay.reply("Hi")
    assert post(url=os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages") == "Hi"
    assert anthropic_replay.url in subprocess.check_output([sys.executable, "-c", SHOW], text=True)


def test_what_it_loaded_stays():
    assert os.environ["ANTHROPIC_BASE_URL"] == f"{DECOY}/loaded"
    assert os.environ["ANTHROPIC_AUTH_TOKEN"] == os.environ["ANTHROPIC_API_KEY"] == "real-key"


def test_and_only_the_sdks_variables_are_hidden(anthropic_replay):
    assert (os.environ["ANTHROPIC_MODEL"], os.environ["ANTHROPIC_X"]) == ("mine", "1")
    assert "real-key" not in os.environ.values()


GO, LATE, POOL = threading.Event(), queue.SimpleQueue(), ThreadPoolExecutor(1)


def call_late(library):
    GO.wait()
    try:
        LATE.put(post(library))
    except Exception as error:
        LATE.put(str(error))


def test_leaves_threads_that_have_not_called_yet(anthropic_replay):
    threading.Thread(target=call_late, args=["requests"], daemon=True).start()
    threading.Timer(0, lambda: threading.Timer(0, call_late, ["aiohttp"]).start()).start()
    POOL.submit(call_late, "urllib")


def test_they_do_not_take_this_tests_response(anthropic_replay):
    anthropic_replay.reply("Mine")
    GO.set()
    assert all("from an earlier test" in LATE.get(timeout=60) for _ in range(3))
    assert POOL.submit(post).result() == "Mine"


@cache
def workers():
    """An app's queue and event loop, whose threads the first test to need them starts."""
    jobs, loop = queue.Queue(), asyncio.new_event_loop()
    threading.Thread(target=lambda: [job() for job in iter(jobs.get, None)], daemon=True).start()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return jobs.put, loop.call_soon_threadsafe


@pytest.fixture(scope="module")
def server():
    """A thread that gets its work in a way that the guard cannot follow."""
    jobs = queue.SimpleQueue()
    threading.Thread(target=lambda: [job() for job in iter(jobs.get, None)], daemon=True).start()
    return jobs.put


@pytest.mark.parametrize("text", ["one", "two"])
def test_shared_workers_serve_each_test(anthropic_replay, server, text):
    answers = queue.SimpleQueue()
    for give in (*workers(), server):
        anthropic_replay.reply(text)
        give(lambda: answers.put(post()))
        assert answers.get(timeout=60) == text


@pytest.fixture(scope="module")
def loops():
    """An event loop that the tests run, and one that has a thread of its own."""
    here, apart = asyncio.new_event_loop(), asyncio.new_event_loop()
    threading.Thread(target=apart.run_forever, daemon=True).start()
    return here, apart


JOBS, CONNECTIONS, TASKS = asyncio.Queue(), asyncio.Queue(), []


async def call_when_told():
    while not GO.is_set():
        await asyncio.sleep(0.001)
    call_late("urllib")


async def work():
    while answer := await JOBS.get():
        answer.set_result(post())


def test_leaves_tasks_on_shared_loops(anthropic_replay, loops):
    async def leave():
        TASKS.extend(map(asyncio.create_task, (call_when_told(), work())))
        await CONNECTIONS.put("idle")

    GO.clear()
    loops[0].run_until_complete(leave())
    asyncio.run_coroutine_threadsafe(call_when_told(), loops[1])


def test_they_take_no_response_but_a_worker_task_is_shared(anthropic_replay, loops):
    async def ask():
        await TASKS[0]
        await CONNECTIONS.get()
        await JOBS.put(answer := loops[0].create_future())
        return post(), await asyncio.wait_for(answer, 60)

    anthropic_replay.reply("Mine")
    anthropic_replay.reply("The worker's")
    GO.set()
    assert "from an earlier test" in LATE.get(timeout=60)
    assert loops[0].run_until_complete(ask()) == ("Mine", "The worker's")
    assert "from an earlier test" in LATE.get(timeout=60)
