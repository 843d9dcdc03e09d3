"""What a build holds beside the two languages: the root pages, and files for machines."""

import shutil
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer
from markdownify import MarkdownConverter

from streamref import paths
from streamref.browser.packing.tools import zipped
from streamref.reference import LANGUAGES, Language, Reference
from streamref.reference.model import FORMAT_VERSION, without_marks
from streamref.reference.stored import as_text
from streamref.site.context import HERE, Page

JSON_PATH = f"v{FORMAT_VERSION}/reference.json"
SCHEMA_PATH = f"v{FORMAT_VERSION}/reference.schema.json"
# The checker's findings are long, and say little about the protocol, so they get a file apart.
_FINDINGS_PAGE = "en/reference/findings/"
_NOT_PROSE = (
    "script, noscript, svg, .headerlink, [hidden], "
    ".sr-player, .sr-inspector, .sr-evidence, .sr-uses, .sr-label, .sr-owner"
)


def schema() -> str:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return as_text(dialect | Reference.model_json_schema())


def write_extras(site: Path, reference: Reference, root_url: str, root_path: str) -> None:
    pages = [Page("index.md", language) for language in LANGUAGES]
    not_found = {p.language: p.render("root", "not_found", pages, root_path) for p in pages}
    files = {
        "index.html": pages[0].render("root", "index", pages),
        "404.html": not_found["en"],
        **{f"{language}/404.html": text for language, text in not_found.items()},
        **{name: text for page in pages for name, text in _folder_pages(site, page).items()},
        JSON_PATH: without_marks(as_text(reference.model_dump(by_alias=True, exclude_none=True))),
        SCHEMA_PATH: schema(),
        **_for_language_models(site, root_url),
    }
    for name, text in files.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_bytes(text.encode())
    shutil.copytree(paths.RECORDINGS, site / "recordings")
    # Only the sources: someone who ran the chat in its folder has left a chat.db there.
    (site / "chat.zip").write_bytes(zipped(paths.SNIPPETS / "chat", ["*.py", "*.html"]))


def _navigation(site: Path, language: Language) -> dict[str, str]:
    """Each page's address below the site's root, with its title, in the menu's order."""
    links = _parse(site / language / "index.html").select(".md-nav--primary a.md-nav__link")
    titles = {urljoin(f"{language}/", str(link["href"])): link.text.strip() for link in links}
    return {url: title for url, title in titles.items() if "#" not in url}


def _folder_pages(site: Path, page: Page) -> dict[str, str]:
    """A folder with no page of its own, such as guides/, leads to its first page."""
    files: dict[str, str] = {}
    for url, title in _navigation(site, page.language).items():
        address = PurePosixPath(url)
        index = f"{address.parent}/index.html"
        if address.name != page.language and not (site / index).exists():
            files.setdefault(index, page.render("root", "folder", f"{address.name}/", title))
    return files


def _for_language_models(site: Path, root_url: str) -> dict[str, str]:
    home = _parse(site / "en" / "index.html")
    index, texts = [], {}
    for folder in _navigation(site, "en"):
        article = _parse(site / folder / "index.html", SoupStrainer("article"))
        for element in article.select(_NOT_PROSE):
            element.decompose()
        for link in article.select("a[href]"):
            link["href"] = urljoin(root_url + folder, str(link["href"]))
        for link in article.select("a.sr-ref"):
            link.unwrap()
        article.smooth()
        title, lead = (" ".join(article.select(tag)[0].text.split()) for tag in ("h1", "p"))
        index.append(f"- [{title}]({root_url}{folder}): {lead}")
        texts[folder] = f"Source: {root_url}{folder}\n\n{_markdown(article)}"
    parts = {
        "findings": texts.pop(_FINDINGS_PAGE),
        "pages": "\n\n---\n\n".join(texts.values()),
        "index": "\n".join(index),
        "about": home.select("meta[name=description]")[0]["content"],
    }
    return {
        file.name: file.read_text("utf-8").format(root=root_url, version=FORMAT_VERSION, **parts)
        for file in sorted((HERE / "templates").glob("llms*.txt"))
    }


def _parse(file: Path, only: SoupStrainer | None = None) -> BeautifulSoup:
    return BeautifulSoup(file.read_text("utf-8"), "html.parser", parse_only=only)


def _markdown(article: Tag) -> str:
    def language(pre: Tag) -> str:
        classes = pre.parent.get_attribute_list("class") if pre.parent else []
        return next((c.removeprefix("language-") for c in classes if c.startswith("language-")), "")

    converter = MarkdownConverter(
        heading_style="atx", escape_underscores=False, code_language_callback=language
    )
    return str(converter.convert_soup(article)).strip()
