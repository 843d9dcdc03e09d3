"""The installed SDK's stream types, in the reference's terms."""

import importlib
import types
import typing
from dataclasses import dataclass, field
from typing import Any

import pydantic

from streamref.errors import StreamrefError
from streamref.reference.model import Status
from streamref.reference.types import OPAQUE_PREFIX

SdkClass = type[pydantic.BaseModel]
APIS: tuple[Status, ...] = ("stable", "beta")
# Where the SDK defines the stable and the beta union for a section of the reference.
_UNIONS = {
    ("events", "stable"): "types:RawMessageStreamEvent",
    ("events", "beta"): "types.beta:BetaRawMessageStreamEvent",
    # All that `messages.stream()` yields: the API's events, and those that it adds.
    ("helper_events", "stable"): "lib.streaming._types:ParsedMessageStreamEvent",
    ("helper_events", "beta"): "lib.streaming._beta_types:ParsedBetaMessageStreamEvent",
    ("error_types", "stable"): "types.shared:ErrorType",
    ("error_types", "beta"): "types.shared:ErrorType",
}


@dataclass
class SdkType:
    """The members of a type annotation, sorted by what they are."""

    scalars: set[str] = field(default_factory=set)
    values: list[str] = field(default_factory=list)
    classes: list[SdkClass] = field(default_factory=list)
    items: "SdkType | None" = None

    def by_tag(self) -> dict[str, SdkClass]:
        tagged = ((fields_of(cls).get("type"), cls) for cls in self.classes)
        return {tag: cls for found, cls in tagged if found for tag in found.type.values}

    def __str__(self) -> str:
        parts = [
            *([f"list[{self.items}]"] if self.items else []),
            *(OPAQUE_PREFIX + class_name(cls) for cls in self.classes),
            *sorted(self.scalars, key=lambda name: (name == "None", name)),
        ]
        return " | ".join(parts)


@dataclass
class SdkField:
    type: SdkType
    optional: bool


def class_name(cls: SdkClass) -> str:
    return cls.__name__.removeprefix("Beta")


def fields_of(cls: SdkClass) -> dict[str, SdkField]:
    cls.model_rebuild(raise_errors=False)
    return {
        info.alias or name: SdkField(take_apart(info.annotation), not info.is_required())
        for name, info in cls.model_fields.items()
    }


def union(section: str, api: Status) -> SdkType:
    """A type that has moved is an error. Read as empty, it would look like removed entries."""
    module, name = f"anthropic.{_UNIONS[section, api]}".split(":")
    try:
        return take_apart(getattr(importlib.import_module(module), name))
    except (ImportError, AttributeError) as error:
        raise StreamrefError(
            f"Cannot import {name} from {module} ({error}). "
            "If the SDK has moved it, write its new place in streamref/review/sdk_types.py."
        ) from error


def take_apart(annotation: Any) -> SdkType:
    found = SdkType()
    for member in _members(annotation):
        origin = typing.get_origin(member)
        if origin is typing.Literal:
            found.values += typing.get_args(member)
        elif origin is list:
            found.items = take_apart(typing.get_args(member)[0])
        elif isinstance(member, type) and issubclass(member, pydantic.BaseModel):
            found.classes.append(member)
        else:
            name = getattr(origin or member, "__name__", str(member))
            found.scalars.add("None" if name == "NoneType" else name)
    if "str" in found.scalars:
        found.values = []  # Any string is allowed, as for a model's name.
    elif found.values:
        found.scalars.add("str")
    return found


def _members(annotation: Any) -> list[Any]:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return _members(arguments[0])
    if origin in (typing.Union, types.UnionType):
        return [member for argument in arguments for member in _members(argument)]
    return [annotation]
