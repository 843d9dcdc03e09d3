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

import streamref
from streamref.replay.environment import ADDRESS_VARIABLES, replay_settings
from streamref.replay.fixture.addresses import path_at_replay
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
    assert failed == [f"guarded.py::test_fails_another_{x}" for x in ("endpoint", "library")], (
        output
    )
    assert "not GET /v1/models" in output and "stopped a connection to api.anthropic.com" in output
    assert re.search("After the run: .* from an earlier test", output), output
    return decoy.heard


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
    for package in (pytest, _pytest, pluggy, iniconfig, streamref):
        (tmp_path / package.__name__).symlink_to(Path(package.__file__).parent)
    (tmp_path / "py.py").symlink_to(Path(pytest.__file__).parents[1] / "py.py")
    direct = "not (subprocess or AWS or Bedrock or Vertex or Google)"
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


def test_the_users_own_cloud_credentials_are_not_replaced(tmp_path):
    def dummies(**variables):
        settings = replay_settings("url", {"CLOUDSDK_CONFIG": str(tmp_path)} | variables)
        return [name[:3] for name in settings if not name.startswith("ANTHROPIC_")]

    assert dummies() == ["AWS", "GOO"]
    assert dummies(GOOGLE_APPLICATION_CREDENTIALS="f", AWS_CONTAINER_CREDENTIALS_FULL_URI="u") == []
    (tmp_path / "application_default_credentials.json").touch()
    assert dummies() == ["AWS"]


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("https://API.anthropic.com.:443/v1/messages?beta=true", "/v1/messages?beta=true"),
        ("https://bedrock.eu-west-1.amazonaws.com/anthropic/v1/agents", "/v1/agents"),
        ("https://vpce-1.bedrock-runtime.us-east-1.vpce.amazonaws.com/model/m", "/model/m"),
        ("https://aiplatform.eu.rep.googleapis.com/v1/projects/p", "/v1/projects/p"),
        ("https://aiplatform.googleapis.com/v1/projects/p", "/v1/projects/p"),
        ("https://proxy.example/claude/v1/messages", "/v1/messages"),
        ("https://proxy.example/claude/aws/model/m", "/model/m"),
        ("https://proxy.example/claude-2/v1/messages", None),
        ("https://proxy.example:8443/claude/v1/messages", None),
        ("https://api.anthropic.com.example/v1/messages", None),
        ("https://www.anthropic.com/news", None),
        ("https://bedrock.s3.amazonaws.com/file", None),
        ("https://storage.googleapis.com/bucket", None),
    ],
)
def test_which_addresses_are_redirected(url, path):
    hidden = [
        "https://Proxy.example:443/claude/",
        "https://proxy.example/claude/aws",
        "",
        "http://[",
    ]
    assert path_at_replay(url, hidden) == path
