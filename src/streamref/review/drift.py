"""Compares the reference with the installed SDK's stable and beta types, in both directions."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version

import yaml

from streamref.errors import printable
from streamref.reference import Reference
from streamref.reference.items import shape_path
from streamref.reference.model import Entry, Field, Status, StopReason
from streamref.reference.types import (
    OPAQUE_PREFIX,
    SCALARS,
    STOP_DETAILS,
    UNIONS,
    Option,
    parse_type,
)
from streamref.review import sdk_types
from streamref.review.sdk_types import APIS, SdkClass, SdkField, SdkType, class_name, fields_of
from streamref.review.starter import entry_starter, field_starter
from streamref.stream.jsontext import Json

_IF_DELIBERATE = "If that is deliberate, give the reason under `sdk_exception:`"


@dataclass(frozen=True)
class Difference:
    path: str
    text: str
    api: Status
    starter: Json | None = None


def differences(reference: Reference) -> list[Difference]:
    found: dict[str, Difference] = {}
    for api in APIS:
        for difference in Comparison(reference, api).run():
            found.setdefault(difference.path, difference)
    return [d for d in found.values() if d.path not in {only.path for only in reference.sdk_only}]


def drift_report(found: list[Difference]) -> str:
    sdk = f"anthropic {version('anthropic')}"
    if not found:
        return f"The reference matches {sdk}."
    lines = [f"The reference differs from {sdk} in {len(found)} place{'s' * (len(found) > 1)}.", ""]
    for difference in found:
        lines.append(printable(f"{difference.path} ({difference.api}): {difference.text}"))
        if difference.starter:
            lines[-1] += ". Add this to the reference, and fill in each TODO:"
            starter = yaml.safe_dump([difference.starter], sort_keys=False, width=200)
            lines += ["", textwrap.indent(starter, "  ")]
    return "\n".join(lines).rstrip()


class Comparison:
    """The reference against one of the SDK's two sets of types."""

    def __init__(self, reference: Reference, api: Status) -> None:
        self.reference = reference
        self.api = api
        self._done: set[tuple[str, tuple[SdkClass, ...]]] = set()

    def run(self) -> Iterator[Difference]:
        events = sdk_types.union("events", self.api).by_tag()
        yield from self._entries("events/", self.reference.events, events)
        helpers = sdk_types.union("helper_events", self.api).by_tag()
        added = {name: cls for name, cls in helpers.items() if name not in events}
        yield from self._entries("helper_events/", self.reference.helper_events, added)
        for event in self.reference.events:
            if event.name in helpers and event.name in events:
                extra = sorted(
                    fields_of(helpers[event.name]).keys() - fields_of(events[event.name])
                )
                if extra != sorted(event.helper_adds):
                    yield self._differs(
                        f"events/{event.name}/helper_adds",
                        "`messages.stream()` adds different attributes to this event. "
                        f"Write `helper_adds: [{', '.join(extra)}]`",
                    )
        errors = dict.fromkeys(sdk_types.union("error_types", self.api).values)
        yield from self._entries("error_types/", self.reference.error_types, errors)

    def _differs(self, path: str, text: str, starter: Json | None = None) -> Difference:
        return Difference(path, text, self.api, starter)

    def _presence(self, path: str, status: Status | None, in_sdk: bool) -> Iterator[Difference]:
        """The beta types must have every entry, and the stable types all but the beta entries."""
        expected = self.api == "beta" or status != "beta"
        if expected and not in_sdk:
            yield self._differs(path, f"in the reference, but not in the SDK. {_IF_DELIBERATE}")
        elif in_sdk and not expected:
            yield self._differs(
                path, "marked beta, but in the SDK's stable types. Write `status: stable`"
            )

    def _entries(
        self,
        prefix: str,
        entries: Sequence[Entry],
        in_sdk: Mapping[str, SdkClass | None],
        common: Sequence[Field] = (),
    ) -> Iterator[Difference]:
        for entry in entries:
            path, cls = prefix + entry.name, in_sdk.get(entry.name)
            if not entry.sdk_exception:
                yield from self._presence(path, entry.status, entry.name in in_sdk)
            elif entry.name in in_sdk:
                yield self._differs(path, "the SDK now has this entry. Remove its `sdk_exception`")
            if cls:
                fields = [*common, *self.reference.fields_of(entry)]
                yield from self._fields(path, fields, cls, tagged=True)
        for name in sorted(in_sdk.keys() - {entry.name for entry in entries}):
            starter = entry_starter(prefix.split("/")[0], name, in_sdk[name], self.api)
            yield self._differs(prefix + name, "in the SDK, but not in the reference", starter)

    def _stop_details(self, in_sdk: dict[str, SdkClass]) -> Iterator[Difference]:
        reasons: dict[str, StopReason] = {r.name: r for r in self.reference.stop_reasons}
        for name, reason in reasons.items():
            path = f"stop_reasons/stop_details.{name}"
            if reason.details:
                yield from self._presence(path, reason.details, name in in_sdk)
            if reason.details and name in in_sdk:
                fields = self.reference.fields_of(reason)
                yield from self._fields(path, fields, in_sdk[name], tagged=True)
            elif name in in_sdk:
                yield self._differs(
                    path,
                    f"the SDK has `stop_details` for this stop reason. Add `details: {self.api}`",
                )

    def _fields(
        self, owner: str, fields: list[Field], cls: SdkClass, tagged: bool = False
    ) -> Iterator[Difference]:
        in_sdk = fields_of(cls)
        if tagged:
            del in_sdk["type"]
        for field in fields:
            path, theirs = f"{owner}.{field.name}", in_sdk.pop(field.name, None)
            if theirs or not field.sdk_exception:
                yield from self._presence(path, field.status, theirs is not None)
            if theirs:
                yield from self._field(path, field, theirs)
        for name, theirs in in_sdk.items():
            starter = field_starter(name, theirs, self.api)
            yield self._differs(f"{owner}.{name}", "in the SDK, but not in the reference", starter)

    def _field(self, path: str, field: Field, theirs: SdkField) -> Iterator[Difference]:
        options = parse_type(field.type)
        if self._outline(options) != self._sdk_outline(theirs.type, options):
            yield self._differs(
                path, f"the type is `{field.type}` in the reference, but `{theirs.type}` in the SDK"
            )
            return
        # A field with an `sdk_exception` must differ from the SDK, and any other must agree.
        if (field.optional != theirs.optional) != bool(field.sdk_exception):
            word = "optional" if theirs.optional else "required"
            fix = (
                "Remove `sdk_exception`"
                if field.sdk_exception
                else f"Write `optional: {str(theirs.optional).lower()}`"
            )
            yield self._differs(path, f"this field is {word} in the SDK. {fix}")
        if field.values and (odd := sorted(set(field.values) ^ set(theirs.type.values))):
            sides = (
                f"`{v}` is only in the {'reference' if v in field.values else 'SDK'}" for v in odd
            )
            yield self._differs(path, f"the values differ: {', '.join(sides)}")
        yield from self._inside(path, options, theirs.type)

    def _inside(
        self, path: str, options: tuple[Option, ...], theirs: SdkType
    ) -> Iterator[Difference]:
        for option in options:
            name, shape = option.name, self.reference.shape(option.name)
            if option.items and theirs.items:
                yield from self._inside(path, option.items, theirs.items)
            elif (values := self.reference.enumerated(name)) is not None:
                prefix = f"{UNIONS[name].section}/"
                yield from self._entries(prefix, values, dict.fromkeys(theirs.values))
            elif (name, tuple(theirs.classes)) in self._done:
                continue
            self._done.add((name, tuple(theirs.classes)))
            if name == STOP_DETAILS:
                yield from self._stop_details(theirs.by_tag())
            elif name in UNIONS and (members := self.reference.tagged(name)) is not None:
                yield from self._entries(f"{UNIONS[name].section}/", members, theirs.by_tag())
            elif shape:
                owner = f"shapes/{shape_path(name)}" if shape.topic else path
                fields = self.reference.fields_of(shape)
                if shape.topic:
                    yield from self._presence(owner, shape.status, in_sdk=True)
                if shape.variants:
                    yield from self._entries(f"{owner}.", shape.variants, theirs.by_tag(), fields)
                for cls in [] if shape.variants else theirs.classes:
                    yield from self._fields(owner, fields, cls)

    def _outline(self, options: tuple[Option, ...]) -> set[str]:
        """The type's options, with "class" for each object whose fields `_inside` compares."""
        outline = set()
        for option in options:
            if option.items:
                outline |= {f"list[{name}]" for name in self._outline(option.items)}
            elif option.name in SCALARS or option.name.startswith(OPAQUE_PREFIX):
                outline.add(option.name)
            else:
                outline.add("class" if self.reference.enumerated(option.name) is None else "str")
        return outline

    def _sdk_outline(self, theirs: SdkType, options: tuple[Option, ...]) -> set[str]:
        described = "class" in self._outline(options)
        outline = theirs.scalars | {
            "class" if described else OPAQUE_PREFIX + class_name(cls) for cls in theirs.classes
        }
        if theirs.items:
            items = next((option.items for option in options if option.items), ())
            outline |= {f"list[{name}]" for name in self._sdk_outline(theirs.items, items)}
        return outline
