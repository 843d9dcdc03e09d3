"""A check report for people."""

from collections.abc import Iterator
from json import dumps

import click

from streamref.capture.judge import Judgement, Report
from streamref.capture.timing.waits import describe_timing
from streamref.errors import printable
from streamref.stream.assemble import Block, Message, seen_totals
from streamref.stream.findings import Finding
from streamref.stream.schema import Spec

_COLOURS = {
    "complete": "green",
    "incomplete": "yellow",
    "malformed": "red",
    "unreadable": "red",
    "error": "red",
    "warning": "yellow",
    "note": "cyan",
    "known error": "cyan",
}
_READERS = {
    "container": "responses saved in a file",
    "response": "a response as it was sent",
    "body": "server-sent events",
    "strings": "events inside quoted strings",
    "values": "events among other text",
    "outline": "event names with no values",
    "message": "text with no events, so no stream was judged",
}
MAX_MESSAGES = 5
MAX_BLOCKS = 12
PREVIEW = 60


def describe(label: str, judgement: Judgement, spec: Spec) -> Iterator[str]:
    """A known error's cause and fix come first, unless there is a stream that says more."""
    report = judgement.report
    known = [finding for finding in report["findings"] if finding["rule"] == "known-error"]
    others = [finding for finding in report["findings"] if finding["rule"] != "known-error"]
    answers = [line for finding in known for line in _answer(finding, spec)]
    if known and not others and not judgement.messages:
        yield f"{_coloured('known error')}: {printable(label)}"
        yield from answers
    else:
        yield f"{_coloured(report['verdict'])}: {printable(label)}"
        details = [*_messages(judgement.messages), *_timing(report), *_findings(others, spec)]
        says_more = judgement.messages or any(f["rule"] == "status-lost" for f in others)
        yield from [*details, *answers] if says_more else [*answers, *details]
    if known or report["verdict"] != "unreadable":
        yield f"\n  {_how_it_was_read(report)}"


def _coloured(word: str) -> str:
    return click.style(word, fg=_COLOURS[word], bold=True)


def _answer(finding: Finding, spec: Spec) -> Iterator[str]:
    section = finding["text"].rpartition("#")[2]
    yield ""
    if answer := spec["answers"].get(section):
        yield f"  {click.style('Cause:', bold=True)} {answer['cause']}"
        yield f"  {click.style('Fix:', bold=True)} {answer['fix']}"
    yield f"  More on the error in line {finding['line']}: troubleshooting/#{section} on the site"


def _how_it_was_read(report: Report) -> str:
    reader, count = report["reader"], report["passed_over"]
    said = f"Reader: {reader} ({_READERS[reader]})."
    if reader == "message":
        return said
    return f"{said} It passed over {count:,} line{'' if count == 1 else 's'}."


def _messages(messages: list[Message]) -> Iterator[str]:
    for message in messages[:MAX_MESSAGES]:
        yield ""
        yield from map(printable, _timeline(message))
    if hidden := messages[MAX_MESSAGES:]:
        yield f"\n  and {len(hidden)} more messages"


def _timing(report: Report) -> Iterator[str]:
    timed = report.get("timing", [])
    for item in timed[:MAX_MESSAGES]:
        request = f" of request {item['request']}" if len(timed) > 1 else ""
        yield "\n  " + printable(f"Timing{request}: {describe_timing(item)}")


def _findings(findings: list[Finding], spec: Spec) -> Iterator[str]:
    """A rule's fix is given once, under its last finding."""
    last_of_rule = {finding["rule"]: finding for finding in findings}
    for finding in findings:
        name = finding["rule"]
        times = f" ({finding['count']:,} times)" if finding["count"] > 1 else ""
        request = f"  in request {printable(finding['request'])}" if "request" in finding else ""
        badge = _coloured(finding["severity"])
        yield f"\n  line {finding['line']}  {badge}  {name}{times}{request}"
        yield f"    > {printable(finding['text'])}"
        if last_of_rule[name] is finding:
            rule = spec["rules"][name]
            if rule["sender"]:
                yield f"    Fix (sender): {rule['sender']}"
            yield f"    Fix{' (reader)' if rule['sender'] else ''}: {rule['reader']}"


def _timeline(message: Message) -> Iterator[str]:
    fields = message.fields
    name, model = _short(fields.get("id")), _short(fields.get("model"))
    yield f"  line {message.line:<5} message {name} {model}"
    for block in message.blocks[:MAX_BLOCKS]:
        yield f"  line {block.line:<5}   [{block.index}] {_block(block)}"
    if hidden := message.blocks[MAX_BLOCKS:]:
        yield f"  {'':<10}   and {len(hidden)} more blocks"
    tokens_in, tokens_out = (
        "unknown" if count is None else f"{count:,}" for count in seen_totals(message)
    )
    reason = _short(fields.get("stop_reason"))
    yield f"  {'':<10} stop reason {reason}, tokens {tokens_in} in and {tokens_out} out"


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
