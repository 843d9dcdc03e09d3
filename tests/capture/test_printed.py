"""What programs print of a stream is read whole. Real tools write every input here."""

import itertools
import json
import logging
import pprint
import shutil
import textwrap

import pytest
from anthropic._streaming import ServerSentEvent

from streamref import check
from tests.conftest import require
from tests.reports import rules
from tests.stream.streams import TEXT, compact, message, recorded, text, tricky, wire
from tests.support import REQUEST, client_for, run, serve_bodies, turns, without_nulls

HELLO = message((TEXT, text("High tide "), text("is at 14:05.")))
STREAMS = {"tricky": tricky(), **{n: recorded(n) for n in ("thinking-tool", "web-search")}}


def assert_read_whole(printed, body):
    report = check(printed)
    assert report["verdict"] == "complete", (report["findings"], printed[:2000])
    assert {finding["severity"] for finding in report["findings"]} <= {"note"}, report["findings"]
    assert without_nulls(report["messages"]) == without_nulls(check(body)["messages"])


def printed_by_the_sdk(body, beta):
    """What `print(event)` gives in a loop over each of the SDK's two calls."""
    with serve_bodies(body, body) as server:
        client = client_for(server)
        messages = client.beta.messages if beta else client.messages
        yield "".join(f"{event}\n" for event in messages.create(**REQUEST, stream=True))
        with messages.stream(**REQUEST) as stream:
            yield "".join(f"{event}\n" for event in stream)


@pytest.mark.parametrize("beta", [False, True])
@pytest.mark.parametrize("name", STREAMS)
def test_print_event(name, beta):
    for printed in printed_by_the_sdk(wire(STREAMS[name]), beta):
        assert_read_whole(printed, wire(STREAMS[name]))


@pytest.mark.exhaustive
@pytest.mark.parametrize("beta", [False, True])
def test_print_event_on_the_corpus(live_files, beta):
    for body in (file.read_bytes().decode() for file in live_files):
        expected = without_nulls(check(body)["messages"][0]["content"])
        for printed in printed_by_the_sdk(body, beta):
            report = check(printed)
            assert report["verdict"] == "complete", report["findings"]
            assert {finding["severity"] for finding in report["findings"]} <= {"note"}
            assert without_nulls(report["messages"][0]["content"]) == expected


@pytest.mark.exhaustive
def test_the_corpus_through_real_loggers(live_files):
    """Every fourth recording goes through one of them, in turn."""
    loggers = [
        lambda event: f"Received event: {event}",
        lambda event: f"{event.type}\n{logged(event)}",
        lambda event: logged(event.to_json(warnings=False)),
        lambda event: logged(pprint.pformat(event.to_dict(warnings=False))),
        lambda event: json.dumps({"level": "info", "message": f"got {event}", "extra": {}}),
        lambda event: textwrap.fill(str(event), 100, drop_whitespace=False),
    ]
    for file, write in zip(live_files[::4], itertools.cycle(loggers)):
        body = file.read_bytes().decode()
        with serve_bodies(body) as server:
            events = client_for(server).beta.messages.create(**REQUEST, stream=True)
            report = check("\n".join(map(write, events)))
        # A wrap that keeps its spaces can write just what one that drops them would.
        is_wrapped = write is loggers[-1] and "spaces-uncertain" in rules(report)
        assert report["verdict"] == "complete" or is_wrapped, (file.name, report["findings"])
        expected = check(body)["messages"][0]["content"]
        assert without_nulls(report["messages"][0]["content"]) == without_nulls(expected), file.name


def logged(value):
    record = logging.LogRecord("app.llm", logging.INFO, "app.py", 7, "got %s", (value,), None)
    return logging.Formatter("%(asctime)s %(levelname)s [%(name)s] %(message)s").format(record)


PRINTERS = {
    "dict": str,
    "logged dict": lambda event: logged([event]).replace("got [", "got ")[:-1],
    "pprint": pprint.pformat,
    "narrow pprint": lambda event: pprint.pformat(event, width=40, sort_dicts=False),
    "logged pprint": lambda event: logged(pprint.pformat(event)),
    "nested": lambda event: json.dumps({"level": "info", "type": "log", "ctx": {"chunk": event}}),
    "as a string": lambda event: json.dumps({"level": "info", "msg": compact(event)}),
    "dict as a string": lambda event: json.dumps({"level": "info", "msg": f"got {event}"}),
    "frame as a string": lambda event: json.dumps({"log": wire([event]), "stream": "stdout"}),
    "the SDK's own SSE": lambda event: repr(
        ServerSentEvent(event=event["type"], data=compact(event))
    ),
    "logfmt": lambda event: f"level=info msg=chunk data={json.dumps(compact(event))}",
}


@pytest.mark.parametrize("printer", PRINTERS)
def test_logged_and_pretty_printed(printer):
    for events in STREAMS.values():
        assert_read_whole("\n".join(map(PRINTERS[printer], events)), wire(events))
        cut = check("\n".join(map(PRINTERS[printer], events[:-1])))
        assert (cut["verdict"], rules(cut)[-1]) == ("incomplete", "message-stop-missing")


def printed_by_node(events, statement):
    require(shutil.which("node"), "Node")
    script = f"for (const event of JSON.parse(require('fs').readFileSync(0))) {statement}"
    return run("node", "-e", script, input=json.dumps(events)).stdout


