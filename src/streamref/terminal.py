"""A check report for people."""

import unicodedata
from collections.abc import Iterator
from json import dumps

import click

from streamref.stream import Judgement
from streamref.stream.assemble import Block, Message
from streamref.stream.tokens import totals

_COLOURS = {
    "complete": "green",
    "incomplete": "yellow",
    "malformed": "red",
    "unreadable": "red",
    "error": "red",
    "warning": "yellow",
    "note": "cyan",
}
MAX_MESSAGES = 5
MAX_BLOCKS = 12
PREVIEW = 60


def printable(text: str) -> str:
    """Keeps a stream's text from acting as an escape sequence, a new line or a CI command."""
    shown = (
        ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") else c
        for c in text
    )
    return "".join(shown).replace("##[", "##\\[")


def describe(label: str, judgement: Judgement) -> Iterator[str]:
    verdict = judgement.report["verdict"]
    yield f"{click.style(verdict, fg=_COLOURS[verdict], bold=True)}: {printable(label)}"
    for message in judgement.messages[:MAX_MESSAGES]:
        yield ""
        yield from map(printable, _timeline(message))
    if hidden := judgement.messages[MAX_MESSAGES:]:
        yield f"\n  and {len(hidden)} more messages"
    if not (findings := judgement.report["findings"]):
        return
    # Loading the reference costs more than judging most streams.
    from streamref.reference import load

    rules = {rule.name: rule for rule in load().rules}
    last_of_rule = {finding["rule"]: finding for finding in findings}
    for finding in findings:
        severity, rule = finding["severity"], rules[finding["rule"]]
        times = f" ({finding['count']:,} times)" if finding["count"] > 1 else ""
        badge = click.style(severity, fg=_COLOURS[severity], bold=True)
        yield f"\n  line {finding['line']}  {badge}  {rule.name}{times}"
        yield f"    > {printable(finding['text'])}"
        if last_of_rule[rule.name] is finding:
            if rule.sender:
                yield f"    Fix (sender): {rule.sender.plain('en')}"
            yield f"    Fix{' (reader)' if rule.sender else ''}: {rule.reader.plain('en')}"


def _timeline(message: Message) -> Iterator[str]:
    fields = message.fields
    name, model = _short(fields.get("id")), _short(fields.get("model"))
    yield f"  line {message.line:<5} message {name} {model}"
    for block in message.blocks[:MAX_BLOCKS]:
        yield f"  line {block.line:<5}   [{block.index}] {_block(block)}"
    if hidden := message.blocks[MAX_BLOCKS:]:
        yield f"  {'':<10}   and {len(hidden)} more blocks"
    tokens_in, tokens_out = totals(fields.get("usage"))
    reason = _short(fields.get("stop_reason"))
    yield f"  {'':<10} stop reason {reason}, tokens {tokens_in:,} in and {tokens_out:,} out"


def _block(block: Block) -> str:
    value = block.value()
    keys = ("text", "thinking", "input", "partial_json")
    content = next((value[key] for key in keys if key in value), None)
    words = [
        _short(block.type or None),
        *([_short(value["name"])] if "name" in value else []),
        *([] if content is None else [_short(dumps(content, ensure_ascii=False))]),
    ]
    deltas = f"{block.deltas:,} delta{'' if block.deltas == 1 else 's'}"
    return f"{' '.join(words)} ({deltas}{'' if block.stopped else ', not stopped'})"


def _short(value: object) -> str:
    text = "(none)" if value is None else str(value)
    return text if len(text) <= PREVIEW else f"{text[:PREVIEW]}..."
