"""What `watch` says of a response, what it saves, and what `check` and replay make of that file."""

import gzip
import json
import random
import zlib
from dataclasses import replace
from pathlib import Path

import click
import pytest

from streamref import check
from streamref.relay import call as call_module
from streamref.relay.report import report
from streamref.replay.server import ReplayServer
from streamref.replay.sources.recording import responses_of
from tests.relay.scripted import (
    BODY,
    FRAMES,
    HALF,
    HEALTHY,
    KEY,
    LAST_CHUNK,
    STREAM_HEAD,
    WAIT,
    body_of,
    call_for,
    chunk,
    close,
    connect,
    error,
    received,
    relaying,
    request,
    whole,
)
from tests.support import REPORTED, ROOT

SSE, JSON = "content-type: text/event-stream", "content-type: application/json"
MESSAGE = json.dumps(check(BODY)["messages"][0]).encode()


@pytest.fixture
def watched(tmp_path):
    """Gives the lines of the report on a script, and the file that was saved."""

    def run(script, sent=None, path=""):
        said = report(call_for(script, sent, path), "http://up", tmp_path)
        return click.unstyle(said).split("\n"), next(tmp_path.iterdir(), None)

    return run


def test_a_healthy_response_takes_one_line(watched):
    [line], file = watched(HEALTHY)
    assert line.startswith("watch #1: complete, end_turn, req_1, headers 0.")
    said = ("first content", "longest silence", "ended by the server", f"saved as {file}")
    assert all(part in line for part in said) and file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_the_guide_shows_what_watch_prints(language):
    start = len(b"".join(FRAMES[:4]))
    healthy = replace(call_for(HEALTHY), headers_at=0.41, ended_at=2.1)
    healthy.chunks = [(0.62, start), (2.1, len(BODY) - start)]
    stalled = call_for((STREAM_HEAD.replace(b"req_1", b"req_2"), *HALF[1:]))
    stalled = replace(stalled, number=2, headers_at=0.38, chunks=[(0.55, start)], ended_at=40.55)
    guide = (ROOT / "docs" / language / "guides" / "watch.md").read_text("utf-8")
    for call in (healthy, stalled):
        assert click.unstyle(report(call, "http://up", None)) in guide.replace("\n    ", " ")


CASES = {
    "healthy": (HEALTHY, "complete", [], "end"),
    "left-after-the-last-event": (HEALTHY[:-1], "complete", [], "end"),
    "cut": ((*HALF, LAST_CHUNK), "incomplete", ["ends-early"], "end"),
    "drop": ((*HALF, close), "incomplete", ["connection-dropped", "ends-early"], "drop"),
    "left": (HALF, "incomplete", ["client-left"], "client-left"),
    "left-in-an-event": (
        (*HALF, chunk(b"event: con")),
        "incomplete",
        ["client-left"],
        "client-left",
    ),
    "no-response": ((close,), "incomplete", ["connection-dropped", "ends-early"], "drop"),
    "429": (
        (error(429, "Slow.", "retry-after: 7"),),
        "incomplete",
        ["http-error", "known-error"],
        "end",
    ),
    "wrong-type": ((whole(200, BODY, JSON),), None, ["content-type-wrong"], "end"),
    "not-utf-8": ((whole(200, BODY.replace(b"tide", b"\xe9"), SSE),), None, None, "end"),
}


@pytest.mark.parametrize(("script", "verdict", "rules", "ending"), CASES.values(), ids=CASES)
def test_check_agrees_on_the_file_and_replay_serves_it_as_it_came(
    watched, script, verdict, rules, ending
):
    (first, *details), file = watched(script)
    judged, original = check(file.read_bytes()), call_for(script)
    found = sorted({f["rule"] for f in judged["findings"]})
    assert first.startswith(f"watch #1: {verdict or judged['verdict']}, ")
    assert verdict in (None, judged["verdict"]) and rules in (None, found)
    assert all(rule in "".join(details) for rule in found)

    with ReplayServer(responses_of(str(file))) as server, relaying(server.url) as relay:
        with connect(relay.url) as client:
            client.sendall(request())
            received(client, len(original.body) if ending == "client-left" else None)
            if ending != "client-left":
                replayed = relay.calls.get(timeout=WAIT)
        if ending == "client-left":
            replayed = relay.calls.get(timeout=WAIT)
            assert server.client_left.wait(WAIT)
    assert (replayed.status, replayed.body, replayed.ending) == (
        original.status,
        original.body,
        ending,
    )
    assert original.status != 429 or replayed.header("retry-after") == "7"


