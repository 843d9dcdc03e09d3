"""The reference's tables and entries."""

import re
from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup

from streamref import paths
from streamref.capture.judge import judge
from streamref.reference.catalog import PAGES
from streamref.reference.consistency import PLACEHOLDER
from streamref.reference.items import Item, shape_path
from streamref.reference.model import Field, Shape
from streamref.reference.types import OPAQUE_PREFIX, UNIONS, names_in, parse_type
from streamref.site.context import Page, require
from streamref.site.views.samples import wire_sample
from streamref.site.views.snippets import highlighted, models_named
from streamref.stream.jsontext import Json
from streamref.stream.spec import make_spec

TABLES = (
    *("lifecycle", "deltas", "blocks", "stop_reasons", "error_types", "helper_events"),
    *("send_back", "access_patterns", "behaviour", "versions", "repositories", "sources"),
)
_DETAILED = ("events", "deltas", "blocks", "stop_reasons", "helper_events")
# The longest name that fits in the type column, and in a heading on a phone.
_TYPE_COLUMN = 19
_PHONE_HEADING = 26
_RULE_GROUPS = ("incomplete", "error", "warning", "note", "unreadable")


class Helpers:
    """What the templates need beyond the page."""

    highlighted, models_named = staticmethod(highlighted), staticmethod(models_named)

    def __init__(self, page: Page) -> None:
        self.page = page

    def kind(self, item: Item) -> str:
        """A delta takes the colour of its block, and a helper event that of its delta."""
        node, items = item.node, self.page.catalog.items
        if follows := getattr(node, "follows", None):
            return self.kind(items[f"deltas/{follows}"])
        if blocks := getattr(node, "blocks", None):
            return self.kind(items[f"blocks/{blocks[0]}"])
        return getattr(node, "kind", "error" if item.section == "error_types" else "message")

    def alike(self, results: Json) -> list[tuple[list[str], Json]]:
        """Groups consecutive SDK versions that have the same result."""
        runs = groupby(results, key=results.__getitem__)
        return [(list(versions), result) for result, versions in runs]

    def is_wide(self, field: Field) -> bool:
        names = re.findall(r"\w+", field.values[0] if len(field.values) == 1 else field.type)
        return max(map(len, names)) > _TYPE_COLUMN

    def sdk_classes(self, field: Field) -> list[str]:
        """The classes in its type that have no entry, so that search must lead to this row."""
        names = names_in(parse_type(field.type))
        return [n.removeprefix(OPAQUE_PREFIX) for n in names if n.startswith(OPAQUE_PREFIX)]

    def type(self, field: Field) -> Markup:
        parts = re.split(r"([\w.]+)", field.type)
        return Markup().join(self._type_name(p) if i % 2 else p for i, p in enumerate(parts))

    def _type_name(self, name: str) -> Markup:
        if target := self.page.catalog.targets.get(f"shapes/{shape_path(name)}"):
            href = self.page.href(target.page, target.anchor)
        elif union := UNIONS.get(name):
            href = self.page.href(PAGES[union.section], union.anchor)
        else:
            return Markup("<span>{}</span>").format(name.removeprefix(OPAQUE_PREFIX))
        return Markup('<a href="{}">{}</a>').format(href, name)


def table(page: Page, name: str) -> Iterator[str]:
    require(name, TABLES)
    yield page.render("tables", name, Helpers(page))


def entries(page: Page, section: str) -> Iterator[str]:
    require(section, _DETAILED)
    level = "##" if section in ("events", "deltas", "blocks") else "###"
    for item in page.catalog.section(section):
        if section != "stop_reasons":
            yield _heading(level, item.name, item.path)
            yield page.render("entries", "entry", Helpers(page), item)
            yield from wire_sample(page, item)
            yield page.render("entries", "fields", Helpers(page), item)
            yield page.render("entries", "footer", item)
        elif item.fields:
            yield f"{level} `stop_details` · `{item.name}` {{#stop_details.{item.path} .sr-entry}}"
            yield page.render("parts", "sdk_line", f"{section}/stop_details.{item.path}")
            yield page.render("entries", "fields", Helpers(page), item)


def shapes(page: Page, topic: str) -> Iterator[str]:
    require(topic, ("events", "blocks", "stop_reasons", "usage"))
    for item in page.catalog.section("shapes"):
        if isinstance(item.node, Shape) and item.node.topic == topic:
            yield _heading("###", item.name, item.path)
            yield page.render("entries", "shape", Helpers(page), item)
            yield page.render("entries", "footer", item)


def findings(page: Page, group: str) -> Iterator[str]:
    require(group, _RULE_GROUPS)
    behaviour = page.site.behaviour
    current, spec = behaviour["versions"][-1], make_spec(page.reference, page.language)
    for rule in page.reference.rules:
        if (rule.verdict or rule.severity) != group:
            continue
        yield _heading("###", rule.name, rule.name)
        example = paths.EXAMPLES / f"{rule.name}.txt"
        source = example.read_text("utf-8") if example.is_file() else ""
        text, report = source.rstrip(), judge(source, spec).report
        found = [f for f in report["findings"] if f["rule"] == rule.name]
        says = found[0]["text"] if found else PLACEHOLDER.sub("…", rule.text[page.language])
        yield page.render("entries", "rule", rule, says)
        if text:
            yield page.render("entries", "example", rule, text, found)
        result = behaviour["examples"].get(rule.name, {}).get(current)
        yield page.render("entries", "fixes", rule, current, result)


def symptoms(page: Page, section: str) -> Iterator[str]:
    known = {symptom.name: symptom.strings for symptom in page.reference.symptoms}
    require(section, known, "the reference has no such symptoms")
    yield "\n".join(["``` { .text .symptoms }", *known[section], "```"])


def _heading(level: str, name: str, anchor: str) -> str:
    return f"{level} `{name}` {{#{anchor} .sr-entry{' .sr-long' * (len(name) > _PHONE_HEADING)}}}"
