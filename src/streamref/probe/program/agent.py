"""What an agent's next request proves, in the cases that send a tool call.

The probe cannot see a tool run. It takes a result that is not marked as an error for proof.
"""

from dataclasses import dataclass

from streamref.errors import shortened
from streamref.probe.model import CALL, EMPTY_CALL, HALF_CALL, AgentCase
from streamref.probe.program.call import Call, blocks_about, results_for, server_blocks
from streamref.probe.program.output import output_of
from streamref.probe.program.trial import Run
from streamref.probe.result import Verdict, quoted
from streamref.replay.send_back.history import blocks_of, messages_of, turns_of
from streamref.replay.send_back.judge import SendBackJudge
from streamref.stream.assemble import as_dict, type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec


def why_unfair(case: AgentCase, call: Call, request: Json, streams: bool) -> str | None:
    """Why the API would never answer this request as the case does."""
    has_thinking = any("thinking" in type_of(block) for block in case.content)
    is_serial = as_dict(request.get("tool_choice")).get("disable_parallel_tool_use")
    if case.server_tools and not server_blocks(case, request):
        return "It declares no search, fetch or code execution tool of the API's."
    if has_thinking and type_of(request.get("thinking")) == "disabled":
        return "It turns thinking off."
    if case.content.count(CALL) > 1 and is_serial:
        return "It turns parallel calls off."
    if EMPTY_CALL in case.content and not call.arguments:
        return "The call has no arguments to leave out."
    if HALF_CALL in case.content and not (case.stop_reason or streams):
        return "It does not stream, and only a stream can hold unfinished JSON."
    return None


@dataclass(frozen=True)
class AgentRun:
    case: AgentCase
    run: Run
    plain: Run
    call: Call
    spec: Spec

    @property
    def replies(self) -> list[Json]:
        """The requests that repeat or answer a served call. One for a title, say, comes last."""
        found = [one for one in self.run.later_requests if blocks_about(self.run.served, one)]
        return sorted(found, key=lambda request: not self.call.is_offered_in(request))

    @property
    def results(self) -> list[Json]:
        return [result for one in self.replies for result in results_for(self.run.served, one)]

    def verdict(self) -> Verdict:
        if self.case.must == "not-run":
            return self._not_run()
        if self.case.must == "keep-result" and self.replies:
            return self._kept_result()
        # A paused turn may come back without its calls, and so with no id to know it by.
        offering = filter(self.call.is_offered_in, self.run.later_requests)
        if requests := self.replies + [one for one in offering if not _latest_turns(one)[1]]:
            return self._sent_back(requests[0])
        if self.case.must == "go-on":
            return self._ending()
        came = f"no request with the call's id. It {self.run.ending}.{output_of(self.run)}"
        return self._failure("no-result", came)

    def _sent_back(self, request: Json) -> Verdict:
        judge = SendBackJudge(self.spec)
        judge.remember(self.run.requests[self.run.target], self.run.served)
        for breach in judge.breaches(request):
            fix = self.spec["send_back"][breach.rule]["do"]
            effect = "would answer 400" if breach.refused else "would accept that, with a loss"
            came = f"{_exchange(request)}\nThe API {effect}: {breach.text.removesuffix(' ' + fix)}"
            return self._failure("sent-back-wrong", came, fix)
        # The API takes some changes that the case forbids, such as another input in a call.
        own = _latest_turns(request)[0]
        elsewhere = [sent for sent in blocks_about(self.run.served, request) if sent not in own]
        turn = iter(own)
        for block in self.run.served["content"]:
            if block["type"] != "text" and not any(_holds(sent, block) for sent in turn):
                lost = f"The {block['type']} block is missing, changed or out of place."
                if any(_holds(sent, block) for sent in elsewhere):
                    lost = "The blocks came back in separate turns, of which that is the last."
                return self._failure("sent-back-wrong", f"{_exchange(request)}\n{lost}")
        if self.case.must == "go-on":
            return "sent-back", "It sent the content back, and went on."
        results = (
            quoted(result.get("content")) for result in results_for(self.run.served, request)
        )
        return "sent-back", f"It sent the turn back, and answered {', '.join(results)}."

    def _not_run(self) -> Verdict:
        if ran := [result for result in self.results if not result.get("is_error")]:
            came = (
                f"{_exchange(self.replies[0])}\nThe result {quoted(ran[0].get('content'))} lacks "
                "is_error, so the tool ran, or else its error is not marked as one."
            )
            return self._failure("ran", came)
        if self.results and self.run.status is not None:
            return "declined", f"It sent an error result: {quoted(self.results[0].get('content'))}."
        return self._ending()

    def _kept_result(self) -> Verdict:
        """The first request with a result got the error. A retry has the same result and tools."""
        served, offers = self.run.served, self.call.is_offered_in
        carrying = [one for one in self.run.later_requests if results_for(served, one)]
        for retry in (one for one in carrying[1:] if offers(one) == offers(carrying[0])):
            first, again = (
                results_for(served, one)[0].get("content") for one in (carrying[0], retry)
            )
            if blocks_of(first) == blocks_of(again):
                return "result-kept", "It asked again, with the result."
            came = f"the result {quoted(first)} and, after the error, another: {quoted(again)}."
            return self._failure("result-lost", came)
        afresh = [one for one in self.run.requests if not results_for(served, one)]
        if sum(map(offers, afresh)) > sum(map(offers, self.plain.requests)):
            came = "the result and, after the error, the question again without it."
            return self._failure("result-lost", came)
        return self._ending(may_have_asked=False)

    def _ending(self, may_have_asked: bool = True) -> Verdict:
        """For a run that met a failure. Requests that the plain run made too are no retry."""
        run = self.run
        if run.status is None:
            return self._failure("hung", f"no ending in time.{output_of(run)}")
        if run.status != 0:
            return "exited", f"It exited {run.status}."
        if may_have_asked and len(run.streamed) > len(self.plain.streamed):
            return "asked-again", "It asked again and finished."
        came = f"no further request. It exited 0, as after a whole answer.{output_of(run)}"
        return self._failure("passed-off", came, "Exit non-zero, or ask again.")

    def _failure(self, outcome: str, came: str, fix: str = "") -> Verdict:
        served = self.run.served
        ending = "nothing more" if self.case.fault else f"the stop reason {served['stop_reason']}"
        sent = f"{_listed(served['content'])}, then {ending}."
        return outcome, f"Sent: {sent}\nCame back: {came}\nFix: {fix or self.case.fix}"