@pytest.mark.matrix
@pytest.mark.parametrize("file", sorted(REPORTED.rglob("*.sse")), ids=lambda file: file.name)
def test_a_reported_body_gets_the_verdict_that_it_gets_with_its_headers(watched, file):
    body = file.read_bytes()
    (first, *_), saved = watched((whole(200, body, SSE),))
    verdict = check(b"HTTP/1.1 200 OK\r\n%b\r\n\r\n%b" % (SSE.encode(), body), wire=True)["verdict"]
    assert first.startswith(f"watch #1: {verdict}, ")
    assert [r.body.encode(errors="surrogateescape") for r in responses_of(str(saved))] == [body]


def test_replay_keeps_the_times_only_if_asked(watched):
    _, file = watched((0.02, *HALF, 0.02, *HEALTHY[len(HALF) :]))
    times = json.loads(file.read_bytes())["log"]["entries"][0]["_streamref"]
    [response] = responses_of(str(file), pace=True)
    assert times["headers_at"] >= 0.02 and times["ended_at"] >= 0.04
    assert response.pace == (
        times["headers_at"],
        tuple(map(tuple, times["chunks"])),
        times["ended_at"],
    )
    assert responses_of(str(file))[0].pace is None


def test_a_message_that_was_not_streamed_is_no_fault(watched):
    [line], file = watched((whole(200, MESSAGE, JSON, "request-id: req_1"),), request(body=b"{}"))
    assert line.startswith("watch #1: not streamed, end_turn, req_1, HTTP 200 at ")
    assert responses_of(str(file))[0].body.encode() == MESSAGE
    assert line.endswith(f"saved as {file}") and check(file.read_bytes())["verdict"] == "complete"


def test_a_message_that_the_server_cut_is_not_the_clients_mistake(watched):
    (first, why), _ = watched((whole(200, MESSAGE[:-9], JSON),), request(body=b"{}"))
    assert "not streamed, no stop reason" in first and "before its JSON was whole" in why


def test_a_stream_that_nobody_asked_for_is_named(watched):
    [line], _ = watched(HEALTHY, request(body=b'{"messages": []}'))
    assert "did not ask for a stream" in line


@pytest.mark.parametrize(("seconds", "ending"), [(0.01, "end"), (5, "stall")])
def test_a_response_that_is_held_open_after_its_last_event(tmp_path, seconds, ending):
    call = call_for(HEALTHY[:-1])
    call.ended_at = call.last_heard_at + seconds
    said = report(call, "http://up", tmp_path)
    [response] = responses_of(str(next(tmp_path.iterdir())))
    assert ("kept the response open" in said, response.ending) == (ending == "stall", ending)


def test_half_a_message_is_a_drop_and_not_the_clients_mistake(watched):
    [line], _ = watched((whole(200, MESSAGE, JSON)[:-9], close), request(body=b"{}"))
    assert "not streamed, no stop reason" in line and "connection dropped" in line


def test_a_message_in_place_of_the_stream_that_was_asked_for_is_the_servers_fault(watched):
    (first, why), file = watched((whole(200, MESSAGE, JSON),))
    assert first.startswith(f"watch #1: {check(file.read_bytes())['verdict']}, ")
    assert "asked for a stream, but the server" in why and "complete" not in first


def test_other_traffic_is_named_and_not_saved(watched):
    lines, file = watched((whole(200, b"{}", JSON),), request("/v1/models?limit=1", "GET", b""))
    assert (len(lines), file) == (1, None)
    assert lines[0].startswith("watch #1: GET /v1/models, HTTP 200 at ")


def test_a_stream_is_judged_whatever_its_path(watched):
    assert "complete" in watched(HEALTHY, request("/chat"))[0][0]


def test_the_stream_of_another_api_is_not_blamed(watched):
    body = b'data: {"object": "chat.completion.chunk", "choices": []}\n\ndata: [DONE]\n\n'
    [line], file = watched((whole(200, body, SSE),), request("/v1/chat/completions"))
    assert line.startswith("watch #1: POST /v1/chat/completions, HTTP 200") and file is None
    assert "unreadable" in watched((whole(200, body, SSE),))[0][0]


