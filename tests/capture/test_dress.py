"""Wording decides nothing: what holds of a stream with any words around and between its events.

The words come from seeded generators, in several scripts.
"""

import json
import pprint
import random

import pytest

from streamref import check
from tests.reports import rules
from tests.stream.streams import TEXT, TOOL, compact, fragment, frame, message, recorded, text

WORDS = (
    *("snip", "cut", "more", "omitted", "the", "rest", "of", "it", "never", "came", "error"),
    *("ping", "event", "data", "type", "index", "cortado", "não", "chegou", "gekürzt", "пропуск"),
    *(
        "省略",
        "以下同様",
        "생략",
        "محذوف",
        "छोड़ा",
        "🌊",
        "it's",
        "40",
        "x12",
        "INFO",
        "f(x)",
        "a=1",
    ),
)
SHAPES = (
    *("{}", "{}", "[{}]", "({})", "<{}>", "# {}", "// {}", "-- {} --", "{}...", "... {}", "{}:"),
    *('"{}"', "'{}", "**{}**", "{{{}}}", "> {}", "`{}`", "{}(", "12:00:01 WARN {}"),
)
FERRY = message(
    (TEXT, text("Do"), text(" NOT"), text(' deploy "it"\n\\o/')),
    (TOOL, fragment('{"port": '), fragment('"São Luís"}')),
    reason="tool_use",
)


def as_object(value):
    """As the SDK prints an event: fields in order of name, so that `type` comes late."""
    if not isinstance(value, dict) or not value:
        return repr(value)
    return f"Part({', '.join(f'{key}={as_object(value[key])}' for key in sorted(value))})"


def logged(lines):
    return "".join(f"2026-03-02 09:15:00,120 DEBUG [relay] {line}\n" for line in lines)


FORMS = {
    "body": frame,
    "quoted body": lambda event: "".join(f"> {line}\n" for line in frame(event).split("\n")[:-1]),
    "logged body": lambda event: logged(frame(event).split("\n")[:-1]),
    "JSON": lambda event: f"{compact(event)}\n",
    "pretty JSON": lambda event: logged(json.dumps(event, indent=2).split("\n")),
    "dict": lambda event: f"got {event}\n",
    "object": lambda event: f"Received event: {as_object(event)}\n",
    "name, then JSON": lambda event: f"{event['type']}\n{compact(event)}\n",
    "chunk": lambda event: f"chunk {frame(event).encode()!r}\n",
    "JSON log": lambda event: json.dumps({"level": "info", "msg": compact(event)}) + "\n",
}
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 4))]
each_form = pytest.mark.parametrize("form", FORMS)
each_seed = pytest.mark.parametrize("seed", SEEDS)


def remark(chance):
    return chance.choice(SHAPES).format(" ".join(chance.choices(WORDS, k=chance.randint(1, 4))))


def dressed(records, chance, share=0.3):
    """The records, with a line of words before some of them and after the last."""
    lines = (f"{remark(chance)}\n" * (chance.random() < share) + record for record in records)
    return f"{remark(chance)}\n{''.join(lines)}{remark(chance)}\n"


def content_of(report):
    return [message["content"] for message in report["messages"]]


def healthy(chance):
    return chance.choice([FERRY, recorded("thinking-tool"), recorded("parallel-tools")])


@each_seed
@each_form
def test_words_never_blame_a_healthy_stream_nor_change_its_message(form, seed):
    chance = random.Random(f"{form} {seed}")
    for _ in range(4):
        events = healthy(chance)
        pasted = dressed(map(FORMS[form], events), chance)
        report = check(pasted)
        assert report["verdict"] in ("complete", "incomplete"), pasted
        assert content_of(report) == content_of(check("".join(map(frame, events)))), pasted


