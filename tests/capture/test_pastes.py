"""However a stream is pasted, it gets the same verdict, messages and findings."""

import json
import textwrap

import pytest

from streamref import check
from tests.reports import judged, rules
from tests.stream.pastes import AS_JSON, PASTES, paste
from tests.stream.streams import TEXT, TRICKY, faults, message, recorded, text, tricky, wire
from tests.support import CAPTURES, REQUEST, client_for, serve_bodies, turns, without_nulls

MENDS = (
    *("blank-lines-missing", "lines-rejoined", "json-rejoined", "blank-line-skipped"),
    *("spaces-ignored", "last-blank-line-added", "text-skipped", "known-error"),
)
# A log cannot show these. What it lacks of an event is a gap.
OF_FRAMES = {
    *("data-not-json", "data-missing", "event-name-missing", "name-type-mismatch"),
    *("done-sentinel", "unknown-event"),
}
ADD_LINES = ("other logs between", "log, folded")
HELLO = message((TEXT, text("High tide "), text("is at 14:05.")))
BODIES = {
    "tricky": wire(tricky()),
    "padded": turns("thinking-tool")[0].body,
    **{
        f"{file.parent.name}/{file.name}": file.read_bytes().decode()
        for folder in ("broken", "risky", "valid")
        for file in sorted((CAPTURES / folder).iterdir())
    },
    **{
        name: (CAPTURES / "cut" / name).read_bytes().decode()
        for name in ("error-mid-text.sse", "ends-mid-line.sse", "no-message-stop.sse")
    },
    **{f"{name} at {at}": wire(broken) for name, broken, at in faults(HELLO) if at == 2},
}


def found(report):
    return [(f["rule"], f["line"]) for f in report["findings"] if f["rule"] not in MENDS]


@pytest.mark.matrix
@pytest.mark.parametrize("form", PASTES)
def test_a_paste_changes_only_the_line_numbers(form):
    for name, body in BODIES.items():
        pasted, moved = paste(form, body)
        before, after = check(body), check(pasted)
        expected = [(rule, moved[line]) for rule, line in found(before)]
        shows_frames = after["reader"] in ("body", "response") and form != "no blank lines"
        if not shows_frames and (OF_FRAMES & set(rules(before)) or "mid-line" in name):
            assert after["verdict"] != "malformed" or found(after) == expected, name
            assert after["verdict"] != "complete" or "mid-line" not in name
        elif "spaces-uncertain" in rules(after):
            # With so few breaks in its text, a wrap that drops spaces could have written the same.
            assert "fold" in form or "wrap" in form, name
            assert [pair for pair in found(after) if pair[0] != "spaces-uncertain"] == expected
            assert after["messages"] == before["messages"], name
        elif "fault-unproven" in rules(after):
            # A logger that writes an event its own way may have dropped a field itself.
            may_have_dropped = not shows_frames and expected[0][0] == "field-missing"
            assert form in ADD_LINES or may_have_dropped, name
            assert f"`{expected[0][0]}`" in json.dumps(after["findings"]), name
        else:
            # An event begins at its name only if that stands on the line right above its data.
            is_exact = form not in ADD_LINES
            assert [rule for rule, _ in found(after)] == [rule for rule, _ in expected], name
            assert found(after) == expected or not is_exact, name
            assert judged(after)[:2] == judged(before)[:2], name


def test_text_that_looks_like_a_stream_stays_text():
    report = check(wire(tricky()))
    assert (report["verdict"], report["findings"]) == ("complete", [])
    assert report["messages"][0]["content"][1]["input"]["body"] == TRICKY


@pytest.mark.matrix
@pytest.mark.parametrize("form", ["log", "braces", "data in the prefix", "quote", "folded at 80"])
@pytest.mark.parametrize("layout", AS_JSON)
def test_events_as_json(layout, form):
    events = tricky()
    for sent in (events, events[:1] + events[2:]):
        expected, written = check(wire(sent)), AS_JSON[layout](sent)
        for report in (check(written), check(paste(form, written)[0])):
            assert report["verdict"] == expected["verdict"]
            assert report["messages"] == expected["messages"]


