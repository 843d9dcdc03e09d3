"""Measures the English build against stock Material on the same rendered pages."""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from bs4 import BeautifulSoup

from streamref import paths

RUNS = 3
TARGET = 3
STOCK = "site_name: stock\ntheme: {name: material, font: false}\n"
# Each step switches on one more part of the real build.
WITHOUT_MKDOCSTRINGS = "plugins: [search]\n"
THEME_ONLY = "plugins: [search]\nmarkdown_extensions: []\ndocs_dir: stock/docs\n"


def cpu_seconds(config: Path, out: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "mkdocs", "build", "-f", str(config), "-d", str(out)]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_rendered_pages(site: Path, docs: Path) -> None:
    """Each page's finished HTML as its source, so that stock has nothing left to generate."""
    for source in (paths.DOCS / "en").rglob("*.md"):
        name = source.relative_to(paths.DOCS / "en")
        folder = name.parent if name.stem == "index" else name.with_suffix("")
        page = BeautifulSoup((site / folder / "index.html").read_text("utf-8"), "html.parser")
        (docs / name).parent.mkdir(parents=True, exist_ok=True)
        (docs / name).write_text(
            f"<div>{page.select('article')[0].decode_contents()}</div>", "utf-8"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(paths.DOCS, folder / "docs")
        shutil.copytree(paths.SNIPPETS, folder / "snippets")
        shutil.copy(paths.PROJECT / "mkdocs.yml", folder)
        cpu_seconds(folder / "mkdocs.yml", folder / "site")
        write_rendered_pages(folder / "site", folder / "stock" / "docs")
        configs = {
            "stock Material": STOCK + "docs_dir: stock/docs\n",
            "our theme and configuration": "INHERIT: mkdocs.yml\n" + THEME_ONLY,
            "directives, links and highlighting": "INHERIT: mkdocs.yml\n" + WITHOUT_MKDOCSTRINGS,
            "mkdocstrings": "INHERIT: mkdocs.yml\n",
        }
        samples: dict[str, list[float]] = {label: [] for label in configs}
        for _ in range(RUNS):
            for label, text in configs.items():
                (folder / "step.yml").write_text(text, "utf-8")
                samples[label].append(cpu_seconds(folder / "step.yml", folder / "site"))
    seconds = [statistics.median(times) for times in samples.values()]
    for label, total, before in zip(samples, seconds, [0, *seconds], strict=False):
        print(f"{label:<36}{total - before:+6.2f} s  {total / seconds[0]:4.1f}x so far")
    if seconds[-1] > TARGET * seconds[0]:
        sys.exit(f"The build takes more than {TARGET} times as long as stock.")


if __name__ == "__main__":
    main()