@each_seed
@each_form
def test_words_in_place_of_events_are_never_blamed_nor_passed_in_silence(form, seed):
    chance = random.Random(f"{form} {seed}")
    for _ in range(6):
        records = list(map(FORMS[form], healthy(chance)))
        start = chance.randrange(1, len(records) - 1)
        end = min(start + chance.choice([1, 1, 2, 5]), len(records) - 1)
        before = "".join(records[:start])
        pasted = f"{before}{remark(chance)}\n{''.join(records[end:])}"
        report = check(pasted)
        assert report["verdict"] in ("complete", "incomplete"), pasted
        assert before.count("\n") + 1 in [finding["line"] for finding in report["findings"]], pasted


@each_seed
@each_form
def test_a_record_that_is_cut_or_spoilt_is_never_lost_in_silence(form, seed):
    chance = random.Random(f"{form} {seed}")
    whole = content_of(check("".join(map(frame, FERRY))))
    for _ in range(8):
        records, at = list(map(FORMS[form], FERRY)), chance.choice([2, 3, 4])
        record = records[at]
        cut = chance.randrange(record.index("_delta"), record.rindex(record.rstrip()[-1]))
        spoilt = [f"{record[:cut]}\n", f"{record[:cut]} {remark(chance)}\n"]
        records[at] = chance.choice([*spoilt, f"{remark(chance)} {record}"])
        report = check("".join(records))
        assert report["verdict"] != "complete" or content_of(report) == whole, records[at]
        assert report["verdict"] != "malformed" or form in ("body", "quoted body"), records[at]


START, OPEN, FIRST, SECOND, THIRD, CLOSE, *REST = FERRY
# No missing event could explain these.
CERTAIN = {
    "field-missing": [START, OPEN, FIRST | {"delta": {"type": "text_delta"}}, CLOSE, *REST],
    "field-wrong-type": [START, OPEN, FIRST | {"index": "0"}, CLOSE, *REST],
}
# Other text at the wrong place may hide events that would explain these.
DOUBTFUL = {
    "delta-block-mismatch": [START, OPEN, FIRST | {"delta": fragment("{")}, CLOSE, *REST],
    "delta-without-start": [START, FIRST, CLOSE, *REST],
    "delta-after-stop": [START, OPEN, FIRST, CLOSE, SECOND, *REST],
    "block-left-open": [START, OPEN, FIRST, *REST],
    "stop-reason-missing": [*FERRY[:-2], FERRY[-1]],
}


# These do not show the JSON that was sent, so the program may have dropped a field itself.
REWRITTEN = ("pretty JSON", "dict", "object")


@pytest.mark.parametrize(
    "show",
    [*map(FORMS.get, REWRITTEN), lambda event: json.dumps({"level": 30, "event": event}) + "\n"],
)
def test_a_field_that_a_logger_may_have_dropped_is_named_but_unproven(show):
    report = check("".join(map(show, CERTAIN["field-missing"])))
    [note] = (f["text"] for f in report["findings"] if f["rule"] == "fault-unproven")
    assert (report["verdict"], "`field-missing`" in note) == ("incomplete", True)


@each_seed
@each_form
def test_a_real_fault_is_named_in_any_dress(form, seed):
    chance = random.Random(f"{form} {seed}")
    for rule, events in (CERTAIN | DOUBTFUL).items():
        if rule == "field-missing" and form in REWRITTEN:
            continue
        records = list(map(FORMS[form], events))
        around = check(dressed(records, chance, share=0))
        assert (around["verdict"], rule in rules(around)) == ("malformed", True), around
        words = (f"{' '.join(chance.choices(WORDS, k=3))}\n" for _ in records)
        between = check(
            "".join(w * (chance.random() < 0.3) + r for w, r in zip(words, records, strict=True))
        )
        notes = [f["text"] for f in between["findings"] if f["rule"] == "fault-unproven"]
        assert between["verdict"] != "complete"
        assert rule in rules(between) or (rule in DOUBTFUL and f"`{rule}`" in "".join(notes)), rule


@each_form
def test_a_log_that_is_reversed_or_doubled_proves_nothing_of_order(form):
    records = list(map(FORMS[form], FERRY))
    for pasted in (records[::-1], [record for record in records for _ in range(2)]):
        report = check("".join(pasted))
        assert (report["verdict"], "order-unknown" in rules(report)) == ("incomplete", True)
        assert content_of(report) == content_of(check("".join(records)))


