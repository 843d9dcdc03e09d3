"""Which requests get the API's 400, and above all which do not."""

import json

import pytest
from anthropic import BetaAutoResumeMiddleware, beta_tool

from streamref.reference import load
from streamref.replay.core import Replay
from streamref.replay.queued import Response
from streamref.replay.send_back.judge import SendBackJudge
from streamref.stream.shipped import shipped_spec
from tests.support import REQUEST, client_for, turns

SPEC = shipped_spec()
[ANSWER] = turns("text")
THOUGHT = {"type": "thinking", "thinking": "Look it up.", "signature": "c2ln"}
OMITTED = {"type": "thinking", "thinking": "", "signature": "b21p"}
HIDDEN = {"type": "redacted_thinking", "data": "aGlk"}
TEXT = {"type": "text", "text": "One moment."}
A, B = ({"type": "tool_use", "id": f"toolu_{n}", "name": "tide", "input": {}} for n in "AB")
RESULT_A, RESULT_B = ({"type": "tool_result", "tool_use_id": c["id"]} for c in (A, B))
SERVED = [THOUGHT, OMITTED, HIDDEN, TEXT, A, B]
RESULTS = [RESULT_A, RESULT_B]


def assistant(*blocks):
    return {"role": "assistant", "content": list(blocks)}


def user(*blocks):
    return {"role": "user", "content": list(blocks)}


def refusal(*history, served=(SERVED,), first=REQUEST, **changes):
    """Serves each list of blocks, then sends the history. A refused request uses up nothing."""
    responses = [Response.of_message(ANSWER.message(SPEC) | {"content": b}, SPEC) for b in served]
    replay = Replay(SPEC, [*responses, ANSWER], check_requests=True)
    last = REQUEST | {"messages": [*REQUEST["messages"], *history]} | changes
    for request in [*[first] * len(served), last]:
        exchange = replay.handle("POST", "/v1/messages", {}, json.dumps(request).encode())
    assert (exchange.answer.status, len(replay.queue)) == (
        (400, 1) if exchange.refusal else (200, 0)
    )
    return exchange.refusal


@pytest.mark.parametrize(
    ("blocks", "place", "said"),
    [
        ([OMITTED, HIDDEN], "messages.1", '("Look it up.") was dropped'),
        ([THOUGHT, HIDDEN], "messages.1", "`thinking` block that was served was dropped"),
        ([THOUGHT, OMITTED], "messages.1", "`redacted_thinking` block that was served was dropped"),
        ([THOUGHT | {"thinking": "Look"}, OMITTED, HIDDEN], "content.0", "another `thinking`"),
        ([THOUGHT, OMITTED | {"signature": ""}, HIDDEN], "content.1", "no `signature`"),
        (
            [THOUGHT, {"type": "thinking", "signature": "b21p"}, HIDDEN],
            "content.1",
            "no `thinking`",
        ),
        ([THOUGHT, OMITTED, HIDDEN | {"data": "x"}], "content.2", "another `data`"),
        ([OMITTED, THOUGHT, HIDDEN], "content.1", "out of order"),
        ([THOUGHT, THOUGHT, OMITTED, HIDDEN], "content.1", "repeated"),
    ],
)
def test_lost_or_altered_thinking_is_named(blocks, place, said):
    message = refusal(assistant(*blocks, A, B), user(*RESULTS))
    assert message.split(": ")[0].endswith(place)
    assert "cannot be modified" in message and said in message


@pytest.mark.parametrize(
    ("after", "start"),
    [
        ([user(RESULT_A)], "messages.1: `tool_use` ids were found without"),
        ([], "messages.1: `tool_use` ids were found without"),
        ([{"role": "user", "content": "13:20"}], "messages.1: `tool_use` ids"),
        ([user(RESULT_A, TEXT, RESULT_B)], "messages.1: `tool_use` ids"),
        ([user(*RESULTS, RESULT_B)], "messages.2.content.2: each tool_use must have a single"),
        ([user(*RESULTS), assistant(TEXT), user(RESULT_B)], "messages.4.content.0: unexpected"),
    ],
)
def test_results_that_do_not_match_the_calls_are_named(after, start):
    message = refusal(assistant(*SERVED), *after)
    assert message.startswith(start) and "toolu_B" in message


