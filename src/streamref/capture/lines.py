"""A capture as numbered lines, and a response as a reader finds it there."""

import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from streamref.capture.timing.clock import Arrival, Clock
from streamref.stream.events import Item
from streamref.stream.jsontext import Json

Reader = Literal["container", "response", "body", "strings", "values", "outline", "message"]

_BLOCK = 1 << 22
_COLOUR = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\(B)")


@dataclass(frozen=True)
class Lines:
    """The last text is what follows the last line end, so it is empty if the input ends in one."""

    texts: list[str]
    # The line of the input as given that each text comes from.
    numbers: Sequence[int]
    # Some bytes were not UTF-8, and now stand as U+FFFD.
    undecodable: bool = False

    def part(self, start: int, end: int | None = None) -> Self:
        """A part that ends before the input does, ends in a line end."""
        if end is None or end >= len(self.texts):
            return replace(self, texts=self.texts[start:], numbers=self.numbers[start:])
        texts = [*self.texts[start:end], ""]
        return replace(self, texts=texts, numbers=self.numbers[start : end + 1])

    def renumbered(self, pairs: Iterable[tuple[int, str]]) -> Self:
        listed = list(pairs)
        return replace(self, texts=[text for _, text in listed], numbers=[n for n, _ in listed])

    def pairs(self) -> Iterable[tuple[int, str]]:
        return zip(self.numbers, self.texts, strict=True)

    def as_displayed(self) -> Self:
        """Without the byte order mark and the colour codes, which a reader does not see."""
        texts = [_COLOUR.sub("", text) if "\x1b" in text else text for text in self.texts]
        texts[0] = texts[0].removeprefix("\ufeff")
        return replace(self, texts=texts)


@dataclass(frozen=True)
class Head:
    """What stands before the body of an HTTP response. Header names are in lower case."""

    line: int
    status: int
    headers: dict[str, str]
    # False where headers may have been left out, so that a missing one proves nothing.
    is_whole: bool = False

    @property
    def has_failed(self) -> bool:
        return not 200 <= self.status < 300

    @property
    def says_stream(self) -> bool:
        return "event-stream" in self.headers.get("content-type", "")


@dataclass(frozen=True)
class CapturedResponse:
    # To be read once: a large body is parsed as the checker takes it.
    items: Iterable[Item]
    head: Head | None = None
    # Gives the body, where the capture holds one response from its start and not a paste.
    body: Callable[[], bytes] | None = None
    # Which of a container's requests it answers. Each finding about the response repeats this.
    request: str = ""
    # When its parts arrived, if the container says so.
    timing: Json | None = None
    clock: Clock | None = None
    arrivals: Sequence[Arrival] = ()
    reader: Reader = "container"
    # The lines that are not blank and gave no event.
    passed_over: frozenset[int] = frozenset()
    # A person has visibly left something out.
    is_shortened: bool = False


def split_lines(capture: str | bytes) -> Lines:
    """A byte order mark stays, as U+FEFF: in a body as sent it is a fault."""
    if isinstance(capture, str):
        texts = capture.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        return Lines(texts, range(1, len(texts) + 1))
    encoding = json.detect_encoding(capture)
    reader = io.TextIOWrapper(io.BytesIO(capture), encoding, errors="replace")
    texts, replaced = ["" if encoding == "utf-8" else "\ufeff"], 0
    # In blocks, since one emoji would make a string of the whole body four times its size.
    while block := reader.read(_BLOCK):
        texts[-1:] = (texts[-1] + block).split("\n")
        replaced += block.count("\ufffd")
    undecodable = bool(replaced) and replaced > capture.count("\ufffd".encode())
    return Lines(texts, range(1, len(texts) + 1), undecodable)


def as_bytes(text: str | bytes) -> bytes:
    return text.encode(errors="replace") if isinstance(text, str) else text
