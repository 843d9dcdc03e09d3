"""A faithful gateway passes every case, and one with a single fault fails the case for it."""

import json
import time
from contextlib import suppress
from itertools import chain

import anthropic
import pytest

from streamref.probe.gateway.cases import GATEWAY_CASES, UPSTREAMS
from streamref.probe.gateway.chat_completions import FINISH_REASONS
from streamref.stream.emit import emit, frame
from streamref.stream.shipped import shipped_spec
from tests.probe import gateways
from tests.probe.gateways import (
    FAITHFUL,
    Forwarder,
    Translator,
    changing,
    changing_status,
    finishing,
    leaving_out,
    probe,
    replacing,
    rewriting,
    rewriting_request,
    turning_away,
)
from tests.support import client_for

# A case that is meant to fail waits a third of this.
SHORT = 2.4
CASES = {case.name: case for case in GATEWAY_CASES}


def without(name):
    return lambda mapping: {key: value for key, value in mapping.items() if key != name}


# The key as the guide once said to give it, which a gateway may accept in that header only.
OLD_KEY = {"headers": ["x-api-key: key"]}
ASKS_FOR_GZIP = changing("upstream_headers", lambda sent: sent | {"accept-encoding": "gzip"})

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
    "thinking-text-call": (
        changing("events", gateways.losing_text_after_thinking),
        "changed",
        'text "able for that day."',
    ),
    "server-tool": (
        rewriting('"encrypted_content":"', '"encrypted_content":"x'),
        "changed",
        "content[1].content[0].encrypted_content",
    ),
    "second-turn": (
        rewriting_request(r'"(tool_use_id|tool_call_id)": "', r'"\1": "x'),
        "not-forwarded",
        "no result right after the call get_tide, with its id",
    ),
    "large-event": (
        changing("lines", lambda lines: (line for line in lines if len(line) < 65536)),
        "changed",
        "no content",
    ),
    "gzip": (ASKS_FOR_GZIP, None, ""),
    "max-tokens": (rewriting('"max_tokens"', '"end_turn"'), "changed", '"end_turn"'),
    "max-tokens-in-call": (changing("events", gateways.limit_unless_in_call), None, '"tool_use"'),
    "refusal": (rewriting('"refusal"', '"end_turn"'), "changed", '"end_turn"'),
    "stop-sequence": (rewriting('"END"', "null"), "changed", "at null"),
    "usage": (rewriting('"output_tokens":59', '"output_tokens":1'), "changed", 'tokens": 1'),
    "buffering": (changing("frames", gateways.one_behind), "held-back", "only after more"),
    "pings": (leaving_out("event: ping"), "held-back", "no ping"),
    "client-leaves": (replacing(send=gateways.keep_reading), "upstream-left-open", "kept"),
    "bearer-key": (
        turning_away(lambda self, _: self.headers["x-api-key"] != "key", 401),
        "refused",
        "status 401",
    ),
    "query-string": (turning_away(lambda self, _: "?" in self.path, 404), "refused", "status 404"),
    "version-header": (
        changing("upstream_headers", lambda sent: sent | {"anthropic-version": "2023-06-01"}),
        "not-forwarded",
        "2023-06-01",
    ),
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
    "request-id": (
        changing("stream_headers", without("request-id")),
        "not-forwarded",
        "no request-id",
    ),
    "cut": (finishing("cut"), "finished", '"end_turn"'),
    "cut-in-call": (gateways.finishing_calls, "finished", '"tool_use"'),
    "drop": (finishing("drop"), "finished", '"end_turn"'),
    "error-event": (leaving_out("event: error"), "error-lost", "No error"),
    "bad-request": (changing_status(400, 500), "error-changed", "500 in place of 400"),
    "rate-limit": (
        changing("error", lambda error: (error[0], {}, error[2]) if error[0] == 429 else error),
        "error-changed",
        "no retry-after",
    ),
    "overloaded": (changing_status(529, 500), "error-changed", "status 500 in place of 529"),
    "should-retry": (
        changing("error", lambda error: (error[0], without("x-should-retry")(error[1]), error[2])),
        "error-changed",
        "no x-should-retry",
    ),
    "openai-503": (changing_status(503, 200), "error-lost", "status 200"),
    "openai-529": (changing_status(529, 500), "error-changed", "500 in place of 529"),
    "late-504": (gateways.impatient, "error-lost", "status 200"),
}
# These faults spoil the answers of other cases too.
SPREADS = ("plain", "tool-call", "parallel-calls", "max-tokens", "buffering", "cut")
SPREADS += ("thinking", "thinking-text-call")
# This one only waits, so it is left out where it is not the subject.
QUICK = [name for name in CASES if name != "late-504"]


