"""Counts which parts of the reference a folder of live recordings shows."""

import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from streamref.capture.containers.exchange import MAX_BYTES
from streamref.capture.judge import Judgement, events_in, judge
from streamref.errors import StreamrefError
from streamref.reference import Reference
from streamref.reference.catalog import Catalog
from streamref.reference.items import Item, shape_path
from streamref.reference.model import Field
from streamref.reference.types import UNIONS, names_in, parse_type
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json
from streamref.stream.spec import make_spec

_SUFFIXES = (".sse", ".jsonl", ".txt")
_NOT_IN_REFERENCE = ("unknown-", "stop-reason-untranslated", "value-misspelt")


@dataclass
class Evidence:
    total: int = 0
    seen: Counter[str] = field(default_factory=Counter)
    repositories: Counter[str] = field(default_factory=Counter)
    models: set[str] = field(default_factory=set)
    tallies: Counter[str] = field(default_factory=Counter)
    first_outputs: list[int] = field(default_factory=list)
    # input_tokens at the start and at the end, for each message in which it changed.
    revisions: list[tuple[int, int]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def as_data(self) -> Json:
        before, after = max(self.revisions, key=lambda p: p[1] / (p[0] or 1), default=(0, 0))
        return {
            "total": self.total,
            "models": len(self.models),
            "with_ping": self.seen["events/ping"],
            "input_revised": len(self.revisions),
            "revised_from": before,
            "revised_to": after,
            "first_output_median": statistics.median_low(self.first_outputs or [0]),
            "first_output_max": max(self.first_outputs, default=0),
            **self.tallies,
            "repositories": dict(sorted(self.repositories.items())),
            "seen": dict(sorted(self.seen.items())),
        }


def count(folder: Path, reference: Reference) -> Evidence:
    files = sorted(f for f in folder.rglob("*") if f.suffix in _SUFFIXES and f.is_file())
    if not files:
        raise StreamrefError(f"{folder} holds no recording ({', '.join(_SUFFIXES)}).")
    evidence, spec, catalog = Evidence(), make_spec(reference), Catalog(reference)
    for file in files:
        with file.open("rb") as opened:
            source = opened.read(MAX_BYTES + 1)
        judgement = judge(source, spec)
        faults = [
            f"{file}:{finding['line']}: {finding['text']}"
            for finding in judgement.report["findings"]
            if finding["severity"] == "error" or finding["rule"].startswith(_NOT_IN_REFERENCE)
        ]
        evidence.problems += faults
        if not faults:
            events = [event.data for event in events_in(source, spec) if type_of(event.data)]
            _add(evidence, events, judgement, catalog)
            if "--" in file.parent.name:
                evidence.repositories[file.parent.name.replace("--", "/", 1)] += 1
    return evidence


def _add(evidence: Evidence, events: list[Json], judgement: Judgement, catalog: Catalog) -> None:
    evidence.total += 1
    shown: list[tuple[str, object]] = [(f"events/{event['type']}", event) for event in events]
    # Some counts reach a message's usage only through message_delta.
    shown += [("shapes/usage", message.fields.get("usage")) for message in judgement.messages]
    evidence.seen.update(
        {key for name, value in shown for key in _shown(catalog, catalog.items.get(name), value)}
    )
    blocks = [block for message in judgement.messages for block in message.blocks]
    evidence.tallies["with_empty_block"] += any(not block.deltas for block in blocks)
    for message in judgement.messages[:1]:
        first, last = message.first_usage, as_dict(message.fields.get("usage"))
        if first:
            evidence.models.add(message.fields["model"])
            evidence.first_outputs.append(first["output_tokens"])
        if first and first["input_tokens"] != last["input_tokens"]:
            evidence.revisions.append((first["input_tokens"], last["input_tokens"]))
    fragments: dict[int, str] = {}
    for event in events:
        if type_of(event.get("delta")) == "input_json_delta":
            fragments.setdefault(event["index"], event["delta"]["partial_json"])
    evidence.tallies["tool_calls"] += len(fragments)
    evidence.tallies["empty_first_fragment"] += sum(not text for text in fragments.values())


def _shown(catalog: Catalog, item: Item | None, value: Any) -> Iterator[str]:
    """The key of this item, and of every item that its value holds."""
    if item is None:
        return
    yield item.key
    for child in item.fields:
        if child.name in as_dict(value):
            yield from _shown(catalog, child, value[child.name])
    for variant in item.variants:
        if variant.name == type_of(value):
            yield from _shown(catalog, variant, value)
    if not isinstance(item.node, Field):
        return
    for name in names_in(parse_type(item.node.type)):
        for member in value if isinstance(value, list) else [value] * (value is not None):
            tag = member if isinstance(member, str) else type_of(member)
            union = UNIONS.get(name)
            key = f"{union.section}/{tag}" if union else f"shapes/{shape_path(name)}"
            yield from _shown(catalog, catalog.items.get(key), member)


def evidence_report(evidence: Evidence) -> Iterator[str]:
    for key, files in sorted(evidence.seen.items()):
        yield f"{files:>6}  {key}"
    yield f"Counted {evidence.total} recordings."
    if evidence.problems:
        yield "These are left out. Each shows something that the reference lacks or forbids:"
        yield from (f"- {problem}" for problem in evidence.problems)
