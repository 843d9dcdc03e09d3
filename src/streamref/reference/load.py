"""Reads a reference file, and turns each mistake into `file:line: what to write`."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path as FilePath
from typing import Any, get_args

import pydantic

from streamref import paths
from streamref.errors import StreamrefError
from streamref.reference.consistency import Problem, choose, problems
from streamref.reference.located import Path, YamlError, read_yaml
from streamref.reference.model import FORMAT_VERSION, LANGUAGES, Model, Reference

MAX_BYTES = 2_000_000
MAX_PROBLEMS = 20


def load(file: FilePath = paths.REFERENCE) -> Reference:
    try:
        with file.open("rb") as opened:
            return parse(opened.read(MAX_BYTES + 1), str(file))
    except OSError as error:
        raise StreamrefError(f"{file}: {error.strerror}") from error


@lru_cache(maxsize=4)
def parse(source: bytes, label: str) -> Reference:
    if len(source) > MAX_BYTES:
        raise StreamrefError(f"{label}: larger than {MAX_BYTES // 1_000_000} MB")
    try:
        document = read_yaml(source)
    except YamlError as error:
        raise StreamrefError(f"{label}:{error.line}: {error}.") from error
    try:
        reference = Reference.model_validate(document.data)
        found = list(problems(reference))
    except pydantic.ValidationError as error:
        found = list(_explain(error))
    if not found:
        return reference
    located = sorted((document.line_of(path), text) for path, text in found)
    raise StreamrefError(
        "\n".join(f"{label}:{line}: {text}." for line, text in located[:MAX_PROBLEMS])
    )


def _explain(error: pydantic.ValidationError) -> Iterator[Problem]:
    details = error.errors()
    if any(d["loc"] == ("version",) and d["type"] == "less_than_equal" for d in details):
        yield ("version",), f"this release reads format {FORMAT_VERSION}. Upgrade streamref"
        return
    for detail in details:
        path = detail["loc"]
        key = next((part for part in reversed(path) if isinstance(part, str)), "the file")
        match detail["type"]:
            case "missing" if key in LANGUAGES:
                yield path, f"`{path[-2]}` lacks a translation. Add `{key}: ...` under it"
            case "missing":
                yield path, f"`{key}` is missing. Add `{key}: ...` to this entry"
            case "extra_forbidden":
                yield path, f"unknown key `{key}`. {choose(key, _keys_at(path[:-1]))}"
            case "model_type":
                keys = ", ".join(f"`{name}:`" for name in _keys_at(path))
                subject = f"`{key}`" if path else key
                yield path, f"{subject} must be a mapping. Write it with the keys {keys}"
            case "string_too_short":
                yield path, f"`{key}` is empty. Write its text"
            case "string_pattern_mismatch" if key != "url":
                yield path, f"`{key}` must be a name. Write letters, digits, `_` and `-` only"
            case _:
                yield path, f"`{key}`: {detail['msg']}"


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
