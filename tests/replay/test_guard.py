"""No test spends money. Whatever could send a request runs in a jail, beside a decoy."""

import re
import shutil
import sys
from pathlib import Path

import _pytest
import anthropic
import iniconfig
import pluggy
import pytest

from streamref.replay.environment import ADDRESS_VARIABLES, keyless, replay_settings
from streamref.replay.fixture.recognise import Outgoing, path_at_replay
from tests.conftest import OLDER_SDKS
from tests.replay.jail import jail

APPS = Path(__file__).with_name("apps")


def run_guarded(python, folder, *options, **variables):
    """Returns what the decoy heard. Exactly the tests that are named so must fail."""
    shutil.copy(APPS / "guarded.py", folder)
    with jail(folder) as (decoy, run):
        hidden = f"http://127.0.0.1:{decoy.server_address[1]}/hidden"
        variables = {name: value or hidden for name, value in variables.items()}
        output = run(
            python, "-m", "pytest", "guarded.py", "-qrfE", "--tb=short", *options, **variables
        ).stdout
    failed = re.findall(r"^(?:FAILED|ERROR) (\S+)", output, re.MULTILINE)
    assert failed == ["guarded.py::test_fails_another_endpoint"], output
    assert re.search(r"not GET \S*/v1/models", output), output
    assert re.search("After the run: .* from an earlier test", output), output
    return decoy.heard


@pytest.mark.exhaustive
def test_clients_with_no_settings_reach_replay_whenever_they_were_made(tmp_path):
    quick = "not (subprocess or Async or AWS or Bedrock or Vertex or Google or Foundry)"
    gateway, unguarded = run_guarded(sys.executable, tmp_path, "-k", quick)
    assert gateway.startswith(b"POST /gateway/v1/messages") and b"api.anthropic.com" in unguarded


@pytest.mark.exhaustive
def test_every_client_does(tmp_path):
    assert len(run_guarded(sys.executable, tmp_path)) == 2


@pytest.mark.exhaustive
@pytest.mark.parametrize("sdk_python", OLDER_SDKS, indirect=True)
def test_an_older_sdks_clients_do(tmp_path, sdk_python):
    # That environment has no pytest. The user's folder is on the path, so it can lend these.
    for package in (pytest, _pytest, pluggy, iniconfig):
        (tmp_path / package.__name__).symlink_to(Path(package.__file__).parent)
    (tmp_path / "py.py").symlink_to(Path(pytest.__file__).parents[1] / "py.py")
    direct = "not (subprocess or aiohttp or AWS or Bedrock or Vertex or Google)"
    assert len(run_guarded(sdk_python, tmp_path, "-k", direct)) == 2


@pytest.mark.exhaustive
def test_clients_that_read_the_hidden_variables_do(tmp_path):
    variables = dict.fromkeys(set(ADDRESS_VARIABLES) - {"ANTHROPIC_FOUNDRY_BASE_URL"})
    variables |= {"ANTHROPIC_API_KEY": "real", "ANTHROPIC_MODEL": "mine"}
    heard = run_guarded(sys.executable, tmp_path, "-k", "not subprocess", **variables)
    assert [request.split()[1] for request in heard] == [
        b"/gateway/v1/messages",
        b"/hidden/v1/messages",
    ]


