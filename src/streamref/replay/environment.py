"""The environment variables that lead each of the SDK's clients to replay."""

import os
from collections.abc import Mapping

from streamref.replay.credentials import AWS_FILE, DUMMY_KEY, GOOGLE_FILE, dummy_credentials

HOST = "127.0.0.1"
PREFIX = "ANTHROPIC_"
ADDRESS_VARIABLES = (
    "ANTHROPIC_BASE_URL",
    "ANTHROPIC_AWS_BASE_URL",
    "ANTHROPIC_BEDROCK_BASE_URL",
    "ANTHROPIC_BEDROCK_MANTLE_BASE_URL",
    "ANTHROPIC_FOUNDRY_BASE_URL",
    "ANTHROPIC_GOOGLE_CLOUD_BASE_URL",
    "ANTHROPIC_VERTEX_BASE_URL",
)
# The user's own values are hidden, and some client refuses to start without each of these.
DUMMY_SETTINGS = {
    "ANTHROPIC_API_KEY": DUMMY_KEY,
    "ANTHROPIC_AWS_API_KEY": DUMMY_KEY,
    "ANTHROPIC_FOUNDRY_API_KEY": DUMMY_KEY,
    "ANTHROPIC_AWS_WORKSPACE_ID": "replay",
    "ANTHROPIC_VERTEX_PROJECT_ID": "replay",
}


def pointed_at(url: str, environment: Mapping[str, str]) -> dict[str, str]:
    """The environment with the SDK sent to this server, past any proxy."""
    direct = ",".join(
        filter(None, [environment.get("no_proxy") or environment.get("NO_PROXY"), HOST])
    )
    return {**environment, "ANTHROPIC_BASE_URL": url, "NO_PROXY": direct, "no_proxy": direct}


def keyless(url: str) -> dict[str, str]:
    """Our environment, with every client sent to this server and no real Anthropic setting."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
    return pointed_at(url, clean) | replay_settings(url, clean)


def replay_settings(url: str, environment: Mapping[str, str]) -> dict[str, str]:
    """The variables to set, so that any client can start and sends its requests to `url`."""
    addresses = dict.fromkeys(ADDRESS_VARIABLES, url)
    return addresses | DUMMY_SETTINGS | dummy_credentials(url, environment)


def is_set_by_replay(name: str) -> bool:
    """Whether replay may set or hide this variable."""
    return name.startswith(PREFIX) or name in (AWS_FILE, GOOGLE_FILE, "NO_PROXY", "no_proxy")
