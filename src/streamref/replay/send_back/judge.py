"""Finds the rules that a request breaks, and words each as the API does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from streamref.replay.send_back.content import malformed, prefill
from streamref.replay.send_back.history import (
    Found,
    continues_last_turn,
    continues_thread,
    messages_of,
    since_compaction,
    turns_of,
)
from streamref.replay.send_back.results import unmatched
from streamref.replay.send_back.served import Served, changed_blocks, changed_prefix, drops_blocks
from streamref.stream.assemble import type_of
from streamref.stream.jsontext import Json
from streamref.stream.schema import Spec

# Reads 4.5 in `us.anthropic.claude-sonnet-4-5-20250929-v1:0`, and 4 in `claude-opus-4-20250514`.
_VERSION = re.compile(r"claude-(?:[a-z]+-)?(\d{1,2})(?:[-.](\d{1,2}))?(?!\d)")


class Breach(NamedTuple):
    rule: str
    # Whether the API answers with a 400. If not, the request succeeds and something is lost.
    refused: bool
    # The place, the API's own words, what came back, and what to change.
    text: str


class SendBackJudge:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._served: list[Served] = []
        self._has_paused = False

    def remember(self, request: Json, message: Json) -> None:
        """Notes a whole message that was served, and the request that got it."""
        self._has_paused |= message.get("stop_reason") == "pause_turn"
        blocks = message["content"]
        # What another model wrote before a fallback may have to be left out.
        start = max((n for n, b in enumerate(blocks) if type_of(b) == "fallback"), default=0)
        if not continues_thread(request):
            self._served.append(Served(request, turns_of(messages_of(request)), blocks[start:]))

    def breaches(self, request: Json) -> list[Breach]:
        """Those that get a 400 come first."""
        breaches = []
        for name, place, detail in self._found(request):
            rule = self._spec["send_back"][name]
            if model_version(request.get("model")) >= rule["since"]:
                said = ": ".join(filter(None, (place, rule["api_says"], detail)))
                breaches.append(Breach(name, rule["refused"], f"{said}. {rule['do']}"))
        return sorted(breaches, key=lambda breach: not breach.refused)

    def _found(self, request: Json) -> Iterator[Found]:
        spec, messages = self._spec, messages_of(request)
        yield from malformed(messages, spec)
        if continues_thread(request):
            return
        turns, goes_on = since_compaction(turns_of(messages)), continues_last_turn(request)
        yield from unmatched(turns, goes_on, spec)
        yield from changed_blocks(request, turns, self._served, spec)
        if not drops_blocks(request):
            yield from changed_prefix(request, turns, self._served, spec)
        if not (goes_on or self._has_paused):
            yield from prefill(turns, spec)


def model_version(model: object) -> list[int]:
    """Empty for a name that tells none, such as a gateway's alias."""
    found = _VERSION.search(str(model))
    return [int(number or 0) for number in found.groups()] if found else []