@pytest.mark.parametrize(
    ("packed", "encoding", "verdict"),
    [
        (b"".join(map(gzip.compress, FRAMES)), "gzip", "complete"),
        (zlib.compress(BODY), "deflate", "complete"),
        (zlib.compress(BODY, wbits=-zlib.MAX_WBITS), "deflate", "complete"),
        (gzip.compress(BODY)[:-8], "gzip", "incomplete"),
    ],
    ids=["a-file-for-each-event", "zlib", "bare-deflate", "no-trailer"],
)
def test_compression_is_read_as_the_sdk_reads_it(watched, packed, encoding, verdict):
    (first, *details), file = watched((whole(200, packed, SSE, f"content-encoding: {encoding}"),))
    assert first.startswith(f"watch #1: {verdict}, end_turn")
    assert check(file.read_bytes())["verdict"] == verdict
    assert ("stops short" in "".join(details)) == (verdict == "incomplete")


def test_a_compressed_stream_is_read_chunk_by_chunk(watched):
    packer = zlib.compressobj(wbits=31)
    pieces = [packer.compress(frame) + packer.flush(zlib.Z_SYNC_FLUSH) for frame in FRAMES]
    head = STREAM_HEAD.replace(b"\r\n\r\n", b"\r\nContent-Encoding: gzip\r\n\r\n")
    [line], file = watched((head, *map(chunk, [*pieces, packer.flush()]), LAST_CHUNK))
    [response] = responses_of(str(file), pace=True)
    assert ("complete" in line, response.body.encode()) == (True, BODY)
    assert response.pace and "content-encoding" not in dict(response.headers)


@pytest.mark.parametrize(
    ("body", "encoding", "said"),
    [
        (BODY, "gzip", "says gzip, and it is not"),
        (BODY, "br", "compressed with br"),
        (BODY * 9, "identity", "it is over "),
        (gzip.compress(BODY * 9), "gzip", "it is over "),
    ],
    ids=["not-gzip", "brotli", "large", "large-once-unpacked"],
)
def test_a_body_that_cannot_be_read_gets_no_verdict(watched, monkeypatch, body, encoding, said):
    monkeypatch.setattr(call_module, "MAX_BYTES", 2 * len(BODY))
    (first, why), file = watched((whole(200, body, SSE, f"content-encoding: {encoding}"),))
    assert (first.startswith("watch #1: HTTP 200"), said in why, file) == (True, True, None)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_no_key_is_printed_or_saved(watched, pack):
    secrets = [KEY, "bearer-secret", "query/secret", "query%2Fsecret", "gateway-secret"]
    quoted = {"type": "error", "error": {"type": "x", "message": f"Bad: {' '.join(secrets)}"}}
    headers = [JSON, f"request-id: {KEY}", "set-cookie: a=cookie-secret"]
    headers += ["content-encoding: gzip"] * (pack is not bytes)
    packed = whole(401, pack(json.dumps(quoted).encode()), *headers)
    sent = request(
        f"/{KEY}/v1/messages?key=query%2Fsecret",
        body=b'{"system": "prompt-secret"}',
        headers=["Authorization: Bearer bearer-secret", "X-Gateway-Token: gateway-secret"],
    )
    middle = packed.find(KEY.encode(), -200) + 5
    lines, file = watched((packed[:middle], 0.01, packed[middle:]), sent)
    everything = "".join(lines) + file.read_text("utf-8")
    assert "Bad: ***" in lines[1]
    assert KEY not in everything and "secret" not in everything
    assert check(file.read_bytes())["timing"]


SECRET_PATH = "/anthropic/path-secret-0123"
SECRET_REQUEST = request(
    body=json.dumps(
        {
            "stream": True,
            "api_key": "body-secret",
            "mcp_servers": [
                {"url": "https://mcp.example/s/url-secret/sse", "authorization_token": "mcp/secret"}
            ],
        }
    ).encode(),
    headers=['Cookie: session=cookie-secret==; other="second-secret"'],
)
ECHO = json.dumps(f"{SECRET_REQUEST.decode()} at {SECRET_PATH}, so path-secret-0123 is unknown")
ECHOED = f'{{"type": "error", "error": {{"type": "api_error", "message": {ECHO}}}}}'.encode()
SORTED = f'{{"error": {{"message": {ECHO}, "input": {{"type": "message"}}}}}}'.encode()


