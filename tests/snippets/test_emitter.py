import json
import re
import runpy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import streamref
from streamref import paths
from tests.reports import rules
from tests.support import REQUEST, run, run_snippet, sdk_message, serve_bodies

emit = runpy.run_path(str(paths.SNIPPETS / "emitter.py"))["emit"]
USAGE = {"input_tokens": 420, "output_tokens": 88}
TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\ufffd"), min_size=1)
CALL = {"calls": [{"id": "call_a", "name": "get_time", "json": ""}]}


def judged(chunks):
    return streamref.check("".join(emit("my-model", chunks)), wire=True)


def test_the_demo_is_complete_and_the_sdk_reads_it():
    with serve_bodies() as unused:
        body, _ = run_snippet("emitter.py", unused)
    report = streamref.check(body, wire=True)
    assert (report["verdict"], rules(report)) == ("complete", ["input-tokens-late"])
    message = sdk_message(body)
    assert message["content"] == [
        {"type": "thinking", "thinking": "I need both tides.", "signature": "c2lnbmF0dXJl"},
        {"type": "text", "text": "I'll check both ports."},
        {"type": "tool_use", "id": "call_a", "name": "get_tide", "input": {"port": "Natal"}},
        {"type": "tool_use", "id": "call_b", "name": "get_tide", "input": {"port": "Recife"}},
    ]
    assert (message["stop_reason"], message["usage"]) == ("tool_use", USAGE)


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(
    st.lists(
        st.just(CALL) | st.dictionaries(st.sampled_from(["thinking", "signature", "text"]), TEXTS)
    )
)
def test_any_order_of_chunks_gives_a_complete_stream(chunks):
    report = judged([*chunks, {"stop_reason": "end_turn", "usage": USAGE}])
    assert report["verdict"] == "complete"
    assert {finding["rule"] for finding in report["findings"]} <= {
        "signature-missing",
        "input-tokens-late",
    }
    for key in ("thinking", "text"):
        emitted = "".join(block.get(key, "") for block in report["messages"][0]["content"])
        assert emitted == "".join(chunk.get(key, "") for chunk in chunks)


@pytest.mark.parametrize(
    ("chunk", "upstream", "sent"),
    [
        (CALL, "end_turn", "tool_use"),
        (CALL, "max_tokens", "max_tokens"),
        ({"text": "Hi"}, "tool_use", "end_turn"),
    ],
)
def test_the_stop_reason_agrees_with_the_content(chunk, upstream, sent):
    report = judged([chunk, {"stop_reason": upstream, "usage": USAGE}])
    assert report["messages"][0]["stop_reason"] == sent


@pytest.mark.parametrize("raises", [False, True])
def test_a_lost_upstream_ends_in_an_error_event(raises):
    def chunks():
        yield {"text": "High tide"}
        if raises:
            raise ConnectionError("a private detail")

    body = "".join(emit("my-model", chunks()))
    report = streamref.check(body)
    assert [finding["rule"] for finding in report["findings"]] == ["error-event", "known-error"]
    assert "message_stop" not in body
    assert "private" not in body


@pytest.mark.parametrize(("damage", "status"), [(str, 0), (str.rstrip, 1)])
def test_the_guides_curl_check_passes_the_emitter_and_fails_a_broken_one(tmp_path, damage, status):
    guides = (
        (paths.DOCS / tag / "guides/gateway.md").read_text("utf-8") for tag in ("en", "pt-BR")
    )
    [recipe] = {re.search(r"(?s)```bash\n(curl .*?)```", guide)[1] for guide in guides}
    (tmp_path / "request.json").write_text(json.dumps(REQUEST | {"stream": True}))
    frames = emit("my-model", [{"text": "High tide"}, {"stop_reason": "end_turn", "usage": USAGE}])
    with serve_bodies(damage("".join(frames))) as server:
        done = run("bash", "-c", recipe, cwd=tmp_path, env={"GATEWAY_URL": server.url})
    assert done.returncode == status, done.stdout + done.stderr
