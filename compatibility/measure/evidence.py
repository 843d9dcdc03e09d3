"""Keeps the part of a probe's result that is the same in every run."""

import re

from streamref.stream.jsontext import Json

_CHANGING = {
    r"127\.0\.0\.1:\d+": "127.0.0.1:…",
    r"\b(req|msg)_[\w-]+": r"\1_…",
    # After a cut, LiteLLM counts the prompt's tokens itself, and the prompt holds a random mark.
    r'("input_tokens": )[1-9]\d*': r"\1…",
    # The frames of a Node stack trace inside a JSON string, which name this machine's folders.
    r'(\\n    at [^"\\]+)+': " …",
}
# After these outcomes the body shows the fault. After others, its length can depend on timing.
_BODY_IS_EVIDENCE = {"changed", "malformed", "finished", "error-changed", "error-lost"}
# As in `anthropic.APIStatusError: Overloaded` and `RetryError [AI_RetryError]: Failed`.
_EXCEPTION = re.compile(r"^[\w.]*(?:Error|Exception)(?: \[\w+\])?: .*", re.MULTILINE)


def steady(text: str) -> str:
    """Puts … in the place of whatever changes from run to run."""
    for pattern, replacement in _CHANGING.items():
        text = re.sub(pattern, replacement, text)
    return text


def error_line(stderr: str) -> str:
    """The exception that ended a program, without its traceback, or else what it printed."""
    # Python prints an exception's causes before it. Node indents them, so they do not match.
    exceptions = _EXCEPTION.findall(stderr)
    return steady(exceptions[-1] if exceptions else stderr.strip())


def of_client(line: Json) -> Json:
    kept = {"outcome": line["outcome"], "exit": line["exit"], "error": error_line(line["stderr"])}
    # How much a program has printed when it fails depends on timing.
    return kept | ({"stdout": line["stdout"]} if line["exit"] == 0 else {})


def of_gateway(line: Json) -> Json:
    kept = {"outcome": line["outcome"], "text": steady(line["text"])}
    if line["outcome"] in _BODY_IS_EVIDENCE:
        kept["received"] = steady(line["received"])
    return kept
