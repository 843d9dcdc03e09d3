"""Measures the table of what each SDK version does with a broken stream."""

import ast
import json
import re
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from streamref import paths
from streamref.capture.containers.recognise import container_form
from streamref.capture.forms import lines_of, read
from streamref.reference.stored import as_text
from streamref.replay.faults import Fault
from streamref.replay.queued import Response
from streamref.replay.server import ReplayServer
from streamref.stream.shipped import shipped_spec
from tests.conftest import OLDER_SDKS
from tests.support import run, serve_bodies, sse, turns

STORED = paths.DATA / "sdk-behaviour.json"
NOT_RESPONSES = {
    *(
        "archive-damaged",
        "body-not-saved",
        "claude-code-messages",
        "details-hidden",
        "escaped-text",
    ),
    *("known-error", "python-repr", "requests-interleaved", "sdk-debug-log", "shortened"),
    *("text-skipped", "data-reprinted", "text-unread", "fault-unproven", "order-unknown"),
    *("converse-events", "spaces-uncertain"),
}
ASKS_FOR_TOOLS = '"stop_reason":"tool_use"'


def example(rule):
    return (paths.EXAMPLES / f"{rule}.txt").read_bytes().decode()


def as_sent(source):
    for response in read(source, lines_of(source), shipped_spec(), wire=False):
        head = response.head
        # The SDK would otherwise wait for the retry-after of a 429, and take the next example.
        headers = {"content-type": "text/event-stream", "x-should-retry": "false"}
        headers |= head.headers if head else {}
        yield Response.of_body(
            response.body(), head.status if head else 200, tuple(headers.items())
        )


def as_responses():
    """Each example that is a response, as a server would send it. A log or a paste is not one."""
    found = {}
    for file in sorted(paths.EXAMPLES.glob("*.txt")):
        source = file.read_bytes()
        if source.startswith(b"HTTP/"):
            [found[file.stem]] = as_sent(source)
        elif source.startswith(b"b'"):
            chunks = map(ast.literal_eval, source.decode().splitlines())
            headers = ("content-type", "text/event-stream"), ("x-should-retry", "false")
            found[file.stem] = Response.of_body(b"".join(chunks), 200, headers)
        elif file.stem not in NOT_RESPONSES and not container_form(source):
            found[file.stem] = Response.of_body(source)
    return found


def fallback_after_a_call():
    """One model asks for Natal's tide and then refuses. The next model asks for Recife's."""
    frames = turns("parallel-tools")[0].frames
    at = next(i for i, frame in enumerate(frames) if '"index":2' in frame)
    block = {"type": "fallback", "from": {"model": "first"}, "to": {"model": "second"}}
    fallback = sse(
        {"type": "content_block_start", "index": 2, "content_block": block},
        {"type": "content_block_stop", "index": 2},
    )
    return "".join(frames[:at]) + fallback + "".join(frames[at:]).replace('"index":2', '"index":3')


def case_servers():
    text, [calls] = turns("text"), turns("parallel-tools")
    return {
        "error-event": ReplayServer(text, Fault("error")),
        **{
            kind: ReplayServer(text, Fault(kind))
            for kind in ("cut", "drop", "stall", "stall-pings", "bytes")
        },
        "empty-body": serve_bodies(""),
        "no-event-lines": serve_bodies(re.sub(r"(?m)^event: .*\n", "", text[0].body)),
        **{
            rule: serve_bodies(example(rule))
            for rule in ("unknown-event", "delta-without-start", "index-reused")
        },
        "cut-tool-json": ReplayServer(turns("max-tokens-in-tool")),
        "tool-runner": ReplayServer(turns("max-tokens-in-tool", "text")),
        "invalid-tool-json": serve_bodies(
            turns("parallel-tools")[0].body.replace(r': \"Na"', ': Na"')
        ),
        "runner-cut-json": serve_bodies(example("tool-input-invalid")),
        "runner-no-message-stop": serve_bodies("".join(calls.frames[:-1])),
        "runner-eager": serve_bodies(calls.body.replace(ASKS_FOR_TOOLS, '"stop_reason":"refusal"')),
        "runner-fallback": serve_bodies(fallback_after_a_call()),
        "output-format": ReplayServer(turns("structured-cut")),
        "iterations": ReplayServer(turns("compaction")),
        "auto-resume": ReplayServer(turns("resume")),
        "model-dump": ReplayServer(text),
    }


def measure(python):
    responses = as_responses()
    rules = list(responses)
    with ExitStack() as stack:
        cases = {case: stack.enter_context(server) for case, server in case_servers().items()}
        examples = stack.enter_context(ReplayServer(list(responses.values())))
        plan = {
            "cases": {case: server.url for case, server in cases.items()},
            "examples": {"url": examples.url, "rules": rules},
        }
        probe = run(python, Path(__file__).with_name("probe.py"), input=json.dumps(plan))
    assert probe.returncode == 0, probe.stderr
    # The client keeps its default retries, and none of these failures sets them off.
    assert len(examples.requests) == len(rules)
    not_once = {case for case, server in cases.items() if len(server.requests) != 1}
    assert not_once <= {"tool-runner", "runner-eager", "auto-resume"}
    return json.loads(probe.stdout)


@pytest.mark.exhaustive
@pytest.mark.stored
def test_the_stored_column_is_what_this_sdk_does(sdk_python, matches_stored):
    measured = measure(sdk_python)
    stored = json.loads(STORED.read_bytes())
    version = measured["version"]
    current = version if sdk_python == Path(sys.executable) else stored["versions"][-1]
    table = {"versions": [*OLDER_SDKS, current]}
    assert version in table["versions"]
    for part in ("cases", "examples"):
        table[part] = {}
        for name, result in measured[part].items():
            row = stored[part].get(name, {}) | {version: result}
            table[part][name] = {key: row[key] for key in table["versions"] if key in row}
    matches_stored(STORED, as_text(table))
