// Walks the records of a capture, and judges the order of its messages' events.

import { Message, asDict, typeOf } from "./assemble.js";
import { BlockChecker, mayFollow } from "./blocks.js";
import { get, has } from "./builtins.js";
import { FieldChecker } from "./fields.js";
import { Findings } from "./findings.js";

/** @import { Json } from "./builtins.js" */
/** @import { Record } from "./record.js" */

const BLOCK_EVENTS = ["content_block_start", "content_block_delta", "content_block_stop"];

export class Lifecycle {
  /** @type {Message[]} */
  messages = [];
  /** @type {BlockChecker | null} */
  blocks = null;
  /** The last event at the level of the message. A block counts as its stop. */
  previous = "";
  lastLine = 1;
  /** What stands between the last event and the next: "gap", "broken" or "response". */
  between = "";
  // Of the latest message: it had an error event; its order or its ending is at fault.
  failed = false;
  disordered = false;
  judgedReason = "";
  /**
   * Of a message with no start: its first event's name and line, and the rule to report.
   * @type {{name: string, line: number, rule: string} | null}
   */
  headless = null;
  firstAfterStop = "";

  /** @param {Json} spec */
  constructor(spec) {
    this.spec = spec;
    this.findings = new Findings(spec);
    this.fields = new FieldChecker(spec, this.findings);
  }

  /**
   * Also marks the record with the message and the block that it belongs to.
   * @param {Record} record
   */
  feed(record, isLast = false) {
    const { form, line } = record;
    const [wasOpen, count] = [Boolean(this.blocks), this.messages.length];
    if (form === "sse" || form === "json") {
      this.#event(record);
    } else if (form === "done") {
      this.findings.add("done-sentinel", line);
    } else if (form === "response") {
      this.finish();
      this.previous = "";
      this.between = "response";
      return;
    } else if (form === "gap") {
      if (this.blocks || record.raw) this.findings.add("excerpt", line);
      this.#loseEvents("gap", record);
    } else if (form === "unfinished" && isLast) {
      this.lastLine = line;
      if (!this.blocks) this.findings.add("ends-early", line);
    } else {
      const rule = form === "no-data" ? "data-missing" : "data-not-json";
      this.findings.add(rule, line, { name: record.name });
      this.#loseEvents("broken", record);
    }
    if (wasOpen || this.messages.length > count) record.message = this.messages.length - 1;
  }

  /** The body has ended. */
  finish() {
    if (this.blocks && !this.failed && this.between !== "gap") {
      this.findings.add(this.#stopReason() ? "message-stop-missing" : "ends-early", this.lastLine);
    }
    this.#close(false);
  }

  /**
   * @param {string} why
   * @param {Record} record
   */
  #loseEvents(why, record) {
    this.between = why;
    if (this.blocks && record.name === "message_stop") this.#close(true);
    else this.blocks?.loseEvents();
  }

  /** @param {Record} record */
  #event(record) {
    const [name, line] = [this.#name(record), record.line];
    this.lastLine = line;
    const rule = get(this.spec.events, name);
    if (!rule) {
      this.findings.add("unknown-event", line, { name: name || "?" });
      return;
    }
    const sound = this.fields.check(record.data, rule.fields, name, line);
    if (name === "error") this.#error(asDict(record.data.error), line);
    else if (name === "message_start") this.#start(record);
    else if (!rule.anywhere) this.#inside(name, record, sound);
    if (!rule.anywhere) this.between = "";
  }

  /** @param {Record} record */
  #name(record) {
    const { name, line, data } = record;
    const kind = typeOf(data);
    if (record.crowded) this.findings.add("blank-lines-missing", line);
    if (record.rejoined) this.findings.add("lines-rejoined", line);
    if (name === kind) return kind;
    const known = [kind, name ?? ""].filter((candidate) => has(this.spec.events, candidate));
    if (!known.length) return kind || name || "";
    if (name === null) {
      if (this.between !== "gap") this.findings.add("event-name-missing", line);
    } else if (kind) {
      this.findings.add("name-type-mismatch", line, { name, type: kind });
    } else {
      this.findings.add("field-missing", line, { path: `${name}.type` });
    }
    return known.sort((a, b) => this.#misfit(a, data) - this.#misfit(b, data))[0];
  }

  /**
   * How badly an event fits a name: by its fields, then by how far the message has come.
   * @param {string} name
   * @param {Json} event
   */
  #misfit(name, event) {
    const { fields, anywhere } = this.spec.events[name];
    const missing = Object.keys(fields).filter((key) => !fields[key].optional && !has(event, key));
    const unknown = Object.keys(event).filter((key) => !has(fields, key));
    return 2 * (missing.length + unknown.length) + Number(anywhere === Boolean(this.#stopReason()));
  }

  /**
   * @param {Json} error
   * @param {number} line
   */
  #error(error, line) {
    const message = typeof error.message === "string" ? error.message : "";
    this.findings.add("error-event", line, { type: typeOf(error) || "?", message });
    this.failed = true;
    this.blocks?.loseEvents();
  }

