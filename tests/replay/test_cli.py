"""What `streamref replay` can serve, check and write down."""

import json
import sys
import weakref

import anthropic
import pytest

from streamref.replay.request_log import request_log
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import responses_of
from streamref.stream.shipped import shipped_spec
from tests.support import REQUEST, ROOT, client_for, streamref, turns, without_nulls

SPEC = shipped_spec()
MESSAGE = turns("thinking-tool")[0].message(SPEC)


def final_message(server):
    with client_for(server).messages.stream(**REQUEST) as stream:
        return stream.get_final_message()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_message_saved_as_json_is_served_with_or_without_streaming(tmp_path, encoding):
    file = tmp_path / "message.json"
    file.write_text(json.dumps(MESSAGE, indent=2, ensure_ascii=False), encoding, newline="\r\n")
    with ReplayServer(responses_of(str(file)) * 2) as server:
        got = [final_message(server), client_for(server).messages.create(**REQUEST)]
    assert [without_nulls(message.to_dict()) for message in got] == [without_nulls(MESSAGE)] * 2


def test_a_status_or_a_saved_error_body_is_an_http_error(tmp_path):
    body = {"type": "error", "error": {"type": "overloaded_error", "message": "Busy."}}
    (tmp_path / "error.json").write_text(json.dumps(body))
    with ReplayServer(responses_of("429") + responses_of(str(tmp_path / "error.json"))) as server:
        with pytest.raises(anthropic.RateLimitError) as limited:
            final_message(server)
        assert limited.value.response.headers["retry-after"] == "1"
        with pytest.raises(anthropic.APIStatusError) as raised:
            final_message(server)
    assert (raised.value.status_code, raised.value.body) == (529, body)


def test_the_warning_is_true_the_stable_helper_loses_the_answer_of_fallback():
    said = []
    with ReplayServer(turns("fallback"), tell=said.append) as server:
        content = final_message(server).content
    assert "High tide" not in str(content) and "is not beta" in said[0]


@pytest.mark.exhaustive
def test_check_requests_tells_a_right_tool_loop_from_a_wrong_one(tmp_path):
    """The command that troubleshooting gives."""
    right, wrong, log = ROOT / "snippets" / "tool_loop.py", tmp_path / "app.py", tmp_path / "log"
    wrong.write_bytes(right.read_bytes().replace(b'"content": blocks}', b'"content": blocks[1:]}'))
    replay = ("replay", "tool-loop", "--check-requests", "--requests", log, "--", sys.executable)
    passed = streamref(*replay, right)
    assert (passed.returncode, passed.stderr) == (0, "")
    sent = [json.loads(line) for line in log.read_text("utf-8").splitlines()]
    assert [len(request["messages"]) for request in sent] == [1, 3, 5]
    failed = streamref(*replay, wrong)
    assert (failed.returncode, failed.stderr[:22]) == (1, "messages.1: `thinking`")


def test_a_command_that_loads_its_own_address_is_told_that_no_request_came(tmp_path):
    app = (
        "import dotenv, os, sys, urllib.request\n"
        "dotenv.load_dotenv('.env', override=sys.argv[1] == 'override')\n"
        "urllib.request.urlopen(os.environ['ANTHROPIC_BASE_URL'] + '/v1/messages', b'{}').read()"
    )
    with ReplayServer(turns("text")) as decoy:
        (tmp_path / ".env").write_text(f"ANTHROPIC_BASE_URL={decoy.url}")
        astray, served = (
            streamref("replay", "text", "--", sys.executable, "-c", app, how, cwd=tmp_path)
            for how in ("override", "plain")
        )
    assert (len(decoy.requests), astray.returncode, served.stderr) == (1, 0, "")
    assert "no request came" in astray.stderr and ".env file" in astray.stderr


def test_the_command_keeps_no_request():
    seen = []
    with request_log(None, []) as observe:

        def watch(exchange):
            seen.append(weakref.ref(exchange))
            observe(exchange)

        with ReplayServer(turns("text"), check_requests=True, observe=watch) as server:
            final_message(server)
    assert (server.requests, [exchange() for exchange in seen]) == ([], [None])


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("log", "said"),
    [("gone/log", "Cannot write"), ("m.json", "would overwrite"), ("a.sse", "would overwrite")],
)
def test_a_bad_request_file_is_refused_before_the_command_runs(tmp_path, log, said):
    (tmp_path / "m.json").write_text(json.dumps(MESSAGE))
    result = streamref("replay", "m.json", "--requests", log, "--", "echo", "ran", cwd=tmp_path)
    assert (result.returncode, result.stdout, said in result.stderr) == (2, "", True)
    assert json.loads((tmp_path / "m.json").read_text()) == MESSAGE
