// Judges one response, fed one event at a time: where each message begins, and how the last ends.
// Everything inside a message is judged by its `Lifecycle`.

import { Message, asDict, typeOf } from "./assemble.js";
import { has } from "./builtins.js";
import { Gap, Notice, StreamEvent } from "./events.js";
import { FieldChecker } from "./fields.js";
import { Lifecycle } from "./lifecycle.js";
import { errorMessage, identify, isForeignError } from "./naming.js";

/** @import { Block } from "./assemble.js" */
/** @import { Item } from "./events.js" */
/** @import { Soundness } from "./fields.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Spec } from "./schema.js" */
/** @typedef {{event: StreamEvent, message?: Message, block: Block | null}} Placed */

export class Checker {
  /** @type {Message[]} */
  messages = [];
  /**
   * Each event with the message and the block that it went to, for the inspector to show.
   * @type {Placed[]}
   */
  placed = [];
  /** @type {Lifecycle | null} */
  #current = null;
  /**
   * The gap that stands right before the next event.
   * @type {Gap | null}
   */
  #gap = null;
  /**
   * For a message that began with no `message_start`: its first event, and the rule to report
   * unless a late start shows that this is no excerpt.
   * @type {Notice | null}
   */
  #headless = null;
  /** Everything after `message_stop` is counted under the name of the first such event. */
  #straggler = "";
  #events = 0;
  #errors = 0;
  #lastLine = 1;

  /**
   * @param {Spec} spec
   * @param {Findings} findings
   * @param {boolean} asSent The events are one response from its start, and not an excerpt.
   */
  constructor(spec, findings, asSent) {
    this.spec = spec;
    this.findings = findings;
    this.asSent = asSent;
    this.fields = new FieldChecker(spec, findings, asSent);
  }

  /**
   * Judges a whole response.
   * @param {Iterable<Item>} items
   */
  read(items) {
    for (const item of items) this.feed(item);
    this.finish();
    return this;
  }

  /** @param {Item} item */
  feed(item) {
    if (item instanceof StreamEvent) {
      this.#lastLine = item.line;
      this.#events += 1;
      const block = this.#event(item);
      this.placed.push({ event: item, message: this.#current?.message, block });
    } else if (item instanceof Gap) {
      this.#loseEvents(item);
    } else {
      this.findings.add(item.rule, item.line, item.values);
    }
  }

  /** The response has ended. */
  finish() {
    const state = this.#current?.state;
    const unfinished = state === "streaming" || state === "ending" || !(state || this.#errors);
    if (unfinished && !(this.#gap && this.#current)) this.#reportEnding();
    this.#close();
  }

  #reportEnding() {
    if (this.#gap?.cause === "damaged") return;
    if ((this.#events === 1 || this.#gap) && !this.asSent) {
      if (!this.#headless) this.findings.add("excerpt", this.#lastLine);
    } else if (this.#current?.state === "ending" || this.#current?.stopReason) {
      this.findings.add("message-stop-missing", this.#lastLine);
    } else {
      this.findings.add("ends-early", this.#lastLine);
    }
  }

  /** @param {Gap} gap */
  #loseEvents(gap) {
    if (gap.cause === "other") return;
    if (gap.cause === "cut") {
      this.#lastLine = gap.line;
      this.#events &&= this.#events + 1;
      return;
    }
    this.#gap = gap;
    if (this.#current && !this.#current.isOver) {
      this.#current.loseEvents();
      if (gap.cause === "hidden") this.findings.add("excerpt", gap.line);
    }
  }

  /** @param {StreamEvent} event */
  #event(event) {
    const { spec, findings } = this;
    const { data, line } = event;
    const isUsual = has(spec.events, event.name) && data.type === event.name;
    const name = isUsual
      ? event.name
      : identify(event, spec, findings, Boolean(this.#current?.stopReason));
    if (!name) {
      if (isForeignError(data)) this.#fail();
      return null;
    }
    const soundness = this.fields.check(event, name, spec.events[name].fields);
    let block = null;
    if (name === "error") {
      findings.add("error-event", line, {
        type: typeOf(data.error) || "?",
        message: errorMessage(data),
      });
      this.#fail();
    } else if (!spec.events[name].anywhere) {
      if (name === "message_start") this.#start(event, soundness);
      else block = this.#inside(name, event, soundness);
      this.#gap = null;
    }
    if (event.hasHoles || soundness !== "sound") this.#doubt(name, event, soundness, block);
    return block;
  }

  /**
   * @param {string} name
   * @param {StreamEvent} event
   * @param {Soundness} soundness
   * @param {Block | null} block
   */
  #doubt(name, { data, line, hasHoles }, soundness, block) {
    if (block) this.#current?.blocks.doubted.add(block);
    const lacksReason = name === "message_delta" && !this.#current?.stopReason;
    const mayHideContent = block || lacksReason || !has(data, "type");
    if (soundness === "hidden" || (hasHoles && mayHideContent))
      this.findings.add("shortened", line);
    else if (hasHoles) this.findings.add("details-hidden", line);
  }

  #fail() {
    this.#errors += 1;
    if (this.#current && !this.#current.isOver) this.#current.fail();
  }

  /**
   * @param {StreamEvent} event
   * @param {Soundness} soundness
   */
  #start({ data, line }, soundness) {
    const start = asDict(data.message);
    let current = this.#current;
    if (!current || this.#gap) {
      current = this.#open(new Message(start, line));
    } else if (current.isOver || current.state === "failed") {
      if (this.asSent) this.findings.add("second-message", line);
      current = this.#open(new Message(start, line));
    } else if (this.#headless) {
      this.#headless.rule = "message-start-missing";
      this.#reportHeadless();
      current.message.begin(start);
    } else {
      this.findings.add("message-started-twice", line);
      if (!current.message.blockCount) this.messages.pop();
      current = this.#open(new Message(start, line));
      current.loseEvents();
      current.doubtOrder();
    }
    if (soundness !== "sound") current.doubtUsage();
  }

  /**
   * @param {string} name
   * @param {StreamEvent} event
   * @param {Soundness} soundness
   */
  #inside(name, event, soundness) {
    let current = this.#current;
    if (current?.isOver && !this.#gap) {
      if (current.state === "stopped") {
        this.#straggler ||= name;
        this.findings.add("event-after-message-stop", event.line, { name: this.#straggler });
      }
      return null;
    }
    // A gap may hide the end of one message and the start of the next.
    if (!current || (this.#gap && (current.isOver || current.blocks.isTooLate(name, event.data)))) {
      current = this.#openHeadless(name, event.line);
    }
    return current.feed(name, event, soundness);
  }

  /** @param {Message} message */
  #open(message) {
    this.#close();
    this.messages.push(message);
    this.#straggler = "";
    this.#current = new Lifecycle(message, this.spec, this.findings);
    return this.#current;
  }

  /**
   * @param {string} name
   * @param {number} line
   */
  #openHeadless(name, line) {
    const afterError = this.#errors && !this.#current;
    const current = this.#open(new Message({}, line));
    current.loseEvents();
    if (afterError) current.fail();
    if (this.#gap?.cause !== "damaged") {
      const rule = this.asSent && !this.#gap ? "message-start-missing" : "excerpt";
      this.#headless = new Notice(line, rule, { name });
    }
    return current;
  }

  #reportHeadless() {
    if (this.#headless) this.feed(this.#headless);
    this.#headless = null;
  }

  #close() {
    this.#reportHeadless();
    this.#current?.judgeContent(this.asSent);
  }
}
