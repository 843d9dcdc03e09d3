"""The environment variables that lead each of the SDK's clients to replay."""

import os
from collections.abc import Mapping

from streamref.replay.credentials import DUMMY_KEY, dummy_credentials

HOST = "127.0.0.1"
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
# The rest of what the SDK reads about who is asking. A test holds this list against its source.
_CREDENTIALS = {
    f"ANTHROPIC_{name}"
    for name in (
        *("AUTH_TOKEN", "CUSTOM_HEADERS", "PROFILE", "CONFIG_DIR", "WEBHOOK_SIGNING_KEY"),
        *("FEDERATION_RULE_ID", "IDENTITY_TOKEN", "IDENTITY_TOKEN_FILE", "SCOPE"),
        *("ORGANIZATION_ID", "SERVICE_ACCOUNT_ID", "WORKSPACE_ID", "FOUNDRY_RESOURCE"),
        *("ENVIRONMENT_ID", "ENVIRONMENT_KEY", "SESSION_ID", "WORK_ID", "WORK_SECRET"),
        *("GOOGLE_CLOUD_LOCATION", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_WORKSPACE_ID"),
    )
}


def pointed_at(url: str, environment: Mapping[str, str]) -> dict[str, str]:
    """The environment with the SDK sent to this server, past any proxy."""
    direct = environment.get("no_proxy") or environment.get("NO_PROXY") or HOST
    if not {HOST, "*"} & set(direct.split(",")):
        direct += f",{HOST}"
    return {**environment, "ANTHROPIC_BASE_URL": url, "NO_PROXY": direct, "no_proxy": direct}


def keyless(url: str, environment: Mapping[str, str] = os.environ) -> dict[str, str]:
    """The environment with every client sent to this server and none of the SDK's credentials."""
    clean = {name: value for name, value in environment.items() if name not in _CREDENTIALS}
    return pointed_at(url, clean) | replay_settings(url, clean)


def replay_settings(url: str, environment: Mapping[str, str]) -> dict[str, str]:
    """The variables to set, so that any client can start and sends its requests to `url`."""
    addresses = dict.fromkeys(ADDRESS_VARIABLES, url)
    return addresses | DUMMY_SETTINGS | dummy_credentials(url, environment)
