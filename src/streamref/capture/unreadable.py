"""Tells whether an input holds events at all, and names what it is when it does not."""

import re

from streamref.capture.lines import Lines
from streamref.capture.marks import Marks

# A chunk of the Text Completions API, as JSON, as a dict or as the SDK prints it.
_COMPLETION = r"""["']completion\\*["'] ?: ?\\*["']|\bcompletion(?:=|: )["']"""
# The first sign that an input has names it.
_SIGNS = (
    ("bedrock-binary", r":event-type[\x00-\x1f]|:message-type[\x00-\x1f]"),
    ("binary-data", r"[\x00-\x06]"),
    ("sdk-debug-log", r"anthropic\._base_client|Request options: \{|\[log_\w+\] sending request"),
    ("claude-code-messages", r'"type" ?: ?"(?:assistant|result)" ?[,}]'),
    ("text-completions", _COMPLETION),
    ("converse-events", r"\b(?:message(?:Start|Stop)|contentBlock(?:Start|Delta|Stop))[\\\"']* ?:"),
    ("other-api", r'"chat\.completion|"choices" ?:|"type" ?: ?"response\.'),
    ("escaped-text", r'\\"type\\" ?:|\\ndata: '),
    ("whole-message", r"""["']type["'] ?: ?["']message["']|Message(?:\[\w+\])?\(id="""),
    ("python-repr", r"(?:Event|Delta|Block)(?:\[\w+\])?\(\w+="),
    ("web-page", r"(?i)<!doctype html|<html|<body|<title|<h1"),
)
# A body cut this early is still a stream.
_OPENINGS = ("event: message_start\ndata:", '{"type":"message_start"')
_FOREIGN_ERROR = re.compile(r'data: ?\{ ?"error"')
_SAMPLE = 100_000


def holds_events(lines: Lines, marks: Marks) -> bool:
    found = (marks.event.search(text) or _FOREIGN_ERROR.match(text) for text in lines.texts)
    return (any(found) and not is_text_completions(lines)) or is_cut_at_once(lines)


def is_text_completions(lines: Lines) -> bool:
    """That API sends `ping` events too, so they alone do not make it a Messages stream."""
    sample = sample_of(lines)
    has_own_event = re.search("content_block|message_(?:start|delta|stop)", sample)
    return not has_own_event and "stop_reason" in sample and bool(re.search(_COMPLETION, sample))


def is_cut_at_once(lines: Lines) -> bool:
    begun = sample_of(lines).strip(" \t\n\ufeff")
    return bool(begun) and any(opening.startswith(begun) for opening in _OPENINGS)


def name_the_cause(lines: Lines) -> str:
    if not any(text.strip(" \t\ufeff") for text in lines.texts):
        return "empty-input"
    sample = sample_of(lines)
    causes = (rule for rule, sign in _SIGNS if re.search(sign, sample, re.ASCII))
    return next(causes, "not-a-stream")


def sample_of(lines: Lines) -> str:
    return "\n".join(text[:_SAMPLE] for text in lines.texts[:1000])[:_SAMPLE]