def test_a_result_whose_assistant_message_was_left_out_is_refused():
    assert refusal(user(*RESULTS)).startswith("messages.1.content.0: unexpected `tool_use_id`")


BARE = [assistant(A, B), user(*RESULTS)]
PAUSED = {"type": "thinking", "thinking": "Earlier.", "signature": "ZWFy"}
SEARCH = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {}}
FALLBACK = {"type": "fallback", "from": {"model": "a"}, "to": {"model": "b"}}
RUNNING_A = RESULT_A | {"status": "running"}
SUMMARY = {"type": "compaction", "content": "So far."}
THINKS = {"thinking": {"type": "adaptive"}}
BUDGET = {"thinking": {"type": "enabled", "budget_tokens": 1024}}
RESUMES = {"resumption": {"type": "enabled", "token": "t"}}
ACCEPTED = {
    "a later result": (
        [assistant(A), user(RUNNING_A), assistant(B), user(RESULT_B, RUNNING_A, RESULT_A)],
        {"served": []},
    ),
    "a call that is still running": (
        [assistant(A), user(RUNNING_A), assistant(TEXT), user(TEXT)],
        {},
    ),
    "a resumed turn": ([assistant(THOUGHT, A)], RESUMES),
    "a turn that another model goes on with": ([assistant(A)], {"fallback_credit_token": "t"}),
    "a call before a fallback": ([assistant(A, FALLBACK, TEXT), user(TEXT)], {}),
    "and its result": ([assistant(A, FALLBACK, B), user(*RESULTS)], {"served": []}),
    "what a summary stands for": (
        [assistant(A), user(TEXT), assistant(SUMMARY), user(RESULT_B)],
        {},
    ),
    "thinking left out": (BARE, {"first": REQUEST | THINKS}),
    "as it came": ([assistant(*SERVED), user(*RESULTS)], {}),
    "results in another order, then text": ([assistant(*SERVED), user(*RESULTS[::-1], TEXT)], {}),
    "messages in a row": ([*map(assistant, SERVED), *map(user, RESULTS)], {}),
    "no text, one call": ([assistant(THOUGHT, OMITTED, HIDDEN, A), user(RESULT_A)], {}),
    "extra keys": ([assistant(*(b | {"citations": None} for b in SERVED)), user(*RESULTS)], {}),
    "text in an omitted block": (
        [assistant(THOUGHT, OMITTED | {"thinking": "x"}, HIDDEN, A), user(RESULT_A)],
        {},
    ),
    "after a pause": ([assistant(PAUSED, SEARCH), assistant(*SERVED), user(*RESULTS)], {}),
    "a finished loop": ([*BARE, assistant(TEXT), user(TEXT)], {}),
    "no tool loop": ([assistant(TEXT), user(TEXT)], {"served": [[THOUGHT, TEXT]]}),
    "the turn is given up": ([user(TEXT)], {}),
    "thinking turned off": (BARE, {"thinking": {"type": "disabled"}}),
    "another model": (BARE, {"model": "claude-opus-5"}),
    "a turn that was not served": (BARE, {"served": [[TEXT]]}),
    "two responses with one id": (BARE, {"served": [[A, B], SERVED]}),
    "before a fallback": (BARE, {"served": [[THOUGHT, FALLBACK, A, B]]}),
    "cut before more thinking": ([assistant(A), user(RESULT_A)], {"served": [[A, THOUGHT, B]]}),
    "a thread": ([user(*RESULTS)], {"thread": {"type": "continue"}}),
    "nonsense": ([None, {"role": []}, assistant(7, {"type": {}}), user(None)], {}),
    "no messages": ([], {"messages": 7}),
}


@pytest.mark.parametrize("case", ACCEPTED)
def test_nothing_else_is_refused(case):
    history, options = ACCEPTED[case]
    assert refusal(*history, **options) is None


