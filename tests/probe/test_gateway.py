"""A faithful gateway passes every case, and one with a single fault fails the case for it."""

import json
import time
from itertools import chain

import pytest

from streamref.probe.gateway.cases import GATEWAY_CASES, UPSTREAMS
from streamref.probe.gateway.dialects import FINISH_REASONS
from streamref.stream.emit import emit, frame
from streamref.stream.shipped import shipped_spec
from tests.probe import gateways
from tests.probe.gateways import (
    FAITHFUL,
    Forwarder,
    Translator,
    changing,
    finishing,
    leaving_out,
    probe,
    replacing,
    rewriting,
)

# A case that is meant to fail waits a third of this.
SHORT = 2.4
CASES = {case.name: case for case in GATEWAY_CASES}


def without(name):
    return lambda mapping: {key: value for key, value in mapping.items() if key != name}


# For each case: a fault, the outcome that it must have, and words that the report must hold.
FAULTS = {
    "plain": (rewriting("lowest", "low"), "changed", "is low around"),
    "wire": (
        changing("frames", lambda frames: chain(frames, ["data: [DONE]\n\n"])),
        "malformed",
        "done-sentinel",
    ),
    "split-character": (replacing(lines=gateways.decode_each_chunk), "changed", "S\ufffd\ufffdo"),
    "thinking": (leaving_out("signature_delta"), "changed", 'signed ""'),
    "tool-call": (rewriting('"index":1', '"index":0'), "malformed", "index-reused"),
    "parallel-calls": (changing("events", gateways.one_id), "malformed", "tool-id-repeated"),
    "interleaved-calls": (changing("chunks", gateways.by_last_call), "changed", "broken JSON"),
    "no-arguments": (changing("events", gateways.without_empty_calls), "changed", "no content"),
    "max-tokens": (rewriting('"max_tokens"', '"end_turn"'), "changed", '"end_turn"'),
    "max-tokens-in-call": (changing("events", gateways.limit_unless_in_call), None, '"tool_use"'),
    "refusal": (rewriting('"refusal"', '"end_turn"'), "changed", '"end_turn"'),
    "stop-sequence": (rewriting('"END"', "null"), "changed", "at null"),
    "usage": (rewriting('"output_tokens":59', '"output_tokens":1'), "changed", 'tokens": 1'),
    "buffering": (changing("frames", gateways.one_behind), "held-back", "only after more"),
    "pings": (leaving_out("event: ping"), "held-back", "no ping"),
    "client-leaves": (replacing(send=gateways.keep_reading), "upstream-left-open", "kept"),
    "beta-header": (
        changing("upstream_headers", without("anthropic-beta")),
        "not-forwarded",
        "no such header",
    ),
    "unknown-fields": (
        changing("upstream_body", without("a_new_field")),
        "not-forwarded",
        "a_new_field missing",
    ),
    "cut": (finishing("cut"), "finished", '"end_turn"'),
    "cut-in-call": (gateways.finishing_calls, "finished", '"tool_use"'),
    "drop": (finishing("drop"), "finished", '"end_turn"'),
    "error-event": (leaving_out("event: error"), "error-lost", "No error"),
    "rate-limit": (
        changing("error", lambda error: (error[0], {}, error[2]) if error[0] == 429 else error),
        "error-changed",
        "no retry-after",
    ),
    "overloaded": (
        changing("error", lambda error: (500, *error[1:]) if error[0] == 529 else error),
        "error-changed",
        "status 500 in place of 529",
    ),
}
# These faults spoil the answers of other cases too.
SPREADS = ("plain", "tool-call", "parallel-calls", "max-tokens", "buffering", "cut")


def failed(results):
    return {name: result.text for name, result in results.items() if result.result == "fail"}


@pytest.fixture
def no_pauses(monkeypatch):
    """For a gateway that decodes whole lines, the pauses inside a character change nothing."""
    monkeypatch.setattr("streamref.probe.trickle._PAUSE_SECONDS", 0)


def test_every_case_has_a_fault():
    assert list(FAULTS) == list(CASES)


