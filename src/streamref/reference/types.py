"""The small type language of a field's `type`."""

import ast
from dataclasses import dataclass
from functools import cache

SCALARS = ("str", "int", "bool", "dict", "object", "datetime", "None")
# Marks one of the SDK's classes whose fields the reference does not list.
OPAQUE_PREFIX = "sdk."
# Keeps every walk over a type far from Python's recursion limit.
_MAX_LENGTH = 600


@dataclass(frozen=True)
class Union:
    """A type whose members are the entries of a section of the reference."""

    section: str
    # An object whose `type` names the entry, or else the entry's name as a string.
    is_object: bool
    # The heading that introduces it, on the section's page.
    anchor: str


STOP_DETAILS = "StopDetails"
UNIONS = {
    "ContentBlock": Union("blocks", True, "blocks"),
    "ContentBlockDelta": Union("deltas", True, "deltas"),
    STOP_DETAILS: Union("stop_reasons", True, "stop-details"),
    "StopReason": Union("stop_reasons", False, "stop-reasons"),
    "ErrorType": Union("error_types", False, "error-types"),
}


@dataclass(frozen=True)
class Option:
    """One side of a `|`. Only a list has items."""

    name: str
    items: tuple["Option", ...] = ()


@cache
def parse_type(text: str) -> tuple[Option, ...]:
    """Raises ValueError if the text is not a type."""
    if len(text) > _MAX_LENGTH:
        raise ValueError(text)
    try:
        return _options(ast.parse(text, mode="eval").body)
    except SyntaxError as error:
        raise ValueError(text) from error


def _options(node: ast.expr) -> tuple[Option, ...]:
    match node:
        case ast.BinOp(left, ast.BitOr(), right):
            return _options(left) + _options(right)
        case ast.Subscript(ast.Name("list"), items):
            return (Option("list", _options(items)),)
        case ast.Name() | ast.Constant(None) | ast.Attribute(ast.Name("sdk")):
            return (Option(ast.unparse(node)),)
    raise ValueError(type(node).__name__)


def names_in(options: tuple[Option, ...]) -> list[str]:
    """Every type that is named, inside lists too."""
    return [name for option in options for name in names_in(option.items) or [option.name]]
