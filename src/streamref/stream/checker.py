"""Judges one response, fed one event at a time: where each message begins, and how the last ends.

Everything inside a message is judged by its `Lifecycle`.
"""

from collections.abc import Iterable

from streamref.stream.assemble import Block, Message, as_dict, type_of
from streamref.stream.events import Event, Gap, Item, Notice
from streamref.stream.fields import FieldChecker, Soundness
from streamref.stream.findings import Findings
from streamref.stream.lifecycle import Lifecycle, State
from streamref.stream.naming import error_message, identify, is_foreign_error
from streamref.stream.repeats import Repeats
from streamref.stream.schema import Spec

# An event, with the message and the block that it went to.
Placed = tuple[Event, Message | None, Block | None]


class Checker:
    def __init__(
        self,
        spec: Spec,
        findings: Findings,
        as_sent: bool = False,
        placed: list[Placed] | None = None,
    ) -> None:
        """`as_sent` says that the events are one response from its start, and not an excerpt.

        If there is a list `placed`, each event is added to it.
        """
        self._spec, self._findings, self._as_sent, self._placed = spec, findings, as_sent, placed
        self._fields = FieldChecker(spec, findings, as_sent)
        self.messages: list[Message] = []
        self._current: Lifecycle | None = None
        # The gap that stands right before the next event.
        self._gap: Gap | None = None
        # For a message that began with no `message_start`: its first event, and the rule to
        # report unless a late start shows that this is no excerpt.
        self._headless: Notice | None = None
        # Everything after `message_stop` is counted under the name of the first such event.
        self._straggler = ""
        self._repeats: Repeats | None = None
        self._events = self._errors = 0
        self._last_line = 1

    def read(self, items: Iterable[Item]) -> list[Message]:
        """Judges a whole response."""
        for item in items:
            self.feed(item)
        self.finish()
        return self.messages

    def feed(self, item: Item) -> None:
        if isinstance(item, Event):
            self._last_line, self._events = item.line, self._events + 1
            repeats = self._repeats
            block = repeats.block if repeats and repeats.takes(item) else self._event(item)
            if self._placed is not None:
                self._placed.append((item, self._current.message if self._current else None, block))
        elif isinstance(item, Gap):
            self._lose_events(item)
        else:
            add = self._findings.add_unproven if item.is_unproven else self._findings.add
            add(item.rule, item.line, **item.values)

    def finish(self) -> None:
        """The response has ended."""
        state = self._current.state if self._current else None
        unfinished = state in (State.STREAMING, State.ENDING) or not (state or self._errors)
        if unfinished and not (self._gap and self._current):
            self._report_ending()
        self._close()

    def _report_ending(self) -> None:
        if self._gap and self._gap.cause == "damaged":
            return
        if (self._events == 1 or self._gap) and not self._as_sent:
            if not self._headless:
                self._findings.add("excerpt", self._last_line)
        elif self._current and (self._current.state is State.ENDING or self._current.stop_reason()):
            self._findings.add("message-stop-missing", self._last_line)
        else:
            self._findings.add("ends-early", self._last_line)

    def _lose_events(self, gap: Gap) -> None:
        if gap.cause == "other":
            return
        if gap.cause == "cut":
            self._last_line, self._events = gap.line, self._events + bool(self._events)
            return
        self._gap, self._repeats = gap, None
        if self._current and not self._current.is_over:
            self._current.lose_events()
            if gap.cause == "hidden":
                self._findings.add("excerpt", gap.line)

    def _event(self, event: Event) -> Block | None:
        """Returns the block that the event names."""
        name, events, self._repeats = event.name, self._spec["events"], None
        if name not in events or event.data.get("type") != name:
            is_ending = bool(self._current and self._current.stop_reason())
            name = identify(event, self._spec, self._findings, is_ending)
        if not name:
            if is_foreign_error(event.data):
                self._fail()
            return None
        soundness = self._fields.check(event, name, events[name]["fields"])
        block = None
        if name == "error":
            kind = type_of(event.data.get("error")) or "?"
            message = error_message(event.data)
            self._findings.add("error-event", event.line, type=kind, message=message)
            self._fail()
        elif not events[name]["anywhere"]:
            if name == "message_start":
                self._start(event, soundness)
            else:
                block = self._inside(name, event, soundness)
            self._gap = None
        if event.has_holes or soundness != "sound":
            self._doubt(name, event, soundness, block)
        elif block and self._current and block in self._current.blocks.open:
            self._repeats = Repeats.after(event, block, self._spec)
        return block

    def _doubt(self, name: str, event: Event, soundness: Soundness, block: Block | None) -> None:
        if block and self._current:
            self._current.blocks.doubted.add(block)
        lacks_reason = name == "message_delta" and not (
            self._current and self._current.stop_reason()
        )
        may_hide_content = block or lacks_reason or "type" not in event.data
        if soundness == "hidden" or (event.has_holes and may_hide_content):
            self._findings.add("shortened", event.line)
        elif event.has_holes:
            self._findings.add("details-hidden", event.line)

    def _fail(self) -> None:
        self._errors += 1
        if self._current and not self._current.is_over:
            self._current.fail()

    def _start(self, event: Event, soundness: Soundness) -> None:
        start, line, current = as_dict(event.data.get("message")), event.line, self._current
        if not current or self._gap:
            current = self._open(Message(start, line))
        elif current.is_over or current.state is State.FAILED:
            if self._as_sent:
                self._findings.add("second-message", line)
            current = self._open(Message(start, line))
        elif self._headless:
            self._headless.rule = "message-start-missing"
            self._report_headless()
            current.message.begin(start)
        else:
            self._findings.add("message-started-twice", line)
            if not current.message.block_count:
                self.messages.pop()
            current = self._open(Message(start, line))
            current.lose_events()
            current.doubt_order()
        if soundness != "sound":
            current.doubt_usage()

    def _inside(self, name: str, event: Event, soundness: Soundness) -> Block | None:
        current = self._current
        if current and current.is_over and not self._gap:
            if current.state is State.STOPPED:
                self._straggler = self._straggler or name
                self._findings.add("event-after-message-stop", event.line, name=self._straggler)
            return None
        # A gap may hide the end of one message and the start of the next.
        if not current or (
            self._gap and (current.is_over or current.blocks.is_too_late(name, event.data))
        ):
            current = self._open_headless(name, event.line)
        return current.feed(name, event, soundness)

    def _open(self, message: Message) -> Lifecycle:
        self._close()
        self.messages.append(message)
        self._current, self._straggler = Lifecycle(message, self._spec, self._findings), ""
        return self._current

    def _open_headless(self, name: str, line: int) -> Lifecycle:
        after_error = self._errors and not self._current
        current = self._open(Message({}, line))
        current.lose_events()
        if after_error:
            current.fail()
        if not (self._gap and self._gap.cause == "damaged"):
            rule = "message-start-missing" if self._as_sent and not self._gap else "excerpt"
            self._headless = Notice(line, rule, {"name": name})
        return current

    def _report_headless(self) -> None:
        if self._headless:
            self.feed(self._headless)
        self._headless = None

    def _close(self) -> None:
        self._report_headless()
        if self._current:
            self._current.judge_content(self._as_sent)
