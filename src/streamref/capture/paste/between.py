"""Decides what the text between and around a log's events stands for.

A line of it is a gap, since it may stand for events, with two exceptions. It may be an empty
record: the events' margin with nothing after it. Or it may label the event next to it.
"""

import re
from typing import NamedTuple

from streamref.capture.marks import SPACES, STARTS_WITH_DOTS, Marks, is_elision
from streamref.stream.assemble import type_of
from streamref.stream.events import Cause, Event, Gap, Item

DELTA = "content_block_delta"
_START = "content_block_start"
# Without its numbers, ids and levels, what a log writes in one place is always the same.
_VARYING = re.compile(r"\b(?:[A-Z]{3,}\b|[A-Za-z_]*+\d\w*)", re.ASCII)
_SPACE = re.compile(f"[{SPACES}]")
_DIGITS_AS_0 = bytes.maketrans(b"123456789", b"0" * 9)
_OPEN_BRACE = re.compile(r"\{[^{}]*(?:\{|$)")


class Text(NamedTuple):
    """What a piece of other text shows."""

    # The text without its spaces, and with 0 for each part that varies.
    form: str
    # The event that it names, if any.
    name: str
    cause: Cause


_UNREAD, _HIDDEN = Text("?", "", "unread"), Text("?", "", "hidden")


def key_of(text: str) -> bytes:
    """Quick to compute, and equal for texts that differ only in their digits."""
    return text.encode(errors="replace").translate(_DIGITS_AS_0)


class Log:
    """Takes a log's events and other text in turn, and gives events and gaps."""

    def __init__(self, marks: Marks) -> None:
        self.items: list[Item] = []
        # The last event's type, and the lines of other text since then.
        self.previous = ""
        self.between: list[tuple[int, Text]] = []
        self._marks = marks
        self._known: dict[bytes, Text] = {}
        # The forms of what stands before events, and of empty records.
        self._leads: set[str] = set()
        self._empty = {"", "[", "]", ","}
        # The form of each gap, by its place in `items`. A later margin may show it to be empty.
        self._forms: dict[int, str] = {}
        # How many labels this log gives an event, above it and below it.
        self._labels_before, self._labels_after = 1, 0

    def look_at(self, text: str) -> Text:
        key = key_of(text)
        if not (known := self._known.get(key)):
            names = self._marks.name.findall(text)
            cause: Cause = "hidden" if is_elision(text) else "other"
            has_clipped_name = "content_block" in text and not names
            cause = "unread" if has_clipped_name or self._marks.fragment.search(text) else cause
            name = DELTA if DELTA in names else names[-1] if names else ""
            form = _SPACE.sub("", _VARYING.sub("0", text))
            known = self._known[key] = Text(form, name, cause)
        return known

    def add_unread(self, line: int) -> None:
        if self.between and self.between[-1][0] == line - 1 and self.between[-1][1].name:
            self.between.pop()  # Its label.
        self.between.append((line, _UNREAD))

    def add_line(self, line: int, text: str) -> None:
        """For a line with no value on it."""
        shown = self.look_at(text)
        if shown.cause == "unread":
            self.add_unread(line)
        elif shown.form not in self._empty:
            self.between.append((line, shown))

    def add_tail(self, line: int, lead: Text, text: str) -> None:
        """For what follows the last value on a line. `lead` is what stood before that value."""
        tail = self.look_at(text)
        has_stray_brace = tail.form.startswith("}") and not _OPEN_BRACE.search(lead.form)
        if has_stray_brace or tail.cause == "unread":
            self.add_unread(line)
        elif STARTS_WITH_DOTS.match(text):
            self.between.append((line, _HIDDEN))
        else:
            self._empty.add(lead.form.removesuffix("data:") + tail.form)

    def add_events(self, lead: Text, events: list[Event]) -> None:
        first, line, kind = events[0], events[0].line, type_of(events[0].data)
        above, label = self.between[-1] if self.between else (0, _UNREAD)
        if above == line - 1 and self._labels_before and label.name == kind:
            first.line = above
        elif above == line - 1 and lead.form.endswith("data:") and "event:" in label.form:
            first.line, first.name = above, label.name or kind
        self.close(kind)
        # A sentence just before or after a message may quote one of its events.
        is_at_edge = self.previous == "message_stop" or kind == "message_start"
        if self.previous and is_at_edge and lead.form not in self._leads:
            self.items.append(Gap(line, "other"))
        self._leads.add(lead.form)
        self.previous = type_of(events[-1].data)
        self.items += events

    def close(self, following: str) -> None:
        """Turns the other text since the last event into gaps, now that the next event is known."""
        self._learn_labelling(following)
        labels = self._labels(following) if self.between else ()
        for line, text in (pair for at, pair in enumerate(self.between) if at not in labels):
            if text.name == DELTA:
                # A delta is the one event that can be lost with no fault to show for it.
                self.items.append(Gap(line, "unread"))
            else:
                self._forms[len(self.items)] = text.form
                self.items.append(Gap(line, text.cause))
        self.between = []

    def _learn_labelling(self, following: str) -> None:
        """Counts the lines that name a block's start, right before it or right after it.

        Between two deltas, a line that names a delta may be a label, or all that is left of a third
        delta. Beside a block's start there is no such doubt, so it shows this log's habit.
        """
        if self.previous == following:
            return
        if following == _START:
            self._labels_before = len(self._lines_naming(_START))
        elif self.previous == _START:
            self._labels_after = len(self._lines_naming(_START))

    def _labels(self, following: str) -> set[int]:
        """The lines that name the event above or below: the nearest, as many as is the habit."""
        of_previous = self._lines_naming(self.previous)[: self._labels_after]
        of_following = self._lines_naming(following)[::-1][: self._labels_before]
        return {*of_previous, *of_following}

    def _lines_naming(self, name: str) -> list[int]:
        """Their places in `between`."""
        texts = enumerate(text for _, text in self.between)
        return [at for at, text in texts if name and text.name == name and text.cause == "other"]

    def finish(self) -> list[Item]:
        self.close("")
        forms, empty = self._forms, self._empty
        return [item for at, item in enumerate(self.items) if forms.get(at) not in empty]
