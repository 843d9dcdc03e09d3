"""`streamref probe` as a user runs it, and what the guides say of it."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from streamref import paths
from streamref.cli import main
from streamref.probe.cases import AGENT_CASES, PROGRAM_CASES
from streamref.probe.gateway.cases import GATEWAY_CASES
from streamref.probe.result import Result
from streamref.probe.suite import summary
from tests.probe import gateways
from tests.probe.gateways import Forwarder, Translator, free_port, replacing, serving
from tests.support import ROOT, run, streamref

BARE_LOOP = """
import anthropic
question = [{"role": "user", "content": "When is high tide?"}]
with anthropic.Anthropic().messages.stream(model="m", max_tokens=99, messages=question) as stream:
    for text in stream.text_stream:
        print(text, end="")
"""
# It starts in a tenth of the time that the SDK takes.
SMALL_CLIENT = """
import http.client, os, sys
connection = http.client.HTTPConnection(os.environ["ANTHROPIC_BASE_URL"][7:], timeout={timeout})
connection.request("POST", "/v1/messages", '{{"stream": true}}')
body = connection.getresponse().read().decode()
"""


def all_but(cases, *names):
    others = (case.name for case in cases[1:] if case.name not in names)
    return [word for name in others for word in ("--ignore", name)]


def small(last_line, timeout=None):
    return "--", sys.executable, "-S", "-c", SMALL_CLIENT.format(timeout=timeout) + last_line


def lines(done):
    return {line["case"]: line for line in map(json.loads, done.stdout.splitlines())}


def fences(page, kind):
    """A page's fenced blocks, which must be the same in both languages."""
    texts = ((paths.DOCS / tag / page).read_text("utf-8") for tag in ("en", "pt-BR"))
    english, portuguese = (re.findall(rf"(?s)```{kind}\n(.*?)```", text) for text in texts)
    assert english == portuguese
    return english


def invoke(*arguments):
    return CliRunner().invoke(main, ["probe", *map(str, arguments)])


def test_json_has_a_line_for_each_case():
    program = small("print('\\x1b[2J', 'tide' in body)")
    done = streamref("probe", "--json", *all_but(PROGRAM_CASES, "cut", "drop"), *program)
    results = {name: line["result"] for name, line in lines(done).items()}
    skipped = dict.fromkeys((case.name for case in PROGRAM_CASES), "skip")
    assert results == skipped | {"plain": "pass", "cut": "fail", "drop": "pass"}
    assert (done.returncode, lines(done)["cut"]["stdout"]) == (1, "\x1b[2J True\n")
    assert "\x1b" not in lines(done)["cut"]["text"]


@pytest.mark.parametrize(
    ("outcomes", "status"),
    [
        (["exited", "not-tried"], 0),
        (["exited", "not-reached"], 2),
        (["exited", "varies"], 2),
        (["passed-off", "not-reached"], 1),
    ],
)
def test_a_case_that_could_not_be_tested_is_no_pass(outcomes, status):
    exit_status, text = summary(
        [Result(outcome, outcome, "") for outcome in ["answered", *outcomes]]
    )
    assert exit_status == status
    assert (f"Could not test: {outcomes[-1]}." in text) == bool(status)


@pytest.mark.exhaustive
def test_a_program_with_a_cache_cannot_be_tested(tmp_path):
    cached = ("--", "sh", "-c", 'mkdir "$0" || exit 0; exec "$@"', tmp_path / "cache")
    done = streamref("probe", *all_but(PROGRAM_CASES, "cut"), *cached, *small("")[1:])
    assert done.returncode == 2 and "Could not test: cut." in done.stdout


@pytest.mark.exhaustive
def test_the_bare_loop_fails_as_the_guide_shows():
    done = streamref("probe", *all_but(PROGRAM_CASES, "cut"), "--", sys.executable, "-c", BARE_LOOP)
    assert done.returncode == 1 and fences("guides/probe.md", "text")[0] in done.stdout


HAND_LOOP = """
import anthropic
messages = [{"role": "user", "content": "Note the tide."}]
tools = [{"name": "note", "input_schema": {"type": "object"}}]
while True:
    request = dict(model="m", max_tokens=99, tools=tools, messages=messages)
    with anthropic.Anthropic().messages.stream(**request) as stream:
        content = stream.get_final_message().content
    if (call := content[-1]).type != "tool_use":
        break
    noted = "Noted: " + call.input.get("text", "")
    result = {"type": "tool_result", "tool_use_id": call.id, "content": noted}
    messages += [{"role": "assistant", "content": content}, {"role": "user", "content": [result]}]
"""


