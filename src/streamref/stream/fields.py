"""Holds an event's fields against the reference: presence, type and known values."""

from typing import Any

from streamref.stream.findings import Findings
from streamref.stream.jsontext import Json

_TYPE_NAMES = {str: "str", int: "int", bool: "bool", dict: "dict", list: "list", type(None): "None"}


def type_name(value: Any) -> str:
    # JSON has one kind of number, and a browser cannot tell 1.0 from 1.
    return _TYPE_NAMES.get(type(value)) or ("int" if value.is_integer() else "float")


class FieldChecker:
    def __init__(self, spec: Json, findings: Findings) -> None:
        self.types: Json = spec["types"]
        self.findings = findings
        self.line = 1
        self.sound = True

    def check(self, data: Json, fields: Json, path: str, line: int) -> bool:
        """Whether every field is there, with the right type."""
        self.line, self.sound = line, True
        self._object(data, fields, path)
        return self.sound

    def _fault(self, rule: str, **values: object) -> None:
        self.sound = False
        self.findings.add(rule, self.line, **values)

    def _object(self, data: Json, fields: Json, path: str) -> None:
        present = 0
        for name, field in fields.items():
            if name in data:
                present += 1
                value, options = data[name], field["options"]
                if "object" not in options:
                    self._value(value, options, field, f"{path}.{name}")
            elif not field["optional"]:
                self._fault("field-missing", path=f"{path}.{name}")
        if present < len(data):
            for name in sorted(data.keys() - fields.keys()):
                self.findings.add("unknown-field", self.line, path=f"{path}.{name}")

    def _value(self, value: Any, options: Json, field: Json, path: str) -> None:
        found = type_name(value)
        if found in options:
            if found == "list":
                for item in value if options["list"] and "object" not in options["list"] else ():
                    self._value(item, options["list"], field, f"{path}[]")
            elif found == "str" and field["values"]:
                self._known(value, field["values"], path)
            return
        for name in options:
            named = self.types.get(name)
            if named and found == ("str" if "values" in named else "dict"):
                self._named(value, named, path)
                return
        if not (found == "int" and "float" in options):
            self._fault("field-wrong-type", path=path, found=found, expected=field["type"])

    def _named(self, value: Any, named: Json, path: str) -> None:
        if "values" in named:
            if value not in named["values"] and (nearest := named["nearest"].get(value)):
                self.findings.add(
                    "stop-reason-untranslated", self.line, value=value, nearest=nearest
                )
            else:
                self._known(value, named["values"], path)
        elif "fields" in named:
            self._object(value, named["fields"], path)
        elif "type" not in value:
            self._fault("field-missing", path=f"{path}.type")
        elif (found := type_name(value["type"])) != "str":
            self._fault("field-wrong-type", path=f"{path}.type", found=found, expected="str")
        elif self._known(value["type"], named["variants"], f"{path}.type"):
            self._object(value, named["variants"][value["type"]], path)

    def _known(self, value: str, known: Json | list[str], path: str) -> bool:
        if value not in known:
            self.findings.add("unknown-type", self.line, path=path, value=value)
        return value in known
