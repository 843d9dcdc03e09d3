"""Keeps the part of a probe's result that is the same in every run."""

import re

from compatibility.measure.manifest import Subject
from streamref.stream.jsontext import Json

_CHANGING = {r"127\.0\.0\.1:\d+": "127.0.0.1:…", r"\b(req|msg|toolu)_[\w-]+": r"\1_…"}
# After these outcomes the body shows the fault. After others, its length can depend on timing.
_BODY_IS_EVIDENCE = {"changed", "malformed", "finished", "error-changed", "error-lost"}
# What each agent's tool prints. The probe sees only requests, so this is the proof that it ran.
_TOOL_RUN = re.compile(r"\[saved .*?\]")


def kept(subject: Subject, line: Json) -> Json:
    choose = {"client": _of_client, "agent": _of_agent, "gateway": _of_gateway}[subject.setup.kind]
    return {
        key: steady(subject, value) if isinstance(value, str) else value
        for key, value in ({"outcome": line["outcome"]} | choose(line)).items()
    }


def steady(subject: Subject, text: str) -> str:
    """Puts … in the place of whatever changes from run to run."""
    for pattern, replacement in (_CHANGING | subject.software.manifest.changing).items():
        text = re.sub(pattern, replacement, text)
    return text


def _of_client(line: Json) -> Json:
    seen = {"exit": line["exit"], "error": line["error"]}
    # How much a program has printed when it fails depends on timing.
    return seen | ({"stdout": line["stdout"]} if line["exit"] == 0 else {})


def _of_agent(line: Json) -> Json:
    if line["outcome"] == "not-tried":
        return {"text": line["text"]}
    # A tool may print from another thread, so its line can come anywhere in the output.
    text = re.sub(r"\n(Printed|On standard error): .*", "", line["text"])
    runs = "\n".join(_TOOL_RUN.findall(line["stdout"]))
    return {"exit": line["exit"], "tool_runs": runs, "error": line["error"], "text": text}


def _of_gateway(line: Json) -> Json:
    seen = {"text": line["text"]}
    return seen | ({"received": line["received"]} if line["outcome"] in _BODY_IS_EVIDENCE else {})
