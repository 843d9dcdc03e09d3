"""The environment variables that lead each of the SDK's clients to replay."""

from collections.abc import Mapping

from streamref.replay.credentials import AWS_FILE, DUMMY_KEY, GOOGLE_FILE, dummy_credentials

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


def replay_settings(url: str, environment: Mapping[str, str]) -> dict[str, str]:
    """The variables to set, so that any client can start and sends its requests to `url`."""
    addresses = dict.fromkeys(ADDRESS_VARIABLES, url)
    return addresses | DUMMY_SETTINGS | dummy_credentials(url, environment)


def is_set_by_replay(name: str) -> bool:
    """Whether replay may set or hide this variable."""
    return name.startswith(PREFIX) or name in (AWS_FILE, GOOGLE_FILE, "NO_PROXY", "no_proxy")
