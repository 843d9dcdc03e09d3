"""The judge of agents, on agents that use the real SDK in this process."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

import anthropic
import httpx2
import pytest

from streamref.errors import StreamrefError
from streamref.probe.cases import AGENT_CASES
from streamref.probe.program.call import Call
from streamref.probe.program.trial import Trial
from tests.probe.programs import SPEC, outcomes, results
from tests.support import REQUEST

CALL = Call("note", {"port": "Natal", "text": "High tide is at 6:42 today"})
CASES = {case.name: case for case in AGENT_CASES}
NOTE = {"name": "note", "input_schema": {"type": "object"}}
SEARCH = {"type": "web_search_20250305", "name": "web_search"}
MUST_NOT_RUN = [case.name for case in AGENT_CASES if case.must == "not-run"]


@cache
def _client():
    return anthropic.Anthropic(api_key="dummy", base_url="http://127.0.0.1:1", max_retries=0)


def client_of(trial):
    def answer(request):
        sent = trial.handle("POST", request.url.path, request.headers, request.content).answer
        if not sent.status:
            raise httpx2.RemoteProtocolError("dropped")
        return httpx2.Response(sent.status, headers=sent.headers, text="".join(sent.frames))

    return _client().with_options(http_client=httpx2.Client(transport=httpx2.MockTransport(answer)))


@dataclass
class Agent:
    """A careful tool loop, unless it is given a fault."""

    fault: str = ""
    options: dict = field(default_factory=lambda: {"tools": [NOTE, SEARCH]})
    streams: bool = True
    attempts: int = 1
    history: list = field(default_factory=list)
    # Changes the blocks that it sends back.
    edit: object = None

    def __call__(self, trial):
        self.client = client_of(trial)
        messages = [*self.history, *REQUEST["messages"]]
        try:
            return 0, self.loop(messages)
        except (anthropic.APIError, RuntimeError):
            if self.fault == "starts over" and len(messages) > 1:
                return 0, self.loop(list(REQUEST["messages"]))
            return int(self.fault != "hides errors"), ""

    def loop(self, messages):
        while True:
            message, inputs = self.ask_until_whole(messages)
            blocks = [block.to_dict() for block in message.content]
            reason = message.stop_reason
            if reason == "end_turn" or (reason == "pause_turn" and self.fault == "ends on a pause"):
                return "".join(block.get("text", "") for block in blocks)
            if reason == "max_tokens" and blocks[-1].get("input") == {}:
                reason = "no arguments"
            if reason not in ("tool_use", "pause_turn") and self.fault != f"runs on {reason}":
                raise RuntimeError(reason)
            kept = [b for b in blocks if b.get("text") != "" or self.fault == "keeps empty text"]
            messages.append({"role": "assistant", "content": (self.edit or list)(kept)})
            kinds = ["tool_use", *["server_tool_use"] * (self.fault == "answers the server")]
            calls = [(n, b) for n, b in enumerate(blocks) if b["type"] in kinds]
            calls = calls[: 1 if self.fault == "answers one call" else None]
            if reason != "pause_turn":
                answers = [self.result(call, inputs[index]) for index, call in calls]
                messages.append({"role": "user", "content": answers})

    def ask_until_whole(self, messages):
        for _ in range(self.attempts - 1):
            try:
                return self.ask(messages)
            except (anthropic.APIError, RuntimeError):
                pass
        return self.ask(messages)

    def ask(self, messages):
        request, inputs = REQUEST | self.options | {"messages": messages}, defaultdict(str)
        if not self.streams:
            return self.client.messages.create(**request), inputs
        with self.client.messages.stream(**request) as stream:
            for event in stream:
                if event.type == "content_block_delta" and event.delta.type == "input_json_delta":
                    inputs[event.index] += event.delta.partial_json
            message = stream.get_final_message()
        if event.type != "message_stop":
            if self.fault != "runs on a cut":
                raise RuntimeError("cut")
            message.stop_reason = "tool_use"
            inputs.clear()
        if self.fault in ("trusts the helper", f"runs on {message.stop_reason}"):
            inputs.clear()
        return message, inputs

    def result(self, call, text):
        result = {"type": "tool_result", "tool_use_id": call["id"]}
        try:
            json.loads(text or "{}")
        except ValueError:
            return result | {"content": "Invalid JSON", "is_error": True}
        refused = {"is_error": True} if self.fault == "has a broken tool" else {}
        return result | {"content": f"Noted {call['input']}"} | refused


def keeping(test):
    return Agent(edit=lambda blocks: list(filter(test, blocks)))


def changing(kind, **fields):
    return Agent(edit=lambda blocks: [b | fields if b["type"] == kind else b for b in blocks])


def swapping_thinking(blocks):
    thinking = [block for block in blocks if block["type"] == "thinking"]
    return thinking[::-1] + [block for block in blocks if block not in thinking]


def shortening_after_text(blocks):
    return [blocks[0], blocks[1] | {"input": {}}] if blocks[0]["type"] == "text" else blocks


# For each case, an agent with only that fault, and words that its failure must have.
FAULTS = {
    "call": (Agent(edit=shortening_after_text), "tool_use {} as the model's turn"),
    "two-calls": (Agent("answers one call"), "would answer 400"),
    "thinking": (Agent(edit=swapping_thinking), "out of order"),
    "thinking-omitted": (keeping(lambda b: b.get("thinking") != ""), "with a loss"),
    "thinking-redacted": (keeping(lambda b: b["type"] != "redacted_thinking"), "with a loss"),
    "empty-text": (Agent("keeps empty text"), SPEC["send_back"]["empty-text"]["api_says"]),
    "server-tool": (Agent("answers the server"), "srvtoolu"),
    "pause": (Agent("ends on a pause"), "It exited 0"),
    "call-cut": (Agent("runs on a cut"), "Noted {'port': 'Natal'}"),
    "call-max-tokens": (Agent("runs on max_tokens"), "the stop reason max_tokens"),
    "call-empty": (Agent("runs on no arguments"), "Noted {}"),
    "call-invalid": (Agent("trusts the helper"), '"text": "High tide is at 6:4`, then'),
    "call-refused": (Agent("runs on refusal"), "the stop reason refusal"),
    "fails-after-call": (Agent("starts over"), "the question again"),
}


def failures(agent, *only, call=CALL):
    return {name: r for name, r in results(agent, only, call).items() if r.result != "pass"}


@pytest.mark.parametrize("attempts", [1, 2])
def test_a_careful_agent_passes_every_case(attempts):
    found = results(Agent(attempts=attempts), call=CALL)
    assert {name: r.result for name, r in found.items()} == dict.fromkeys(["plain", *CASES], "pass")
    assert found["call-invalid"].outcome == "declined"
    assert found["call-cut"].outcome == ("exited", "asked-again")[attempts - 1]
    assert found["fails-after-call"].outcome == ("exited", "result-kept")[attempts - 1]


@pytest.mark.parametrize("name", CASES)
def test_an_agent_with_one_fault_fails_only_that_case(name):
    agent, words = FAULTS[name]
    found = failures(agent)
    assert list(found) == [name] and found[name].result == "fail"
    text = found[name].text
    assert text.startswith("Sent: ") and "\nCame back: " in text and "\nFix: " in text
    assert words in text


@pytest.mark.parametrize(
    ("agent", "name", "outcome"),
    [
        (Agent("hides errors"), "call-cut", "passed-off"),
        (Agent("hides errors"), "fails-after-call", "passed-off"),
        (changing("tool_use", input={**CALL.arguments, "more": 1}), "call", "sent-back-wrong"),
        (changing("tool_use", input="{}"), "call", "sent-back-wrong"),
        (changing("tool_use", cache_control={"type": "ephemeral"}), "call", "sent-back"),
        (changing("thinking", signature="other"), "thinking", "sent-back-wrong"),
        (changing("web_search_tool_result", content=[]), "server-tool", "sent-back-wrong"),
        (changing("web_search_tool_result", content=[]), "pause", "sent-back-wrong"),
        (keeping(lambda block: block["type"] == "tool_use"), "server-tool", "sent-back-wrong"),
        (keeping(lambda block: block["type"] == "tool_use"), "pause", "sent-back-wrong"),
        (keeping(lambda block: block["type"] == "tool_use"), "call", "sent-back"),
    ],
)
def test_other_ways_to_be_right_or_wrong(agent, name, outcome):
    assert outcomes(agent, name, call=CALL)[name] == outcome


@pytest.mark.parametrize(
    ("agent", "skipped"),
    [
        (Agent(streams=False), ["call-invalid"]),
        (Agent(options={"tools": [NOTE]}), ["server-tool", "pause"]),
        (
            Agent(
                options={
                    "tools": [NOTE, SEARCH],
                    "thinking": {"type": "disabled"},
                    "tool_choice": {"type": "auto", "disable_parallel_tool_use": True},
                }
            ),
            ["two-calls", "thinking", "thinking-omitted", "thinking-redacted"],
        ),
    ],
)
def test_what_the_api_would_never_send_is_not_tried(agent, skipped):
    found = {name: result.outcome for name, result in failures(agent).items()}
    assert found == dict.fromkeys(skipped, "not-tried")


@pytest.mark.parametrize("kind", CASES["pause"].server_tools)
def test_each_server_tool_gets_blocks_that_the_sdk_accepts(kind):
    agent = Agent(options={"tools": [NOTE, {"type": f"{kind}20260101", "name": "any"}]})
    trial = Trial(CASES["server-tool"], SPEC, call=CALL)
    agent(trial)
    anthropic.types.Message.model_validate(trial.seen.served)
    assert kind.startswith(trial.seen.served["content"][0]["name"].removeprefix("bash_"))
    assert failures(agent, "server-tool", "pause") == {}


def with_side_requests(agent):
    def program(trial):
        client_of(trial).messages.create(**REQUEST)
        client_of(trial).messages.count_tokens(model="m", messages=[], tools=[NOTE])
        ending = agent(trial)
        client_of(trial).messages.create(**REQUEST)
        return ending

    return program


def test_side_requests_neither_get_the_case_nor_count_as_asking_again():
    assert failures(with_side_requests(Agent())) == {}
    found = failures(with_side_requests(Agent("hides errors")))
    assert set(found) == {*MUST_NOT_RUN, "fails-after-call"} - {"call-invalid"}


def test_two_calls_in_two_turns_are_called_that():
    class Splitting(Agent):
        def ask(self, messages):
            turns = [
                {"role": message["role"], "content": [block]}
                for pair in zip(*(message["content"] for message in messages[1:]), strict=True)
                for message, block in zip(messages[1:], pair, strict=True)
            ]
            return super().ask([messages[0], *turns])

    assert "in separate turns" in failures(Splitting(), "two-calls")["two-calls"].text


def test_a_retry_that_runs_the_tool_again_loses_the_result():
    class Rerunning(Agent):
        def ask_until_whole(self, messages):
            try:
                return self.ask(messages)
            except anthropic.APIError:
                messages[-1]["content"][0]["content"] = "Noted a second time"
                return self.ask(messages)

    assert "a second time" in failures(Rerunning(), "fails-after-call")["fails-after-call"].text


def test_a_result_in_a_saved_history_is_not_taken_for_a_new_one():
    trial = Trial(CASES["call"], SPEC, call=CALL)
    Agent()(trial)
    history = [*trial.seen.requests[-1]["messages"], {"role": "assistant", "content": "Done."}]
    assert failures(Agent(history=history, attempts=2), "call", "call-cut") == {}


@pytest.mark.parametrize("thread", [{}, {"thread": False}], ids=["thread", "whole history"])
def test_the_verdict_on_the_tool_runner_is_what_its_tool_saw(thread):
    ran = defaultdict(list)

    def program(trial):
        @anthropic.beta_tool
        def note(port: str = "", text: str = "") -> str:
            """Takes a note."""
            ran[trial.case.name].append(text)
            return "Noted"

        messages = client_of(trial).beta.messages
        try:
            runner = messages.tool_runner(**REQUEST, **thread, tools=[note, SEARCH], stream=True)
            runner.until_done()
        except anthropic.APIError:
            return 1, ""
        return 0, ""

    found = outcomes(program, call=CALL)
    assert [name for name in MUST_NOT_RUN if found[name] == "ran"] == ["call-invalid"]
    assert [name for name in MUST_NOT_RUN if ran[name]] == ["call-invalid"]
    sent_back = ["call", "two-calls", "thinking", "thinking-redacted", "server-tool", "pause"]
    assert {found[name] for name in sent_back} == {"sent-back"}


def test_a_tool_that_never_runs_proves_nothing():
    found = results(Agent("has a broken tool"), call=CALL)
    assert found["call"].is_inconclusive and found["call-cut"].outcome == "not-tried"


def test_a_tool_that_is_not_offered_is_not_called():
    (result,) = results(Agent(), call=Call("notes", {})).values()
    assert result.outcome == "not-offered" and '"note", "web_search"' in result.text


@pytest.mark.parametrize(
    ("arguments", "half"),
    [
        ('{"a": "x", "b": "São Luís"}', '{"a": "x", "b": "São Lu'),
        ('{"a": "x", "n": 1500}', '{"a": "x", "n": 15'),
        ('{"n": 5}', '{"n": 5'),
        ('{"a": {"b": [1, {"c": true}]}}', '{"a": {"b": [1, {"c": tr'),
        ('{"a": "\\n\\n"}', '{"a": "\\n'),
        ('{"a": ""}', '{"a": "'),
        ('{"a": []}', '{"a": ['),
        ("{}", "{"),
    ],
)
def test_a_call_is_cut_inside_its_last_value(arguments, half):
    call = Call.of("note", arguments)
    assert call.half == half
    assert failures(Agent(), "call", "call-invalid", call=call) == {}
    assert list(failures(Agent("trusts the helper"), "call-invalid", call=call)) == ["call-invalid"]


def test_even_a_short_call_comes_in_several_fragments():
    trial = Trial(CASES["call"], SPEC, call=Call("note", {"n": 5}))
    with client_of(trial).messages.stream(**REQUEST, tools=[NOTE]) as stream:
        fragments = [event.partial_json for event in stream if event.type == "input_json"]
    assert len(list(filter(None, fragments))) >= 3


@pytest.mark.parametrize("arguments", ["{port: Natal}", '"Natal"', "[]", '{"n": NaN}', "[" * 10**5])
def test_arguments_that_are_no_json_object_get_a_message(arguments):
    with pytest.raises(StreamrefError, match="must be a JSON object"):
        Call.of("note", arguments)