@pytest.mark.parametrize("method", ["to_json", "model_dump_json"])
@pytest.mark.parametrize("name", ["thinking-tool", "web-search", "compaction"])
def test_what_the_sdk_helper_yields(name, method):
    body = turns(name)[0].body
    with serve_bodies(body) as server, client_for(server).beta.messages.stream(**REQUEST) as stream:
        printed = "\n".join(getattr(event, method)(warnings=False) for event in stream)
    report = check(printed)
    assert report["verdict"] == "complete"
    assert without_nulls(report["messages"]) == without_nulls(check(body)["messages"])


@pytest.mark.exhaustive
def test_a_paste_that_starts_anywhere_is_no_fault():
    for whole in (wire(tricky()), AS_JSON["lines"](tricky()), AS_JSON["pretty array"](HELLO)):
        for start in range(0, len(whole) - 150, 13):
            assert check(whole[start:])["verdict"] in ("complete", "incomplete"), start


@pytest.mark.matrix
@pytest.mark.parametrize("after", ["", "\n```\nThanks", "curl: (18) transfer closed\n$ ", "\n..."])
def test_a_paste_that_ends_anywhere_is_incomplete(after):
    whole = wire(HELLO)
    for end in range(whole.index("\n\n"), whole.rindex("}"), 3):
        if not after.startswith("curl") or whole[:end].count('"') % 2:
            assert check(whole[:end] + after)["verdict"] == "incomplete", end


@pytest.mark.exhaustive
@pytest.mark.parametrize("dots", ["...", "[…]", "<snip>", "[cut]", "(mais 40)", "data: ..."])
def test_dots_hide_any_run_of_events(dots):
    events = recorded("thinking-tool") * 2
    for start in range(1, len(events) // 2 - 1):
        for end in range(start + 1, len(events), 5):
            hidden = [*events[:start], f"{dots}\n\n".replace("data", "event: ping\ndata")]
            assert check(wire(hidden + events[end:]))["verdict"] == "incomplete", (start, end)


def test_after_dots_a_missing_event_proves_nothing_but_a_wrong_one_does():
    events = message((TEXT, text("a")), (TEXT, text("b")))
    shortened = [events[0], "...\n\n", *events[3:-2]]
    assert rules(check(wire([*shortened, events[-1]]))) == ["excerpt", "fault-unproven"]
    assert rules(check(wire([*shortened, *events[-3:]]))) == ["excerpt", "block-stopped-twice"]


def test_a_word_wrap_gives_back_its_spaces():
    said = "High tide is at five past two, and the low tide comes about six hours after that."
    lines = wire(message((TEXT, text(said)))).split("\n")
    report = check("\n".join(textwrap.fill(line, 60) for line in lines))
    assert report["messages"][0]["content"][0]["text"] == said


@pytest.mark.parametrize("remark", [" <-- here", "  // odd", " (late)", " aqui", "  ここ"])
def test_a_remark_after_an_event_is_no_fault(remark):
    assert check(wire(HELLO).replace('tide "}}', 'tide "}}' + remark))["findings"] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("High tide", "High\ntide"),
        ("High tide", "High\n\ntide"),
        ("High tide", "High\ndata: tide"),
        ('tide "}}', 'tide "}}{"type":"ping"}'),
        ('tide "}}\n\n', 'tide "}}'),
    ],
)
def test_damage_by_the_sender_is_a_fault(old, new):
    assert found(check(wire(HELLO).replace(old, new))) == [("data-not-json", 7)]


def test_a_frame_with_no_data_field_is_a_fault():
    assert rules(
        check(
            wire(HELLO).replace('data: {"type":"content_block_stop', '{"type":"content_block_stop')
        )
    ) == ["data-missing"]
    # With none at all, it is just what a program prints of a name and its event.
    assert rules(check(wire(HELLO).replace("data: ", ""))) == ["framing-not-seen"]


@pytest.mark.parametrize(
    "escape",
    [repr, json.dumps, lambda line: repr(line.encode()), lambda line: json.dumps({"msg": line})],
)
def test_an_escaped_stream_is_read_whole(escape):
    body = wire(tricky())
    for pasted in (escape(body), "\n".join(map(escape, body.split("\n")))):
        assert judged(check(pasted)) == judged(check(body))
