"""The parts of a judgement that the page draws. Long lists and long texts are cut short."""

import json
from collections.abc import Iterator, Sequence

from streamref.browser.inspector.chart import chart_of, name_of
from streamref.capture.containers.recognise import container_form
from streamref.capture.judge import Judgement, judge
from streamref.stream.assemble import Block, Message, as_dict, seen_totals, totals, type_of
from streamref.stream.checker import Placed
from streamref.stream.events import Event
from streamref.stream.findings import Finding
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

MAX_MESSAGES = 20
MAX_GROUPS = 100
MAX_EVENTS = 50
MAX_CHARACTERS = 400


def judged_view(capture: str | bytes, spec: Spec, wire: bool) -> tuple[Judgement, Json]:
    """The view has the shape that result.js calls View."""
    placed: list[Placed] = []
    judgement = judge(capture, spec, wire, placed)
    report, owned = judgement.report, _by_message(placed, judgement.messages)
    timed = [response for response in judgement.responses if response.timing][:MAX_MESSAGES]
    blocks = {id(event): block for event, _, block in placed if block} if timed else {}
    summaries = map(_summary, judgement.messages, report["messages"], owned)
    return judgement, {
        "verdict": report["verdict"],
        "reader": report["reader"],
        "passed_over": report["passed_over"],
        "hint": _hint(capture, spec, wire, judgement, owned),
        "charts": [chart_of(response, blocks, spec) for response in timed],
        "findings": list(_with_sources(capture, judgement, spec)),
        "messages": [next(summaries, {}) | _groups(own, spec) for own in owned[:MAX_MESSAGES]],
        "hidden_messages": len(owned[MAX_MESSAGES:]),
    }


def _by_message(placed: list[Placed], messages: list[Message]) -> list[list[Placed]]:
    """An event outside any message goes with the one before it, or else with the first."""
    if not messages:
        return [placed] if placed else []
    owned: dict[Message | None, list[Placed]] = {message: [] for message in messages}
    own = owned[messages[0]]
    for one in placed:
        own = owned.get(one[1], own)
        own.append(one)
    return list(owned.values())


def _hint(
    capture: str | bytes, spec: Spec, wire: bool, judgement: Judgement, owned: list[list[Placed]]
) -> str | None:
    """The other way to read the capture, where that could change the verdict."""
    report = judgement.report
    if report["verdict"] == "complete":
        return None
    if wire:
        return "as_paste" if judge(capture, spec).report["verdict"] != report["verdict"] else None
    is_excerpt = any(finding["rule"] == "excerpt" for finding in report["findings"])
    has_start = any(_type(event) == "message_start" for own in owned[:1] for event, _, _ in own)
    # Printed events were never sent in that form, so only a body can be read as sent.
    return "as_sent" if is_excerpt and not has_start and report["reader"] == "body" else None


def _with_sources(capture: str | bytes, judgement: Judgement, spec: Spec) -> Iterator[Json]:
    """Each finding, with the event or the line that it is about."""
    findings = judgement.report["findings"]
    if not container_form(capture):
        texts = judgement.lines.texts if judgement.lines else []
        yield from ({**finding, "source": _source(texts, finding)} for finding in findings)
        return
    # A HAR file has a whole body on one line, perhaps beside a key. Judged by itself, that body
    # gives the same findings at its own lines, except those about its headers and its times.
    requests, sources = {finding.get("request", "") for finding in findings}, {}
    for response in judgement.responses:
        if response.request in requests and response.body:
            alone = judge(response.body(), spec, wire=True)
            for found in alone.report["findings"]:
                source = _source(alone.lines.texts if alone.lines else [], found)
                sources[response.request, found["text"]] = source
    for finding in findings:
        yield {**finding, "source": sources.get((finding.get("request", ""), finding["text"]), "")}


def _source(texts: Sequence[str], finding: Finding) -> str:
    """The finding's line, and after an `event:` line also its data."""
    first, second, *_ = [*texts[finding["line"] - 1 : finding["line"] + 1], "", ""]
    shown = (first, second) if "data:" in second and "data:" not in first else (first,)
    return "\n".join(map(_short, shown))


def _summary(message: Message, value: Json, own: list[Placed]) -> Json:
    usages = (e.data.get("usage") or as_dict(e.data.get("message")).get("usage") for e, _, _ in own)
    counts = [totals(usage) for usage in usages if usage]
    tokens, summed = seen_totals(message), tuple(map(sum, zip((0, 0), *counts, strict=True)))
    return {
        "json": json.dumps(value, indent=2, ensure_ascii=False),
        "facts": {name: _fact(value.get(name)) for name in ("model", "stop_reason")},
        "tokens": tokens,
        # What a program gets by adding up the usage of every event, where that is wrong.
        "summed": summed if None not in tokens and summed != tokens else None,
    }


def _groups(own: list[Placed], spec: Spec) -> Json:
    """A block's events together, and each run of like events outside blocks."""
    groups: dict[Block | int, Json] = {}
    group: Json = {}
    for position, (event, _, block) in enumerate(own):
        if block:
            group = groups.get(block) or groups.setdefault(block, _group(**name_of(block, spec)))
        elif not group or _type(event) not in ("ping", group["label"]):
            kind = as_dict(spec["events"].get(_type(event))).get("kind", "other")
            group = groups[position] = _group(_type(event), kind)
        group["count"] += 1
        if group["count"] <= MAX_EVENTS and len(groups) <= MAX_GROUPS:
            text = _short(event.raw or json.dumps(event.data, ensure_ascii=False))
            group["events"].append({"name": _type(event), "line": event.line, "text": text})
    listed = list(groups.values())
    return {"groups": listed[:MAX_GROUPS], "hidden_groups": len(listed[MAX_GROUPS:])}


def _group(label: str, kind: str) -> Json:
    return {"label": label, "kind": kind, "count": 0, "events": []}


def _type(event: Event) -> str:
    return _short(type_of(event.data) or event.name or event.raw or "?")


def _fact(value: object) -> str:
    return _short(value if isinstance(value, str) else json.dumps(value))


def _short(text: str) -> str:
    return text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]}…"
