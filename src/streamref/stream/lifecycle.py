"""Walks the records of a capture, and judges the order of its messages' events."""

from streamref.stream.assemble import Message, as_dict, type_of
from streamref.stream.blocks import BlockChecker
from streamref.stream.fields import FieldChecker
from streamref.stream.findings import Findings
from streamref.stream.read import Record
from streamref.stream.spec import Json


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
        self.failed = False
        self.first_of_excerpt: Record | None = None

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
        self.fields.check(record.data, rule["fields"], name, line)
        if name == "error":
            self._error(as_dict(record.data.get("error")), line)
        elif name == "message_start":
            self._start(record)
        elif not rule["anywhere"]:
            self._inside(name, record)
        if not rule["anywhere"]:
            self.between = ""

    def _name(self, record: Record) -> str:
        kind, line = type_of(record.data), record.line
        if record.crowded:
            self.findings.add("blank-lines-missing", line)
        if record.rejoined:
            self.findings.add("lines-rejoined", line)
        if record.name == kind:
            return kind
        if record.name is None:
            # A paste may begin between an event's two lines.
            clipped = not self.messages and kind != "message_start" and line == 1
            if kind in self.spec["events"] and not clipped and self.between != "gap":
                self.findings.add("event-name-missing", line)
        elif kind:
            self.findings.add("name-type-mismatch", line, name=record.name, type=kind)
        elif record.name in self.spec["events"]:
            self.findings.add("field-missing", line, path=f"{record.name}.type")
        return kind or record.name or ""

    def _error(self, error: Json, line: int) -> None:
        said = error.get("message")
        said = said if isinstance(said, str) else ""
        self.findings.add("error-event", line, type=type_of(error) or "?", message=said)
        self.failed = True
        if self.blocks:
            self.blocks.lose_events()

    def _start(self, record: Record) -> None:
        start = as_dict(record.data.get("message"))
        if self.blocks and not self.failed and not self.between:
            if late := self.first_of_excerpt:
                self.findings.add("message-start-missing", late.line, name=type_of(late.data))
                self.blocks.message.fields = dict(start)
                self.first_of_excerpt = None
                return
            self.findings.add("message-started-twice", record.line)
            if not self.blocks.message.blocks:
                self.messages.pop()
            self._open(start, record.line).lose_events()
            return
        self._open(start, record.line)

    def _open(self, start: Json, line: int) -> BlockChecker:
        self._close(ended=False)
        self.messages.append(Message(start, line))
        self.blocks = BlockChecker(self.messages[-1], self.spec, self.findings)
        self.previous, self.failed = "message_start", False
        return self.blocks

    def _open_headless(self, name: str, record: Record) -> BlockChecker:
        failed = self.failed
        blocks = self._open({}, record.line)
        blocks.lose_events()
        self.failed = failed
        if self.between == "response":
            self.findings.add("message-start-missing", record.line, name=name)
        elif self.between != "broken":
            self.findings.add("excerpt", record.line)
            self.first_of_excerpt = record
        return blocks

    def _inside(self, name: str, record: Record) -> None:
        event, line = record.data, record.line
        if not self.blocks and self.previous == "message_stop" and not self.between:
            self.findings.add("event-after-message-stop", line, name=name)
            return
        blocks = self.blocks or self._open_headless(name, record)
        match name:
            case "content_block_start":
                self._step(name, line, blocks, becomes="content_block_stop")
                blocks.start(event, line)
            case "content_block_delta":
                blocks.delta(event, line)
            case "content_block_stop":
                blocks.stop(event, line)
            case "message_delta":
                self._step(name, line, blocks, becomes=name)
                had_reason = self._stop_reason()
                blocks.message.update(event, self.spec["events"][name]["fields"])
                if self._stop_reason() and not had_reason:
                    self._judge_stop_reason(blocks, line)
            case "message_stop":
                if self._stop_reason():
                    self._step(name, line, blocks, becomes=name)
                elif not blocks.has_gap:
                    self.findings.add("stop-reason-missing", line)
                self._close(ended=True)
            case _:
                self._step(name, line, blocks, becomes=name)

    def _step(self, name: str, line: int, blocks: BlockChecker, becomes: str) -> None:
        allowed = as_dict(self.spec["events"].get(self.previous)).get("next", [name])
        if name not in allowed and not blocks.has_gap:
            self.findings.add("event-out-of-order", line, name=name, previous=self.previous)
        self.previous = becomes

    def _stop_reason(self) -> str:
        reason = self.blocks.message.fields.get("stop_reason") if self.blocks else None
        return reason if isinstance(reason, str) else ""

    def _stop_rule(self) -> Json:
        return as_dict(self.spec["stop_reasons"].get(self._stop_reason()))

    def _judge_stop_reason(self, blocks: BlockChecker, line: int) -> None:
        reason, rule, calls = self._stop_reason(), self._stop_rule(), blocks.calls_to_run()
        blocks.close(line, bool(rule.get("cuts")))
        if rule.get("cuts"):
            self.findings.add("stopped-short", line, reason=reason)
        if rule.get("tool_call") == ("unexpected" if calls else "expected") and not blocks.has_gap:
            self.findings.add("stop-reason-mismatch", line, reason=reason, calls=calls)

    def _close(self, ended: bool) -> None:
        if self.blocks:
            self.blocks.judge_content(ended, bool(self._stop_rule().get("cuts")))
        self.blocks = self.first_of_excerpt = None
        if ended:
            self.previous = "message_stop"