def failed(results):
    return {name: result.text for name, result in results.items() if result.result == "fail"}


@pytest.fixture
def no_pauses(monkeypatch):
    """For a gateway that decodes whole lines, the pauses inside a character change nothing."""
    monkeypatch.setattr("streamref.probe.trickle._PAUSE_SECONDS", 0)


def test_every_case_has_a_fault():
    assert list(FAULTS) == list(CASES)


@pytest.mark.matrix
@pytest.mark.parametrize("upstream", UPSTREAMS)
def test_a_faithful_gateway_passes(upstream):
    """With `openai`, that gateway is the guide's emitter behind a small server."""
    results = probe(FAITHFUL[upstream], upstream, QUICK)
    results |= probe(FAITHFUL[upstream], upstream, ["late-504"], SHORT)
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
    result = probe(trait(FAITHFUL[upstream]), upstream, [name], SHORT, **OLD_KEY)[name]
    assert (result.result, result.outcome) == ("fail", outcome or result.outcome)
    sent, came = result.text.split("\nCame: ")
    assert sent.startswith("Sent: ") and words in came and f"\nFix: {CASES[name].fix}" in came


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", [name for name in FAULTS if name not in SPREADS])
def test_one_fault_fails_no_other_case(request, name):
    if name != "split-character":
        request.getfixturevalue("no_pauses")
    upstream = CASES[name].upstreams[0]
    gateway = FAULTS[name][0](FAITHFUL[upstream])
    assert list(failed(probe(gateway, upstream, [*QUICK, name], SHORT, **OLD_KEY))) == [name]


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
    "new ids": rewriting('id":"', 'id":"new_'),
    "another model": rewriting('"model":"', '"model":"other-'),
    "other chunking": changing("events", by_word),
    "CRLF": rewriting("\n", "\r\n"),
    "comments for pings": rewriting(frame({"type": "ping"}), ": alive\n\n"),
    "a field of its own": rewriting('"type":"message_stop"', '"type":"message_stop","cost":1'),
    "a beta of its own": changing(
        "upstream_headers",
        lambda sent: sent | {"anthropic-beta": f"own-2026-01-01, {sent.get('anthropic-beta')}"},
    ),
    "a gzipped upstream": lambda base: replacing(lines=gateways.inflating)(ASKS_FOR_GZIP(base)),
    "caching": rewriting_request('"type": "text"', '"cache_control": {}, "type": "text"'),
    "a retry": gateways.retrying,
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("change", HARMLESS)
def test_what_harms_no_client_passes(no_pauses, monkeypatch, change):
    monkeypatch.setattr("streamref.probe.gateway.upstream.OUTAGE_SECONDS", 0.2)
    results = probe(HARMLESS[change](Forwarder), only=QUICK, timeout=2 * SHORT)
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
    "a result that loses its call": (rewriting('"id":"srv', '"id":"x'), "server-tool", "changed"),
    "no citations": (leaving_out("citations_delta"), "server-tool", "changed"),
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
    monkeypatch.setattr("streamref.probe.gateway.upstream.OUTAGE_SECONDS", 0.2)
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


