"""What a program is sent in each case, and what its exit status and output then prove. No I/O.

A program runs once for each case. The plain run comes first, and shows how the program behaves
when nothing is wrong: how many requests it makes, and what it prints. Every other run is judged
against that one.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from urllib.parse import urlsplit

from streamref.errors import shortened
from streamref.probe.cases import ANSWER, PLAIN, PROGRAM_CASES, ProgramCase
from streamref.probe.result import Result, quoted
from streamref.probe.trickle import pausing_inside_characters
from streamref.replay.core import Exchange, Replay
from streamref.replay.queued import JSON_HEADERS, Response
from streamref.replay.routes import ENDPOINT
from streamref.replay.sources.compose import Reply, compose
from streamref.stream.schema import Spec

TIMEOUT_SECONDS = 30
_KEPT_CHARACTERS = 10_000
# Each case costs a run for each request that gets it, so only the first few and the last do.
_FIRST_TARGETS = 3
_JSON_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")


@dataclass(frozen=True)
class Run:
    """What one run did. Every value is plain JSON."""

    # None if the program had to be stopped.
    status: int | None
    stdout: str
    stderr: str
    # For each request in turn, whether it was answered with a stream.
    streamed: list[bool]
    # The request that was to get the case, counted from 0.
    target: int
    # The text of a whole answer.
    answer: str
    # Why the first request that replay could not answer was turned away.
    refusal: str | None


def targets(plain: Run) -> list[int]:
    """The requests that are worth breaking: those that stream or, if none does, any."""
    streams = [number for number, streamed in enumerate(plain.streamed) if streamed]
    numbers = streams or list(range(len(plain.streamed)))
    return sorted({*numbers[:_FIRST_TARGETS], *numbers[-1:]})


class Trial(Replay):
    """Gives one request the case, and every other request a whole answer.

    That request is `target`, or else the first that streamed in the `plain` run.
    """

    def __init__(
        self,
        case: ProgramCase,
        spec: Spec,
        plain: Run | None = None,
        target: int | None = None,
        answer: str = ANSWER,
    ) -> None:
        super().__init__(spec)
        self.case, self.answer = case, answer
        self.target = (targets(plain)[0] if plain else 0) if target is None else target
        self._streamed: list[bool] = []
        self._refusal: str | None = None

    @property
    def request_count(self) -> int:
        return len(self._streamed)

    def handle(self, method: str, url: str, headers: Mapping[str, str], body: bytes) -> Exchange:
        # Some libraries take the base URL to end in /v1, and add only /messages.
        url = ENDPOINT if urlsplit(url).path == "/messages" else url
        self.queue.clear()
        if len(self._streamed) == self.target:
            self.add(self._response_of_case(), self.case.fault)
        else:
            self.add(self._reply(self.answer))
        exchange = super().handle(method, url, headers, body)
        self._refusal = self._refusal or exchange.refusal
        if exchange.request is not None:
            self._streamed.append(JSON_HEADERS[0] not in exchange.answer.headers)
        return replace(exchange, answer=pausing_inside_characters(exchange.answer))

    def run(self, status: int | None, stdout: str, stderr: str) -> Run:
        streamed = list(self._streamed)
        return Run(status, stdout, stderr, streamed, self.target, self.answer, self._refusal)

    def _response_of_case(self) -> Response:
        if self.case.status:
            return Response.of_error(self.case.status, self.spec)
        if self.case.stop_reason:
            return self._reply(self.answer[: (len(self.answer) + 1) // 2], self.case.stop_reason)
        return self._reply(self.answer)

    def _reply(self, text: str, stop_reason: str | None = None) -> Response:
        draft = compose(text, {"stop_reason": stop_reason}, self.spec, count(1))
        return Reply((), draft=draft, spec=self.spec)


def verdict(case: ProgramCase, plain: Run, run: Callable[[ProgramCase, int], Run]) -> Result:
    """The worst result of giving the case to each target. `run` takes a case and a target."""
    results = []
    for target in targets(plain):
        tried = run(case, target)
        result = judge(case, tried, plain)
        if result.outcome == "differs":
            result = judge(case, tried, plain, run(PROGRAM_CASES[0], 0))
        if result.result == "fail":
            return result
        results.append(result)
    return next((result for result in results if result.result == "skip"), results[0])


def judge(case: ProgramCase, run: Run, plain: Run, plain_again: Run | None = None) -> Result:
    """`plain_again` is a second plain run, which tells whether the output varies by itself."""
    if case.name == PLAIN:
        outcome, text = _judge_plain(run)
    elif len(run.streamed) <= run.target:
        outcome = "not-reached"
        text = (
            "This time it did not make the request that was to get the case. "
            f"If it keeps answers in a cache, turn that off.{_output(run)}"
        )
    elif case.is_failure:
        outcome, text = _judge_failure(run, plain)
    else:
        outcome, text = _judge_sameness(run, plain, plain_again)
    if case.name != PLAIN and len(plain.streamed) > 1 and outcome in ("passed-off", "hung"):
        text = f"The case went to request {run.target + 1} of {len(plain.streamed)}. {text}"
    evidence = {
        "exit": run.status,
        "stdout": shortened(run.stdout, _KEPT_CHARACTERS),
        "stderr": shortened(run.stderr, _KEPT_CHARACTERS),
        "requests": len(run.streamed),
    }
    return Result(case.name, outcome, text, evidence)


def _judge_plain(run: Run) -> tuple[str, str]:
    refusal = f"\nA request was turned away: {run.refusal}" if run.refusal else ""
    ending = "did not end in time" if run.status is None else f"exited {run.status}"
    if not run.streamed:
        return "untestable", (
            f"It {ending}, and asked for no message. It must take the API's address from "
            f"ANTHROPIC_BASE_URL, and ask without waiting for input.{refusal}{_output(run)}"
        )
    if run.status != 0:
        return "untestable", (
            f"It {ending} on a whole answer, the text {quoted(run.answer)}.{refusal}{_output(run)}"
        )
    requests = f" after {len(run.streamed)} requests" if len(run.streamed) > 1 else ""
    whole = "" if any(run.streamed) else " It does not stream, so failures come before the status."
    tried = [str(target + 1) for target in targets(run)]
    is_partial = len(tried) < len(run.streamed)
    only = f" The cases go only to request {', '.join(tried)}." if is_partial else ""
    return "answered", f"It exited 0{requests}.{whole}{only}"


def _judge_failure(run: Run, plain: Run) -> tuple[str, str]:
    if run.status is None:
        return "hung", f"It neither failed nor finished in time.{_output(run)}"
    if run.status != 0:
        return "exited", f"It exited {run.status}."
    if len(run.streamed) <= len(plain.streamed):
        if _shown(plain) and _shown(run) == _shown(plain):
            return "passed-off", f"It exited 0, though with all of the text.{_output(run)}"
        return "passed-off", f"It exited 0, as after a whole answer.{_output(run)}"
    # A program that printed the answer's last word in the plain run must print it now too.
    last_word = _words(run.answer)[-1:]
    if any(word in _shown(plain) and word not in _shown(run) for word in last_word):
        return "passed-off", f"It asked again, but exited 0 without the whole answer.{_output(run)}"
    if len(_shown(run)) > len(_shown(plain)):
        return "asked-again", "It asked again and finished. Its output holds both attempts."
    return "asked-again", "It asked again and finished."


def _judge_sameness(run: Run, plain: Run, plain_again: Run | None) -> tuple[str, str]:
    if plain_again and plain_again.status != 0:
        return "varies", (
            "It failed on a second plain answer too, so the passes above prove nothing. "
            f"Make each run start afresh.{_output(plain_again)}"
        )
    if run.status is None:
        return "hung", f"It did not finish in time.{_output(run)}"
    if run.status != 0:
        return "differs", f"It exited {run.status} on a whole answer.{_output(run)}"
    if run.stdout == plain.stdout:
        return "same", "It printed the same." if run.stdout else "It exited 0, and printed nothing."
    # A program may print a time or an id beside the answer, and those change in every run.
    if _shown(run) == _shown(plain) and "\ufffd" not in _printed(run):
        if _holds_every_letter(run):
            return "same", "It printed the same answer, among other output that differs."
        if plain_again and plain_again.stdout != plain.stdout:
            return "varies", (
                "Its output differs in every run. Have it print the answer, which can be compared."
            )
    return "differs", f"Its output changed.\nBefore: {quoted(plain.stdout)}{_output(run)}"


def _printed(run: Run) -> str:
    """The output with JSON's escapes undone, since `json.dumps` writes "ã" as `\\u00e3`."""
    return _JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), run.stdout)


def _shown(run: Run) -> list[str]:
    """The words of the answer that the program printed, in order."""
    of_answer = set(_words(run.answer))
    return [word for word in _words(_printed(run)) if word in of_answer]


def _holds_every_letter(run: Run) -> bool:
    """Whether the answer's letters were printed in order, even if split over the lines of a log."""
    letters, rest = "".join(_words(run.answer)), iter(_printed(run))
    # `in` uses the iterator up to the letter that it finds, so each search goes on from there.
    return bool(letters) and all(letter in rest for letter in letters)


def _words(text: str) -> list[str]:
    """Runs of letters, and each other character that is not ASCII. Numbers could be times."""
    return re.findall(r"[^\W\d_]+|[^\x00-\x7f]", text)


def _output(run: Run) -> str:
    """Lines to put after a sentence. The end of a traceback says more than its start."""
    printed = f"\nPrinted: {quoted(run.stdout) if run.stdout else 'nothing'}"
    last_lines = "\n".join(run.stderr.strip().splitlines()[-2:])
    return printed + (f"\nOn standard error: {quoted(last_lines)}" if last_lines else "")
