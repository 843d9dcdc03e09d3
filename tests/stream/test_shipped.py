"""The stored spec never differs from the reference."""

import os
import sys

import pytest

from streamref import paths
from streamref.errors import StreamrefError
from streamref.stream import shipped
from streamref.stream.shipped import shipped_spec, write_spec
from streamref.stream.spec import make_spec


def test_the_stored_spec_is_current(reference):
    assert shipped_spec() == make_spec(reference)


@pytest.fixture
def rewrite(tmp_path, monkeypatch):
    """Puts a changed copy in the place of the YAML, with a time of its own."""
    monkeypatch.setattr(paths, "SPEC", tmp_path / "spec.json")
    write_spec(shipped_spec(), paths.SPEC)

    def rewrite(old, new, seconds_newer):
        copy = tmp_path / "reference.yaml"
        copy.write_bytes(paths.REFERENCE.read_bytes().replace(old, new))
        os.utime(copy, (0, paths.SPEC.stat().st_mtime + seconds_newer))
        monkeypatch.setattr(paths, "REFERENCE", copy)
        shipped._spec_for.cache_clear()

    return rewrite


def test_an_edited_yaml_is_read_however_old_it_is_and_only_once(rewrite, monkeypatch):
    rewrite(shipped_spec()["rules"]["empty-input"]["text"].encode(), b"Nothing came.", -60)
    assert shipped_spec()["rules"]["empty-input"]["text"] == "Nothing came."
    shipped._spec_for.cache_clear()
    monkeypatch.setitem(sys.modules, "streamref.reference", None)
    assert shipped_spec()["rules"]["empty-input"]["text"] == "Nothing came."


def test_a_spec_that_cannot_be_stored_is_used_all_the_same(reference, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "SPEC", tmp_path / "no" / "such" / "spec.json")
    shipped._spec_for.cache_clear()
    assert shipped_spec() == make_spec(reference)


def test_the_slim_install_needs_the_loader_only_for_an_edit(rewrite, monkeypatch):
    expected = shipped_spec()
    monkeypatch.setitem(sys.modules, "streamref.reference", None)
    rewrite(b"\n", b"\r\n", 60)
    assert shipped_spec() == expected
    rewrite(b"ping", b"pong", 60)
    with pytest.raises(StreamrefError, match=r"was edited.*install from there"):
        shipped_spec()