@each_seed
def test_words_in_a_pasted_response_are_not_the_senders(seed):
    chance, head = random.Random(seed), "HTTP/2 200\ncontent-type: text/event-stream\n\n"
    for _ in range(10):
        frames = list(map(frame, FERRY))
        del frames[chance.randrange(1, len(frames) - 1)]
        pasted = head + dressed(frames, chance, share=1).replace("\n> ", "\n")
        assert check(pasted)["verdict"] != "malformed", pasted


OBJECTS = "".join(f"{as_object(event)}\n" for event in FERRY)
BODY = "".join(map(frame, FERRY))


def lines_of(write):
    return "".join(f"{write(event)}\n" for event in FERRY)


WHOLE = {
    "all on one line": BODY.replace("\n", " "),
    "only the data lines": lines_of(lambda e: f"data: {compact(e)}"),
    "each frame, then its object": lines_of(lambda e: f"{frame(e)}{as_object(e)}"),
    "a prefix on each frame": lines_of(lambda e: f"INFO sent {frame(e)}"),
    "headers, then objects": f"HTTP/2 200\ncontent-type: text/event-stream\n\n{OBJECTS}",
    "a WebSocket's records": lines_of(lambda e: json.dumps({"type": "message", "data": e})),
    "boto3's chunks": lines_of(lambda e: {"chunk": {"bytes": compact(e).encode()}}),
    "a record that has its text twice": lines_of(
        lambda e: json.dumps({"text": f"INFO {e}\n", "record": {"extra": {}, "message": str(e)}})
    ),
    "another API's chunks between": lines_of(
        lambda e: f'up: {{"choices":[{{"index":0,"delta":{{}}}}]}}\ndown: {compact(e)}'
    ),
    "pprint of a body's lines": pprint.pformat(BODY.split("\n")),
    "one record not quoted": lines_of(lambda e: compact(e) if e is SECOND else repr(frame(e))),
}
CANNOT_TELL = {
    "a sentence before": f'I get {{"type":"message_start"}} and then\n{OBJECTS}',
    "a sentence after": f'{OBJECTS}Why is {{"type":"message_stop"}} sent?',
    "curly quotes": BODY.replace('"', "”"),
    "one record escaped": lines_of(
        lambda e: compact(e).replace('"', "&quot;" if e is SECOND else '"')
    ),
    "clipped lines": "".join(f"{line[:90]}\n" for line in BODY.split("\n")),
    "text chunks": "\n".join(BODY[at : at + 128] for at in range(0, len(BODY), 128)),
    "Claude Code's own last event": "".join(
        json.dumps({"type": "stream_event", "event": e}) + "\n" for e in [*FERRY[:4], FERRY[-1]]
    ),
}


@pytest.mark.parametrize("name", WHOLE)
def test_a_form_that_is_read_whole(name):
    report = check(WHOLE[name])
    assert (report["verdict"], content_of(report)) == ("complete", content_of(check(BODY)))


@pytest.mark.parametrize("name", CANNOT_TELL)
def test_a_form_that_is_neither_passed_nor_blamed(name):
    assert check(CANNOT_TELL[name])["verdict"] == "incomplete"


@pytest.mark.parametrize(
    ("form", "reader"),
    [("body", "body"), ("logged body", "values"), ("object", "values"), ("chunk", "strings")],
)
def test_the_report_names_its_reader_and_counts_what_it_passed_over(form, reader):
    first, *rest = map(FORMS[form], FERRY)
    report = check(f"Hello\n\n{first}connected\n{''.join(rest)}Bye\n")
    assert (report["verdict"], report["reader"], report["passed_over"]) == ("complete", reader, 3)
    assert check(first + "".join(rest))["passed_over"] == 0


def test_the_other_readers_are_named():
    body = "".join(map(frame, FERRY))
    assert (
        check(body, wire=True)["reader"] == check(f"HTTP/2 200\n\n{body}")["reader"] == "response"
    )
    assert check("message_start\ncontent_block_start")["reader"] == "outline"
    assert check("Hello")["reader"] == "message"
