"""The stored spec never differs from the reference."""

import os
import sys

import pytest

from streamref import check, paths
from streamref.errors import StreamrefError
from streamref.reference.stored import as_text
from streamref.stream import shipped
from streamref.stream.shipped import CHECKSUM_KEY, reference_checksum, shipped_spec
from streamref.stream.spec import make_spec


@pytest.mark.stored
def test_the_stored_spec_is_current(reference, matches_stored):
    matches_stored(paths.SPEC, as_text({CHECKSUM_KEY: reference_checksum()} | make_spec(reference)))
    assert shipped_spec() == make_spec(reference)


@pytest.fixture
def rewrite(tmp_path, monkeypatch):
    """Puts a changed copy in the place of the YAML, with a time of its own."""

    def rewrite(old, new, seconds_newer):
        copy = tmp_path / "reference.yaml"
        copy.write_bytes(paths.REFERENCE.read_bytes().replace(old, new))
        os.utime(copy, (0, paths.SPEC.stat().st_mtime + seconds_newer))
        monkeypatch.setattr(paths, "REFERENCE", copy)
        shipped._spec_for.cache_clear()

    return rewrite


def test_an_edited_yaml_is_read_however_old_it_is(rewrite):
    rewrite(shipped_spec()["rules"]["empty-input"]["text"].encode(), b"Nothing came.", -60)
    assert shipped_spec()["rules"]["empty-input"]["text"] == "Nothing came."


def test_a_yaml_from_before_a_rule_still_gets_that_rule(rewrite):
    rewrite(b"- name: text-unread\n", b"- name: my-own-rule\n", 60)
    assert "my-own-rule" in shipped_spec()["rules"]
    report = check((paths.EXAMPLES / "text-unread.txt").read_bytes())
    assert report["verdict"] == "incomplete"


def test_the_slim_install_needs_the_loader_only_for_an_edit(rewrite, monkeypatch):
    expected = shipped_spec()
    monkeypatch.setitem(sys.modules, "streamref.reference", None)
    rewrite(b"\n", b"\r\n", 60)
    assert shipped_spec() == expected
    rewrite(b"ping", b"pong", 60)
    with pytest.raises(StreamrefError, match=r"was edited.*run `make update`"):
        shipped_spec()
