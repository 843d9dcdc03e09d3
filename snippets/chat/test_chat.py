"""The chat's tests. They need no key: install streamref for `anthropic_replay`, and run pytest.

The fixture answers in the API's place. It also fails a test that sends back an invalid history.
"""

import asyncio
import json
import socket
import threading
import time
from contextlib import contextmanager

import httpx2
import pytest
import uvicorn

import app
import store
import turn

ANSWER = "High tide in Natal is at 13:20, and the water is lowest at about 19:35."
THINKING = {"type": "thinking", "thinking": "I need the tide table.", "signature": "c2lnbmVk"}
CALL = {"type": "tool_use", "name": "get_tide", "input": {"port": "Natal"}}
ENDINGS = ("done", "stopped", "error")


@pytest.fixture(scope="module")
def url():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = app.Server(uvicorn.Config(app.app, log_level="warning"))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def api(anthropic_replay, monkeypatch, tmp_path):
    monkeypatch.setattr(turn.random, "uniform", lambda *_: 0)  # No wait before a retry.
    monkeypatch.setattr(store, "DATABASE", tmp_path / "chat.db")
    return anthropic_replay


@pytest.fixture
def ran(monkeypatch):
    """The port of each call that ran. The call for Recife never ends."""
    ports = []

    async def get_tide(port="a default"):
        ports.append(port)
        if port == "Recife":
            await asyncio.Event().wait()
        return "13:20"

    monkeypatch.setitem(turn.FUNCTIONS, "get_tide", get_tide)
    return ports


@pytest.fixture
def visitor(url, api):
    with browser(url) as client:
        yield client


@contextmanager
def browser(url):
    # The server is plain HTTP, and loading certificates would take longer than most tests.
    with httpx2.Client(base_url=url, timeout=60, trust_env=False, verify=False) as client:
        client.get("/")
        yield client


def follow(visitor, until=lambda event: event["type"] in ENDINGS):
    """What a page that opens now is sent, up to the moment when `until` fits the last event."""
    events = []
    with visitor.stream("GET", "/events") as response:
        for line in response.iter_lines():
            if line.startswith("data:"):
                event = json.loads(line.removeprefix("data:"))
                events = event["events"] if event["type"] == "chat" else [*events, event]
                if not events or until(events[-1]):
                    break
    return events


def send(visitor, text="Tide?"):
    visitor.post("/ask", json={"text": text}).raise_for_status()


def ask(visitor, text="Tide?"):
    """The whole chat, as a reload shows it after this question's turn."""
    send(visitor, text)
    follow(visitor)
    return follow(visitor)


def shown(events, kind="text"):
    return "".join(event["text"] for event in events if event["type"] == kind)


def next_messages(api, visitor):
    """The history that the next question goes with."""
    api.reply("Yes.")
    assert ask(visitor, "Sure?")[-1]["type"] == "done"
    return api.requests[-1]["messages"][:-1]


