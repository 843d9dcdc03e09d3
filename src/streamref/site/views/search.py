"""Lets a section state the words that readers search for it by."""

from collections.abc import Iterator
from html import escape

from streamref.errors import StreamrefError
from streamref.site.context import Page


def words(page: Page, *phrases: str) -> Iterator[str]:
    """`{{ words abort, stop generating }}` shows nothing, and ranks like the section's title."""
    if not phrases:
        raise StreamrefError("write {{ words a phrase, another phrase }}")
    # The theme's index drops attributes and most tags. It keeps <sub>, which no page uses,
    # so assets/search/sections.js can tell these words from the section's text.
    yield f"<div hidden><sub>{escape(' '.join(phrases))}</sub></div>"
