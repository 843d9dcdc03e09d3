"""Takes a program that runs in this process through the cases, as the command would."""

from streamref.probe.cases import AGENT_CASES, PROGRAM_CASES
from streamref.probe.program.plan import ProgramProbe
from streamref.probe.program.trial import Trial
from streamref.stream.shipped import shipped_spec

SPEC = shipped_spec()


def results(program, only=None, call=None):
    """`program` takes a trial, and returns its status, its output and perhaps standard error."""

    def run(case, target):
        trial = Trial(case, SPEC, target, call=call)
        status, stdout, *stderr = program(trial)
        return trial.run(status, stdout, "".join(stderr))

    probe = ProgramProbe(run, SPEC, call)
    found = [probe.try_case(PROGRAM_CASES[0])]
    cases = AGENT_CASES if call else [case for case in PROGRAM_CASES[1:] if not case.stalls]
    if found[0].result == "pass":
        found += [probe.try_case(case) for case in cases if not only or case.name in only]
    return {result.case: result for result in found}


def outcomes(program, *only, call=None):
    return {name: result.outcome for name, result in results(program, only, call).items()}
