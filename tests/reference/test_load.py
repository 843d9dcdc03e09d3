import re
import unicodedata

import pytest

from streamref import paths
from streamref.errors import StreamrefError
from streamref.reference import load, parse
from tests.support import ROOT, edited_reference

SOURCE = paths.REFERENCE.read_text("utf-8")
PING_PT = "      pt-BR: Mantém a conexão viva e não traz nada.\n"

# What to replace, with what, the text on the line to blame, and what the message must say.
MISTAKES = {
    "syntax": ("merge: append", "merge: append: twice", "append: twice", "not valid YAML"),
    "tab": ("    merge: append", "\tmerge: append", "\tmerge", "Indent with spaces"),
    "duplicate key": (
        "    merge: add\n",
        "    merge: add\n    merge: parse #\n",
        "parse #",
        "dupl",
    ),
    "unknown key": ("    needs: signature", "    neds: signature", "neds:", "Write `needs`"),
    "no translation": (PING_PT, "", None, "Add `pt-BR: ...`"),
    "empty translation": (PING_PT, "      pt-BR: #\n", "pt-BR: #", "is empty"),
    "unknown block": ("blocks: [compaction]", "blocks: [compation]", "compation", "`compaction`"),
    "unknown event": ("next: [message_delta, m", "next: [mesage_delta, m", "mesage_", "`message_d"),
    "unknown type": ("type: CreditStatus", "type: CreditState", "CreditState", "`CreditStatus`"),
    "not a type": ("type: CreditStatus", "type: a string", "type: a string", "like `int | None`"),
    "unknown source": ("source: refusals", "source: blog", "source: blog", "one of: sdk"),
    "bad choice": ("merge: add", "merge: glue", "merge: glue", "'append', 'replace'"),
    "bad merge target": ("{citation: citations}", "{citation: cites}", "cites}", "field of `text`"),
    "same name twice": ("name: api_error", "name: overloaded_error #", "error #", "duplicate name"),
    "newer format": ("version: 1", "version: 2", "version: 2", "Upgrade streamref"),
}


@pytest.mark.parametrize("case", MISTAKES)
def test_a_mistake_names_the_file_the_line_and_the_fix(case):
    old, new, blamed, advice = MISTAKES[case]
    text = edited_reference(old, new)
    with pytest.raises(StreamrefError) as raised:
        parse(text.encode(), "r.yaml")
    [(line, message)] = re.findall(r"^r\.yaml:(\d+): (.*)$", str(raised.value), re.M)
    assert advice in message
    lines = text.split("\n")
    if blamed:
        assert blamed in lines[int(line) - 1]
    else:
        assert "Keeps the connection alive" in lines[int(line)]


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.encode("utf-8-sig"),
        SOURCE.replace("\n", "\r\n").encode("utf-16"),
        unicodedata.normalize("NFD", SOURCE).encode(),
    ],
    ids=["crlf", "bom", "utf-16", "decomposed-accents"],
)
def test_how_it_is_saved_changes_nothing(saved, reference):
    assert parse(saved, "r.yaml") == reference


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (b"", "must be a mapping"),
        (b"- a list", "must be a mapping"),
        (b"[" * 30, "nested more than 20"),
        (b"[" * 100_000, "nest"),
        (b"a: &x [1]\nb: *x", "aliases"),
        (b"a: 1\n---\nb: 2", "second document"),
        (b" " * 3_000_000, "larger than 2 MB"),
        (SOURCE.encode("cp1252"), "Save the file as UTF-8"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_reference_is_refused(source, said):
    with pytest.raises(StreamrefError, match=said):
        parse(source, "r.yaml")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(StreamrefError, match=r"nowhere\.yaml: No such file"):
        load(tmp_path / "nowhere.yaml")


def test_format_1_still_opens():
    reference = load(ROOT / "tests" / "reference" / "format-1.yaml")
    assert reference.stop_reasons[0].summary["pt-BR"] == "no"
    assert [field.name for field in reference.fields_of(reference.blocks[0])] == ["id", "text"]
