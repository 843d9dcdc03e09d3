// Decides what the text between and around a log's events stands for.
//
// A line of it is a gap, since it may stand for events, with two exceptions. It may be an empty
// record: the margin that the events have, with nothing after it. Or it may label the event next to
// it.

import { typeOf } from "../stream/assemble.js";
import { removeSuffix } from "../stream/builtins.js";
import { Gap } from "../stream/events.js";
import { STARTS_WITH_DOTS, isElision } from "./marks.js";

/** @import { Cause, Item, StreamEvent } from "../stream/events.js" */

/**
 * What a piece of other text shows.
 * @typedef {object} Text
 * @property {string} form The text without its spaces, and with 0 for each part that varies.
 * @property {string} name The event that it names, if any.
 * @property {Cause} cause
 */

const [START, DELTA] = ["content_block_start", "content_block_delta"];
/** Without its numbers, ids and levels, what a log writes in one place is always the same. */
const VARYING = /\b(?:[A-Z]{3,}\b|[A-Za-z_]*\d\w*)/g;
const OPEN_BRACE = /\{[^{}]*(?:\{|$)/;

/** Takes a log's events and other text in turn, and gives events and gaps. */
export class Log {
  /** @type {Item[]} */
  items = [];
  /** The last event's type. */
  previous = "";
  /**
   * The lines of other text since the last event.
   * @type {(Text & {line: number})[]}
   */
  between = [];
  /** The forms of what stands before events, and of empty records. */
  #leads = new Set();
  #empty = new Set(["", "[", "]", ","]);
  /** The form of each gap. A later margin may show it to be empty. */
  #forms = new Map();
  /** How many lines name an event before it and after it. A block's start shows the habit. */
  #labelsBefore = 1;
  #labelsAfter = 0;

  /** @param {import("./marks.js").Marks} marks */
  constructor(marks) {
    this.marks = marks;
  }

  /**
   * @param {string} text
   * @returns {Text}
   */
  lookAt(text) {
    /** @type {string[]} */
    const names = text.match(this.marks.name) ?? [];
    const plainly = isElision(text) ? "hidden" : "other";
    const hasCutName = text.includes("content_block") && !names.length;
    return {
      form: text.replace(VARYING, "0").replace(/[ \t\xa0]/g, ""),
      name: names.includes(DELTA) ? DELTA : (names.at(-1) ?? ""),
      cause: hasCutName || this.marks.fragment.test(text) ? "unread" : plainly,
    };
  }

  /** @param {number} line */
  addUnread(line) {
    const label = this.between.at(-1);
    if (label?.line === line - 1 && label.name) this.between.pop();
    this.between.push({ line, form: "?", name: "", cause: "unread" });
  }

  /**
   * For a line with no value on it.
   * @param {number} line
   * @param {string} text
   */
  addLine(line, text) {
    const shown = this.lookAt(text);
    if (shown.cause === "unread") this.addUnread(line);
    else if (!this.#empty.has(shown.form)) this.between.push({ line, ...shown });
  }

  /**
   * For what follows the last value on a line.
   * @param {number} line
   * @param {Text} lead What stood before that value.
   * @param {string} text
   */
  addTail(line, lead, text) {
    const tail = this.lookAt(text);
    const hasStrayBrace = tail.form.startsWith("}") && !OPEN_BRACE.test(lead.form);
    if (hasStrayBrace || tail.cause === "unread") this.addUnread(line);
    else if (STARTS_WITH_DOTS.test(text))
      this.between.push({ line, form: "?", name: "", cause: "hidden" });
    else this.#empty.add(removeSuffix(lead.form, "data:") + tail.form);
  }

  /**
   * @param {Text} lead
   * @param {StreamEvent[]} events
   */
  addEvents(lead, events) {
    const [first] = events;
    const [line, kind, label] = [first.line, typeOf(first.data), this.between.at(-1)];
    if (label?.line === line - 1 && this.#labelsBefore && label.name === kind) {
      first.line = label.line;
    } else if (
      label?.line === line - 1 &&
      lead.form.endsWith("data:") &&
      label.form.includes("event:")
    ) {
      [first.line, first.name] = [label.line, label.name || kind];
    }
    this.close(kind);
    // A sentence just before or after a message may quote one of its events.
    const isAtEdge = this.previous === "message_stop" || kind === "message_start";
    if (this.previous && isAtEdge && !this.#leads.has(lead.form))
      this.items.push(new Gap(line, "other"));
    this.#leads.add(lead.form);
    this.previous = typeOf(events[events.length - 1].data);
    for (const event of events) this.items.push(event);
  }

  /**
   * Turns the other text since the last event into gaps, now that the next event is known.
   *
   * A delta is the one event that can be lost with no fault to show for it. So a line that
   * names a delta is a lost one, unless a delta beside it accounts for it as a label.
   * @param {string} following
   */
  close(following) {
    const { between, previous } = this;
    this.between = [];
    const starts = between.filter(({ name }) => name === START).length;
    if (following === START && previous !== START) this.#labelsBefore = starts;
    if (previous === START && following !== START) this.#labelsAfter = starts;
    const naming = (/** @type {string} */ event) =>
      between.filter(({ name, cause }) => name && name === event && cause === "other");
    const labels = new Set([
      ...naming(following).reverse().slice(0, this.#labelsBefore),
      ...naming(previous).slice(0, this.#labelsAfter),
    ]);
    for (const { line, form, name, cause } of between.filter((text) => !labels.has(text))) {
      if (name === DELTA) this.items.push(new Gap(line, "unread"));
      else this.#forms.set(this.items.push(new Gap(line, cause)) - 1, form);
    }
  }

  finish() {
    this.close("");
    return this.items.filter((_, at) => !this.#empty.has(this.#forms.get(at)));
  }
}
