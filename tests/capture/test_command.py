"""`streamref check`: its options, its exit status and what it prints."""

import json
import re
import sys

import pytest
from click.testing import CliRunner

from streamref import paths
from streamref.cli import main
from tests.stream.streams import TEXT, message, text, wire
from tests.support import run

GOOD = wire(message((TEXT, text("High tide"))))


def check(*arguments, given=None):
    return CliRunner().invoke(main, ["check", *map(str, arguments)], input=given)


def example(rule):
    return paths.EXAMPLES / f"{rule}.txt"


@pytest.mark.parametrize(
    ("rule", "options", "status"),
    [
        ("stopped-short", ["--strict"], 0),
        ("signature-missing", [], 0),
        ("signature-missing", ["--strict"], 1),
        ("signature-missing", ["--strict", "--ignore", "signature-missing"], 0),
        ("signature-missing", ["--strict", "--ignore", "usage-zero"], 1),
        ("ends-early", [], 1),
        ("index-reused", [], 1),
        ("blank-lines-missing", [], 0),
        ("blank-lines-missing", ["--wire"], 1),
        ("web-page", [], 2),
    ],
)
def test_exit_status(rule, options, status):
    assert check(example(rule), *options).exit_code == status


def test_json_has_a_line_for_each_input_and_the_status_is_the_highest(tmp_path):
    files = ["-", tmp_path / "absent", tmp_path, example("ends-early")]
    result = check("--json", *files, given=GOOD)
    reports = list(map(json.loads, result.stdout.splitlines()))
    assert [report["file"] for report in reports] == list(map(str, files))
    assert [r["verdict"] for r in reports] == ["complete", "unreadable", "unreadable", "incomplete"]
    assert result.exit_code == 2


@pytest.mark.parametrize(("rule", "said"), [("ends-erly", "ends-early"), ("web-page", "cannot")])
def test_a_rule_that_cannot_be_ignored_is_refused(rule, said):
    result = check("--ignore", rule, "-", given=GOOD)
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


def test_a_known_error_leads_with_its_cause_and_fix():
    result = check("-", given="TypeError: 'MessageStreamManager' object is not iterable")
    title, cause, fix, link, *_ = filter(None, result.stdout.splitlines())
    assert (title, result.exit_code) == ("known error: -", 2)
    assert cause.startswith("  Cause: `messages.stream()` gives you a stream only inside a `with`")
    assert fix.startswith("  Fix: Write `with client.messages.stream(...) as stream:`")
    assert "troubleshooting/#missing-with" in link
    assert "not-a-stream" not in result.stdout


def test_the_answer_comes_before_a_failed_request_but_after_a_stream():
    error = {"type": "invalid_request_error", "message": "prompt is too long: 9 tokens > 8 maximum"}
    printed = check("-", given=f"Error code: 400 - { ({'type': 'error', 'error': error}) }").stdout
    assert printed.index("Cause:") < printed.index("http-error")
    printed = check(
        "-", given=wire(message((TEXT, text("Hi")))[:3]) + "\nhttpx.ReadTimeout\n"
    ).stdout
    assert printed.index("ends-early") < printed.index("Cause:")


def test_an_unknown_error_leads_to_watch_and_to_the_table_of_symptoms():
    printed = check("-", given="KeyError: 'delta'").stdout
    assert printed.index("streamref watch") < printed.index("troubleshooting/#symptoms")


@pytest.mark.parametrize(
    ("kept", "said"),
    [
        (slice(None), r"tokens \d+ in and \d+ out"),
        (slice(3), r"tokens \d+ in and unknown out"),
        (slice(1, 3), "tokens unknown in and unknown out"),
    ],
)
def test_a_token_count_that_was_not_seen_is_unknown(kept, said):
    assert re.search(said, check("-", given=wire(message((TEXT, text("Hi")))[kept])).stdout)


def test_the_report_names_its_reader_and_the_lines_that_it_passed_over():
    log = ["Starting", *map(json.dumps, message((TEXT, text("Hi")))), "Done"]
    last = check("-", given="\n".join(log)).stdout.splitlines()[-1]
    assert last == "  Reader: values (events among other text). It passed over 2 lines."


def test_a_streams_text_stays_text():
    hostile = "\x1b[2J\n::error::x ##[error]y"
    error = {"type": "error", "error": {"type": "api_error", "message": hostile}}
    printed = check("-", given=wire([*message((TEXT, text(hostile)))[:3], error])).stdout
    assert "\x1b" not in printed
    assert "##[" not in printed
    assert not any(line.lstrip().startswith("::") for line in printed.splitlines())


@pytest.mark.matrix
@pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full and ulimit -v")
@pytest.mark.parametrize(
    ("shell", "said"),
    [
        ("streamref check - <&-", "standard input is closed"),
        ("streamref check small.sse > /dev/full", "No space left"),
        ("streamref check --json small.sse > /dev/full", "No space left"),
        ("ulimit -v 120000; streamref check --wire large.sse", "out of memory"),
    ],
)
def test_a_failing_machine_gets_a_message(tmp_path, shell, said):
    (tmp_path / "small.sse").write_text(GOOD)
    (tmp_path / "large.sse").write_text(GOOD * (45_000_000 // len(GOOD)))
    done = run("sh", "-c", shell, cwd=tmp_path)
    assert done.returncode == 2
    assert said in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
