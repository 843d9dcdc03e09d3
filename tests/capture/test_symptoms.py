"""An error message leads to its section of the troubleshooting page."""

import asyncio
import gc
import gzip
import json
import textwrap
import traceback
from concurrent.futures import ThreadPoolExecutor

import anthropic
import httpx2
import pydantic
import pytest
from anthropic._error_classes import ERROR_CLASSES

from streamref import check
from streamref.reference import LANGUAGES
from streamref.stream.findings import MAX_VALUE
from streamref.stream.shipped import shipped_spec
from tests.reports import rules
from tests.stream.streams import TEXT, message, text, wire
from tests.support import REQUEST, client_for, run_snippet, serve_bodies, turns

SYMPTOMS = shipped_spec()["symptoms"]
SURROUNDINGS = {
    "alone": str,
    "traceback": lambda said: (
        f'Traceback (most recent call last):\n  File "a.py", line 9\n{said}\n'
    ),
    "in JSON": lambda said: json.dumps({"level": "error", "msg": f"messages.31.content.2: {said}"}),
    "wrapped": lambda said: textwrap.fill(said, 30, break_long_words=False, subsequent_indent="> "),
    "in colour": lambda said: f"\x1b[1;35m{said}\x1b[0m",
    "logged traceback": lambda said: json.dumps(
        {"exc": f'  File "a.py"\n    main()\n{said}'}, ensure_ascii=False
    ),
}


def sections(report):
    known = (f["text"] for f in report["findings"] if f["rule"] == "known-error")
    return [said.partition("#")[2] for said in known]


@pytest.mark.matrix
@pytest.mark.parametrize("surround", SURROUNDINGS)
def test_every_known_string_leads_to_its_section(surround):
    for section, strings in SYMPTOMS.items():
        for string in strings:
            said = SURROUNDINGS[surround](string.replace("…", "Abc"))
            assert sections(check(said)) == [section], said


def test_every_section_has_an_answer_that_a_finding_can_hold(reference):
    for symptom in reference.symptoms:
        for part in (symptom.answer.cause, symptom.answer.fix):
            assert all(len(part[language]) <= MAX_VALUE for language in LANGUAGES), symptom.name


def test_the_finding_gives_the_cause_then_the_fix_then_the_link():
    answer = shipped_spec()["answers"]["missing-with"]
    said = check("'MessageStreamManager' object is not iterable")["findings"][-1]["text"]
    assert said == f"{answer['cause']} {answer['fix']} Read more at troubleshooting/#missing-with"


@pytest.mark.parametrize(
    ("said", "section"),
    [
        ("[warn] Stream completed without receiving message_start", "framing"),
        ("Stream completed without receiving message_st", "framing"),
        ("Stream completed without receiving message_start - falling back", "framing"),
        ('{"msg": "Streaming is required for operations that", "at": 3}', "streaming-required"),
        ("peer closed connection without sending complete mess...\nRetrying", "cut-stream"),
        ("API Error: Stream idle timeout - partial", "stalls"),
        ("`tool_use` ids were found without `tool_result`…", "tool-results"),
        ("error: list index out of range", "block-lifecycle"),
    ],
)
def test_a_message_that_lacks_its_last_words_or_its_class(said, section):
    assert sections(check(said)) == [section]


@pytest.mark.parametrize(
    "said",
    [
        "TypeError: Cannot read properties of undefined (reading 'type')",
        "TypeError: Cannot read properties of undefined",
        "AttributeError: 'NoneType' object has no attribute",
        "AttributeError: 'NoneType' object has no attribute 'update'",
        "AttributeError: 'Upstream' object has no attribute 'url'",
        "Invalid input: expected string, received number",
        "TypeError: 'int' object is not iterable",
        "TypeError: 'async for' requires an object with __aiter__ method, got list",
        "Streaming is required for this plugin",
        "There is extra data",
    ],
)
def test_a_message_that_only_begins_like_a_known_one_gets_no_answer(said):
    assert rules(check(said)) == ["not-a-stream"]


def test_two_errors_each_get_their_answer():
    said = "ReadTimeout\n\nDuring handling of it:\n\nprompt is too long: 9 tokens > 8 maximum"
    assert sections(check(said)) == ["stalls", "prompt-too-long"]


# Each mistake is the body of an async function. `m` is synchronous, and `a` asynchronous.
MISTAKES = {
    "[e.delta.text for e in m.create(**R, stream=True)]": "wrong-attribute",
    "m.create(**R | {'max_tokens': 21_334})": "streaming-required",
    "list(m.stream(**R))": "missing-with",
    "m.stream(**R).text_stream": "missing-with",
    "a.stream(**R).get_final_message()": "missing-with",
    "await a.stream(**R)": "missing-with",
    "async for _ in a.stream(**R): pass": "missing-with",
    "with m.stream(**R) as stream: pass\nlist(stream.text_stream)": "missing-with",
    "m.create(**R, stream=True).text_stream": "create-or-stream",
    "(await a.create(**R, stream=True)).get_final_message()": "create-or-stream",
    "m.stream(**R, stream=True)": "create-or-stream",
    "a.stream(**R, stream=True)": "create-or-stream",
    "with a.stream(**R): pass": "sync-or-async",
    "async with m.stream(**R): pass": "sync-or-async",
    "await m.create(**R, stream=True)": "sync-or-async",
    "async for _ in m.create(**R, stream=True): pass": "sync-or-async",
    "async for _ in a.create(**R, stream=True): pass": "sync-or-async",
    "list(await a.create(**R, stream=True))": "sync-or-async",
    "async with a.stream(**R) as stream: list(stream.text_stream)": "sync-or-async",
}


