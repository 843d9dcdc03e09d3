"""Dummy cloud credentials, for a machine that has none.

Without them a Bedrock or Vertex client asks the cloud's metadata server, and fails before it sends
anything to replay. The user's own credentials are left in place, since an app may need them for
another service, such as storage.
"""

import atexit
import json
import os
import shutil
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

DUMMY_KEY = "replay-needs-no-key"
# botocore reads this file after all of its other sources but a container and the metadata server.
AWS_FILE = "AWS_CREDENTIAL_FILE"
GOOGLE_FILE = "GOOGLE_APPLICATION_CREDENTIALS"
# The SDK always trades Google's credentials for a token first. The dummies do so at this path.
TOKEN_PATH = "/streamref/google-token"
TOKEN = {"access_token": DUMMY_KEY, "token_type": "Bearer", "expires_in": 3600}


def dummy_credentials(url: str, environment: Mapping[str, str]) -> dict[str, str]:
    """The variables to add to `environment`. `url` is where replay listens."""
    missing = []
    if not any(name.startswith((AWS_FILE, "AWS_CONTAINER_CREDENTIALS_")) for name in environment):
        missing.append(AWS_FILE)
    if not (environment.get(GOOGLE_FILE) or _has_gcloud_login(environment)):
        missing.append(GOOGLE_FILE)
    return {name: str(_folder(url) / name) for name in missing}


@cache
def _folder(url: str) -> Path:
    """Holds a file for each of the two variables, until this process ends."""
    folder = Path(tempfile.mkdtemp(prefix="streamref-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    (folder / AWS_FILE).write_text(f"AWSAccessKeyId={DUMMY_KEY}\nAWSSecretKey={DUMMY_KEY}\n")
    # This type of Google credential names its own token address, and needs no private key.
    google = {"type": "external_account_authorized_user", "token_url": url + TOKEN_PATH}
    google |= dict.fromkeys(("audience", "client_id", "client_secret", "refresh_token"), DUMMY_KEY)
    (folder / GOOGLE_FILE).write_text(json.dumps(google))
    return folder


def _has_gcloud_login(environment: Mapping[str, str]) -> bool:
    settings = environment.get("APPDATA", "") if os.name == "nt" else "~/.config"
    folder = environment.get("CLOUDSDK_CONFIG") or f"{settings}/gcloud"
    file = f"{folder}/application_default_credentials.json"
    # pathlib raises where there is no home folder, or no permission to look in it.
    return os.path.exists(os.path.expanduser(file))  # noqa: PTH110, PTH111