@pytest.mark.parametrize(
    "response",
    [
        whole(
            400, ECHOED, JSON, "x-echo: cookie-secret== mcp%2Fsecret", "x-auth-token: new-secret"
        ),
        whole(400, ECHOED.replace(b"/", b"\\/").replace(b"=", b"\\u003d"), JSON),
        whole(502, b"<pre>%b</pre>" % SECRET_REQUEST.replace(b"/s", b"&#x2F;s")),
        whole(200, SORTED, JSON),
        whole(200, body_of(HALF) + b"event: error\ndata: %b\n\n" % ECHOED, SSE),
        whole(200, body_of(HALF)[:-1] + b"event: error\ndata: %b" % ECHOED, SSE),
        whole(200, (body_of(HALF) + b"event: error\ndata: " + ECHOED).replace(b"\n", b"\r"), SSE),
        whole(200, body_of(HALF) + b"data: %b\n\n" % SORTED, SSE),
    ],
    ids=["json", "escaped", "page", "status-200", "event", "no-blank-line", "cr", "no-name"],
)
def test_an_error_that_echoes_the_request_shows_no_secret(watched, response):
    lines, file = watched((response,), SECRET_REQUEST, SECRET_PATH)
    everything = "".join(lines) + file.read_text("utf-8")
    assert "***" in everything and "secret" not in everything and KEY not in everything


ADVICE = BODY.replace(b"High tide", b'Run `ollama pull`, or {\\"type\\": \\"error\\"}')


@pytest.mark.parametrize("key", [b"ollama", b"message", b"stream", b"content_block"])
@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (ADVICE, SSE),
        (ADVICE[: ADVICE.index(b" pull")], SSE),
        (json.dumps(check(ADVICE)["messages"][0], indent=2, sort_keys=True).encode(), JSON),
        (json.dumps({"error": None} | check(ADVICE)["messages"][0]).encode(), JSON),
    ],
    ids=["stream", "cut", "message", "null-error"],
)
def test_what_the_model_wrote_is_saved_as_it_came(watched, body, kind, key):
    _, file = watched((whole(200, body, kind),), request().replace(KEY.encode(), key))
    [saved] = responses_of(str(file))
    assert b"ollama" in body and saved.body.encode() == body
    assert f"content-type: {dict(saved.headers)['content-type']}" == kind


def test_a_key_is_masked_before_a_long_text_is_shortened(watched):
    key = "sk-ant-" + "secret" * 17
    sent = request(f"/{key}/v1/models").replace(KEY.encode(), key.encode())
    [line], _ = watched((whole(404, b"", f"request-id: for-{key}"),), sent)
    assert "for-***" in line and "secret" not in line


def test_a_servers_text_stays_text(watched):
    lines, _ = watched((error(500, "\x1b]0;x\x07\n::error::x", "request-id: \x1b]0;x\x07"),))
    assert "".join(lines).isprintable() and not any(ln.lstrip().startswith("::") for ln in lines)


def test_a_signed_request_that_is_refused_says_why(watched):
    sent = request("/model/m/invoke", headers=["Authorization: AWS4-HMAC-SHA256 Signature=0"])
    assert "is signed" in watched((whole(403, b""),), sent)[0][1]


def test_a_full_disk_leaves_the_report_and_no_half_file(watched, monkeypatch):
    def fill(file, data):
        file.write_text("{")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    (first, why), file = watched(HEALTHY)
    assert ("complete" in first, "No space left" in why, file) == (True, True, None)


def test_a_damaged_response_never_breaks_the_report(tmp_path):
    dice, call = random.Random(0), call_for(HEALTHY)
    for _ in range(30):
        call.body = bytearray(BODY)
        for _ in range(5):
            call.body[dice.randrange(len(BODY))] = dice.choice(b'\n\r"{}\xff\x00:1')
        first = click.unstyle(report(call, "http://up", tmp_path))
        [file] = tmp_path.iterdir()
        assert first.startswith(f"watch #1: {check(file.read_bytes())['verdict']}, ")