def traceback_of(code, **names):
    exec(f"async def main():\n{textwrap.indent(code, ' ')}", names)
    # Playwright keeps an event loop in the main thread, which asyncio.run would refuse.
    with ThreadPoolExecutor(1) as thread:
        error = thread.submit(asyncio.run, names["main"]()).exception()
    return "".join(traceback.format_exception(error))


def async_messages(url):
    return anthropic.AsyncAnthropic(api_key="dummy", base_url=url, max_retries=0).messages


@pytest.mark.matrix
@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
@pytest.mark.parametrize("code", MISTAKES)
def test_what_the_sdk_really_raises(code):
    with serve_bodies(turns("thinking-tool")[0].body) as server:
        messages = {"m": client_for(server).messages, "a": async_messages(server.url)}
        said = traceback_of(code, R=REQUEST, **messages)
    gc.collect()  # A request that was never awaited warns now, and not in some later test.
    assert sections(check(said)) == [MISTAKES[code]], said


@pytest.mark.exhaustive
@pytest.mark.parametrize("code", ["m.create(**R)", "await a.create(**R)"])
def test_a_server_that_has_stopped(code):
    with serve_bodies("") as server:
        messages = {"m": client_for(server).messages, "a": async_messages(server.url)}
    assert sections(check(traceback_of(code, R=REQUEST, **messages))) == ["cannot-connect"]


def raised_by_the_sdk(status, body, headers=None, code="m.stream(**R).__enter__().until_done()"):
    def answer(_):
        return httpx2.Response(status, headers=headers, content=iter([body]))

    http = httpx2.Client(transport=httpx2.MockTransport(answer))
    client = anthropic.Anthropic(
        api_key="dummy", base_url="http://127.0.0.1", http_client=http, max_retries=0
    )
    return traceback_of(code, R=REQUEST, m=client.messages, Tide=Tide)


def error_body(kind, said, code=None):
    details = {"details": {"error_code": code}} if code else {}
    return {"type": "error", "error": {"type": kind, "message": said, **details}}


BAD = "invalid_request_error"
HTTP_ERRORS = [
    (400, BAD, "max_tokens: Field required", "bad-request"),
    (400, BAD, "Prompt is too long", "prompt-too-long"),
    (400, BAD, "Your credit balance is too low to access the Anthropic API.", "billing"),
    (400, BAD, "You have reached your specified workspace API usage limits.", "billing"),
    (400, BAD, '"thinking.type.disabled" is not supported for this model.', "thinking-settings"),
    (400, BAD, "messages.1.content.0: Invalid `signature` in `thinking` block", "signature"),
    (400, BAD, "thinking.block_binding: Extra inputs are not permitted", "extra-inputs"),
    (401, "authentication_error", "The key has expired.", "api-key"),
    (401, "authentication_error", "CORS requests are not allowed for you.", "not-allowed"),
    (402, "billing_error", "No.", "billing"),
    (403, "permission_error", "No.", "not-allowed"),
    (404, "not_found_error", "model: claude-x", "model-not-found"),
    (409, "conflict_error", "No.", "bad-request"),
    (413, "request_too_large", "No.", "prompt-too-long"),
    (429, "rate_limit_error", "Slow down", "rate-limit"),
    (500, "api_error", "Internal server error", "overloaded"),
    (503, "api_error", "No.", "overloaded"),
    (504, "timeout_error", "No.", "overloaded"),
    (529, "overloaded_error", "Overloaded", "overloaded"),
]


@pytest.mark.parametrize(("status", "kind", "said", "section"), HTTP_ERRORS)
def test_an_http_error_however_it_is_shown(status, kind, said, section):
    body = error_body(kind, said)
    for shown in (
        raised_by_the_sdk(status, json.dumps(body).encode()),
        f"anthropic.APIStatusError: Error code: {status} - {body}",  # SDK 0.x and 1.x.
        f"API Error: {status} {json.dumps(body)}",
        f"HTTP/2 {status}\ncontent-type: application/json\n\n{json.dumps(body, indent=2)}\n",
    ):
        assert sections(check(shown)) == [section], shown


def test_every_error_type_of_the_api_is_tried_above(reference):
    assert {kind for _, kind, _, _ in HTTP_ERRORS} == {e.name for e in reference.error_types}


