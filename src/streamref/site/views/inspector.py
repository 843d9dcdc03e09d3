"""The inspector: its form, and the data that its scripts read."""

from collections.abc import Iterator

from streamref import paths
from streamref.browser.downloads import FOR_A_CHECK, written_files
from streamref.browser.inspector.view import judged_view
from streamref.capture.containers.exchange import MAX_BYTES
from streamref.reference.catalog import PAGES
from streamref.site.context import SAMPLES, Page
from streamref.site.views.playground import hand_over
from streamref.stream.spec import make_spec

# One constructed answer: when all is well, when it stalls, and through a proxy's buffer.
TIMED = ("steady", "stall", "buffering")


def inspector(page: Page) -> Iterator[str]:
    spec = make_spec(page.reference, page.language)
    samples = {
        "timed": {name: (SAMPLES / f"{name}.har").read_text("utf-8") for name in TIMED},
        "recording": {r.name: "".join(t.body for t in r.turns) for r in page.site.recordings},
        "example": {
            rule.name: text
            for rule in page.reference.rules
            if (file := paths.EXAMPLES / f"{rule.name}.txt").is_file()
            and (text := file.read_text("utf-8"))
        },
    }
    data = {
        "spec": spec,
        "words": page.site.words["inspector"] | {"progress": page.site.words["run"]["progress"]},
        "pages": {section: page.href(file, "") for section, file in PAGES.items()},
        "sections": {
            section.anchor: {
                "title": section.title,
                "href": page.href(section.page, section.anchor),
            }
            for section in page.site.pages["troubleshooting.md"]
        },
        "playground": hand_over(page),
        "files": written_files(),
        "needed": FOR_A_CHECK,
        "max_bytes": MAX_BYTES,
        # Judged here, so that a sample need not wait for Python.
        "samples": {
            f"{group}={name}": {"text": text, "view": judged_view(text, spec, wire=False)[1]}
            for group, texts in samples.items()
            for name, text in texts.items()
        },
    }
    yield page.render("inspector", "inspector", data, samples)
