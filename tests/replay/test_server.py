import http.client
import json
import socket
import sys

import anthropic
import pytest
from click.testing import CliRunner

from streamref.cli import main
from streamref.replay.environment import ADDRESS_VARIABLES, DUMMY_SETTINGS
from streamref.replay.faults import OVERLOADED, PING, Fault
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import names
from tests.support import (
    CAPTURES,
    REQUEST,
    client_for,
    sdk_message,
    streamref,
    turns,
    without_nulls,
)

[TEXT] = turns("text")


def post(server, body='{"stream": true}', path="/v1/messages?beta=true", timeout=10):
    connection = http.client.HTTPConnection("127.0.0.1", server.server_port, timeout=timeout)
    connection.request("POST", path, body)
    return connection.getresponse()


def test_turns_are_served_in_order_and_one_more_is_refused():
    said = []
    with ReplayServer(turns("text", "refusal"), tell=said.append) as server:
        assert [post(server).read().decode() for _ in "ab"] == [t.body for t in server.turns]
        with pytest.raises(anthropic.BadRequestError, match="request 3 is one too many"):
            client_for(server).messages.create(**REQUEST)
    assert len(said) == 1


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (Fault("cut", 3), "".join(TEXT.frames[:3])),
        (Fault("cut", 99), "".join(TEXT.frames[:-1])),
        (Fault("error", 0), OVERLOADED),
        (Fault("bytes"), TEXT.body),
    ],
    ids=["cut", "cut-last", "error-first", "bytes"],
)
def test_faults_that_end_cleanly(fault, expected):
    with ReplayServer([TEXT], fault) as server:
        assert post(server).read().decode() == expected


def test_events_come_one_by_one_and_bytes_one_by_one():
    with ReplayServer([TEXT]) as server, ReplayServer([TEXT], Fault("bytes")) as slow:
        assert post(server).read1().decode() == TEXT.frames[0]
        assert post(slow).read1() == b"e"


def test_drop_breaks_the_connection():
    with ReplayServer([TEXT], Fault("drop")) as server, pytest.raises(http.client.IncompleteRead):
        post(server).read()


@pytest.mark.exhaustive
def test_a_stall_is_silent_or_pings():
    with ReplayServer([TEXT], Fault("stall", 0)) as server, pytest.raises(TimeoutError):
        post(server, timeout=1).read1()
    with ReplayServer([TEXT], Fault("stall-pings", 0)) as server:
        response = post(server)
        assert [response.read1().decode() for _ in "ab"] == [PING, PING]


def test_once_spares_the_retry():
    with ReplayServer([TEXT], Fault("cut", once=True)) as server:
        assert [post(server).read().decode() == TEXT.body for _ in "ab"] == [False, True]


def test_a_request_without_stream_gets_the_assembled_message_or_the_http_error():
    with ReplayServer(turns("thinking-tool", "error-mid-stream", "cut")) as server:
        messages = client_for(server).messages
        whole = without_nulls(messages.create(**REQUEST).to_dict())
        assert whole == sdk_message(server.turns[0].body)
        with pytest.raises(anthropic.APIStatusError) as raised:
            messages.create(**REQUEST)
        assert raised.value.status_code == 529
        with pytest.raises(anthropic.BadRequestError, match="incomplete"):
            messages.create(**REQUEST)


@pytest.mark.parametrize(
    ("options", "status"), [({"body": "{"}, 400), ({"body": "[]"}, 400), ({"path": "/v1/x"}, 404)]
)
def test_a_bad_request_uses_up_no_turn(options, status):
    with ReplayServer([TEXT]) as server:
        response = post(server, **options)
        assert (response.status, json.load(response)["type"]) == (status, "error")
        assert post(server).read().decode() == TEXT.body


def test_the_command_gets_a_dummy_key_and_the_server_stops_with_it():
    script = "import os, json; print(json.dumps(dict(os.environ))); raise SystemExit(7)"
    secrets = {"ANTHROPIC_API_KEY": "secret", "ANTHROPIC_AUTH_TOKEN": "secret"}
    result = streamref("replay", "text", "--", sys.executable, "-c", script, env=secrets)
    seen = {k: v for k, v in json.loads(result.stdout).items() if k.startswith("ANTHROPIC_")}
    assert result.returncode == 7
    assert seen == dict.fromkeys(ADDRESS_VARIABLES, seen["ANTHROPIC_BASE_URL"]) | DUMMY_SETTINGS
    assert "secret" not in seen.values()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(seen["ANTHROPIC_BASE_URL"].split(":")[2])))


def invoked(*arguments):
    """In this process, so an exception that would be a traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_no_name_lists_the_recordings():
    assert [line.split()[0] for line in invoked("replay").stdout.splitlines()] == names()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["txet"], "No recording or file is named 'txet'. Recordings: "),
        ([CAPTURES / "not-a-stream" / "proxy-page.html"], "web page"),
        ([CAPTURES], "Is a directory"),
        (["text", "--fault", "cut", "--error-type", "api_error"], 'needs the fault "error"'),
        (["text", "--once"], "need --fault"),
        (["text", "--pace"], "no times"),
    ],
    ids=range(6),
)
def test_a_mistake_gets_a_clear_message(arguments, said):
    result = invoked("replay", *arguments)
    assert (result.exit_code, said in result.stderr) == (2, True)


def test_a_command_that_cannot_run_gets_a_clear_message():
    result = streamref("replay", "text", "--", "no-such-program")
    assert result.returncode == 2
    assert result.stderr.startswith("Error: Cannot run 'no-such-program'")


@pytest.mark.parametrize("command", [["replay", "text"], ["serve"]])
def test_a_busy_port_gets_a_clear_message(command):
    with ReplayServer([]) as server:
        result = invoked(*command, "--port", server.server_port)
    assert (result.exit_code, f"Port {server.server_port} is in use" in result.stderr) == (2, True)
