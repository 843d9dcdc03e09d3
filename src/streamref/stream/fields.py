"""Holds an event's fields against the reference: presence, type and known values."""

import re
from collections.abc import Collection
from typing import Any, Literal

from streamref.stream.events import Event
from streamref.stream.findings import Findings
from streamref.stream.jsontext import Json, type_name
from streamref.stream.schema import Fields, FieldSpec, Options, Spec, TypeSpec

# Every required field is right, or one is hidden, or one is missing or has the wrong type.
Soundness = Literal["sound", "hidden", "faulty"]
DOTS = ("...", "…")
# JSON that a sender put in quotes, as in `"index": "0"` or `"input": "{}"`, or else nothing.
_QUOTED_JSON = re.compile(r'|[\d.]+|null|true|false|\[\]|\{\s*(?:".*)?\}', re.DOTALL)


def respelt(value: str, known: Collection[str]) -> str | None:
    """The known name that differs from this one only in case and punctuation."""
    letters = _letters(value)
    return next((name for name in known if _letters(name) == letters), None)


def _letters(name: str) -> str:
    return re.sub(r"[ _.-]", "", name).lower()


class FieldChecker:
    def __init__(self, spec: Spec, findings: Findings, as_sent: bool) -> None:
        self._types, self._findings, self._as_sent = spec["types"], findings, as_sent
        self._event = Event(1, None, {})
        self._soundness: Soundness = "sound"

    def check(self, event: Event, name: str, fields: Fields) -> Soundness:
        self._event, self._soundness = event, "sound"
        self._object(event.data, fields, name)
        return self._soundness

    def _fault(self, rule: str, hidden: bool, **values: object) -> None:
        if not hidden:
            self._soundness = "faulty"
            self._findings.add(rule, self._event.line, **values)
        elif self._soundness == "sound":
            self._soundness = "hidden"

    def _object(self, data: Json, fields: Fields, path: str) -> None:
        event = self._event
        for name, field in fields.items():
            if name in data and not (data[name] is None and field["optional"] and event.reprinted):
                self._value(data[name], field["options"], field, f"{path}.{name}")
            elif not field["optional"]:
                self._fault("field-missing", event.has_holes, path=f"{path}.{name}")
        for name in sorted(data.keys() - fields.keys()):
            if not (data[name] is None and event.reprinted):
                self._findings.add("unknown-field", event.line, path=f"{path}.{name}")

    def _value(self, value: Any, options: Options, field: FieldSpec, path: str) -> None:
        found = type_name(value)
        if "object" in options or (found == "int" and "float" in options):
            return
        if found in options:
            for item in value if (items := options[found]) else ():
                self._value(item, items or {}, field, f"{path}[]")
            if found == "str" and field["values"]:
                self._known(value, field["values"], path)
            return
        for name in options:
            named = self._types.get(name)
            if named and found == ("str" if "values" in named else "dict"):
                self._named(value, named, path)
                return
        values = {"path": path, "found": found, "expected": field["type"]}
        hidden = value in DOTS and not self._as_sent
        # A logger puts words in place of a value: "[REDACTED]", "[Object]", "Usage(…)".
        if self._event.reprinted and found == "str" and not hidden:
            hidden = not _QUOTED_JSON.fullmatch(value)
            if hidden:
                self._findings.add_unproven("field-wrong-type", self._event.line, **values)
        self._fault("field-wrong-type", hidden, **values)

    def _named(self, value: Any, named: TypeSpec, path: str) -> None:
        if "values" in named:
            if value not in named["values"] and (nearest := named["nearest"].get(value)):
                line = self._event.line
                self._findings.add("stop-reason-untranslated", line, value=value, nearest=nearest)
            else:
                self._known(value, named["values"], path)
        elif "fields" in named:
            self._object(value, named["fields"], path)
        elif "type" not in value:
            self._fault("field-missing", self._event.has_holes, path=f"{path}.type")
        elif (found := type_name(value["type"])) != "str":
            self._fault("field-wrong-type", False, path=f"{path}.type", found=found, expected="str")
        elif self._known(value["type"], named["variants"], f"{path}.type"):
            self._object(value, named["variants"][value["type"]], path)

    def _known(self, value: str, known: Collection[str], path: str) -> bool:
        if value in known:
            return True
        if meant := respelt(value, known):
            self._findings.add("value-misspelt", self._event.line, value=value, meant=meant)
        else:
            self._findings.add("unknown-type", self._event.line, path=path, value=value)
        return False
