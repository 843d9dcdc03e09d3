"""Reads a reference file, and turns each mistake into `file:line: what to write`."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path as FilePath
from typing import Any, get_args

import pydantic

from streamref import paths
from streamref.errors import StreamrefError, shortened
from streamref.reference.consistency import Problem, choose, problems
from streamref.reference.located import Path, YamlError, read_yaml
from streamref.reference.model import FORMAT_VERSION, LANGUAGES, Model, Reference

MAX_BYTES = 2_000_000
MAX_PROBLEMS = 20
_MAX_MESSAGE = 1000
# What follows a key's name, for each of pydantic's errors that needs nothing more.
_ADVICE = {
    "string_too_short": "is empty. Write its text",
    "string_pattern_mismatch": "must be a name: a letter, then letters, digits, `_` or `-`",
    "string_type": "must be text. If it starts with a bracket, quote it",
    "list_type": "must be a list. Start each item with `- `, or write `[a, b]`",
    "too_short": "is empty. Give it at least one item",
    **dict.fromkeys(("bool_parsing", "bool_type"), "must be `true` or `false`"),
    **dict.fromkeys(("int_parsing", "int_type"), "must be a whole number"),
}


def load(file: FilePath = paths.REFERENCE) -> Reference:
    try:
        with file.open("rb") as opened:
            return parse(opened.read(MAX_BYTES + 1), str(file))
    except OSError as error:
        raise StreamrefError(f"{shortened(str(file), _MAX_MESSAGE)}: {error.strerror}.") from error


@lru_cache(maxsize=4)
def parse(source: bytes, label: str) -> Reference:
    refuse_if_large(len(source), label)
    try:
        document = read_yaml(source)
    except YamlError as error:
        raise StreamrefError(_message(label, error.line, str(error))) from error
    try:
        reference = Reference.model_validate(document.data)
        mistakes = problems(reference)
    except pydantic.ValidationError as error:
        mistakes = _explain(error)
    found = sorted((document.line_of(path), text) for path, text in islice(mistakes, MAX_PROBLEMS))
    if not found:
        return reference
    more = [f"Only the first {MAX_PROBLEMS} mistakes are listed."] if next(mistakes, None) else []
    raise StreamrefError(*(_message(label, line, text) for line, text in found), *more)


def refuse_if_large(size: int, label: str) -> None:
    if size > MAX_BYTES:
        raise StreamrefError(f"{label}: the file is larger than {MAX_BYTES // 1_000_000} MB.")


def _message(label: str, line: int, text: str) -> str:
    return f"{label}:{line}: {shortened(text, _MAX_MESSAGE)}."


def _explain(error: pydantic.ValidationError) -> Iterator[Problem]:
    details = error.errors()
    # A newer format may differ anywhere, so its other mistakes mean nothing.
    newer = [d for d in details if d["loc"] == ("version",) and d["type"] == "less_than_equal"]
    return ((detail["loc"], _advice(detail)) for detail in newer or details)


def _advice(detail: Mapping[str, Any]) -> str:
    path = detail["loc"]
    # Pydantic ends the path with "[key]" when the mistake is in a mapping's key.
    keys_above = (part for part in reversed(path) if isinstance(part, str) and part != "[key]")
    key = next(keys_above, "the file")
    match detail["type"]:
        case "less_than_equal" if key == "version":
            return f"this release reads only format {FORMAT_VERSION}. Upgrade streamref"
        case "missing" if key in LANGUAGES:
            return f"`{path[-2]}` lacks a translation. Add `{key}: ...` under it"
        case "missing":
            return f"`{key}` is missing. Add `{key}: ...` to this entry"
        case "extra_forbidden":
            return f"unknown key `{key}`. {choose(key, _keys_at(path[:-1]))}"
        case "model_type":
            keys = ", ".join(f"`{name}:`" for name in _keys_at(path))
            return f"{f'`{key}`' if path else key} must be a mapping. Write it with the keys {keys}"
        case "string_pattern_mismatch" | "string_type" if key == "since":
            return '`since` must be a version in quotes, such as "4.6"'
        case "string_pattern_mismatch" if key == "url":
            return "`url` must start with https:// and have no spaces"
        case "literal_error":
            return f"`{key}` is `{detail['input']}`. Write {detail['ctx']['expected']}"
    return f"`{key}` " + _ADVICE.get(detail["type"], f"is not valid: {detail['msg']}")


def _keys_at(path: Path) -> list[str]:
    model: type[Model] = Reference
    for part in path:
        if isinstance(part, str):
            model = _model_in(_annotations(model)[part]) or model
    return list(_annotations(model))


def _annotations(model: type[Model]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _model_in(annotation: Any) -> type[Model] | None:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
