"""Makes the runs that a case needs, and gives its result."""

from collections.abc import Callable
from dataclasses import dataclass

from streamref.errors import shortened
from streamref.probe.model import PLAIN, WHOLE_CALL, AgentCase, ProgramCase
from streamref.probe.program.agent import AgentRun, why_unfair
from streamref.probe.program.call import Call, tool_names
from streamref.probe.program.output import error_line, output_of
from streamref.probe.program.text import judge_failure, judge_plain, judge_sameness, targets
from streamref.probe.program.trial import WHOLE_ANSWER, Run
from streamref.probe.result import GRADES, Result, quoted
from streamref.stream.schema import Spec

_KEPT_CHARACTERS = 10_000


@dataclass
class ProgramProbe:
    """Try the plain case first: the others are judged against its run."""

    # Runs the program on a case, and gives the case to the request with that number.
    run: Callable[[ProgramCase, int], Run]
    spec: Spec
    call: Call | None = None
    # Nobody but the user can say how long is too long.
    tries_stall: bool = False
    _plain: Run | None = None
    _tool_works: bool = True

    def try_case(self, case: ProgramCase) -> Result:
        if not self._plain:
            self._plain = self.run(case, 0)
            return self._plain_result(self._plain)
        if case.stalls and not self.tries_stall:
            return Result(case.name, "not-tried", "Say how long to wait with --stall SECONDS.")
        if isinstance(case, AgentCase) and self.call:
            return self._try_agent(case, self._plain, self.call)
        results = []
        for target in targets(self._plain):
            results.append(self._try_text(case, self._plain, target))
            if results[-1].result == "fail":
                return results[-1]
        return next((result for result in results if result.result == "skip"), results[0])

    def _plain_result(self, plain: Run) -> Result:
        outcome, text = judge_plain(plain)
        tools, call = tool_names(plain.requests), self.call
        if call and outcome == "answered" and not any(map(call.is_offered_in, plain.requests)):
            outcome = "not-offered"
            text = f"It does not offer the model a tool named {quoted(call.name)}. It declares "
            text += f"these: {', '.join(map(quoted, tools))}." if tools else "no tools."
        return _result(PLAIN, outcome, text, plain, untried_tools=[] if call else tools)

    def _try_text(self, case: ProgramCase, plain: Run, target: int) -> Result:
        run = self.run(case, target)
        if not run.served:
            return _not_reached(case, run)
        outcome, text = (judge_failure if case.is_failure else judge_sameness)(run, plain)
        if outcome == "differs":
            outcome, text = judge_sameness(run, plain, self.run(WHOLE_ANSWER, 0))
        if len(plain.streamed) > 1 and GRADES[outcome] == "fail":
            text = f"The case went to request {target + 1} of {len(plain.streamed)}. {text}"
        return _result(case.name, outcome, text, run)

    def _try_agent(self, case: AgentCase, plain: Run, call: Call) -> Result:
        if not self._tool_works:
            return Result(case.name, "not-tried", "The tool did not answer the whole call.")
        target = [*map(call.is_offered_in, plain.requests)].index(True)
        if why := why_unfair(case, call, plain.requests[target], plain.streamed[target]):
            return Result(case.name, "not-tried", why)
        run = self.run(case, target)
        if not (run.served and run.requests[run.target :]):
            return _not_reached(case, run)
        agent = AgentRun(case, run, plain, call, self.spec)
        outcome, text = agent.verdict()
        if case.name == WHOLE_CALL:
            # A tool that never runs would pass each case in which it must not run.
            self._tool_works = any(not result.get("is_error") for result in agent.results)
            if outcome == "sent-back" and not self._tool_works:
                outcome = "tool-failed"
                text += "\nThat result is an error. Give --call arguments that the tool accepts."
        sent = run.served["content"][-1].get("partial_json", call.whole)
        return _result(case.name, outcome, text, run, sent=sent, results=agent.results)


def _not_reached(case: ProgramCase, run: Run) -> Result:
    text = (
        "This time it did not make the request that was to get the case. "
        f"If it keeps answers in a cache, turn that off.{output_of(run)}"
    )
    return _result(case.name, "not-reached", text, run)


def _result(case: str, outcome: str, text: str, run: Run, **more: object) -> Result:
    evidence = {
        "exit": run.status,
        "stdout": shortened(run.stdout, _KEPT_CHARACTERS),
        "stderr": shortened(run.stderr, _KEPT_CHARACTERS),
        "error": shortened(error_line(run.stderr), _KEPT_CHARACTERS),
        "requests": len(run.streamed),
    }
    return Result(case, outcome, text, evidence | more)
