"""What differs between two references, as data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from streamref.reference import Reference
from streamref.reference.catalog import Catalog
from streamref.reference.items import SECTIONS
from streamref.reference.model import Entry, Field
from streamref.stream.jsontext import Json

# Lists whose order means nothing, so that reordering one is no change.
_UNORDERED = ("next", "blocks", "values", "helper_adds", "openai")


@dataclass(frozen=True)
class Change:
    path: str
    key: str
    before: Any
    after: Any


@dataclass(frozen=True)
class Changes:
    added: dict[str, Json]
    removed: dict[str, Json]
    changed: list[Change]

    def untranslated(self) -> list[Change]:
        """The English texts that were reworded while their Portuguese stayed the same."""
        touched = {(change.path, change.key) for change in self.changed}
        return [
            change
            for change in self.changed
            if change.key.endswith("(en)")
            and change.before
            and change.after
            and (change.path, change.key.replace("(en)", "(pt-BR)")) not in touched
        ]


def compare(old: Reference | None, new: Reference | None) -> Changes:
    before, after = _flatten(old), _flatten(new)
    changed = []
    for path in (path for path in after if path in before):
        for key in before[path] | after[path]:
            was, now = before[path].get(key), after[path].get(key)
            if key.startswith("order of "):
                # Adding or removing a name is reported by itself. Only the names in both
                # lists can show a change of order.
                common = set(was or ()) & set(now or ())
                was, now = ([n for n in names or () if n in common] for names in (was, now))
            if was != now:
                changed.append(Change(path, key, was, now))
    return Changes(
        added={path: keys for path, keys in after.items() if path not in before},
        removed={path: keys for path, keys in before.items() if path not in after},
        changed=changed,
    )


def site_names(reference: Reference) -> dict[str, list[str]]:
    """What the site and `drift` call each path of the file, shortest name first.

    A shared field is written once and shown in several places: `shapes/RunningTotals.input_tokens`
    is both `shapes/usage.input_tokens` and `events/message_delta.usage.input_tokens`.
    """
    shown: dict[int, list[str]] = {}
    for item in sorted(Catalog(reference).items.values(), key=lambda item: len(item.key)):
        shown.setdefault(id(item.node), []).append(item.key)

    def below(prefix: str, nodes: list[Entry | Field]) -> Iterator[tuple[str, list[str]]]:
        for node in nodes:
            if id(node) in shown:
                yield prefix + node.name, shown[id(node)]
            inner = [*getattr(node, "fields", ()), *getattr(node, "variants", ())]
            yield from below(f"{prefix}{node.name}.", inner)

    return dict(pair for name in SECTIONS for pair in below(f"{name}/", getattr(reference, name)))


def _flatten(reference: Reference | None) -> dict[str, Json]:
    """Each entry and field by path, with its keys but without the fields inside it."""
    if reference is None:
        return {}
    data = reference.model_dump(by_alias=True)
    flat: dict[str, Json] = {"reference": {"version": data.pop("version")}}
    for section, entries in data.items():
        names = [entry.get("name") or entry["path"] for entry in entries]
        flat[section] = {"order of entries": names}
        for name, entry in zip(names, entries, strict=True):
            flat.update(_node(f"{section}/{name}", entry))
    return flat


def _node(path: str, node: Json) -> Iterator[tuple[str, Json]]:
    own: Json = {}
    yield path, own
    for key, value in node.items():
        if key in ("fields", "variants"):
            own[f"order of {key}"] = [child["name"] for child in value]
            for child in value:
                yield from _node(f"{path}.{child['name']}", child)
        elif isinstance(value, dict) and "pt-BR" in value:
            own |= {f"{key} ({language})": " ".join(t.split()) for language, t in value.items()}
        elif key == "type":
            own[key] = " | ".join(part.strip() for part in value.split("|"))
        elif key != "name":
            own[key] = sorted(value) if key in _UNORDERED else value