@pytest.mark.parametrize("kind", ["overloaded_error", "api_error", "timeout_error"])
def test_the_same_type_in_mid_stream_has_another_cause(kind):
    body = error_body(kind, "The upstream gave status 503.")
    stream = wire([*message()[:1], body])
    for shown in (stream, f"anthropic.APIStatusError: {body}"):
        assert sections(check(shown)) == ["error-event"], shown
    raised = raised_by_the_sdk(200, wire([error_body(kind, "No.")]).encode())
    assert sections(check(raised)) == ["error-event"], raised


def test_a_code_in_a_gateways_own_error_is_not_the_responses_status():
    assert sections(check(wire(message()[:1]) + 'data: {"error": {"code": 504}}\n\n')) == []


@pytest.mark.exhaustive
def test_each_exception_that_the_sdk_has_for_a_status_or_an_error_code_gets_one_answer(reference):
    kinds = {error.http: error.name for error in reference.error_types}
    answers = {}
    for status, code in ERROR_CLASSES:
        body = error_body(kinds.get(status, BAD if status < 500 else "api_error"), "No.", code)
        raised = raised_by_the_sdk(status, json.dumps(body).encode())
        [answers[status, code]] = sections(check(raised.splitlines()[-1]))
    own = {key[1]: answer for key, answer in answers.items() if answer != answers[key[0], None]}
    assert own == {
        "enforced_spend_limit_reached": "billing",
        "contract_spend_limit_reached": "billing",
        "thread_not_found": "thread",
        "thread_already_continued": "thread",
        "thread_continue_in_flight": "thread",
    }
    assert "error-event" not in answers.values()


class Tide(pydantic.BaseModel):
    port: str


STREAM = turns("text")[0].body.encode()


@pytest.mark.parametrize(
    ("code", "recording", "section"),
    [
        ("m.stream(**R, temperature=0)", "text", "temperature"),
        ("m.create(**R, top_p=1)", "text", "temperature"),
        ("m.stream(**R).__enter__().get_final_text()", "no-arguments", "wrong-attribute"),
        ("list(m.stream(**R, output_format=Tide).__enter__())", "structured-cut", "stopped-short"),
        ("import json; json.loads('{}{}')", "text", "joined-inputs"),
        ("import jiter; jiter.from_json(b'{}{}')", "text", "joined-inputs"),
        ("'São'.encode()[:2].decode()", "text", "utf-8"),
    ],
)
def test_a_mistake_in_the_program(code, recording, section):
    raised = raised_by_the_sdk(200, turns(recording)[0].body.encode(), code=code)
    assert sections(check(raised)) == [section], raised


def test_a_body_and_its_content_encoding_disagree():
    packed = gzip.compress(STREAM, mtime=0)
    as_text = packed.decode(errors="replace")
    for shown in (
        raised_by_the_sdk(200, packed),
        raised_by_the_sdk(200, STREAM, {"content-encoding": "gzip"}),
        f"Unexpected reply: {packed!r}",
        f"Unexpected reply: {json.dumps(as_text)}",
        as_text,
    ):
        assert sections(check(shown)) == ["compressed"], shown


@pytest.mark.exhaustive
def test_a_client_with_no_key(monkeypatch, tmp_path):
    for name in ("HOME", "XDG_CONFIG_HOME"):  # The SDK also looks for a saved login there.
        monkeypatch.setenv(name, str(tmp_path))
    with serve_bodies("") as server:
        messages = anthropic.Anthropic(base_url=server.url).messages
        said = traceback_of("m.create(**R)", R=REQUEST, m=messages)
        assert server.requests == []
    assert sections(check(said)) == ["api-key"]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("recording", "section"),
    [
        ("cut", "cut-stream"),
        ("error-mid-stream", "error-event"),
        ("refusal", "stopped-short"),
        ("max-tokens-in-text", "stopped-short"),
    ],
)
@pytest.mark.parametrize(
    "snippet",
    [
        "stream_text",
        "assemble_message",
        "count_tokens",
        "raw_sse",
        "tool_arguments",
        "tool_loop",
        "tool_preview",
    ],
)
def test_what_the_snippets_really_print(snippet, recording, section):
    with serve_bodies(turns(recording)[0].body) as server:
        _, said = run_snippet(f"{snippet}.py", server)
    assert sections(check(said)) == [section], said


def test_the_models_own_words_are_no_error_message():
    events = message((TEXT, text("IndexError: list index out of range")))
    assert rules(check(wire(events[:-2]))) == ["ends-early"]


def test_a_message_after_a_broken_stream_is_found_on_its_line():
    report = check(wire(message()[:1]) + "\nhttpx.ReadTimeout: timed out\n")
    assert (report["findings"][-1]["line"], sections(report)) == (5, ["stalls"])


@pytest.mark.parametrize(
    ("said", "rule"),
    [
        ('{"type":"assistant", "message":{"content":[]}, ...}', "claude-code-messages"),
        ('{"contentBlockDelta": {"delta": {"text": "Hi"}}}', "converse-events"),
        ("{ messageStop: { stopReason: 'end_turn' } }", "converse-events"),
    ],
)
def test_another_format_is_named(said, rule):
    assert rules(check(said)) == [rule]
