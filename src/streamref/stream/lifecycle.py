"""Judges one message, from its first event to its last.

Theory of operation. A message is in one of the states below, and only these moves change it:

    STREAMING --message_delta with a stop reason--> ENDING --message_stop--> STOPPED
    STREAMING --message_stop----------------------> BOTCHED
    STREAMING, ENDING --error---------------------> FAILED

The state says how the message ends. Which event may follow which comes from the reference, and
`BlockChecker` does the same inside each block. One fault gives one finding: after an event out of
order, the order is no longer judged, and the first event after a gap may be any event.
"""

from enum import Enum, auto

from streamref.stream.assemble import Block, Message, as_dict
from streamref.stream.blocks import BlockChecker, may_follow
from streamref.stream.content import judge_blocks, judge_usage, looks_shortened
from streamref.stream.events import Event
from streamref.stream.fields import Soundness
from streamref.stream.findings import Findings
from streamref.stream.schema import UNKNOWN_STOP_REASON, Spec, StopReasonSpec


class State(Enum):
    STREAMING = auto()
    # The stop reason has come, or was in an event that cannot be read.
    ENDING = auto()
    STOPPED = auto()
    # It stopped with no stop reason. That is reported, and whatever follows is not.
    BOTCHED = auto()
    FAILED = auto()


class Lifecycle:
    def __init__(self, message: Message, spec: Spec, findings: Findings) -> None:
        self.message, self._spec, self._findings = message, spec, findings
        self.blocks = BlockChecker(message, spec, findings)
        self.state = State.STREAMING
        # The last event at the level of the message, where a block counts as its stop. It is
        # empty after a gap, and None once the order has been found at fault.
        self._previous: str | None = "message_start"
        # The line of the last `message_delta`, while all token counts have been readable.
        self._usage_line: int | None = message.line
        # The line of a last `message_delta` that counts 0 both ways, which shows in an excerpt too.
        self._zero_line: int | None = None

    @property
    def is_over(self) -> bool:
        return self.state in (State.STOPPED, State.BOTCHED)

    def lose_events(self) -> None:
        self.blocks.lose_events()
        self._previous = self._previous and ""
        self.doubt_usage()

    def doubt_usage(self) -> None:
        self._usage_line = None

    def doubt_order(self) -> None:
        self._previous = None

    def fail(self) -> None:
        self.lose_events()
        self.state = State.FAILED

    def feed(self, name: str, event: Event, soundness: Soundness) -> Block | None:
        """Takes any event but `message_start`, `ping` and `error`. Returns the block it names."""
        data, line, blocks = event.data, event.line, self.blocks
        if name == "message_delta":
            self._update(event, soundness)
        elif name == "message_stop":
            self._stop(line)
        elif name == "content_block_start":
            self._step(name, line, becomes="content_block_stop")
            return blocks.start(data, line)
        elif name in ("content_block_delta", "content_block_stop"):
            if not self._previous or (blocks.open and self._previous == "message_delta"):
                self._step(name, line, becomes="content_block_stop")
            return (blocks.delta if name == "content_block_delta" else blocks.stop)(data, line)
        else:
            self._step(name, line, becomes=name)
        return None

    def judge_content(self, as_sent: bool) -> None:
        """No more events will come."""
        blocks, judged = self.blocks, []
        for block in self.message.blocks:
            if block in blocks.doubted or not (block.stopped or self.is_over):
                continue
            if not as_sent and looks_shortened(block):
                self._findings.add("shortened", block.line)
            else:
                judged.append(block)
        interrupted = blocks.latest if self._stop_entry()["cuts"] else None
        judge_blocks(judged, interrupted, self._spec, self._findings)
        if self.state is State.STOPPED and self._usage_line:
            judge_usage(self.message, self._usage_line, self._findings)
        elif self._zero_line and self.message.block_count:
            self._findings.add("usage-zero", self._zero_line, tokens_in=0, tokens_out=0)

    def stop_reason(self) -> str:
        reason = self.message.fields.get("stop_reason")
        return reason if isinstance(reason, str) else ""

    def _stop_entry(self) -> StopReasonSpec:
        return self._spec["stop_reasons"].get(self.stop_reason(), UNKNOWN_STOP_REASON)

    def _step(self, name: str, line: int, becomes: str) -> None:
        if self._previous is None:
            return
        if may_follow(self._spec, self._previous, name):
            self._previous = becomes
        else:
            self._findings.add("event-out-of-order", line, name=name, previous=self._previous)
            self.doubt_order()

    def _update(self, event: Event, soundness: Soundness) -> None:
        line, earlier = event.line, self.stop_reason()
        self._step("message_delta", line, becomes="message_delta")
        self.message.update(event.data, self._spec["events"]["message_delta"]["fields"])
        self._usage_line = self._usage_line and line
        usage = as_dict(event.data.get("usage"))
        is_zero = all(usage.get(name) == 0 for name in ("input_tokens", "output_tokens"))
        self._zero_line = line if is_zero and soundness == "sound" else None
        is_readable = soundness == "sound" and not event.has_holes
        if not is_readable:
            self.doubt_usage()
        reason = as_dict(event.data.get("delta")).get("stop_reason")
        gives_reason = isinstance(reason, str) and reason != ""
        if self.state is State.ENDING and earlier and is_readable:
            rule = "stop-reason-repeated" if gives_reason else "stop-reason-erased"
            self._findings.add(rule, line, reason=earlier)
        if gives_reason and (self.state is not State.ENDING or self.stop_reason() != earlier):
            self._judge_stop_reason(line)
        if self.state is State.STREAMING and (gives_reason or not is_readable):
            self.state = State.ENDING

    def _stop(self, line: int) -> None:
        if self.state is State.STREAMING and self.stop_reason():
            self._judge_stop_reason(line)  # It came in `message_start`.
        elif self.state is State.STREAMING and self._previous:
            self._findings.add("stop-reason-missing", line)
            self.state = State.BOTCHED
            return
        if self.state is not State.FAILED:
            self._step("message_stop", line, becomes="message_stop")
        self.state = State.STOPPED

    def _judge_stop_reason(self, line: int) -> None:
        reason, entry, blocks = self.stop_reason(), self._stop_entry(), self.blocks
        blocks.close(line, entry["cuts"])
        if entry["cuts"]:
            self._findings.add("stopped-short", line, reason=reason)
        all_seen = not (blocks.lost_events or blocks.doubted)
        if all_seen and entry["tool_call"] == ("unexpected" if blocks.calls else "expected"):
            self._findings.add("stop-reason-mismatch", line, reason=reason, calls=blocks.calls)
