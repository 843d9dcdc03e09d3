"""Which page shows each item of the reference, and which item a name in prose means."""

from collections import Counter
from dataclasses import dataclass

from streamref.reference import Reference
from streamref.reference.items import Item, entries
from streamref.reference.model import Field, Shape, Text

PAGES = {
    "events": "reference/fields.md",
    "deltas": "reference/deltas.md",
    "blocks": "reference/blocks.md",
    "stop_reasons": "reference/stop-reasons.md",
    "error_types": "reference/errors.md",
    "usage": "reference/usage.md",
    "helper_events": "reference/sdk.md",
    "access_patterns": "reference/sdk.md",
    "send_back": "reference/send-back.md",
    "rules": "reference/findings.md",
}
# For each section whose rows have no `summary`, the text that a link shows in its place.
_HOVER_TEXTS = {"rules": "meaning", "access_patterns": "note", "send_back": "do"}
# A mark after inline code picks among entries that share a name. `.plain` means no link.
MARKS = {"stop": "stop_reasons", "helper": "helper_events"}
# Where a bare field name leads when several objects have it.
_PREFERRED = ("shapes/usage.", "events/message_delta.", "deltas/")
# The field of an event that holds a delta, or a block.
HOLDERS = {"deltas": "delta", "blocks": "content_block"}


@dataclass(frozen=True)
class Target:
    key: str
    entry_key: str
    page: str
    anchor: str
    summary: Text


class Catalog:
    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.entries = entries(reference)
        self.items = {item.key: item for entry in self.entries for item in entry.walk()}
        self.targets: dict[str, Target] = {}
        for entry in self.entries:
            topic = entry.node.topic if isinstance(entry.node, Shape) else None
            page = PAGES[topic or entry.section]
            for item in entry.walk():
                target = Target(item.key, entry.key, page, item.path, item.node.summary)
                self.targets[item.key] = target
        for section, text in _HOVER_TEXTS.items():
            for row in getattr(reference, section):
                key = f"{section}/{row.name}"
                self.targets[key] = Target(key, key, PAGES[section], row.name, getattr(row, text))
        self._names = self._index_names()

    def section(self, name: str) -> list[Item]:
        return [entry for entry in self.entries if entry.section == name]

    def resolve(self, name: str, mark: str | None = None) -> Target | None:
        if mark:
            return self.targets.get(f"{MARKS.get(mark)}/{name}")
        return self.targets.get(self._names.get(name.removeprefix("event."), ""))

    def _index_names(self) -> dict[str, str]:
        """The key that each name links to. Where several items have a name, the first keeps it."""
        claims = [(entry.name, entry.key) for entry in self.entries]
        claims += [("usage", "shapes/usage")]
        inner = [item for entry in self.entries for item in entry.walk() if item is not entry]
        inner.sort(key=lambda item: [not item.key.startswith(start) for start in _PREFERRED])
        uses = Counter(item.name for item in inner)
        for item in inner:
            parts = item.path.split(".")
            claims += [(".".join(parts[i:]), item.key) for i in range(len(parts) - 1)]
            # A common word such as `name` could mean any of many fields.
            if "_" in item.name or (uses[item.name] == 1 and item.section == "events"):
                claims.append((item.name, item.key))
            if item.section in HOLDERS and isinstance(item.node, Field) and item.name != "type":
                claims.append((f"{HOLDERS[item.section]}.{item.name}", item.key))
        claims += [(rule.name, f"rules/{rule.name}") for rule in self.reference.rules]
        return dict(reversed(claims))
