// What reading a capture yields.

/** @typedef {"sse" | "json" | "broken" | "unfinished" | "no-data" | "done" | "gap" | "response"} Form */

/** One event, or a mark where something else stood in the stream. */
export class Record {
  /** @type {string | null} */
  name = null;
  /** @type {any} */
  data = null;
  raw = "";
  /** No blank line comes before it. */
  crowded = false;
  /** One of its strings was broken across lines. */
  rejoined = false;
  /**
   * The position of its message in the judgement, if it belongs to one.
   * @type {number | undefined}
   */
  message;
  /**
   * The `position` of its block in that message, if it belongs to one.
   * @type {number | undefined}
   */
  block;

  /**
   * @param {Form} form
   * @param {number} line
   */
  constructor(form, line, prefix = "") {
    this.form = form;
    this.line = line;
    this.prefix = prefix;
  }
}
