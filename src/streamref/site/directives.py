"""Every directive that a page may use: each public generator in `views`, under its own name."""

import inspect
import pkgutil
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.metadata import version

from streamref.errors import StreamrefError
from streamref.reference.stored import read_data
from streamref.site import views
from streamref.site.context import Page, require

DIRECTIVES: dict[str, Callable[..., Iterable[str]]] = {
    name: function
    for view in pkgutil.iter_modules(views.__path__, f"{views.__name__}.")
    for name, function in inspect.getmembers(import_module(view.name), inspect.isgeneratorfunction)
    if function.__module__ == view.name and not name.startswith("_")
}


def expand(page: Page, name: str, arguments: list[str]) -> list[str]:
    """The blocks of Markdown or HTML that take the place of one directive."""
    require(name, DIRECTIVES, "unknown directive")
    signature = inspect.signature(DIRECTIVES[name])
    try:
        signature.bind(page, *arguments)
    except TypeError as error:
        usage = " ".join([name, *map(str.upper, list(signature.parameters)[1:])])
        raise StreamrefError(f"write {{{{ {usage} }}}}") from error
    return list(DIRECTIVES[name](page, *arguments))


def figure(page: Page, name: str) -> str:
    """`file.key` from data/, `count.SECTION.stable|all` from the reference, or `sdk`."""
    match name.split("."):
        case ["sdk"]:
            return version("anthropic")
        case ["count", section, "stable" | "all" as which] if page.catalog.section(section):
            items = page.catalog.section(section)
            return str(sum(which == "all" or item.status == "stable" for item in items))
        case [file, key]:
            try:
                value = read_data(file)[key]
            except (OSError, KeyError) as error:
                raise StreamrefError(f"data/{file}.json has no figure `{key}`") from error
            return value if isinstance(value, str) else page.number(value)
    raise StreamrefError(f"`{name}` is not a figure. Write one like evidence.total")
