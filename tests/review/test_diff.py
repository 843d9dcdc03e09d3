import re

import markdown
import pytest
import yaml
from bs4 import BeautifulSoup

from streamref import paths
from streamref.errors import StreamrefError
from streamref.review.diff import diff_report
from tests.support import ROOT, edited_reference, run, streamref

NEW_REASON = """stop_reasons:
  - name: made_up_for_a_diff
    status: beta
    source: sdk
    summary: {en: Made up., pt-BR: Inventado.}
"""


@pytest.fixture
def diff_to(tmp_path):
    """The report from the real reference to a text, as its sections."""

    def sections(text):
        (tmp_path / "new.yaml").write_text(text, "utf-8")
        head, *parts = diff_report(str(paths.REFERENCE), str(tmp_path / "new.yaml")).split("\n### ")
        return {"": head} | dict(part.split("\n", 1) for part in parts)

    return sections


def test_reformatting_is_no_change(diff_to):
    data = yaml.load(paths.REFERENCE.read_bytes(), yaml.CSafeLoader)
    data["events"][0]["next"].reverse()
    data["blocks"][0]["client_runs"] = False
    assert (
        "No changes." in diff_to(yaml.safe_dump(data, width=30, indent=6, allow_unicode=True))[""]
    )


def test_reordering_the_lifecycle_is_a_change(diff_to):
    data = yaml.load(paths.REFERENCE.read_bytes(), yaml.CSafeLoader)
    data["events"][:2] = data["events"][1::-1]
    report = diff_to(yaml.dump(data, Dumper=yaml.CSafeDumper))
    assert "| order of entries | `message_start, content_block_start, " in report["Changed"]
    assert "reference/lifecycle.md" in report["Pages and snippets affected"]


def test_an_added_entry(diff_to):
    report = diff_to(edited_reference("\nstop_reasons:\n", f"\n{NEW_REASON}"))
    assert report.keys() == {"", "Added", "Pages and snippets affected"}
    assert "stop_reasons/made_up_for_a_diff" in report["Added"]
    assert "Inventado." in report["Added"]
    assert "snippets/tool_loop.py" in report["Pages and snippets affected"]


def test_a_renamed_shared_field_breaks_every_anchor_that_showed_it(diff_to):
    report = diff_to(edited_reference("name: cache_read_input_tokens", "name: cached"))
    for name in ("shapes/usage", "events/message_delta.usage"):
        assert f"`{name}.cache_read_input_tokens`" in report["Removed"]
    assert "adds `shapes/usage.cached` and removes" in report[""]
    assert "RunningTotals" not in str(report)
    for anchor in ("usage/#usage.", "fields/#message_delta.usage."):
        assert f"{anchor}cache_read_input_tokens" in report["Anchors that would break"]
    for file in ("snippets/count_tokens.py", "faq.md"):
        assert file in report["Pages and snippets affected"]


def test_english_that_changed_alone_is_flagged(diff_to):
    text = edited_reference("en: Prose for the user.", "en: Words.")
    assert "`blocks/text`: summary" in diff_to(text)["English changed, Portuguese did not"]
    both = text.replace("pt-BR: Texto para o usuário.", "pt-BR: Palavras.")
    assert "English changed, Portuguese did not" not in diff_to(both)


def test_a_recording_whose_verdict_changes_is_named(diff_to):
    edit = "next: [content_block_start, message_delta]", "next: [message_delta]"
    verdicts = diff_to(edited_reference(*edit))["Recordings whose verdict changes"]
    assert re.search(r"`parallel-tools`[^|]*\| complete \| malformed \|", verdicts)
    assert "`text`" not in verdicts


def test_a_new_required_field_is_summed_up_then_shown_then_its_recordings_are_grouped(diff_to):
    data = yaml.load(paths.REFERENCE.read_bytes(), yaml.CSafeLoader)
    field = {"name": "trace", "type": "str", "summary": {"en": "An id.", "pt-BR": "Um id."}}
    data["events"][0]["fields"].append(field)
    report = diff_to(yaml.dump(data, Dumper=yaml.CSafeDumper))
    recordings = len(list(paths.RECORDINGS.glob("*.sse")))
    assert report[""].strip().splitlines()[2:] == [
        "This change adds `events/message_start.trace`. "
        f"**It changes the verdict of {recordings} recordings.**"
    ]
    assert list(report)[1:3] == ["Added", "Recordings whose verdict changes"]
    rows = [row.split(" | ") for row in report[list(report)[2]].strip().splitlines()[2:]]
    assert sorted(row[1] for row in rows) == ["complete", "incomplete"]
    assert sum(len(row[0].split(", ")) for row in rows) == recordings
    assert all("trace" in row[3] for row in rows)


