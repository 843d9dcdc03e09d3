// What a reader hands to the checker, one at a time.

/** @import { Json } from "./builtins.js" */
/** @typedef {StreamEvent | Gap | Notice} Item */

/**
 * - `hidden`: someone left events out, and said so with dots or a remark in brackets.
 * - `damaged`: an event is there but cannot be read. The reader has reported why.
 * - `cut`: the text ends inside an event.
 * - `other`: other text, which may stand for events. The checker passes over it.
 * - The last two stay within the readers: part of an event, and a value known to be none.
 * @typedef {"hidden" | "damaged" | "cut" | "other" | "unread" | "no event"} Cause
 */

/** OpenAI's end marker. It is not JSON, so it stands as an event with no data. */
export const DONE = "[DONE]";

export class StreamEvent {
  /**
   * @param {number} line
   * @param {string | null} name The value of its `event:` line, if it has one.
   * @param {Json} data
   * @param {{raw?: string, hasHoles?: boolean, reprinted?: boolean}} how A hole is a hidden part,
   *   which is unknown and not absent. In a reprinted event, a null may stand for an absent field.
   */
  constructor(line, name, data, { raw = "", hasHoles = false, reprinted = false } = {}) {
    this.line = line;
    this.name = name;
    this.data = data;
    this.raw = raw;
    this.hasHoles = hasHoles;
    this.reprinted = reprinted;
  }
}

/** A place where events may be missing. */
export class Gap {
  /**
   * @param {number} line
   * @param {Cause} cause
   * @param {string} frame What stands in their place, as a server would have sent it.
   */
  constructor(line, cause, frame = "") {
    this.line = line;
    this.cause = cause;
    this.frame = frame;
  }
}

/** A finding that the reader made, about framing or about what it mended. */
export class Notice {
  /**
   * @param {number} line
   * @param {string} rule
   * @param {Json} values
   */
  constructor(line, rule, values = {}) {
    this.line = line;
    this.rule = rule;
    this.values = values;
  }
}

/**
 * A fault, and the gap that it leaves.
 * @param {number} line
 * @param {string} rule
 * @param {string} frame
 * @param {Json} values
 * @returns {Item[]}
 */
export const damaged = (line, rule, frame = "", values = {}) => [
  new Notice(line, rule, values),
  new Gap(line, "damaged", frame),
];