STILL_REFUSED = {
    "a result after the last": (
        [assistant(A), user(RUNNING_A, RESULT_A), assistant(TEXT), user(RESULT_A)],
        {},
    ),
    "a call after a fallback": ([assistant(FALLBACK, A), user(TEXT)], {}),
    "a call after a summary": ([assistant(SUMMARY, A), user(TEXT)], {}),
    "a failed summary": ([assistant(A), user(TEXT), assistant({"type": "compaction"})], {}),
    "an earlier turn of a resumed request": ([assistant(A), user(TEXT), assistant(B)], RESUMES),
    "resumption with no token": ([assistant(A)], {"resumption": {"type": "enabled"}}),
    "no thinking under a budget": (BARE, {"first": REQUEST | BUDGET, **BUDGET}),
    "a new thread": ([user(*RESULTS)], {"thread": {"type": "create"}}),
}


@pytest.mark.parametrize("case", STILL_REFUSED)
def test_each_exception_is_narrow(case):
    history, options = STILL_REFUSED[case]
    assert refusal(*history, **options)


NEW = REQUEST | {"model": "claude-sonnet-5-6", "system": "Be brief.", "tools": [{"name": "tide"}]}
QUESTION = REQUEST["messages"][0]
LOOP = [assistant(THOUGHT, A), user(RESULT_A)]
CACHED = {"cache_control": {"type": "ephemeral"}}
FOUND = {"type": "web_search_tool_result", "tool_use_id": SEARCH["id"], "content": []}
DROPS = {"type": "adaptive", "block_binding": {"prefix_mismatch_behavior": "drop_block"}}


def text(words):
    return {"type": "text", "text": words}


def broken(history, served=(THOUGHT, A), stop_reason="tool_use", first=NEW, **changes):
    judge = SendBackJudge(SPEC)
    judge.remember(first, {"content": list(served), "stop_reason": stop_reason})
    request = first | {"messages": [QUESTION, *history]} | changes
    return [breach.rule for breach in judge.breaches(request)]


BREAKS = [
    ("result-missing", [LOOP[0], user(TEXT)], {}),
    ("result-unexpected", [LOOP[0], user(RESULT_A, RESULT_A | {"tool_use_id": SEARCH["id"]})], {}),
    ("result-repeated", [LOOP[0], user(RESULT_A, RESULT_A)], {}),
    ("input-not-object", [assistant(THOUGHT, A | {"input": "{}"}), LOOP[1]], {}),
    ("thinking-modified", [assistant(THOUGHT | {"signature": ""}, A), LOOP[1]], {}),
    ("thinking-left-out", [assistant(A), LOOP[1]], {}),
    ("thinking-left-out", [assistant(A), LOOP[1]], {"first": NEW | THINKS}),
    ("prefix-changed", LOOP, {"system": "Be brief. It is Monday."}),
    ("prefix-changed", LOOP, {"system": None}),
    ("prefix-changed", LOOP, {"tools": [{"name": "tide", "description": "Tides."}]}),
    ("prefix-changed", [], {"messages": [user(TEXT), *LOOP]}),
    ("prefix-changed", [*LOOP, assistant(TEXT), user(TEXT)], {"system": "Other."}),
    ("empty-text", [assistant(THOUGHT, text(""), TEXT, A), LOOP[1]], {}),
    ("empty-text", [assistant(text("\n\n"), THOUGHT, A), LOOP[1]], {}),
    ("empty-text", [user(text(""))], {"thread": {"type": "continue"}}),
    ("empty-turn", [assistant(), user(TEXT)], {}),
    ("empty-turn", [{"role": "assistant", "content": ""}, user(TEXT)], {}),
    ("empty-turn", [assistant(TEXT), user()], {}),
    ("prefill", [{"role": "assistant", "content": "{"}], {}),
    ("prefill", [assistant(TEXT)], {"model": "us.anthropic.claude-opus-4-6-v1"}),
    ("server-blocks-left-out", [assistant(SEARCH, A), LOOP[1]], {"served": [SEARCH, FOUND, A]}),
]


@pytest.mark.parametrize(("rule", "history", "options"), BREAKS)
def test_a_request_with_one_fault_breaks_one_rule(rule, history, options):
    assert broken(history, **options) == [rule]


def test_the_table_says_which_rules_are_checked():
    checked = {rule.name for rule in load().send_back if rule.checked}
    assert checked == {rule for rule, _, _ in BREAKS}