@pytest.mark.parametrize("upstream", UPSTREAMS)
def test_a_faithful_gateway_passes(upstream):
    """With `openai`, that gateway is the guide's emitter behind a small server."""
    results = probe(FAITHFUL[upstream], upstream)
    assert failed(results) == {}
    assert {name: result.result for name, result in results.items()} == {
        name: "pass" if upstream in case.upstreams else "skip" for name, case in CASES.items()
    }


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("name", "upstream"),
    [(name, upstream) for name in FAULTS for upstream in CASES[name].upstreams],
)
def test_one_fault_fails_its_case(name, upstream):
    trait, outcome, words = FAULTS[name]
    result = probe(trait(FAITHFUL[upstream]), upstream, [name], SHORT)[name]
    assert (result.result, result.outcome) == ("fail", outcome or result.outcome)
    sent, came = result.text.split("\nCame: ")
    assert sent.startswith("Sent: ") and words in came and f"\nFix: {CASES[name].fix}" in came


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", [name for name in FAULTS if name not in SPREADS])
def test_one_fault_fails_no_other_case(request, name):
    if name != "split-character":
        request.getfixturevalue("no_pauses")
    upstream = CASES[name].upstreams[0]
    assert list(failed(probe(FAULTS[name][0](FAITHFUL[upstream]), upstream, timeout=SHORT))) == [
        name
    ]


def by_word(events):
    """Sends text a word at a time, each once it is whole."""
    held = ""
    for event in events:
        delta = event.get("delta", {})
        if delta.get("type") == "text_delta":
            last, (*words, held) = event, (held + delta["text"]).split(" ")
            yield from (event | {"delta": delta | {"text": f"{word} "}} for word in words)
            continue
        if held and event["type"] != "ping":
            yield last | {"delta": {"type": "text_delta", "text": held}}
            held = ""
        yield event


