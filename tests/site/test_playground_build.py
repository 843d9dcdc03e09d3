"""The playground's part of a build, where it cannot be fetched or a page asks for too much."""

import shutil
import sys

import pytest

from streamref.browser.downloads import VARIABLE
from streamref.browser.packing.lazy_imports import make_lazy
from streamref.errors import StreamrefError
from streamref.site.context import Page
from streamref.site.views import playground
from tests.support import ROOT, copy_of_project, run


@pytest.mark.parametrize(
    ("npm", "said"),
    [(None, "npm is not installed"), ("echo ENOTFOUND >&2; exit 1", "npm failed.\nENOTFOUND")],
    ids=["no npm", "no network"],
)
def test_packing_says_why_it_failed_and_leaves_nothing(tmp_path, npm, said):
    options = copy_of_project(tmp_path)
    for name in ("package-lock.json", "requirements.lock"):
        shutil.copy(ROOT / name, tmp_path)
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "npm").chmod(0o755)
    options["env"]["PATH"] = str(tmp_path)
    result = run(sys.executable, "-m", "streamref.browser.packing", **options)
    assert result.returncode == 1
    assert result.stderr.startswith(f"The playground was not packed: {said}")
    assert not (tmp_path / ".cache").exists()


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"__init__.py": "from ._clouds.aws import AWS"}, "imports nothing from"),
        ({"types/__init__.py": "from .a import A\nB = A"}, "more than a list of imports"),
        ({"resources/__init__.py": None}, "no package `resources`"),
    ],
)
def test_an_sdk_that_cannot_be_made_lazy_stops_the_packing(tmp_path, changed, said):
    files = {
        "__init__.py": "from ._cloud_clients.aws import AWS",
        **dict.fromkeys(["types/__init__.py", "resources/__init__.py"], "from .a import A"),
        "lib/__init__.py": "",
    }
    for name, text in (files | changed).items():
        if text is not None:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
    with pytest.raises(StreamrefError, match=said):
        make_lazy(tmp_path)


def test_the_inspector_offers_a_run_only_on_a_site_with_the_playground(monkeypatch):
    page = Page("inspector.md", "pt-BR")
    monkeypatch.setenv(VARIABLE, "")
    assert playground.hand_over(page) is None
    monkeypatch.setenv(VARIABLE, '{"python": {"file": "python.bin", "bytes": 1}}')
    offer = playground.hand_over(page)
    assert (offer["url"], offer["label"]) == ("../playground/", "Executar o SDK com este stream")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("gone.py", "text"), "gone.py"),
        (("stream_text.py", "web-page"), "is not a recording"),
        (("stream_text.py", "text", "melt"), "is not a fault"),
        (("stream_text.py", "text", "dropped-signature"), "lacks the line"),
    ],
)
def test_a_link_to_a_run_that_cannot_be_made_stops_the_build(arguments, said):
    with pytest.raises(StreamrefError, match=said):
        list(playground.reproduce(Page("troubleshooting.md", "en"), *arguments))
