"""`streamref probe`."""

import math
import sys

import click

from streamref.cli.common import RunsCommand

SECONDS = click.FloatRange(0, 3600, min_open=True)


@click.command(cls=RunsCommand)
@click.option(
    "--call",
    "named_call",
    nargs=2,
    metavar="NAME JSON",
    help="Add the agent cases, which call this harmless tool of COMMAND's with these arguments.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each case.")
@click.option("--ignore", multiple=True, metavar="CASE", help="Skip this case. Repeatable.")
@click.option(
    "--timeout",
    type=SECONDS,
    metavar="SECONDS",
    help="The limit for one case.  [default: 30 for COMMAND, 15 for a gateway]",
)
@click.option("--stall", type=SECONDS, metavar="SECONDS", help="Try a stall, and wait this long.")
@click.option("--answer", metavar="TEXT", help="The answer's text, if COMMAND needs a certain one.")
@click.option("--gateway", metavar="URL", help="Try the gateway with this base URL.")
@click.option("--port", type=click.IntRange(1, 65535), help="Where the gateway calls its upstream.")
@click.option(
    "--upstream",
    type=click.Choice(["anthropic", "openai"]),
    help="The API that the gateway expects there.  [default: anthropic]",
)
@click.option("--model", metavar="NAME", help="A model that the gateway routes there.")
@click.option("--header", multiple=True, metavar="'NAME: VALUE'", help="Send this too. Repeatable.")
def probe(
    named_call: tuple[str, str] | None,
    as_json: bool,
    ignore: tuple[str, ...],
    timeout: float | None,
    stall: float | None,
    answer: str | None,
    gateway: str | None,
    port: int | None,
    upstream: str | None,
    model: str | None,
    header: tuple[str, ...],
    command: list[str],
) -> None:
    """Try a program or a gateway against each way in which a stream can fail.

    COMMAND runs once for each case, with ANTHROPIC_BASE_URL and a dummy key set. It passes if it
    exits non-zero on a failure, or asks again and finishes.

    With --call, the model calls the tool NAME, and COMMAND's next request shows what it did. The
    tool really runs, and a careless program runs it on shortened or missing arguments, so name
    one that can do no harm.

    With --gateway, the probe is both the gateway's client and its upstream, on 127.0.0.1 at
    --port, and compares what it sent with what arrived.

    Exits 0 if no case fails, 1 if one does, and 2 if none fails but one could not be tested.
    """
    from streamref.probe.cases import AGENT_CASES, PROGRAM_CASES
    from streamref.probe.model import ANSWER
    from streamref.probe.program.call import Call
    from streamref.probe.program.command import Command
    from streamref.probe.program.plan import ProgramProbe
    from streamref.probe.program.trial import TIMEOUT_SECONDS
    from streamref.probe.suite import report
    from streamref.process.command import exit_on_signals
    from streamref.stream.shipped import shipped_spec

    if any(seconds and math.isnan(seconds) for seconds in (timeout, stall)):
        raise click.UsageError("nan is not a number of seconds.")
    if bool(command) == (gateway is not None):
        raise click.UsageError("Give either -- COMMAND, or --gateway URL and --port N.")
    if gateway is None:
        if port or upstream or model or header:
            raise click.UsageError("--port, --upstream, --model and --header need --gateway.")
        exit_on_signals()
        call = Call.of(*named_call) if named_call else None
        program = Command(command, timeout or TIMEOUT_SECONDS, stall, answer or ANSWER, call)
        runner = ProgramProbe(program.run, shipped_spec(), call, tries_stall=bool(stall))
        cases = PROGRAM_CASES + (AGENT_CASES if call else ())
        sys.exit(report(cases, runner.try_case, ignore, as_json))
    if named_call or stall or answer:
        raise click.UsageError("--call, --stall and --answer are for a COMMAND, not for a gateway.")
    if not port:
        raise click.UsageError("--gateway needs --port N, where the gateway calls its upstream.")
    from streamref.probe.gateway import run
    from streamref.probe.gateway.cases import GATEWAY_CASES

    model, timeout = model or run.MODEL, timeout or run.TIMEOUT_SECONDS
    both_ends = run.GatewayProbe(gateway, port, upstream or "anthropic", model, header, timeout)
    with both_ends.server:
        sys.exit(report(GATEWAY_CASES, both_ends.try_case, ignore, as_json))