HARMLESS = {
    "new ids": rewriting('"id":"', '"id":"new_'),
    "another model": rewriting('"model":"', '"model":"other-'),
    "other chunking": changing("events", by_word),
    "CRLF": rewriting("\n", "\r\n"),
    "comments for pings": rewriting(frame({"type": "ping"}), ": alive\n\n"),
    "a field of its own": rewriting('"type":"message_stop"', '"type":"message_stop","cost":1'),
    "a beta of its own": changing(
        "upstream_headers",
        lambda sent: {"anthropic-beta": f"own-2026-01-01, {sent.get('anthropic-beta')}"},
    ),
    "a retry": gateways.retrying,
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("change", HARMLESS)
def test_what_harms_no_client_passes(no_pauses, monkeypatch, change):
    monkeypatch.setattr("streamref.probe.gateway.run.OUTAGE_SECONDS", 0.2)
    results = probe(HARMLESS[change](Forwarder), timeout=2 * SHORT)
    assert failed(results) == {}
    assert (results["rate-limit"].outcome == "asked-again") == (change == "a retry")


def spliced(self, response):
    """Asks again after a cut, and sends the second attempt's text after the first's."""
    events = list(Forwarder.data(self, response))
    while events[-1]["type"] != "message_stop":
        time.sleep(0.05)
        again = list(Forwarder.data(self, self.call()))
        events += again[2:]
    return events


def unstreamed(self, response):
    return emit(json.loads(response.read()), shipped_spec())


def never_ending(frames):
    yield from frames
    time.sleep(3 * SHORT)


def chattering(frames):
    yield from (text for text in frames if "message_stop" not in text)
    while True:
        time.sleep(0.01)
        yield frame({"type": "ping"})


def ending_at(word):
    """A trait: the response ends, with no error, at the first frame with `word` after some text."""

    def frames_before(frames):
        has_text = False
        for text in frames:
            if has_text and word in text:
                return
            has_text |= "text_delta" in text
            yield text

    return changing("frames", frames_before)


def both(first, second):
    return lambda base: second(first(base))


COMPRESSED = both(
    changing("stream_headers", lambda headers: headers | {"content-encoding": "gzip"}),
    replacing(send=gateways.send_compressed),
)
UNSTREAMED = both(changing("upstream_body", without("stream")), replacing(events=unstreamed))
OTHER_FAULTS = {
    "a retry after text was sent": (replacing(events=spliced), "cut", "changed"),
    "message_stop alone after a cut": (
        changing("events", lambda events: chain(events, [{"type": "message_stop"}])),
        "cut",
        "finished",
    ),
    "an error turned into an ending": (finishing("error"), "error-event", "finished"),
    "an error with no event name": (rewriting("event: error\n", ""), "error-event", "error-lost"),
    "a 429 under status 200": (
        changing("error", lambda error: (200, *error[1:])),
        "rate-limit",
        "error-lost",
    ),
    "a 429 of another type": (
        changing("error", lambda error: (*error[:2], {"error": {"type": "api_error"}})),
        "rate-limit",
        "error-changed",
    ),
    "another content type": (replacing(stream_headers=lambda _: {}), "wire", "malformed"),
    "no message_stop": (leaving_out("message_stop"), "plain", "malformed"),
    "no event names": (rewriting("event: content_block_delta\n", ""), "plain", "malformed"),
    "a known beta only": (
        changing(
            "upstream_headers", lambda _: {"anthropic-beta": "interleaved-thinking-2025-05-14"}
        ),
        "beta-header",
        "not-forwarded",
    ),
    "compression that buffers": (COMPRESSED, "buffering", "held-back"),
    "no stream asked for": (UNSTREAMED, "buffering", "held-back"),
    "a ping that ends the response": (ending_at("ping"), "pings", "broken-off"),
    "an end before the text is through": (ending_at("text_delta"), "buffering", "broken-off"),
    "a response that never ends": (changing("frames", never_ending), "plain", "hung"),
    "pings without end": (changing("frames", chattering), "cut", "hung"),
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("fault", OTHER_FAULTS)
def test_other_faults(monkeypatch, fault):
    monkeypatch.setattr("streamref.probe.gateway.run.OUTAGE_SECONDS", 0.2)
    trait, name, outcome = OTHER_FAULTS[fault]
    assert probe(trait(Forwarder), only=[name], timeout=SHORT)[name].outcome == outcome


def test_a_gateway_that_ends_before_the_client_leaves_has_not_passed():
    def send(self, frames):
        self.server.answers = getattr(self.server, "answers", 0) + 1
        Forwarder.send(self, frames if self.server.answers == 1 else [next(frames)])

    results = probe(replacing(send=send)(Forwarder), only=["client-leaves"])
    assert results["client-leaves"].outcome == "broken-off"


@pytest.mark.parametrize("trait", [COMPRESSED, UNSTREAMED], ids=["compressed", "unstreamed"])
def test_a_late_answer_is_still_whole(trait):
    assert failed(probe(trait(Forwarder), only=["wire", "parallel-calls", "usage"])) == {}


def test_openai_answers_a_request_that_does_not_stream():
    def as_one_chunk(self, response):
        whole = json.loads(response.read())
        [choice] = whole["choices"]
        for index, call in enumerate(choice["message"].get("tool_calls", [])):
            call["index"] = index
        return [whole | {"choices": [choice | {"delta": choice["message"]}]}]

    gateway = both(changing("upstream_body", without("stream")), replacing(data=as_one_chunk))
    cases = ["parallel-calls", "max-tokens-in-call", "usage", "buffering", "error-event"]
    assert list(failed(probe(gateway(Translator), "openai", cases))) == ["buffering"]


def test_counts_come_from_openai_only_when_asked_for():
    gateway = changing("upstream_body", without("stream_options"))(Translator)
    results = probe(gateway, "openai", ["wire", "usage"])
    assert list(failed(results)) == ["usage"] and "include_usage" in results["usage"].text


def turning_away(refuses):
    def respond(self, body):
        if not refuses(self.server, body):
            return Forwarder.respond(self, body)
        self.begin(503, [])
        self.send_chunk(b"Not now")
        return self.send_chunk(b"")

    return replacing(respond=respond)(Forwarder)


def test_a_request_that_the_gateway_refuses_fails():
    gateway = turning_away(lambda _, body: b"a_new_field" in body)
    result = probe(gateway, only=["unknown-fields"])["unknown-fields"]
    assert result.outcome == "refused" and '503, with "Not now"' in result.text


@pytest.mark.exhaustive
@pytest.mark.parametrize(("seconds", "outcome"), [(0.3, "error-sent"), (60, "not-reached")])
def test_a_cooldown_is_waited_for_and_never_blamed(seconds, outcome):
    class Resting(turning_away(lambda server, _: time.monotonic() < getattr(server, "until", 0))):
        def error(self, response):
            self.server.until = time.monotonic() + seconds
            return super().error(response)

    results = probe(Resting, only=["rate-limit", "overloaded"], timeout=SHORT)
    assert results["overloaded"].outcome == outcome


@pytest.mark.exhaustive
def test_a_gateway_that_dies_fails_once_and_is_then_left_alone():
    asked = []

    def respond(self, body):
        asked.append(body)
        self.close_connection = True
        if len(asked) == 1:
            Forwarder.respond(self, body)

    results = probe(replacing(respond=respond)(Forwarder), timeout=SHORT / 2)
    assert list(failed(results)) == ["wire"] and "no longer answers" in results["wire"].text
    assert results["overloaded"].outcome == "not-reached"


def test_finish_reasons_are_the_references(reference):
    firsts = {entry.name: entry.openai[0] for entry in reference.stop_reasons if entry.openai}
    assert firsts == FINISH_REASONS
