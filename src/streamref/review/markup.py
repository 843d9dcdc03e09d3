"""Markdown in which a reference's text can only be text: never markup, a mention or a new line."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any

from streamref.errors import printable

# Matching words takes time that grows faster than their number. A longer text is shown unmarked.
_MAX_WORDS = 400


def code(value: Any) -> str:
    # Unescaped, a no-break space would make two different texts look the same.
    text = re.sub(r"[^\S ]", lambda space: ascii(space[0])[1:-1], printable(_as_text(value)))
    if not text:
        return "(none)"
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def before_and_after(before: Any, after: Any) -> tuple[str, str]:
    """Both values. In a reworded text, old words are struck out and new words underlined."""
    old, new = (value.split(" ") if isinstance(value, str) else [] for value in (before, after))
    if old == new or not set(old) & set(new) or max(len(old), len(new)) > _MAX_WORDS:
        return code(before), code(after)
    was, now = [], []
    for change, i, i_end, j, j_end in SequenceMatcher(None, old, new, False).get_opcodes():
        was += _marked(old[i:i_end], "del" if change != "equal" else None)
        now += _marked(new[j:j_end], "ins" if change != "equal" else None)
    return " ".join(was), " ".join(now)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    """A table with no rows is left out altogether."""

    def line(cells: Iterable[str]) -> str:
        # Backslashes before a pipe are doubled, or the last would cancel the pipe's own.
        escaped = (re.sub(r"(?<!\\)(\\*)\|", r"\1\1\\|", cell) for cell in cells)
        return "| " + " | ".join(escaped) + " |"

    body = [line(row) for row in rows]
    return "\n".join([line(head), line("---" for _ in head), *body]) if body else ""


def _marked(words: list[str], tag: str | None) -> list[str]:
    text = " ".join(words)
    return [f"<{tag}>{code(text)}</{tag}>" if tag else code(text)] if text else []


def _as_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case dict():
            return ", ".join(f"{key}: {item}" for key, item in value.items())
        case list():
            return ", ".join(value)
    return str(value)
