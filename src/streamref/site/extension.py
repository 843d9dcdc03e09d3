"""The Python-Markdown extension. It expands `{{ directives }}` and links reference names."""

import posixpath
import re
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from mkdocs.exceptions import BuildError

from streamref.errors import StreamrefError
from streamref.reference import Language
from streamref.reference.catalog import MARKS
from streamref.reference.pages import CODE_SPAN, DIRECTIVE, with_fences
from streamref.site.context import Page
from streamref.site.directives import expand, figure

_NO_LINKS = {"a", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_INLINE = re.compile(rf"{CODE_SPAN.pattern}|(?P<directive>\{{\{{.*?(?:\}}\}}|$))")


class StreamrefExtension(Extension):
    def __init__(self, language: Language = "en") -> None:
        super().__init__()
        self.language = language

    def extendMarkdown(self, md: Markdown) -> None:
        directives = _Directives(md, self.language)
        # Priority 28 runs before code fences are read, so that a directive can write a fence.
        md.preprocessors.register(directives, "streamref", 28)
        # Priority 7 runs after attr_list has turned a mark such as {.stop} into a class.
        md.treeprocessors.register(_Links(directives), "streamref", 7)


@dataclass
class _Directives(Preprocessor):
    md: Markdown
    language: Language
    page: Page | None = None

    def run(self, lines: list[str]) -> list[str]:
        path = _page_path(self.md)
        if path is None:
            return lines
        # The SDK's docstrings pass through here too, and only GitHub draws this marker.
        lines = [line for line in lines if line != "> [!NOTE]"]
        try:
            page = self.page = Page(path, self.language, _is_zensical(self.md))
        except StreamrefError as error:
            raise BuildError(str(error)) from error
        output = []
        for line, fence in with_fences(lines):
            try:
                output += [line] if fence or "{{" not in line else _expand(page, line).split("\n")
            except StreamrefError as error:
                raise BuildError(f"docs/{self.language}/{path}: {line.strip()}: {error}") from error
        return output


def _expand(page: Page, line: str) -> str:
    block = DIRECTIVE.fullmatch(line.strip())
    if block and block[1] != "figure":
        return "\n" + "\n\n".join(expand(page, block[1], block[2].split())) + "\n"

    def inline(match: re.Match[str]) -> str:
        if not match["directive"]:
            return match[0]
        found = DIRECTIVE.fullmatch(match[0])
        if not found or found[1] != "figure":
            raise StreamrefError("write a directive alone on its line, as {{ name argument }}")
        return figure(page, found[2].strip())

    return _INLINE.sub(inline, line)


@dataclass
class _Links(Treeprocessor):
    directives: _Directives

    def run(self, root: Element) -> None:
        if self.directives.page:
            self._link(root, self.directives.page)

    def _link(self, parent: Element, page: Page) -> None:
        for position, child in enumerate(parent):
            if child.tag in _NO_LINKS:
                continue
            if child.tag != "code":
                self._link(child, page)
                continue
            name, mark = child.text or "", child.attrib.pop("class", None)
            if target := page.catalog.resolve(name, mark):
                # MkDocs checks this link and makes it a URL, as it does any other.
                file = posixpath.relpath(target.page, posixpath.dirname(page.path) or ".")
                link = Element("a", page.link_attributes(target), href=f"{file}#{target.anchor}")
                link.tail, child.tail = child.tail, None
                link.append(child)
                parent[position] = link
            elif mark in MARKS:
                raise BuildError(f"{page.path}: `{name}`{{.{mark}}} is not in the reference")


def _page_path(md: Any) -> str | None:
    """MkDocs and Zensical each leave the page's path on one of their own processors."""
    if "relpath" in md.treeprocessors:
        return str(md.treeprocessors["relpath"].file.src_uri)
    if _is_zensical(md):
        return str(md.preprocessors["rendering_context"].page.path)
    return None


def _is_zensical(md: Markdown) -> bool:
    return "rendering_context" in md.preprocessors


makeExtension = StreamrefExtension
