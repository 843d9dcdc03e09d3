"""Finds the keys in a request, to hide them where a server quotes one back."""

import re
from collections.abc import Iterable
from typing import AnyStr
from urllib.parse import parse_qsl, unquote

_CREDENTIAL_NAME = re.compile(r"(?:authorization|auth|key|token|secret|password)$", re.IGNORECASE)
# A shorter key is a placeholder. Masking the key `x` would turn every `text` into `te*t`.
_MIN_KEY_LENGTH = 6


def keys_in(headers: Iterable[tuple[str, str]], query: str) -> list[str]:
    """The longest come first, since one key may be a part of another."""
    # A query's values count both as they were sent and with `%2F` decoded.
    as_sent = parse_qsl(query.replace("%", "%25").replace("+", "%2B"))
    named = [*headers, *as_sent, *((name, unquote(value)) for name, value in as_sent)]
    # The key in `Bearer sk-...` is the last word.
    keys = {value.rpartition(" ")[2] for name, value in named if _CREDENTIAL_NAME.search(name)}
    return sorted((key for key in keys if len(key) >= _MIN_KEY_LENGTH), key=len, reverse=True)


def masked(text: AnyStr, keys: Iterable[str]) -> AnyStr:
    """Keeps the text's length. Mask a text before shortening it, as half a key is not found."""
    for key in keys:
        if isinstance(text, bytes):
            text = text.replace(key.encode(), b"*" * len(key.encode()))
        else:
            text = text.replace(key, "*" * len(key))
    return text
