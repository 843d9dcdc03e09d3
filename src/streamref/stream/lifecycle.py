"""Walks the records of a capture, and judges the order of its messages' events."""

from streamref.stream.assemble import Message, as_dict, type_of
from streamref.stream.blocks import BlockChecker, may_follow
from streamref.stream.fields import FieldChecker
from streamref.stream.findings import Findings
from streamref.stream.jsontext import Json
from streamref.stream.record import Record

_BLOCK_EVENTS = ("content_block_start", "content_block_delta", "content_block_stop")


class Lifecycle:
    def __init__(self, spec: Json) -> None:
        self.spec = spec
        self.findings = Findings(spec)
        self.fields = FieldChecker(spec, self.findings)
        self.messages: list[Message] = []
        self.blocks: BlockChecker | None = None
        # The last event at the level of the message. A block counts as its stop.
        self.previous = ""
        self.last_line = 1
        # What stands between the last event and the next: "gap", "broken" or "response".
        self.between = ""
        # Of the latest message: it had an error event; its order or its ending is at fault.
        self.failed = self.disordered = False
        self.judged_reason = ""
        # Of a message with no start: its first event's name and line, and the rule to report.
        self.headless: tuple[str, int, str] | None = None
        self.first_after_stop = ""

    def feed(self, record: Record, is_last: bool = False) -> None:
        match record.form:
            case "sse" | "json":
                self._event(record)
            case "done":
                self.findings.add("done-sentinel", record.line)
            case "response":
                self.finish()
                self.previous, self.between = "", "response"
            case "gap":
                if self.blocks or record.raw:
                    self.findings.add("excerpt", record.line)
                self._lose_events("gap", record)
            case "unfinished" if is_last:
                self.last_line = record.line
                if not self.blocks:
                    self.findings.add("ends-early", record.line)
            case _:
                rule = "data-missing" if record.form == "no-data" else "data-not-json"
                self.findings.add(rule, record.line, name=record.name)
                self._lose_events("broken", record)

    def finish(self) -> None:
        """The body has ended."""
        if self.blocks and not self.failed and self.between != "gap":
            rule = "message-stop-missing" if self._stop_reason() else "ends-early"
            self.findings.add(rule, self.last_line)
        self._close(ended=False)

    def _lose_events(self, why: str, record: Record) -> None:
        self.between = why
        if self.blocks and record.name == "message_stop":
            self._close(ended=True)
        elif self.blocks:
            self.blocks.lose_events()

    def _event(self, record: Record) -> None:
        name, line = self._name(record), record.line
        self.last_line = line
        rule = self.spec["events"].get(name)
        if not rule:
            self.findings.add("unknown-event", line, name=name or "?")
            return
        sound = self.fields.check(record.data, rule["fields"], name, line)
        if name == "error":
            self._error(as_dict(record.data.get("error")), line)
        elif name == "message_start":
            self._start(record)
        elif not rule["anywhere"]:
            self._inside(name, record, sound)
        if not rule["anywhere"]:
            self.between = ""

    def _name(self, record: Record) -> str:
        name, kind, line = record.name, type_of(record.data), record.line
        if record.crowded:
            self.findings.add("blank-lines-missing", line)
        if record.rejoined:
            self.findings.add("lines-rejoined", line)
        if name == kind:
            return kind
        known = [candidate for candidate in (kind, name or "") if candidate in self.spec["events"]]
        if not known:
            return kind or name or ""
        if name is None:
            if self.between != "gap":
                self.findings.add("event-name-missing", line)
        elif kind:
            self.findings.add("name-type-mismatch", line, name=name, type=kind)
        else:
            self.findings.add("field-missing", line, path=f"{name}.type")
        return min(known, key=lambda candidate: self._misfit(candidate, record.data))

    def _misfit(self, name: str, event: Json) -> int:
        """How badly an event fits a name: by its fields, then by how far the message has come."""
        rule = self.spec["events"][name]
        fields = rule["fields"]
        missing = sum(not field["optional"] and key not in event for key, field in fields.items())
        unknown = sum(key not in fields for key in event)
        return 2 * (missing + unknown) + int(rule["anywhere"] == bool(self._stop_reason()))

    def _error(self, error: Json, line: int) -> None:
        said = error.get("message")
        said = said if isinstance(said, str) else ""
        self.findings.add("error-event", line, type=type_of(error) or "?", message=said)
        self.failed = True
        if self.blocks:
            self.blocks.lose_events()

    def _start(self, record: Record) -> None:
        start = as_dict(record.data.get("message"))
        if not self.blocks or self.failed or self.between:
            self._open(start, record.line)
        elif self.headless:
            name, line, _ = self.headless
            self.findings.add("message-start-missing", line, name=name)
            self.blocks.message.begin(start)
            self.headless = None
        else:
            self.findings.add("message-started-twice", record.line)
            if not self.blocks.message.block_count:
                self.messages.pop()
            self._open(start, record.line).lose_events()
            self.disordered = True

    def _open(self, start: Json, line: int) -> BlockChecker:
        self._close(ended=False)
        self.messages.append(Message(start, line))
        self.blocks = BlockChecker(self.messages[-1], self.spec, self.findings)
        self.previous, self.judged_reason, self.first_after_stop = "message_start", "", ""
        self.failed = self.disordered = False
        return self.blocks

    def _open_headless(self, name: str, record: Record) -> BlockChecker:
        failed = self.failed
        blocks = self._open({}, record.line)
        blocks.lose_events()
        self.failed, self.previous = failed, ""
        if self.between != "broken":
            rule = "message-start-missing" if self.between == "response" else "excerpt"
            self.headless = name, record.line, rule
        return blocks

    def _inside(self, name: str, record: Record, sound: bool) -> None:
        event, line, blocks = record.data, record.line, self.blocks
        if not blocks and self.previous == "message_stop" and not self.between:
            if not self.disordered:
                # All that follows is counted under the first.
                self.first_after_stop = self.first_after_stop or name
                self.findings.add("event-after-message-stop", line, name=self.first_after_stop)
            return
        # Dots may hide the end of one message and the start of the next.
        if not blocks or (self.between == "gap" and blocks.is_used(name, event)):
            blocks = self._open_headless(name, record)
        if name in _BLOCK_EVENTS:
            self._block_event(name, record, blocks, sound)
        elif name == "message_stop":
            self._stop(blocks, line)
        else:
            self._step(name, line, becomes=name)
        if name == "message_delta":
            blocks.message.update(event, self.spec["events"][name]["fields"])
            self.disordered = self.disordered or not (sound or self._stop_reason())
            self._judge_stop_reason(blocks, line)

    def _block_event(self, name: str, record: Record, blocks: BlockChecker, sound: bool) -> None:
        if name == "content_block_start" or (blocks.open and self.previous == "message_delta"):
            self._step(name, record.line, becomes="content_block_stop")
        if name == "content_block_delta":
            block = blocks.delta(record.data, record.line)
        elif name == "content_block_start":
            block = blocks.start(record.data, record.line)
        else:
            block = blocks.stop(record.data, record.line)
        if not sound:
            blocks.damaged.add(block)

    def _stop(self, blocks: BlockChecker, line: int) -> None:
        if self._stop_reason():
            self._step("message_stop", line, becomes="message_stop")
            self._judge_stop_reason(blocks, line)
        elif self.previous and not (self.between or self.failed or self.disordered):
            self.findings.add("stop-reason-missing", line)
            self.disordered = True
        self._close(ended=True)

    def _step(self, name: str, line: int, becomes: str) -> None:
        if not (may_follow(self.spec, self.previous, name) or self.between or self.disordered):
            self.findings.add("event-out-of-order", line, name=name, previous=self.previous)
            self.disordered = True
        self.previous = becomes

    def _stop_reason(self) -> str:
        reason = self.blocks.message.fields.get("stop_reason") if self.blocks else None
        return reason if isinstance(reason, str) else ""

    def _stop_rule(self) -> Json:
        return as_dict(self.spec["stop_reasons"].get(self._stop_reason()))

    def _judge_stop_reason(self, blocks: BlockChecker, line: int) -> None:
        reason, rule, calls = self._stop_reason(), self._stop_rule(), blocks.calls
        if reason in ("", self.judged_reason):
            return
        self.judged_reason = reason
        blocks.close(line, bool(rule.get("cuts")))
        if rule.get("cuts"):
            self.findings.add("stopped-short", line, reason=reason)
        all_seen = not (blocks.has_gap or blocks.damaged)
        if all_seen and rule.get("tool_call") == ("unexpected" if calls else "expected"):
            self.findings.add("stop-reason-mismatch", line, reason=reason, calls=calls)

    def _close(self, ended: bool) -> None:
        if self.headless:
            name, line, rule = self.headless
            self.findings.add(rule, line, name=name)
        if self.blocks:
            self.blocks.judge_content(ended, bool(self._stop_rule().get("cuts")))
        self.blocks = self.headless = None
        if ended:
            self.previous = "message_stop"
