"""Runs a file as `streamref replay ... -- python FILE` would.

The worker makes one Runner, and puts the whole interpreter back as it was after each run. So
nothing here cleans up.
"""

import atexit
import gc
import io
import json
import os
import pkgutil
import random
import runpy
import sys
from collections.abc import Awaitable, Callable
from contextlib import redirect_stdout, suppress
from importlib import import_module
from pathlib import Path
from threading import Thread
from traceback import format_exception_only

import anthropic
import httpx2

from streamref.browser.playground import keyboard, threads, tracebacks, transport, waiting
from streamref.browser.playground.advice import Adviser
from streamref.browser.playground.queues import replay_of, responses_of
from streamref.browser.playground.server import Server, shortened
from streamref.errors import StreamrefError
from streamref.replay.core import Replay
from streamref.replay.queued import Response
from streamref.stream.jsontext import Json

# What the reader's own code is called, here and in the command that the page shows.
OWN_FILE = "app.py"
# The worker puts this file in place for a job that uses time zones.
_ZONES = "/lib/zones.zip"
# Imported only for a job that needs it, to keep the first run short.
_TRIALS = "streamref.browser.playground.trials"
_BRIDGE_TO_JAVASCRIPT = ("js", "pyodide", "pyodide_js")


class Runner:
    def __init__(
        self,
        post: Callable[[str], None],
        sleep: Callable[[float], bool],
        ask_for_line: Callable[[], Awaitable[str]],
    ) -> None:
        self.post = post
        self.data: Json = json.loads(pkgutil.get_data("streamref", "playground.json") or b"")
        self.adviser = Adviser(self._tell)
        self.ask_for_line = waiting.pausing(ask_for_line)
        waiting.install(sleep)
        threads.install()
        keyboard.install()
        for topic, owner, name in (("threads", Thread, "start"), ("system", os, "system")):
            setattr(owner, name, self.adviser.on_call(topic, getattr(owner, name)))
        os.environ.update(
            ANTHROPIC_BASE_URL="http://replay.invalid", ANTHROPIC_API_KEY="replay-needs-no-key"
        )
        self.warm_apis: set[str] = set()
        # What a run did to JavaScript's objects could not be undone.
        sys.meta_path[:] = [f for f in sys.meta_path if type(f).__name__ != "JsFinder"]
        for name in [name for name in sys.modules if name.split(".")[0] in _BRIDGE_TO_JAVASCRIPT]:
            del sys.modules[name]

    def prepare(self, job_as_json: str) -> bool:
        """Loads what a job seems to use. Returns whether any of that was new.

        The SDK imports its modules and builds its models on first use. Done here, before the
        worker saves Python's state, no later run has to do that again. A wrong guess costs time.
        """
        job, before = json.loads(job_as_json), (len(sys.modules), len(self.warm_apis))
        source = self._source(job["snippet"], job.get("code"))
        # Replay reads its own events to check a request, or to answer one that does not stream.
        if "capture" in job or job.get("check_requests") or ".create(" in source:
            import_module("streamref.replay.sources.captured")
        if "trial" in job or "judge" in job:
            import_module(_TRIALS)
        api = "beta" if ".beta" in source else "stable"
        if api not in self.warm_apis:
            self._warm_up(api)
        gc.freeze()
        return (len(sys.modules), len(self.warm_apis)) != before

    def _warm_up(self, api: str) -> None:
        self.warm_apis.add(api)
        replay = Replay(self.data["spec"], responses_of({"recordings": ["text"]}, self.data))
        transport.Transport.server = Server(replay, lambda *_, **__: None, self.adviser)
        client = anthropic.Anthropic()
        with (client.beta if api == "beta" else client).messages.stream(
            model="any", max_tokens=1, messages=[{"role": "user", "content": "Hello"}]
        ) as stream:
            stream.until_done()

    def run(self, job_as_json: str) -> int:
        """Takes a Job, as runtime.js describes it, and returns the exit status."""
        job = json.loads(job_as_json)
        if "judge" in job:
            self._tell("judged", **import_module(_TRIALS).progress(job, self.data["spec"]))
            return 0
        random.seed()
        try:
            replay = self._replay(job)
        except StreamrefError as error:
            print(f"Error: {error}", file=sys.stderr)
            return 2
        transport.Transport.server = Server(replay, self._tell, self.adviser)
        self._set_up_input(job)
        if Path(_ZONES).exists():
            sys.path.append(_ZONES)
        status = self._python(job["snippet"], job.get("code"), job.get("arguments", []))
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr):
            with suppress(AttributeError, ValueError):
                stream.flush()
        return status

    def _replay(self, job: Json) -> Replay:
        if "trial" in job:
            trial: Replay = import_module(_TRIALS).ReportingTrial(
                job, self.data["spec"], self._tell
            )
            return trial
        responses = responses_of(job, self.data)
        if job.get("producer"):
            with redirect_stdout(io.StringIO()) as printed:
                self._python(job["producer"], None, [])
            responses.append(Response.of_body(printed.getvalue().encode()))
        return replay_of(job, responses, self.data["spec"], self.adviser)

    def _set_up_input(self, job: Json) -> None:
        def echo(line: str) -> None:
            self._tell("stdin", text=shortened(line))

        if job.get("prompts"):
            sys.stdin = keyboard.from_prompts(self.ask_for_line, echo)
        else:
            sys.stdin = keyboard.from_text(job.get("input", ""), echo)

    def _python(self, snippet: str, code: str | None, arguments: list[str]) -> int:
        file = Path("snippets", snippet) if code is None else Path(OWN_FILE)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(self._source(snippet, code).encode(errors="replace"))
        sys.argv = [str(file), *arguments]
        try:
            runpy.run_path(str(file), run_name="__main__")
        except BaseException as error:
            status = self._report(error, str(file))
            if status:
                self.adviser.explain(error)
            return status
        return 0

    def _report(self, error: BaseException, file: str) -> int:
        """Prints what Python prints when a program ends by raising. Returns the exit status."""
        if not isinstance(error, SystemExit) or isinstance(error, threads.NeedsThreads):
            own, full, line = tracebacks.describe(error, file)
            if file != OWN_FILE:  # As in the run that the snippet's page shows.
                own, full = "".join(format_exception_only(error)), full or own
            self._tell("traceback", own=shortened(own), full=full and shortened(full), line=line)
            return 1
        if error.code is None or isinstance(error.code, int):
            status = (error.code or 0) % 256
        else:
            print(error.code, file=sys.stderr)
            status = 1
        if status and file == OWN_FILE and error.__context__:
            self._report_caught(error.__context__)
        return status

    def _report_caught(self, error: BaseException) -> None:
        """`except Exception: sys.exit("The stream failed")` also catches a typo, and hides it."""
        if isinstance(error, anthropic.APIError | httpx2.HTTPError):
            return
        own, full, line = tracebacks.describe(error, OWN_FILE)
        if line:
            self.adviser.advise("caught", line, type(error).__name__)
            self._tell("traceback", own="", full=shortened(full or own), line=line)

    def _source(self, snippet: str, code: str | None) -> str:
        return str(self.data["snippets"][snippet]) if code is None else code

    def _tell(self, kind: str, **fields: object) -> None:
        self.post(json.dumps({"type": kind, **fields}))
