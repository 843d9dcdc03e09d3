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
        # How many lines name an event before it and after it. A block's start shows the habit.
        self._labels_before, self._labels_after = 1, 0

    def look_at(self, text: str) -> Text:
        key = key_of(text)
        if not (known := self._known.get(key)):
            names = self._marks.name.findall(text)
            cause: Cause = "hidden" if is_elision(text) else "other"
            has_cut_name = "content_block" in text and not names
            cause = "unread" if has_cut_name or self._marks.fragment.search(text) else cause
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
        """Turns the other text since the last event into gaps, now that the next event is known.

        A delta is the one event that can be lost with no fault to show for it. So a line that
        names a delta is a lost one, unless a delta beside it accounts for it as a label.
        """
        between, previous, self.between = self.between, self.previous, []
        if _START in (previous, following) and previous != following:
            count = sum(text.name == _START for _, text in between)
            self._labels_before = count if following == _START else self._labels_before
            self._labels_after = count if previous == _START else self._labels_after
        names = [text.name if text.cause == "other" else "" for _, text in between]
        before = [at for at, name in enumerate(names) if name and name == following][::-1]
        after = [at for at, name in enumerate(names) if name and name == previous]
        labels = {*before[: self._labels_before], *after[: self._labels_after]}
        for line, text in (pair for at, pair in enumerate(between) if at not in labels):
            if text.name == DELTA:
                self.items.append(Gap(line, "unread"))
            else:
                self._forms[len(self.items)] = text.form
                self.items.append(Gap(line, text.cause))

    def finish(self) -> list[Item]:
        self.close("")
        forms, empty = self._forms, self._empty
        return [item for at, item in enumerate(self.items) if forms.get(at) not in empty]
