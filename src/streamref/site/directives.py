"""Every directive that a page may use."""

import inspect
from collections.abc import Callable, Iterable
from importlib.metadata import version

from streamref.errors import StreamrefError
from streamref.reference.consistency import choose
from streamref.reference.stored import read_data
from streamref.site.context import Page
from streamref.site.views import (
    cases,
    compatibility,
    diagram,
    inspector,
    player,
    playground,
    samples,
    search,
    snippets,
    tables,
)

DIRECTIVES: dict[str, Callable[..., Iterable[str]]] = {
    "diagram": diagram.diagram,
    "table": tables.table,
    "entries": tables.entries,
    "shapes": tables.shapes,
    "findings": tables.findings,
    "symptoms": tables.symptoms,
    "recordings": samples.recordings,
    "snippet": snippets.snippet,
    "run": snippets.run,
    "install": snippets.install,
    "setup": snippets.setup,
    "player": player.player,
    "players": player.players,
    "inspector": inspector.inspector,
    "playground": playground.playground,
    "reproduce": playground.reproduce,
    "cases": cases.cases,
    "finish_reasons": cases.finish_reasons,
    "clients": compatibility.clients,
    "agents": compatibility.agents,
    "gateways": compatibility.gateways,
    "measured": compatibility.measured,
    "words": search.words,
}


def expand(page: Page, name: str, arguments: list[str]) -> list[str]:
    """The blocks of Markdown or HTML that take the place of one directive."""
    if name not in DIRECTIVES:
        raise StreamrefError(f"unknown directive. {choose(name, DIRECTIVES)}")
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
