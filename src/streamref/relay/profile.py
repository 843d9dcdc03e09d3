"""Finds the SDK profile that a program would use. The slim install has no SDK to ask."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from streamref.replay.queued import json_object
from streamref.stream.assemble import as_dict


class Profile(NamedTuple):
    name: str
    base_url: str
    credentials: Path

    def token(self) -> object:
        """Read it again for each request, since the SDK renews it."""
        return as_dict(json_object(_read(self.credentials))).get("access_token")


def active_profile() -> Profile | None:
    """In the SDK's order: a key, ANTHROPIC_PROFILE, federation, and then the profile on disk."""

    def setting(name: str) -> str:
        return os.environ.get(f"ANTHROPIC_{name}", "")

    has_identity = setting("IDENTITY_TOKEN") or setting("IDENTITY_TOKEN_FILE")
    is_federated = has_identity and setting("FEDERATION_RULE_ID") and setting("ORGANIZATION_ID")
    if setting("API_KEY") or setting("AUTH_TOKEN") or (is_federated and not setting("PROFILE")):
        return None
    usual = "%APPDATA%/Anthropic" if sys.platform == "win32" else "~/.config/anthropic"
    folder = Path(setting("CONFIG_DIR") or os.path.expandvars(usual)).expanduser()
    active = _read(folder / "active_config").decode(errors="replace").strip()
    name = setting("PROFILE") or active or "default"
    # A broken profile names nothing here. The SDK reports it.
    config = as_dict(json_object(_read(folder / "configs" / f"{name}.json")))
    if not (base_url := config.get("base_url")):
        return None
    own_path = as_dict(config.get("authentication")).get("credentials_path")
    credentials = own_path or folder / "credentials" / f"{name}.json"
    return Profile(name, str(base_url), Path(str(credentials)).expanduser())


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""