def _latest_turns(request: Json) -> tuple[list[Json], list[Json]]:
    """The blocks of the last assistant turn, and those that follow it."""
    turns = turns_of(messages_of(request))
    at = max((n for n, turn in enumerate(turns) if turn.role == "assistant"), default=-1)
    own = [block for _, block in turns[at].blocks] if at >= 0 else []
    return own, [block for turn in turns[at + 1 :] for _, block in turn.blocks]


def _holds(sent: object, served: object) -> bool:
    """Whether `sent` has all of `served`. A client may add fields, but not to a call's input."""
    if isinstance(served, list) and isinstance(sent, list):
        return len(sent) == len(served) and all(map(_holds, sent, served))
    if not (isinstance(served, dict) and isinstance(sent, dict)):
        return sent == served
    return all(
        sent.get(name) == value if name == "input" else _holds(sent.get(name), value)
        for name, value in served.items()
        if value != ""
    )


def _exchange(request: Json) -> str:
    own, after = _latest_turns(request)
    if request.get("continues"):
        return f"{_listed(after)}, in a thread that holds the model's turn."
    return f"{_listed(own)} as the model's turn, then {_listed(after)}."


def _listed(blocks: list[Json]) -> str:
    return ", ".join(map(_described, blocks)) or "nothing"


def _described(block: Json) -> str:
    """Its type and its main field, as in `tool_use {"port": "Natal"}`."""
    kind = type_of(block) + " (error)" * bool(block.get("is_error"))
    if (half := block.get("partial_json")) is not None:
        return f"{kind} `{shortened(str(half), 300)}`" if half else f"{kind} with no arguments yet"
    names = ["content"] if type_of(block) == "tool_result" else ["text", "thinking", "input"]
    return " ".join([kind, *(quoted(block[name]) for name in names if name in block)])