@pytest.mark.exhaustive
def test_a_hand_loop_fails_as_the_guide_shows():
    options = shlex.split(fences("guides/probe.md", "bash")[0])[2:-2]
    ignored = all_but(PROGRAM_CASES + AGENT_CASES, "call-max-tokens")
    done = streamref("probe", *ignored, *options, sys.executable, "-c", HAND_LOOP)
    assert done.returncode == 1 and fences("guides/probe.md", "text")[1] in done.stdout


def test_the_summary_names_tools_that_were_not_tried_or_not_found():
    *program, code = small("")
    program.append(code.replace('"stream": true', '"tools": [{"name": "note"}]'))
    untried = invoke(*all_but(PROGRAM_CASES), *program)
    assert untried.exit_code == 0 and '["note"]' in untried.output and "--call" in untried.output
    misspelt = invoke("--call", "notes", "{}", *program)
    assert misspelt.exit_code == 2 and 'It declares these: "note".' in misspelt.output


@pytest.mark.exhaustive
def test_the_retry_snippet_passes(warm):
    done = streamref("probe", "--json", "--", warm(), "snippets/retry.py")
    assert done.returncode == 0, done.stdout
    assert lines(done)["cut"]["outcome"] == "asked-again"


@pytest.mark.exhaustive
@pytest.mark.parametrize(("timeout", "outcome"), [(0.3, "exited"), (None, "hung")])
def test_a_stall_gets_the_time_that_the_user_gives(timeout, outcome):
    options = ("--json", "--stall", "1.5", *all_but(PROGRAM_CASES, "stall"))
    assert lines(streamref("probe", *options, *small("", timeout)))["stall"]["outcome"] == outcome


PARALLEL_CLIENT = """
import http.client, os
def ask(body):
    connection = http.client.HTTPConnection(os.environ["ANTHROPIC_BASE_URL"][7:], timeout=2.5)
    connection.request("POST", "/v1/messages", body)
    return connection.getresponse()
stream, title = ask('{"stream": true}'), ask("{}")
stream.read()
"""


@pytest.mark.exhaustive
def test_a_parallel_request_does_not_shorten_the_time_for_a_stall():
    options = ("--json", "--timeout", "2", "--stall", "30", *all_but(PROGRAM_CASES, "stall"))
    done = streamref("probe", *options, "--", sys.executable, "-S", "-c", PARALLEL_CLIENT)
    assert lines(done)["stall"]["outcome"] == "exited"


@pytest.mark.exhaustive
def test_a_program_can_be_given_its_answer_and_never_a_real_key():
    program = small("assert 'Natal' in body and 'real' not in os.environ['ANTHROPIC_API_KEY']")
    options = ("--answer", "Natal", *all_but(PROGRAM_CASES))
    done = streamref("probe", *options, *program, env={"ANTHROPIC_API_KEY": "a real key"})
    assert done.returncode == 0, done.stdout


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("read question", "exited 1, and asked for no message"),
        ("sleep 60", "did not end in time"),
        ("yes", "did not end in time"),
    ],
)
def test_a_program_that_never_asks_cannot_be_tested(script, words):
    done = streamref("probe", "--timeout", "1", "--", "sh", "-c", script)
    assert done.returncode == 2 and words in done.stdout and len(done.stdout) < 1000


@pytest.mark.exhaustive
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_program_too(tmp_path, number):
    command = [sys.executable, "-m", "streamref", "probe", "--", "sh", "-c"]
    file = tmp_path / "pid"
    with subprocess.Popen([*command, f"echo $$ > {file}; exec sleep 60"]) as probe:
        while not (file.exists() and file.read_text()):
            assert probe.poll() is None
            time.sleep(0.05)
        probe.send_signal(number)
        assert probe.wait(20) != 0
    with pytest.raises(ProcessLookupError):
        os.kill(int(file.read_text()), 0)


GATEWAY = ("--gateway", "http://127.0.0.1:4000", "--port", "9000")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "Give either"),
        ((*GATEWAY, "--", "true"), "Give either"),
        (GATEWAY[:2], "needs --port"),
        (("--port", "9000", "--", "true"), "need --gateway"),
        ((*GATEWAY, "--stall", "1"), "not for a gateway"),
        ((*GATEWAY, "--call", "note", "{}"), "not for a gateway"),
        (("--call", "note", "{text: a}", "--", "true"), "must be a JSON object"),
        (("--ignore", "cutt", "--", "true"), "is not a case"),
        (("--ignore", "plain", "--", "true"), "cannot be ignored"),
        (("--timeout", "nan", "--", "true"), "number of seconds"),
        (("--", "no-such-program"), "Cannot run"),
        (("--gateway", "localhost:4000", "--port", "9000"), "like http://"),
        (("--gateway", "http://127.0.0.1:port", "--port", "9000"), "like http://"),
        (("--gateway", "http://me:secret@127.0.0.1:4000", "--port", "9000"), "--header"),
        (("--gateway", "http://localhost:9000", "--port", "9000"), "the gateway's own"),
        ((*GATEWAY, "--header", "secret"), "header 1"),
        ((*GATEWAY, "--header", "a: secret\r\nb: c"), "header 1"),
    ],
)
def test_bad_arguments_get_a_message(arguments, words):
    result = invoke(*arguments)
    assert result.exit_code == 2 and words in result.output and "secret" not in result.output