@pytest.mark.parametrize(
    "statement",
    ["console.dir(event, {depth: null})", "console.dir(event, {depth: null, colors: true})"],
)
def test_node(statement):
    for events in STREAMS.values():
        assert_read_whole(printed_by_node(events, statement), wire(events))


def test_what_node_hides_is_no_fault():
    assert_read_whole(printed_by_node(tricky(), "console.log('ev', event)"), wire(tricky()))
    report = check(printed_by_node(STREAMS["web-search"], "console.log(event)"))
    assert (report["verdict"], set(rules(report)) - {"details-hidden"}) == (
        "incomplete",
        {"shortened"},
    )


@pytest.mark.parametrize("size", [7, 64, 1000])
@pytest.mark.parametrize("show", [repr, lambda chunk: logged(repr(chunk))], ids=["print", "log"])
def test_byte_chunks_that_end_anywhere(show, size):
    def printed(body):
        sent = body.encode()
        return "\n".join(show(sent[at : at + size]) for at in range(0, len(sent), size))

    assert_read_whole(printed(wire(tricky())), wire(tricky()))
    assert check(printed(wire(HELLO).replace("\n\n", "\n")))["verdict"] == "malformed"
    both = "".join(turn.body for turn in turns("tool-loop"))
    assert_read_whole(printed(both), both)


def test_a_stray_quote_in_a_log_is_not_mended():
    log = "\n".join(map(logged, wire(HELLO).replace("High", 'Hi""gh').split("\n")))
    assert rules(check(log)) == ["text-unread"]


def test_a_log_of_two_requests_at_once_says_so():
    other = json.loads(json.dumps(HELLO).replace("msg_1", "msg_2"))
    mixed = [event for pair in zip(HELLO, other, strict=True) for event in pair]
    for events in (mixed, mixed[:-3]):
        report = check("\n".join(logged(compact(event)) for event in events))
        assert (report["verdict"], rules(report)) == ("incomplete", ["requests-interleaved"])


@pytest.mark.parametrize("at", range(len(HELLO)))
def test_a_lone_event_needs_no_warning(at):
    for quoted in (wire([HELLO[at]]), str(HELLO[at])):
        report = check(quoted)
        assert report["verdict"] == "incomplete"
        assert {finding["severity"] for finding in report["findings"]} == {"note"}


@pytest.mark.parametrize(
    "outline",
    [
        "message_start -> content_block_start -> content_block_delta x40 -> content_block_stop"
        " -> message_delta -> message_stop",
        "1. message_start\n2. content_block_start (index 0, text)\n3. content_block_delta ...\n"
        "4. content_block_stop (index 0)\n5. message_delta (end_turn)\n6. message_stop",
        "".join(f"event: {event['type']}\n" for event in HELLO),
        "".join(f"event: {event['type']}\ndata: {{...}}\n\n" for event in HELLO),
        "".join(
            f'data: {{"type": "{e["type"]}", ...}}\n'.join([f"event: {e['type']}\n", "\n"])
            for e in HELLO
        ),
    ],
)
def test_an_outline_is_judged_on_what_it_shows(outline):
    report = check(outline)
    assert report["verdict"] == "incomplete"
    assert {"shortened"} <= set(rules(report)) <= {"shortened", "details-hidden"}
    # Dots show that a person shortened it, so a missing event proves nothing.
    lacking = check(outline.replace("message_delta", "ping"))
    assert ("fault-unproven" if "..." in outline else "stop-reason-missing") in rules(lacking)


def assert_unproven(printed):
    report = check(printed)
    assert report["verdict"] == "incomplete", report["findings"]
    return report


@pytest.mark.parametrize("said", ["chunk [object Object]", "", None])
def test_a_logger_that_overwrites_a_key(said):
    """winston's `logger.info("chunk", event)` merges the event into a record with a `message`."""
    records = [event | {"level": "info", "message": said} for event in HELLO]
    report = assert_unproven("\n".join(logged(compact(record)) for record in records))
    assert rules(report) == ["shortened"]
    assert report["messages"][0]["content"] == check(wire(HELLO))["messages"][0]["content"]
    records[2] |= {"index": "0"}
    assert "field-wrong-type" in rules(check("\n".join(map(compact, records))))


@pytest.mark.parametrize("words", ["[REDACTED]", "***", "Usage(output_tokens=5)"])
def test_a_logger_that_puts_words_in_place_of_a_value(words):
    events = [*HELLO[:-2], HELLO[-2] | {"usage": {"output_tokens": words}}, HELLO[-1]]
    assert "fault-unproven" in rules(assert_unproven("\n".join(map(logged, map(compact, events)))))
    assert check(wire(events))["verdict"] == "malformed"


@pytest.mark.parametrize(
    "show",
    [
        str,
        pprint.pformat,
        lambda event: {key: value for key, value in event.items() if key != "type"},
        lambda event: compact(event).encode(),
        lambda event: "[object Object]",
    ],
    ids=["dict", "pprint", "no type", "bytes", "template"],
)
def test_printed_data_under_each_name(show):
    frames = [f"event: {event['type']}\ndata: {show(event)}\n\n" for event in HELLO]
    assert "fault-unproven" in rules(assert_unproven("".join(frames)))
    # As sent, or beside events that are JSON, it is the sender's doing.
    assert check("".join(frames), wire=True)["verdict"] == "malformed"
    assert check(wire([HELLO[0], frames[1], *HELLO[2:]]))["verdict"] == "malformed"


def test_a_value_with_a_type_that_is_no_name():
    assert check("content_block_stop {'type': 0, 'index': 0}")["verdict"] != "complete"
