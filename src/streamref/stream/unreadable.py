"""Names what an input is when it holds no events."""

import re

_SIGNS = (
    ("bedrock-binary", r":event-type[\x00-\x1f]|:message-type[\x00-\x1f]"),
    ("binary-data", r"[\x00-\x06]"),
    ("other-api", r'"chat\.completion|"choices" ?:|"type" ?: ?"response\.'),
    ("escaped-text", r'\\"type\\" ?:|\\ndata: '),
    ("python-repr", r"Event(?:\[\w+\])?\(\w+=|\{'\w+': "),
    ("whole-message", r'"type" ?: ?"message"'),
    ("web-page", r"(?i)<!doctype html|<html|<body|<title|<h1"),
)
_SAMPLE = 100_000


def name_the_cause(text: str) -> str:
    if not text.strip(" \t\r\n\ufeff"):
        return "empty-input"
    sample = text[:_SAMPLE]
    causes = (rule for rule, sign in _SIGNS if re.search(sign, sample, re.ASCII))
    return next(causes, "not-a-stream")