def test_replay_sets_every_address_variable_that_the_sdk_reads():
    folder = Path(anthropic.__file__).parent
    files = [folder / "_client.py", *(folder / "_cloud_clients").rglob("*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    assert set(re.findall(r"ANTHROPIC_\w*BASE_URL", source)) == set(ADDRESS_VARIABLES)


def test_the_variables_that_the_sdk_reads_are_hidden_and_no_others(monkeypatch):
    source = "".join(f.read_text("utf-8") for f in Path(anthropic.__file__).parent.rglob("*.py"))
    read = set(re.findall(r'"(ANTHROPIC_[A-Z_]+)"', source))
    for name in {*read, "ANTHROPIC_MODEL"}:
        monkeypatch.setenv(name, "mine")
    kept = {name for name, value in keyless("url").items() if value == "mine"}
    logging = {name for name in read if re.search("_LOG$|_OPEN_TELEMETRY", name)}
    assert kept == {"ANTHROPIC_MODEL", *logging}


def test_no_library_thread_or_process_gets_a_key_out(tmp_path):
    shutil.copy(APPS / "escapes.py", tmp_path)
    with jail(tmp_path) as (decoy, run):
        real = {"ANTHROPIC_API_KEY": "real-key", "ANTHROPIC_MODEL": "mine"}
        options = ("-qrfE", "--tb=short", "-p", "no:cacheprovider")
        output = run(sys.executable, "-m", "pytest", "escapes.py", *options, **real).stdout
    failed = re.findall(r"^(?:FAILED|ERROR) escapes.py::(\S+)", output, re.MULTILINE)
    ways = ("socket", "asyncio", "tls")
    assert failed == [f"test_fails_what_cannot_be_redirected[{way}]" for way in ways], output
    assert len(re.findall(r"^streamref replay: stopped a request to", output, re.MULTILINE)) == 3
    assert [request.split()[1] for request in decoy.heard if request] == [b"/sms/v1/messages"] * 6
    assert b"real-key" not in b"".join(decoy.heard)


def test_the_users_own_cloud_credentials_are_not_replaced(tmp_path):
    def dummies(**variables):
        settings = replay_settings("url", {"CLOUDSDK_CONFIG": str(tmp_path)} | variables)
        return [name[:3] for name in settings if not name.startswith("ANTHROPIC_")]

    assert dummies() == ["AWS", "GOO"]
    assert dummies(GOOGLE_APPLICATION_CREDENTIALS="f", AWS_CONTAINER_CREDENTIALS_FULL_URI="u") == []
    (tmp_path / "application_default_credentials.json").touch()
    assert dummies() == ["AWS"]


ASKS = '{"model": "m", "messages": []}'
VERSION = {"Anthropic-Version": "2023-06-01"}
VERTEX = "/v1/projects/p/locations/eu/publishers/anthropic/models/m:streamRawPredict"


@pytest.mark.parametrize(
    ("request_line", "headers", "body", "path"),
    [
        ("POST /v1/messages?beta=true", VERSION, "", "/v1/messages?beta=true"),
        ("POST /team/claude/v1/messages", {}, ASKS, "/v1/messages"),
        ("POST /v1/projects/p/locations/l/invoke/v1/messages", {}, ASKS, "/v1/messages"),
        ("POST /anthropic/v1/messages/count_tokens", {}, ASKS, "/v1/messages/count_tokens"),
        ("POST /x/v1/messages/batches", {}, ASKS, "/v1/messages/batches"),
        ("POST /x/v1/messages", {}, iter([]), "/v1/messages"),
        ("POST /x/v1/messages", {"Content-Encoding": "gzip"}, b"\x1f", "/v1/messages"),
        (f"POST /google{VERTEX}", {}, '{"anthropic_version": "v", "messages": []}', VERTEX),
        ("POST /model/us.anthropic.m/converse", {}, "{}", "/model/us.anthropic.m/converse"),
        ("POST /v1/chat/completions", {b"x": b"Bearer sk-ant-1"}, ASKS, "/v1/chat/completions"),
        ("GET /v1/models", VERSION, None, "/v1/models"),
        ("POST /v1/chat/completions", {"authorization": "Bearer sk-1"}, ASKS, None),
        ("POST /model/amazon.titan-embed/invoke", {}, '{"inputText": "x"}', None),
        ("POST /v1/messages", {"x-api-key": "k"}, '{"to": "+55", "text": "Hi"}', None),
        ("GET /api/v1/messages", {}, None, None),
        ("POST /v1/messages/7/read", {}, ASKS, None),
    ],
)
def test_which_requests_are_for_claude(request_line, headers, body, path):
    method, target = request_line.split()
    assert path_at_replay(Outgoing(method, f"https://any.example{target}", headers, body)) == path
