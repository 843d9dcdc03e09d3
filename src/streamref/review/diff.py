"""A change to the reference, as Markdown for a pull request."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from streamref import paths
from streamref.capture.judge import judge
from streamref.reference import Reference
from streamref.reference.catalog import PAGES, Catalog
from streamref.reference.model import Field
from streamref.reference.pages import find_uses, read_pages
from streamref.reference.types import UNIONS, names_in, parse_type
from streamref.review.changes import Changes, compare, site_names
from streamref.review.markup import before_and_after, bullets, code, table
from streamref.review.revisions import reference_at, working_reference
from streamref.stream.findings import Finding
from streamref.stream.jsontext import Json
from streamref.stream.spec import make_spec

_TITLE = "## Changes to the reference\n\n"


@dataclass
class _VerdictChange:
    before: str
    after: str
    finding: str | None
    recordings: list[str] = field(default_factory=list)


def diff_report(old_name: str, new_name: str | None) -> str:
    old = reference_at(old_name)
    new = reference_at(new_name) if new_name else working_reference()
    if old is None or new is None:
        return _TITLE + _whole_file(old, new)
    changes = compare(old, new)
    if not (changes.added or changes.removed or changes.changed):
        return _TITLE + "No changes."
    before, after = Catalog(old), Catalog(new)
    anchors, verdicts = _lost_anchors(before, after), _verdict_changes(old, new)
    names = site_names(old) | site_names(new)

    def named(path: str, at_most: int | None = None) -> str:
        return "<br>".join(map(code, names.get(path, [path])[:at_most]))

    sections = {
        "Added": table(("Entry", "After"), _described(changes.added, named)),
        "Removed": table(("Entry", "Before"), _described(changes.removed, named)),
        "Changed": table(
            ("Entry", "Key", "Before", "After"),
            ((named(c.path), c.key, *before_and_after(c.before, c.after)) for c in changes.changed),
        ),
        "Anchors that would break": bullets(anchors),
        "Recordings whose verdict changes": table(
            ("Recordings", "Before", "After", "Finding, in the first of them"),
            (
                (", ".join(map(code, v.recordings)), v.before, v.after, code(v.finding))
                for v in verdicts
            ),
        ),
        "English changed, Portuguese did not": bullets(
            f"{named(c.path, 1)}: {c.key.removesuffix(' (en)')}" for c in changes.untranslated()
        ),
        "Pages and snippets affected": bullets(map(code, _affected(changes, before, after))),
    }
    recordings = sum(len(verdict.recordings) for verdict in verdicts)
    summary = _summary(changes, len(anchors), recordings, lambda path: named(path, 1))
    body = (f"### {title}\n\n{text}" for title, text in sections.items() if text)
    return _TITLE + "\n\n".join([summary, *body])


def _summary(changes: Changes, anchors: int, recordings: int, named: Callable[[str], str]) -> str:
    """One line: what the change does, then what a reviewer must look into."""
    edits = {
        "adds": _outermost(changes.added),
        "removes": _outermost(changes.removed),
        "edits": list(dict.fromkeys(change.path for change in changes.changed)),
    }
    effects = {
        "breaks {} anchor{}": anchors,
        "changes the verdict of {} recording{}": recordings,
        "rewords {} English text{} but not the Portuguese": len(changes.untranslated()),
    }
    does = [
        f"{verb} {named(edited[0]) if len(edited) == 1 else f'{len(edited)} entries or fields'}"
        for verb, edited in edits.items()
        if edited
    ]
    causes = [text.format(count, "s" * (count > 1)) for text, count in effects.items() if count]
    return f"This change {_listed(does)}." + (f" **It {_listed(causes)}.**" if causes else "")


def _outermost(nodes: dict[str, Json]) -> list[str]:
    """A new entry counts once, however many fields it has."""
    return [path for path in nodes if path.rpartition(".")[0] not in nodes]


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _whole_file(old: Reference | None, new: Reference | None) -> str:
    present = new or old
    if present is None:
        return "No changes: neither side has a reference file."
    lead = (
        "The old revision has no reference file, so every entry is added."
        if new
        else "The reference file is gone, so every entry is removed and every anchor breaks."
    )
    rows = (
        (section, " ".join(code(entry.name) for entry in entries))
        for section, entries in present
        if section in PAGES or section == "shapes"
    )
    return f"{lead}\n\n{table(('Section', 'Entries'), rows)}"


def _described(nodes: dict[str, Json], named: Callable[[str], str]) -> Iterable[tuple[str, ...]]:
    for path, keys in nodes.items():
        shown = {k: v for k, v in keys.items() if v and not k.startswith("order of ")}
        yield named(path), "<br>".join(f"{key}: {code(value)}" for key, value in shown.items())


def _lost_anchors(before: Catalog, after: Catalog) -> list[str]:
    def anchors(catalog: Catalog) -> list[str]:
        return [f"{t.page.removesuffix('.md')}/#{t.anchor}" for t in catalog.targets.values()]

    kept = set(anchors(after))
    return [code(anchor) for anchor in anchors(before) if anchor not in kept]


def _verdict_changes(old: Reference, new: Reference) -> list[_VerdictChange]:
    """The recordings whose verdict changes, grouped by both verdicts and the rule behind it."""
    specs = make_spec(old), make_spec(new)
    groups: dict[tuple[str, str, str | None], _VerdictChange] = {}
    for file in sorted(paths.RECORDINGS.glob("*.sse")):
        was, now = (judge(file.read_bytes(), spec).report for spec in specs)
        if was["verdict"] == now["verdict"]:
            continue
        cause = _cause(was["findings"], now["findings"])
        change = _VerdictChange(was["verdict"], now["verdict"], cause["text"] if cause else None)
        key = (change.before, change.after, cause["rule"] if cause else None)
        groups.setdefault(key, change).recordings.append(file.stem)
    return list(groups.values())


def _cause(before: list[Finding], after: list[Finding]) -> Finding | None:
    """A finding that one report has and the other lacks, an error if there is one."""

    def identity(finding: Finding) -> tuple[str, str, int]:
        return finding["rule"], finding["severity"], finding["line"]

    shared = set(map(identity, before)) & set(map(identity, after))
    differing = (finding for finding in after + before if identity(finding) not in shared)
    return min(differing, key=lambda finding: finding["severity"] != "error", default=None)


def _affected(changes: Changes, before: Catalog, after: Catalog) -> list[str]:
    """The files that show or use what changed. A shared shape counts wherever it is included."""
    touched = {*changes.added, *changes.removed, *(change.path for change in changes.changed)}
    keys = touched | {
        key
        for key in before.items.keys() | after.items.keys()
        if _own_keys(before, key) != _own_keys(after, key)
    }
    keys |= _fields_that_hold(_outermost(changes.added | changes.removed), after)
    files = {f"docs/*/{PAGES[key]}" for key in keys if key in PAGES}
    pages = read_pages("en")
    for catalog in (before, after):
        uses = find_uses(catalog, pages)
        for key in keys & catalog.targets.keys():
            files.add(f"docs/*/{catalog.targets[key].page}")
            files |= {
                f"snippets/{use.title}" if use.snippet else f"docs/*/{use.page}"
                for use in uses.get(key, [])
            }
    if any(path.split("/")[0] == "events" and "." not in path for path in touched):
        files |= {
            f"docs/*/{page}"
            for page, sections in pages.items()
            if any(re.match(r"\{\{ (diagram|player)", line) for s in sections for line in s.prose)
        }
    return sorted(files)


def _fields_that_hold(entries: list[str], catalog: Catalog) -> set[str]:
    """No code names a new stop reason yet, but all code that reads `stop_reason` will meet it."""
    sections = {path.partition("/")[0] for path in entries if "." not in path}
    types = {name for name, union in UNIONS.items() if union.section in sections}
    return {
        key
        for key, item in catalog.items.items()
        if isinstance(item.node, Field) and types & set(names_in(parse_type(item.node.type)))
    }


def _own_keys(catalog: Catalog, key: str) -> Json | None:
    item = catalog.items.get(key)
    return item.node.model_dump(exclude={"fields", "variants"}) if item else None