def test_a_system_message_may_follow_the_results_but_not_the_calls():
    system = {"role": "system", "content": "Be quick."}
    assert broken([*LOOP, system, {"role": "system", "content": []}]) == []
    assert broken([LOOP[0], system, LOOP[1]])[0] == "result-missing"


KEEPS = {
    "a moved cache marker": (LOOP, {"system": [text("Be brief.") | CACHED]}),
    "a marked question": ([], {"messages": [user(text(QUESTION["content"]) | CACHED), *LOOP]}),
    "a deferred tool": (LOOP, {"tools": [{"name": "x", "defer_loading": True}, {"name": "tide"}]}),
    "other parameters": (LOOP, {"max_tokens": 5, "tool_choice": {"type": "none"}}),
    "a change, with drop_block": (LOOP, {"system": "Other.", "thinking": DROPS}),
    "a change, before 5.1": (LOOP, {"first": NEW | {"model": "claude-opus-5"}, "system": "Other."}),
    "a change, with no thinking": ([assistant(TEXT), user(TEXT)], {"system": "Other."}),
    "a summary": ([], {"messages": [assistant(SUMMARY), user(TEXT), *LOOP]}),
    "space between citations": ([assistant(TEXT, text(" "), TEXT), user(TEXT)], {}),
    "an empty last turn": ([assistant()], {}),
    "an empty result": ([LOOP[0], user(RESULT_A | {"content": ""})], {}),
    "a paused search": ([assistant(TEXT, SEARCH)], {}),
    "a paused text": ([assistant(TEXT)], {"served": [TEXT], "stop_reason": "pause_turn"}),
    "a prefill for 4.5": ([assistant(TEXT)], {"model": "claude-sonnet-4-5@20250929"}),
    "a prefill for 4": ([assistant(TEXT)], {"model": "claude-opus-4-20250514"}),
    "a prefill for 3.7": ([assistant(TEXT)], {"model": "claude-3-7-sonnet-latest"}),
    "a prefill for an alias": ([assistant(TEXT)], {"model": "fast"}),
}


@pytest.mark.parametrize("case", KEEPS)
def test_what_the_sources_allow_breaks_no_rule(case):
    history, options = KEEPS[case]
    assert broken(history, **options) == []


def test_a_loss_is_answered_and_warned_of():
    served = Response.of_message(ANSWER.message(SPEC) | {"content": [THOUGHT, A]}, SPEC)
    replay = Replay(SPEC, [served, ANSWER], check_requests=True)
    for history in ([], [assistant(A), user(RESULT_A)]):
        body = json.dumps(REQUEST | THINKS | {"messages": [QUESTION, *history]}).encode()
        exchange = replay.handle("POST", "/v1/messages", {}, body)
    assert exchange.answer.status == 200
    assert "request 2, messages.1: the thinking that was served was dropped" in exchange.warning


def test_the_sdks_own_request_to_resume_a_turn_passes(anthropic_replay):
    details = {"resumption": {"type": "available", "token": "t"}}
    cut = {"type": "tool_use", "id": B["id"], "name": "tide", "partial_json": '{"po'}
    anthropic_replay.reply([THOUGHT, A, cut], stop_reason="max_tokens", stop_details=details)
    anthropic_replay.reply([B | {"input": {"port": "Natal"}}])
    client = client_for(anthropic_replay).with_middleware(BetaAutoResumeMiddleware(max_resumes=1))
    with client.beta.messages.stream(**REQUEST) as stream:
        content = stream.get_final_message().content
    assert [block.input for block in content[1:]] == [{}, {"port": "Natal"}]
    assert anthropic_replay.requests[1]["messages"][-1] == assistant(THOUGHT, A)


@pytest.mark.parametrize(
    ("options", "threads"), [({}, ["create", "continue"]), ({"thread": False}, [None, None])]
)
def test_the_tool_runner_passes(anthropic_replay, options, threads):
    @beta_tool
    def tide() -> str:
        """The next high tide."""
        return "13:20"

    anthropic_replay.reply([THOUGHT, A])
    anthropic_replay.reply("Done.")
    runner = client_for(anthropic_replay).beta.messages.tool_runner(
        **REQUEST, tools=[tide], **options
    )
    assert runner.until_done().content[0].text == "Done."
    assert [r.get("thread", {}).get("type") for r in anthropic_replay.requests] == threads