def against(handler, *options, path=""):
    with serving(handler) as gateway:
        return invoke("--gateway", gateway.url + path, "--port", gateway.upstream_port, *options)


def answering(status, body):
    def respond(self, request):
        self.begin(status, [])
        self.send_chunk(body)
        self.send_chunk(b"")

    return replacing(respond=respond)(Forwarder)


@pytest.mark.parametrize(
    ("handler", "options", "words"),
    [
        (Translator, (), "add --upstream openai"),
        (Forwarder, ("--upstream", "openai"), "leave out --upstream openai"),
        (answering(401, b"Who?"), (), "--header"),
        (answering(400, b"No such model"), ("--model", "mine"), "named the model mine"),
        (answering(200, b"Hello"), (), "Something else answered"),
        (gateways.leaving_out("event")(Forwarder), (), "got no text"),
    ],
)
def test_a_gateway_that_is_set_up_wrongly_gets_help(handler, options, words):
    result = against(handler, *options)
    assert result.exit_code == 2 and words in result.output


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_key_that_the_gateway_quotes_is_not_shown(options):
    key = "sk-" + "secret" * 60
    refusing = answering(401, f"Received {key} and query-secret".encode())
    result = against(refusing, "--header", f"x-api-key: {key}", *options, path="?key=query-secret")
    assert "Received ***" in result.output and "secret" not in result.output


def test_a_gateway_that_is_not_running_is_named():
    url = f"http://127.0.0.1:{free_port()}"
    result = invoke("--gateway", url, "--port", free_port(), "--timeout", "0.1")
    assert result.exit_code == 2 and "Cannot connect" in result.output


@pytest.mark.parametrize("path", ["/team/", "/team/v1", "/team/v1/messages"])
def test_the_gateway_gets_the_path_the_model_and_the_headers(path):
    seen = []

    def respond(self, body):
        sent = (self.headers["authorization"], self.headers["x-api-key"])
        seen.append((self.path, json.loads(body)["model"], *sent))
        Forwarder.respond(self, body)

    options = ("--model", "mine", "--header", "Authorization: Bearer k", *all_but(GATEWAY_CASES))
    assert against(replacing(respond=respond)(Forwarder), *options, path=path).exit_code == 0
    assert seen == [("/team/v1/messages", "mine", "Bearer k", None)]


def test_a_made_up_ending_fails_as_the_guide_shows():
    result = against(gateways.finishing("cut")(Forwarder), *all_but(GATEWAY_CASES, "cut"))
    assert result.exit_code == 1 and fences("guides/probe.md", "text")[-1] in result.output


GATEWAY_PY = """
import sys, urllib.parse
from tests.probe.gateways import *
with LoopbackServer(int(sys.argv[2]), {handler}) as server:
    server.upstream_port = urllib.parse.urlsplit(sys.argv[4]).port
    time.sleep(60)
"""


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("handler", "status"), [("Translator", 0), ("finishing('cut')(Translator)", 1)]
)
def test_the_ci_recipe_passes_the_emitter_and_fails_a_made_up_ending(tmp_path, handler, status):
    (tmp_path / "gateway.py").write_text(GATEWAY_PY.format(handler=handler))
    ports = {"4000": free_port(), "9000": free_port()}
    recipe = re.sub(
        "[49]000", lambda port: str(ports[port[0]]), fences("guides/gateway.md", "bash")[0]
    )
    done = run("bash", "-c", recipe, cwd=tmp_path, env={"PYTHONPATH": str(ROOT)})
    assert done.returncode == status, done.stdout + done.stderr


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_each_case_links_to_a_place_on_the_site(built_site, language):
    for case in (*PROGRAM_CASES, *AGENT_CASES, *GATEWAY_CASES):
        page, anchor = case.link.split("#")
        html = (built_site / language / page.removesuffix(".md") / "index.html").read_text("utf-8")
        assert f'id="{anchor}"' in html, case.link
