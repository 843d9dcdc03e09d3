"""Names what an input is when it holds no events."""

import re

_SIGNS = (
    ("bedrock-binary", r":event-type[\x00-\x1f]|:message-type[\x00-\x1f]"),
    ("binary-data", r"[\x00-\x06]"),
    ("other-api", r'"chat\.completion|"choices"\s*:|"type"\s*:\s*"response\.'),
    ("python-repr", r"\b\w{0,60}Event\(\w+=|\{'\w+': "),
    ("escaped-text", r'\\"type\\"\s*:'),
    ("whole-message", r'"type"\s*:\s*"message"'),
    ("web-page", r"(?i)<!doctype html|<html|<body|<title|<h1"),
)
# These would be read as events, with their content garbled.
_QUOTED = re.compile(r"""\bb['"](?:event|data): |event: \w+(?:\\r)?\\ndata: """, re.ASCII)
_FIRST_EVENT = re.compile(r'\{\s*"\w+"', re.ASCII)
_SAMPLE = 100_000


def is_quoted(text: str) -> bool:
    sample = text[:_SAMPLE]
    quoted, event = _QUOTED.search(sample), _FIRST_EVENT.search(sample)
    return bool(quoted and event and quoted.start() < event.start())


def name_the_cause(text: str) -> str:
    if not text.strip(" \t\r\n\ufeff"):
        return "empty-input"
    sample = text[:_SAMPLE]
    if _QUOTED.search(sample):
        return "escaped-text"
    return next((rule for rule, sign in _SIGNS if re.search(sign, sample, re.ASCII)), "not-a-stream")