  /** @param {Record} record */
  #start(record) {
    const start = asDict(record.data.message);
    if (!this.blocks || this.failed || this.between) {
      this.#open(start, record.line);
    } else if (this.headless) {
      this.findings.add("message-start-missing", this.headless.line, { name: this.headless.name });
      this.blocks.message.begin(start);
      this.headless = null;
    } else {
      this.findings.add("message-started-twice", record.line);
      if (!this.blocks.message.blockCount) this.messages.pop();
      this.#open(start, record.line).loseEvents();
      this.disordered = true;
    }
  }

  /**
   * @param {Json} start
   * @param {number} line
   */
  #open(start, line) {
    this.#close(false);
    const message = new Message(start, line);
    this.messages.push(message);
    this.blocks = new BlockChecker(message, this.spec, this.findings);
    this.previous = "message_start";
    this.judgedReason = this.firstAfterStop = "";
    this.failed = this.disordered = false;
    return this.blocks;
  }

  /**
   * @param {string} name
   * @param {Record} record
   */
  #openHeadless(name, { line }) {
    const failed = this.failed;
    const blocks = this.#open({}, line);
    blocks.loseEvents();
    this.failed = failed;
    this.previous = "";
    if (this.between !== "broken") {
      const rule = this.between === "response" ? "message-start-missing" : "excerpt";
      this.headless = { name, line, rule };
    }
    return blocks;
  }

  /**
   * @param {string} name
   * @param {Record} record
   * @param {boolean} sound
   */
  #inside(name, record, sound) {
    const { data: event, line } = record;
    let blocks = this.blocks;
    if (!blocks && this.previous === "message_stop" && !this.between) {
      if (this.disordered) return;
      // All that follows is counted under the first.
      this.firstAfterStop ||= name;
      this.findings.add("event-after-message-stop", line, { name: this.firstAfterStop });
      return;
    }
    // Dots may hide the end of one message and the start of the next.
    if (!blocks || (this.between === "gap" && blocks.isUsed(name, event))) {
      blocks = this.#openHeadless(name, record);
    }
    if (BLOCK_EVENTS.includes(name)) this.#blockEvent(name, record, blocks, sound);
    else if (name === "message_stop") this.#stop(blocks, line);
    else this.#step(name, line, name);
    if (name === "message_delta") {
      blocks.message.update(event, this.spec.events[name].fields);
      this.disordered ||= !(sound || this.#stopReason());
      this.#judgeStopReason(blocks, line);
    }
  }

  /**
   * @param {string} name
   * @param {Record} record
   * @param {BlockChecker} blocks
   * @param {boolean} sound
   */
  #blockEvent(name, record, blocks, sound) {
    const { data: event, line } = record;
    if (name === "content_block_start" || (blocks.open.size && this.previous === "message_delta")) {
      this.#step(name, line, "content_block_stop");
    }
    let block;
    if (name === "content_block_delta") block = blocks.delta(event, line);
    else if (name === "content_block_start") block = blocks.start(event, line);
    else block = blocks.stop(event, line);
    if (!sound) blocks.damaged.add(block);
    record.block = block.position;
  }

  /**
   * @param {BlockChecker} blocks
   * @param {number} line
   */
  #stop(blocks, line) {
    if (this.#stopReason()) {
      this.#step("message_stop", line, "message_stop");
      this.#judgeStopReason(blocks, line);
    } else if (this.previous && !(this.between || this.failed || this.disordered)) {
      this.findings.add("stop-reason-missing", line);
      this.disordered = true;
    }
    this.#close(true);
  }

  /**
   * @param {string} name
   * @param {number} line
   * @param {string} becomes
   */
  #step(name, line, becomes) {
    if (!(mayFollow(this.spec, this.previous, name) || this.between || this.disordered)) {
      this.findings.add("event-out-of-order", line, { name, previous: this.previous });
      this.disordered = true;
    }
    this.previous = becomes;
  }

  #stopReason() {
    const reason = this.blocks?.message.fields.stop_reason;
    return typeof reason === "string" ? reason : "";
  }

  #stopRule() {
    return asDict(get(this.spec.stop_reasons, this.#stopReason()));
  }

  /**
   * @param {BlockChecker} blocks
   * @param {number} line
   */
  #judgeStopReason(blocks, line) {
    const [reason, rule, calls] = [this.#stopReason(), this.#stopRule(), blocks.calls];
    if (!reason || reason === this.judgedReason) return;
    this.judgedReason = reason;
    blocks.close(line, Boolean(rule.cuts));
    if (rule.cuts) this.findings.add("stopped-short", line, { reason });
    const allSeen = !(blocks.hasGap || blocks.damaged.size);
    if (allSeen && rule.tool_call === (calls ? "unexpected" : "expected")) {
      this.findings.add("stop-reason-mismatch", line, { reason, calls });
    }
  }

  /** @param {boolean} ended */
  #close(ended) {
    if (this.headless) {
      this.findings.add(this.headless.rule, this.headless.line, { name: this.headless.name });
    }
    this.blocks?.judgeContent(ended, Boolean(this.#stopRule().cuts));
    this.blocks = this.headless = null;
    if (ended) this.previous = "message_stop";
  }
}