def wait_for(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def test_a_turn_with_a_tool_goes_back_whole(api, visitor):
    hidden = {"type": "redacted_thinking", "data": "aGlkZGVu"}
    usage = {"input_tokens": 10, "cache_read_input_tokens": 90, "output_tokens": 7}
    first = api.reply([THINKING, hidden, CALL], usage=usage)
    api.reply(ANSWER)

    events = ask(visitor)

    assert (shown(events, "thinking"), shown(events)) == (THINKING["thinking"], ANSWER)
    assert [e["state"] for e in events if e["type"] == "tool"] == ["waiting", "running", "done"]
    assert {"type": "usage", "input": 100, "output": 7} in events
    assert THINKING["signature"] not in str(events) and hidden["data"] not in str(events)
    _, call, results, answer = next_messages(api, visitor)
    assert call["content"] == first["content"]
    assert results["content"][0]["content"] == "13:20"
    assert answer["content"][0]["text"] == ANSWER


@pytest.mark.parametrize("fault", ["cut", "drop", "error"])
def test_a_retry_withdraws_the_half_answer_and_repeats_no_tool(api, visitor, ran, fault):
    api.reply([CALL])
    api.reply("This attempt breaks before it gets to its end.", fault=fault)
    api.reply(ANSWER)

    assert shown(ask(visitor)) == ANSWER
    assert ran == ["Natal"]
    assert api.requests[1] == api.requests[2]


def test_retries_come_to_an_end(api, visitor):
    for _ in range(turn.MAX_RETRIES + 1):
        api.reply(ANSWER, fault="cut")

    events = ask(visitor)

    assert (shown(events), shown(events, "error")) == ("", "The answer was cut.")
    assert next_messages(api, visitor) == []


@pytest.mark.parametrize("reason", ["max_tokens", "refusal", "end_turn", "pause_turn"])
def test_no_tool_runs_unless_the_response_stopped_for_it(api, visitor, ran, reason):
    api.reply([CALL], stop_reason=reason)

    assert ask(visitor)[-1]["type"] == "error"
    assert ran == []
    assert next_messages(api, visitor) == []


def test_no_tool_runs_from_a_stream_that_lacks_only_its_last_event(api, visitor, ran):
    api.reply([CALL], fault="cut", after=1000)
    api.reply(ANSWER)

    assert shown(ask(visitor)) == ANSWER
    assert ran == []


@pytest.mark.parametrize("text", ['{"port": "Nat', '{"port": Natal}', '{"port": NaN}'])
def test_no_tool_runs_on_invalid_json(api, visitor, ran, text):
    api.reply(
        [{"type": "tool_use", "name": "get_tide", "partial_json": text}], stop_reason="tool_use"
    )
    api.reply(ANSWER)

    assert shown(ask(visitor)) == ANSWER
    assert ran == []


@pytest.mark.parametrize("change", [{"input": {"port": "Atlantis"}}, {"name": "find_Atlantis"}])
def test_a_tool_that_raises_or_is_gone_gets_an_error_result(api, visitor, change):
    api.reply([CALL | change | {"toolset_name": "tides"}])
    api.reply("I know no such port.")

    assert [e["state"] for e in ask(visitor) if e["type"] == "tool"][-1] == "failed"
    [result] = api.requests[1]["messages"][-1]["content"]
    assert result["is_error"] and "Atlantis" in result["content"]
    assert result["toolset_name"] == "tides"


def test_an_error_event_that_would_come_again_is_not_retried(api, visitor):
    api.reply(ANSWER, fault="error", error_type="invalid_request_error")

    events = ask(visitor)

    assert [event["type"] for event in events] == ["question", "error"]


def test_a_refusal_after_a_tool_keeps_the_record_of_the_call(api, visitor):
    api.reply([{"type": "text", "text": "Let me look."}, CALL])
    api.reply("To open the lock", stop_reason="refusal")

    assert shown(ask(visitor)) == "Let me look."
    *_, last = next_messages(api, visitor)
    assert last["content"][0]["content"] == "13:20"


def test_a_reload_goes_on_with_no_second_request(api, visitor):
    api.reply(ANSWER, delay=0.03)
    send(visitor)

    follow(visitor, until=lambda event: event["type"] in ("text", *ENDINGS))

    assert shown(follow(visitor)) == ANSWER
    assert len(api.requests) == 1


def test_stop_closes_the_request_and_a_second_send_is_refused(api, visitor):
    api.reply(ANSWER, fault="stall")
    send(visitor)
    follow(visitor, until=lambda event: event["type"] == "text")
    assert visitor.post("/ask", json={"text": "Again?"}).status_code == 409
    assert visitor.post("/clear").status_code == 409

    visitor.post("/stop")

    wait_for(lambda: api.calls[0].client_left)
    assert follow(visitor)[-1]["type"] == "stopped"
    assert next_messages(api, visitor) == [{"role": "user", "content": "Tide?"}]


def test_stop_before_the_first_event(api, visitor):
    api.reply(ANSWER, fault="stall", after=0)
    send(visitor)
    wait_for(lambda: api.requests)

    visitor.post("/stop")

    wait_for(lambda: api.calls[0].client_left)
    assert [event["type"] for event in follow(visitor)] == ["question", "stopped"]


def test_during_a_tool_the_saved_history_says_what_is_known(api, visitor, ran):
    api.reply([CALL | {"input": {"port": port}} for port in ("Natal", "Recife", "São Luís")])
    send(visitor)
    wait_for(lambda: "Recife" in ran)
    left_by_a_crash = store.load(visitor.cookies["visitor"]).history["messages"]

    visitor.post("/stop")

    assert next_messages(api, visitor) == left_by_a_crash
    results = [result["content"] for result in left_by_a_crash[-1]["content"]]
    assert results == ["13:20", turn.INTERRUPTED, turn.NOT_RUN]
    assert ran == ["Natal", "Recife"]


def test_pings_do_not_hold_a_turn_open_for_ever(api, visitor, monkeypatch):
    monkeypatch.setattr(app, "DEADLINE_SECONDS", 0.3)
    api.reply(ANSWER, fault="stall-pings")
    api.allow_unused = True  # On a slow machine the deadline can pass before the request.

    events = ask(visitor)

    assert (shown(events), events[-1]["type"]) == ("", "error")


def test_a_refusal_leaves_the_screen_and_the_history(api, visitor):
    api.reply([THINKING, {"type": "text", "text": "To open the lock"}], stop_reason="refusal")

    assert [event["type"] for event in ask(visitor)] == ["question", "error"]
    assert next_messages(api, visitor) == []


def test_an_answer_cut_by_max_tokens_is_not_done(api, visitor):
    api.reply("High tide is", stop_reason="max_tokens")

    events = ask(visitor)

    assert (shown(events), shown(events, "error")) == ("", "The answer stopped short: max_tokens.")
    assert next_messages(api, visitor) == []


def test_a_rejected_question_does_not_spoil_the_chat(api, visitor):
    api.error(400, "prompt is too long")

    assert ask(visitor)[-1]["type"] == "error"
    assert next_messages(api, visitor) == []


@pytest.mark.parametrize("content", [[], [{"type": "text", "text": "\n"}], [THINKING]])
def test_an_empty_answer_is_not_sent_back(api, visitor, content):
    api.reply(content)

    assert ask(visitor)[-1]["type"] == "done"
    assert next_messages(api, visitor) == [{"role": "user", "content": "Tide?"}]


@pytest.mark.parametrize(("reason", "kept"), [("end_turn", 3), ("refusal", 0)])
def test_a_paused_response_is_kept_only_with_its_end(api, visitor, reason, kept):
    paused = api.reply("I am still looking.", stop_reason="pause_turn")
    api.reply("This attempt breaks before it gets to its end.", fault="cut")
    api.reply(ANSWER, stop_reason=reason)

    assert shown(ask(visitor)) == ("I am still looking." + ANSWER if kept else "")
    assert api.requests[1]["messages"][-1] == {"role": "assistant", "content": paused["content"]}
    assert len(next_messages(api, visitor)) == kept


def test_a_saved_chat_keeps_its_prompt_and_tools_until_it_is_cleared(api, visitor, monkeypatch):
    api.reply([THINKING, {"type": "text", "text": ANSWER}])
    ask(visitor)
    monkeypatch.setattr(turn, "SYSTEM", "Answer in verse.")
    monkeypatch.setattr(turn, "TOOLS", [])

    assert len(next_messages(api, visitor)) == 2
    visitor.post("/clear")
    assert next_messages(api, visitor) == []

    first, saved, cleared = ((request["system"], request["tools"]) for request in api.requests)
    assert first == saved != cleared == ("Answer in verse.", [])


def test_a_visitor_cannot_read_or_stop_the_chat_of_another(url, api, visitor):
    api.reply(ANSWER, fault="stall")
    send(visitor)
    follow(visitor, until=lambda event: event["type"] == "text")

    with browser(url) as other:
        assert follow(other) == []
        other.post("/stop")
        assert next_messages(api, other) == []
        other.cookies.clear()
        assert other.get("/events").status_code == 422

    assert not api.calls[0].client_left
    visitor.post("/stop")
    assert shown(follow(visitor), "question") == "Tide?"


@pytest.mark.parametrize("text", ["", " \n", "a" * 10_001], ids=["empty", "blank", "long"])
def test_a_bad_question_is_refused(visitor, text):
    assert visitor.post("/ask", json={"text": text}).status_code == 422
