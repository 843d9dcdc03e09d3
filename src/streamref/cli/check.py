"""`streamref check`."""

import gc
import json
import sys

import click

from streamref.capture.containers.exchange import MAX_BYTES
from streamref.capture.describe import describe
from streamref.capture.judge import Judgement, judge, refuse
from streamref.stream.findings import without_rules
from streamref.stream.schema import Spec
from streamref.stream.shipped import shipped_spec

EXIT_STATUS = {"complete": 0, "incomplete": 1, "malformed": 1, "unreadable": 2}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each file.")
@click.option("--strict", is_flag=True, help="Exit 1 on a warning too.")
@click.option("--wire", is_flag=True, help="Each FILE is a response exactly as it was sent.")
@click.option("--ignore", multiple=True, metavar="RULE", help="Leave out this rule. Repeatable.")
def check(
    files: tuple[str, ...], as_json: bool, strict: bool, wire: bool, ignore: tuple[str, ...]
) -> None:
    """Judge captured streams. A FILE of - is standard input.

    Exits 0 if all are complete, 1 if one is incomplete or malformed, 2 if one is unreadable.
    """
    # A large log makes many objects and no cycles, so collecting garbage often only costs time.
    gc.set_threshold(200_000)
    spec, status = without_rules(shipped_spec(), ignore), 0
    for number, file in enumerate(files):
        judgement = _judge_file(file, spec, wire)
        report = judgement.report
        if as_json:
            click.echo(json.dumps({"file": file, **report}))
        else:
            click.echo("\n" * bool(number) + "\n".join(describe(file, judgement, spec)))
        warned = any(finding["severity"] == "warning" for finding in report["findings"])
        status = max(status, EXIT_STATUS[report["verdict"]], int(strict and warned))
    sys.exit(status)


def _judge_file(file: str, spec: Spec, wire: bool) -> Judgement:
    if file == "-" and sys.stdin is None:
        return refuse("file-unreadable", spec, reason="standard input is closed")
    try:
        with click.open_file(file, "rb") as opened:
            return judge(opened.read(MAX_BYTES + 1), spec, wire)
    except OSError as error:
        return refuse("file-unreadable", spec, reason=error.strerror)
    except MemoryError:
        pass  # The report is made once the exception has let go of what filled the memory.
    return refuse("file-unreadable", spec, reason="out of memory")
