"""The small type language of a field's `type`."""

import ast
from dataclasses import dataclass
from functools import cache

SCALARS = ("str", "int", "bool", "dict", "object", "datetime", "None")
# A type whose inside the reference does not describe.
OPAQUE_PREFIX = "sdk."


@dataclass(frozen=True)
class Option:
    """One side of a `|`. Only a list has items."""

    name: str
    items: tuple["Option", ...] = ()


@cache
def parse_type(text: str) -> tuple[Option, ...]:
    """Raises ValueError if the text is not a type."""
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
    raise ValueError(ast.unparse(node))


def names_in(options: tuple[Option, ...]) -> list[str]:
    """Every type that is named, inside lists too."""
    return [name for option in options for name in names_in(option.items) or [option.name]]