def test_only_the_changed_words_of_a_text_are_marked(diff_to):
    data = yaml.load(paths.REFERENCE.read_bytes(), yaml.CSafeLoader)
    first, second, *rest = data["blocks"][0]["summary"]["en"].split()
    data["blocks"][0]["summary"]["en"] = " ".join([first, "<b>|`x`", *rest, "@More."])
    report = diff_to(yaml.dump(data, Dumper=yaml.CSafeDumper))
    assert "edits `blocks/text`. **It rewords 1 English text but not" in report[""]
    soup = BeautifulSoup(markdown.markdown(report["Changed"], extensions=["tables"]), "html.parser")
    assert [mark.text for mark in soup.select("del > code")] == [second]
    assert [mark.text for mark in soup.select("ins > code")] == [r"<b>\|`x`", "@More."]
    assert (len(soup.select("tbody td")), soup.select("b")) == (4, [])


def test_an_invisible_change_is_shown(diff_to):
    edited = edited_reference("title: Streaming messages", "title: Streaming\xa0messages")
    assert r"`Streaming\xa0messages`" in diff_to(edited)["Changed"]


def test_a_format_1_file_can_be_either_side():
    old, new = str(ROOT / "tests" / "reference" / "format-1.yaml"), str(paths.REFERENCE)
    assert "### Added" in diff_report(old, new)
    assert "### Removed" in diff_report(new, old)


@pytest.mark.parametrize("name", ["x" * 300, "x/" * 3000, "a\n::error::b"], ids=range(3))
def test_a_strange_revision_name_gets_one_short_line(name):
    with pytest.raises(StreamrefError, match="neither a file nor a git revision") as raised:
        diff_report(name, None)
    assert len(str(raised.value).splitlines()) == 1
    assert len(str(raised.value)) < 200


def test_pipes_newlines_and_markup_stay_text_in_one_cell(diff_to):
    hostile = r'en: "a | b\n<img src=x> ``c`` **d** [e](f) @someone \e[31m"'
    table = diff_to(edited_reference("en: Prose for the user.", hostile))["Changed"]
    soup = BeautifulSoup(markdown.markdown(table, extensions=["tables"]), "html.parser")
    [row] = soup.select("tbody tr")
    assert len(row.select("td")) == 4
    assert not soup.select("img, strong, a")
    assert "<img src=x> ``c`` **d**" in row.select("td")[3].code.text
    assert "\x1b" not in table


@pytest.mark.exhaustive
def test_git_revisions_and_a_base_with_no_reference(tmp_path):
    def git(*arguments):
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
        assert run("git", *identity, *arguments, cwd=tmp_path).returncode == 0

    file = tmp_path / "src" / "streamref" / "reference.yaml"
    file.parent.mkdir(parents=True)
    file.write_bytes(paths.REFERENCE.read_bytes())
    git("init")
    git("commit", "--allow-empty", "-m", "Start")
    git("add", ".")
    git("commit", "-m", "Add the reference")
    file.write_text(edited_reference("\nstop_reasons:\n", f"\n{NEW_REASON}"), "utf-8")

    assert "made_up_for_a_diff" in streamref("diff", "HEAD", cwd=file.parent).stdout
    assert "No changes." in streamref("diff", "HEAD", "HEAD", cwd=tmp_path).stdout
    assert "no reference file" in streamref("diff", "HEAD~1", "HEAD", cwd=tmp_path).stdout
    file.write_bytes(b"#" * 3_000_000)
    git("commit", "-am", "Too large")
    assert "larger than 2 MB" in streamref("diff", "HEAD", "HEAD~1", cwd=tmp_path).stderr
    unknown = streamref("diff", "nowhere", cwd=tmp_path)
    assert (unknown.returncode, "neither a file nor a git revision" in unknown.stderr) == (2, True)