def listening(requests):
    def respond(self, body):
        requests.append((self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        Forwarder.respond(self, body)

    return replacing(respond=respond)(Forwarder)


def test_the_request_is_the_sdks():
    requests = []
    probe(listening(requests), only=["plain"])
    asked = json.loads(requests[0][2])
    with gateways.serving(listening(requests)) as gateway, suppress(anthropic.APIError):
        client_for(gateway).with_options(api_key="probe-needs-no-key").messages.create(**asked)
    for _, headers, _ in requests:
        # These name the machine and the versions, so only their presence is compared.
        varying = "arch", "os", "package-version", "runtime-version"
        for name in ("host", *(f"x-stainless-{name}" for name in varying)):
            headers[name] = bool(headers[name])
        headers["user-agent"] = headers["user-agent"].rpartition(" ")[0]
    ours, theirs = requests
    assert ours == theirs


@pytest.mark.parametrize(
    ("model", "kind"),
    [("claude-sonnet-5-6", "adaptive"), ("alias", "adaptive"), ("claude-haiku-4-5", "enabled")],
)
def test_thinking_is_asked_for_as_the_model_takes_it(model, kind):
    requests = []
    probe(listening(requests), only=["thinking"], model=model)
    assert json.loads(requests[1][2])["thinking"]["type"] == kind


def test_a_gateway_that_refuses_the_sdk_does_not_pass():
    gateway = turning_away(lambda self, _: not self.headers["x-api-key"], 401)(Forwarder)
    result = probe(gateway, only=["plain"])["plain"]
    assert result.outcome == "untestable" and "Authorization: Bearer" in result.text


def test_a_key_that_is_a_word_of_the_answer_does_not_change_it():
    assert failed(probe(Forwarder, only=["plain"], headers=["x-api-key: midday"])) == {}


def in_history(change):
    """A trait: `change` edits the messages that follow the question."""

    def changed(body):
        question, *turns = body["messages"]
        return body | {"messages": [question, *(change(*turns) if turns else [])]}

    return changing("upstream_body", changed)


def backwards(turn):
    return turn | {"content": turn["content"][::-1]}


def call_by_call(said, first, second, text):
    one, other = ({"role": "assistant", "tool_calls": [call]} for call in said["tool_calls"])
    return one | {"content": said["content"]}, first, other, second, text


SECOND_TURNS = [
    ("anthropic", rewriting_request(r'"signature": "', '"signature": "x'), "block 0: thinking"),
    ("anthropic", rewriting_request(r'\{[^{]*"redacted_thinking".*?\}, ', ""), "redacted"),
    ("anthropic", rewriting_request(', "is_error": true', ""), "no is_error"),
    ("anthropic", rewriting_request("after tomorrow", ""), "no assistant call get_tide"),
    ("anthropic", in_history(lambda said, results: [backwards(said), results]), "block 0"),
    ("anthropic", in_history(lambda said, results: [said, backwards(results)]), "no result"),
    ("anthropic", in_history(lambda *turns: turns * 2), "more than one"),
    ("anthropic", rewriting_request("toolu_", "call_"), None),
    ("openai", rewriting_request(r"call_probe\d", "call_0"), "no result"),
    ("openai", rewriting_request(r'"arguments": "\{.*?\}"', '"arguments": {}'), "call get_wind"),
    ("openai", rewriting_request("The wind gauge is down.", ""), "gauge"),
    ("openai", rewriting_request('"role": "tool"', '"role": "user"'), "no result"),
    ("openai", in_history(lambda said, one, two, text: [said, text, one, two]), "no result"),
    ("openai", in_history(lambda *turns: turns[:-1]), "no user text"),
    ("openai", changing("messages", lambda _: []), "no user text"),
    ("openai", rewriting_request("call_probe", "other"), None),
    ("openai", in_history(call_by_call), None),
]


@pytest.mark.matrix
@pytest.mark.parametrize(("upstream", "trait", "words"), SECOND_TURNS)
def test_a_second_turn_fails_only_for_what_the_model_would_miss(upstream, trait, words):
    result = probe(trait(FAITHFUL[upstream]), upstream, ["second-turn"])["second-turn"]
    assert result.outcome == ("not-forwarded" if words else "arrived")
    assert (words or "") in result.text.partition("Fix:")[0]


def test_an_answer_that_was_spoilt_on_its_way_down_is_not_blamed_on_the_second_turn():
    results = probe(leaving_out("signature_delta")(Forwarder), only=["thinking", "second-turn"])
    assert list(failed(results)) == ["thinking"]


@pytest.mark.parametrize("change", [{"thinking": None}, {"signature": "made-up"}])
def test_thinking_from_openai_may_be_left_out_or_signed_by_the_gateway(change):
    def joined(chunks):
        chunks = list(chunks)
        thinking = "".join(chunk.pop("thinking", None) or "" for chunk in chunks)
        return [{"thinking": thinking} | (change if thinking else {}), *chunks]

    cases = ["thinking-text-call", "second-turn"]
    assert failed(probe(changing("chunks", joined)(Translator), "openai", cases)) == {}


def test_a_request_that_the_gateway_refuses_fails():
    gateway = turning_away(lambda _, body: b"a_new_field" in body)(Forwarder)
    result = probe(gateway, only=["unknown-fields"])["unknown-fields"]
    assert result.outcome == "refused" and '503, with "Not now"' in result.text


@pytest.mark.exhaustive
@pytest.mark.parametrize(("seconds", "outcome"), [(0.3, "error-sent"), (60, "not-reached")])
def test_a_cooldown_is_waited_for_and_never_blamed(seconds, outcome):
    def is_resting(self, _):
        return time.monotonic() < getattr(self.server, "until", 0)

    class Resting(turning_away(is_resting)(Forwarder)):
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
