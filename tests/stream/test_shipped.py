"""The cached spec never differs from the reference."""

import pytest

from streamref import paths
from streamref.stream import shipped
from streamref.stream.spec import make_spec


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "CACHE", tmp_path / "cache" / "spec.json")
    return shipped.CACHE


def test_the_cache_holds_the_spec(cache, reference):
    assert shipped.shipped_spec() == make_spec(reference)
    written = cache.stat().st_ino
    assert shipped.shipped_spec() == make_spec(reference)
    assert cache.stat().st_ino == written


def test_an_edit_to_the_reference_is_seen(cache, tmp_path, monkeypatch):
    said = shipped.shipped_spec()["rules"]["empty-input"]["text"]
    edited = tmp_path / "reference.yaml"
    edited.write_bytes(paths.REFERENCE.read_bytes().replace(said.encode(), b"Nothing came."))
    monkeypatch.setattr(paths, "REFERENCE", edited)
    assert shipped.shipped_spec()["rules"]["empty-input"]["text"] == "Nothing came."


def test_a_damaged_cache_is_ignored(cache, reference):
    cache.parent.mkdir()
    cache.write_text('{"events": ')
    assert shipped.shipped_spec() == make_spec(reference)


def test_a_cache_that_cannot_be_written_is_done_without(cache, reference):
    cache.parent.write_text("a file where the folder should be")
    assert shipped.shipped_spec() == make_spec(reference)
