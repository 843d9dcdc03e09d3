"""The button that tries the code against every failure, held against `streamref probe`."""

import json

import pytest
from playwright.sync_api import expect

from streamref.probe.cases import AGENT_CASES, PROGRAM_CASES
from streamref.probe.program.trial import TIMEOUT_SECONDS
from streamref.probe.result import GRADES
from tests.browser.conftest import PHONE
from tests.browser.playground import CALL, Playground
from tests.browser.test_every_page import OVERFLOWING, violations
from tests.probe.test_command import HAND_LOOP
from tests.support import streamref

pytestmark = pytest.mark.exhaustive

# It guards its first request, and trusts its second.
TWO_REQUESTS = f"""
import anthropic
client = anthropic.Anthropic()
with client.messages.stream({CALL}) as stream:
    assert "message_stop" in [event.type for event in stream]
    assert stream.get_final_message().stop_reason == "end_turn"
with client.messages.stream({CALL}) as stream:
    print("".join(stream.text_stream))
"""
CATCHES = """
import anthropic
try:
    anthropic.Anthropic(max_retries=0).messages.create(CALL)
except anthropic.BadRequestError:
    HANDLER
"""


@pytest.fixture
def playground(shared_page):
    return Playground(shared_page("pt-BR/playground/", **PHONE)).start_over()


def probed(playground):
    playground.press("probe")
    playground.page.locator(".sr-probe[data-verdict]").wait_for()
    rows = playground.page.locator(".sr-probe li")
    return rows.evaluate_all("(rows) => rows.map((row) => ({ ...row.dataset }))")


def test_the_page_and_the_command_agree_and_a_row_opens_its_run(playground, warm, tmp_path):
    playground.type(TWO_REQUESTS)
    rows = probed(playground)
    (tmp_path / "app.py").write_text(TWO_REQUESTS)
    lines = streamref("probe", "--json", "--", warm(), "app.py", cwd=tmp_path).stdout.splitlines()
    assert rows == [{key: json.loads(line)[key] for key in rows[0]} for line in lines]
    assert [row["case"] for row in rows] == [case.name for case in PROGRAM_CASES]
    assert {row["result"] for row in rows} == {"pass", "fail", "skip"}

    page = playground.page
    page.locator("[data-case=cut]").tap(position={"x": 300, "y": 10})
    output, status = playground.result()
    assert (output, status) == (json.loads(lines[1])["stdout"], "0")
    expect(playground.output).to_be_in_viewport()
    assert playground.field("stream").input_value() == "case=cut 2"
    assert playground.texts("[data-part=command]") == ["streamref probe -- python app.py"]
    assert "case=cut+2" in playground.share()
    assert (violations(page), page.evaluate(OVERFLOWING)) == ([], [])
    assert page.request.get(page.locator("[data-case=cut] a").evaluate("(a) => a.href")).ok

    playground.type("print('other code')")
    expect(page.locator(".sr-probe li")).to_have_count(0)


def test_the_first_snippet_notices_every_failure(playground):
    assert [row["result"] for row in probed(playground)] == [
        "skip" if case.stalls else "pass" for case in PROGRAM_CASES
    ]
    words = json.loads(playground.texts("#sr-run-data")[0])["words"]
    of_programs = list(GRADES)[: list(GRADES).index("arrived")]
    assert [outcome for outcome in of_programs if f"outcome_{outcome}" not in words] == []


def test_code_that_fails_on_a_plain_answer_is_tried_no_further(playground):
    playground.type("import dotenv")
    assert probed(playground) == [{"case": "plain", "result": "fail", "outcome": "untestable"}]
    expect(playground.page.locator(".sr-probe li")).to_contain_text("não tem o módulo dotenv")


def test_a_limit_of_the_page_is_no_pass(playground):
    playground.type(CATCHES.replace("HANDLER", "import sentry_sdk"))
    assert {"case": "http-error", "result": "skip", "outcome": "limit"} in probed(playground)


def test_a_limit_that_does_not_end_the_run_changes_nothing(playground):
    playground.type("import os; os.system('clear')" + CATCHES.replace("HANDLER", "exit(1)"))
    assert {"case": "http-error", "result": "pass", "outcome": "exited"} in probed(playground)
    playground.page.locator("[data-case=stall] button").tap()
    assert playground.texts("[data-part=command]") == [
        "streamref probe --stall 10 -- python app.py"
    ]
    playground.press("stop")


def test_code_that_reads_a_line_is_pointed_to_the_input(playground):
    playground.type("input()")
    probed(playground)
    expect(playground.page.locator(".sr-probe li")).to_contain_text("linhas em Entrada")


def test_a_named_call_adds_the_agent_cases(playground):
    page = playground.page
    playground.type(HAND_LOOP)
    playground.field("call").fill("note {text}")
    assert "JSON" in playground.field("call").evaluate("(field) => field.validationMessage")
    playground.field("call").fill("notes {}")
    assert probed(playground) == [{"case": "plain", "result": "fail", "outcome": "not-offered"}]

    playground.field("call").fill('note {"text": "High tide"}')
    rows = probed(playground)[len(PROGRAM_CASES) :]
    assert [row["case"] for row in rows] == [case.name for case in AGENT_CASES]
    ran = [row["case"] for row in rows if row["outcome"] == "ran"]
    assert ran == [case.name for case in AGENT_CASES if case.must == "not-run"]
    expect(page.locator("[data-case=call-cut] samp")).to_contain_text('tool_result "Noted: "')
    assert (violations(page), page.evaluate(OVERFLOWING)) == ([], [])

    page.locator("[data-case=call] button").tap()
    assert playground.result()[1] == "0"
    assert "Noted: High tide" in playground.texts(".sr-traffic")[0]
    command = """streamref probe --call note '{"text": "High tide"}' -- python app.py"""
    assert playground.texts("[data-part=command]") == [command]
    playground.follow(playground.share().partition("#")[2])
    assert playground.texts("[data-part=command]") == [command]


def test_a_run_that_hangs_fails_and_stop_ends_the_trials(playground):
    page = playground.page
    playground.type(CATCHES.replace("HANDLER", "while True: print('Waiting')"))
    playground.press("probe")
    expect(page.locator(".sr-probe-state")).to_contain_text("http-error")
    playground.press("stop-probe")
    expect(page.locator(".sr-probe-state")).to_have_text("Execução interrompida.")

    # The time limit is skipped over, but only once the program is in its loop.
    page.evaluate("""async () => {
      const { runtime } = await import("../assets/run/terminal.js");
      const run = runtime.run.bind(runtime);
      runtime.run = (job, tell) =>
        run(job, (update) => (tell(update), (window.hasPrinted ||= update.type === "stdout")));
    }""")
    page.clock.install()
    playground.press("probe")
    page.wait_for_function("window.hasPrinted")
    page.clock.fast_forward((TIMEOUT_SECONDS + 1) * 1000)
    expect(page.locator("[data-case=http-error]")).to_have_attribute("data-outcome", "hung")
    expect(page.locator(".sr-probe")).to_have_attribute("data-verdict", "fail")
