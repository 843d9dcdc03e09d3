// Judges one message, from its first event to its last.
//
// A message is in one of these states, and only these moves change it. lifecycle.py explains them.
//
//     streaming --message_delta with a stop reason--> ending --message_stop--> stopped
//     streaming --message_stop----------------------> botched
//     streaming, ending --error---------------------> failed

import { asDict } from "./assemble.js";
import { BlockChecker, mayFollow } from "./blocks.js";
import { get } from "./builtins.js";
import { judgeBlocks, judgeUsage, looksShortened } from "./content.js";

/** @import { Message } from "./assemble.js" */
/** @import { StreamEvent } from "./events.js" */
/** @import { Soundness } from "./fields.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Spec, StopReasonSpec } from "./schema.js" */

export class Lifecycle {
  /** @type {"streaming" | "ending" | "stopped" | "botched" | "failed"} */
  state = "streaming";
  /**
   * The last event at the level of the message, where a block counts as its stop. It is empty
   * after a gap, and null once the order has been found at fault.
   * @type {string | null}
   */
  #previous = "message_start";
  /**
   * The line of the last `message_delta`, while all token counts have been readable.
   * @type {number | null}
   */
  #usageLine;
  /** The line of a last `message_delta` that counts 0 both ways, which shows in an excerpt too. */
  #zeroLine = 0;

  /**
   * @param {Message} message
   * @param {Spec} spec
   * @param {Findings} findings
   */
  constructor(message, spec, findings) {
    this.message = message;
    this.spec = spec;
    this.findings = findings;
    this.blocks = new BlockChecker(message, spec, findings);
    this.#usageLine = message.line;
  }

  get isOver() {
    return this.state === "stopped" || this.state === "botched";
  }

  get stopReason() {
    const reason = this.message.fields.stop_reason;
    return typeof reason === "string" ? reason : "";
  }

  /** @returns {StopReasonSpec} */
  get #stopEntry() {
    return get(this.spec.stop_reasons, this.stopReason) ?? { cuts: false, tool_call: null };
  }

  loseEvents() {
    this.blocks.loseEvents();
    this.#previous &&= "";
    this.doubtUsage();
  }

  doubtUsage() {
    this.#usageLine = null;
  }

  doubtOrder() {
    this.#previous = null;
  }

  fail() {
    this.loseEvents();
    this.state = "failed";
  }

  /**
   * Takes any event but `message_start`, `ping` and `error`. Returns the block that it names.
   * @param {string} name
   * @param {StreamEvent} event
   * @param {Soundness} soundness
   */
  feed(name, event, soundness) {
    const { data, line } = event;
    const { blocks } = this;
    if (name === "message_delta") {
      this.#update(event, soundness);
    } else if (name === "message_stop") {
      this.#stop(line);
    } else if (name === "content_block_start") {
      this.#step(name, line, "content_block_stop");
      return blocks.start(data, line);
    } else if (name === "content_block_delta" || name === "content_block_stop") {
      if (!this.#previous || (blocks.open.size && this.#previous === "message_delta")) {
        this.#step(name, line, "content_block_stop");
      }
      return name === "content_block_delta" ? blocks.delta(data, line) : blocks.stop(data, line);
    } else {
      this.#step(name, line);
    }
    return null;
  }

  /**
   * No more events will come.
   * @param {boolean} asSent
   */
  judgeContent(asSent) {
    const { blocks, message, findings } = this;
    const judged = [];
    for (const block of message.blocks) {
      if (blocks.doubted.has(block) || !(block.stopped || this.isOver)) continue;
      if (!asSent && looksShortened(block)) findings.add("shortened", block.line);
      else judged.push(block);
    }
    judgeBlocks(judged, this.#stopEntry.cuts ? blocks.latest : null, this.spec, findings);
    if (this.state === "stopped" && this.#usageLine) judgeUsage(message, this.#usageLine, findings);
    else if (this.#zeroLine && message.blockCount) {
      findings.add("usage-zero", this.#zeroLine, { tokens_in: 0, tokens_out: 0 });
    }
  }

  /**
   * @param {string} name
   * @param {number} line
   */
  #step(name, line, becomes = name) {
    if (this.#previous === null) return;
    if (mayFollow(this.spec, this.#previous, name)) {
      this.#previous = becomes;
    } else {
      this.findings.add("event-out-of-order", line, { name, previous: this.#previous });
      this.doubtOrder();
    }
  }

  /**
   * @param {StreamEvent} event
   * @param {Soundness} soundness
   */
  #update({ data, line, hasHoles }, soundness) {
    const earlier = this.stopReason;
    this.#step("message_delta", line);
    this.message.update(data, this.spec.events.message_delta.fields);
    const isReadable = soundness === "sound" && !hasHoles;
    this.#usageLine &&= isReadable ? line : null;
    const usage = asDict(data.usage);
    const isZero = usage.input_tokens === 0 && usage.output_tokens === 0;
    this.#zeroLine = isZero && soundness === "sound" ? line : 0;
    const reason = asDict(data.delta).stop_reason;
    const givesReason = typeof reason === "string" && reason !== "";
    if (this.state === "ending" && earlier && isReadable) {
      const rule = givesReason ? "stop-reason-repeated" : "stop-reason-erased";
      this.findings.add(rule, line, { reason: earlier });
    }
    if (givesReason && (this.state !== "ending" || this.stopReason !== earlier)) {
      this.#judgeStopReason(line);
    }
    if (this.state === "streaming" && (givesReason || !isReadable)) this.state = "ending";
  }

  /** @param {number} line */
  #stop(line) {
    if (this.state === "streaming" && this.stopReason) {
      this.#judgeStopReason(line); // It came in `message_start`.
    } else if (this.state === "streaming" && this.#previous) {
      this.findings.add("stop-reason-missing", line);
      this.state = "botched";
      return;
    }
    if (this.state !== "failed") this.#step("message_stop", line);
    this.state = "stopped";
  }

  /** @param {number} line */
  #judgeStopReason(line) {
    const { stopReason: reason, blocks } = this;
    const entry = this.#stopEntry;
    blocks.close(line, entry.cuts);
    if (entry.cuts) this.findings.add("stopped-short", line, { reason });
    const allSeen = !(blocks.lostEvents || blocks.doubted.size);
    if (allSeen && entry.tool_call === (blocks.calls ? "unexpected" : "expected")) {
      this.findings.add("stop-reason-mismatch", line, { reason, calls: blocks.calls });
    }
  }
}
