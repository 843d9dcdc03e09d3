"""What a directive knows about the page that it writes into."""

import posixpath
import re
from collections.abc import Collection
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import jinja2
import yaml
from markupsafe import Markup, escape

from streamref import paths
from streamref.errors import StreamrefError
from streamref.reference import Language, load
from streamref.reference.catalog import Catalog, Target
from streamref.reference.consistency import choose
from streamref.reference.model import Text
from streamref.reference.pages import CODE_SPAN, Section, Use, find_uses, read_pages
from streamref.reference.stored import read_data
from streamref.replay.sources.recording import Recording, names, open_recording

HERE = Path(__file__).parent
STRINGS, SAMPLES = HERE / "strings", HERE / "samples"
# These come first, because an entry's sample is taken from the first recording that has one.
_SIMPLEST = ("text", "thinking-tool", "web-search")


class Site:
    """What all pages of one language share."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.catalog = Catalog(load(paths.REFERENCE))
        self.evidence = read_data("evidence")
        self.behaviour = read_data("sdk-behaviour")
        self.sdk_names: dict[str, list[str]] = read_data("sdk-names")
        self.sdk_aliases: dict[str, list[str]] = read_data("sdk-aliases")
        self.words: dict[str, dict[str, str]] = {
            group: {key: text[language] for key, text in texts.items()}
            for file in sorted(STRINGS.glob("*.yaml"))
            for group, texts in yaml.load(file.read_bytes(), yaml.CBaseLoader).items()
        }

    @cached_property
    def pages(self) -> dict[str, list[Section]]:
        return read_pages(self.language)

    @cached_property
    def uses(self) -> dict[str, list[Use]]:
        return find_uses(self.catalog, self.pages)

    @cached_property
    def recordings(self) -> list[Recording]:
        order = dict.fromkeys([*_SIMPLEST, *names()])
        return [open_recording(name) for name in order if name in names()]


def current_site(language: Language) -> Site:
    """Made again when a source changes, since `mkdocs serve` builds many times in one process."""
    files = [
        paths.REFERENCE,
        *STRINGS.iterdir(),
        *paths.DATA.iterdir(),
        *paths.RECORDINGS.iterdir(),
        *paths.SNIPPETS.iterdir(),
        *(paths.DOCS / language).rglob("*.md"),
    ]
    return _site(language, tuple((file, file.stat().st_mtime_ns) for file in files))


@lru_cache(maxsize=2)
def _site(language: Language, stamps: object) -> Site:
    return Site(language)


def require(name: str, known: Collection[str], complaint: str = "") -> None:
    if name not in known:
        complaint = complaint or f"`{name}` is not known here"
        raise StreamrefError(f"{complaint}. {choose(name, known)}")


def url_of(page: str) -> str:
    return page.removesuffix(".md").removesuffix("index").rstrip("/")


class Page:
    def __init__(self, path: str, language: Language, links_from_source: bool = False) -> None:
        self.path = path
        # MkDocs leaves links in raw HTML alone. Zensical reads them as relative to the source.
        folder = posixpath.dirname(path) if links_from_source else url_of(path)
        self._to_root = "../" * len([part for part in folder.split("/") if part])
        self.language = language
        self.site = current_site(language)
        self.catalog = self.site.catalog
        self.reference = self.catalog.reference
        self.words = self.site.words["page"]
        self.ids: set[str] = set()

    def url(self, path: str) -> str:
        """A path below the language's root, as seen from this page."""
        return self._to_root + path or "./"

    def href(self, page: str, anchor: str) -> str:
        if page not in self.site.pages:
            raise StreamrefError(f"the page {page} is missing")
        folder = url_of(page)
        return f"{'' if page == self.path else self.url(folder and folder + '/')}#{anchor}"

    def link_attributes(self, target: Target) -> dict[str, str]:
        return {
            "class": "sr-ref",
            "href": self.href(target.page, target.anchor),
            "title": " ".join(target.summary.plain(self.language).replace("`", "").split()),
        }

    def link(self, key: str, label: str | None = None) -> Markup:
        """A name in code, linked to the item with this key if there is one."""
        target = self.catalog.targets.get(key)
        code = Markup("<code>{}</code>").format(label or key.rpartition("/")[2])
        if not target:
            return code
        return Markup('<a class="{class}" href="{href}" title="{title}">{0}</a>').format(
            code, **self.link_attributes(target)
        )

    def prose(self, text: Text | str, links: bool = True) -> Markup:
        """Reference text as HTML. Only code spans mean anything; the rest is escaped."""
        source = text if isinstance(text, str) else text[self.language]
        html, end = Markup(), 0
        for span in CODE_SPAN.finditer(source):
            target = self.catalog.resolve(span[1], span[2]) if links else None
            html += escape(source[end : span.start()]) + self.link(
                target.key if target else "", span[1]
            )
            end = span.end()
        return html + escape(source[end:])

    def number(self, value: float) -> str:
        text = f"{value:,}"
        return text if self.language == "en" else text.translate(str.maketrans(",.", ".,"))

    def render(self, template: str, macro: str, *arguments: Any) -> str:
        """A macro's HTML on one line, which Markdown passes through untouched."""
        module = _templates().get_template(f"{template}.html").module
        html = str(getattr(module, macro)(self, *arguments))
        return re.sub(r"\r?\n|\r", "&#10;", html)


class _Loader(jinja2.FileSystemLoader):
    """Drops the templates' own line breaks and indentation."""

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        return re.sub(r"\n\s*", "", source), *rest


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=_Loader(HERE / "templates"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
