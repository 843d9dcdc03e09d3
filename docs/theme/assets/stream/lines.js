// A cursor over a capture's lines, which follows one JSON object over as many as it takes.

import { has, head, len, removePrefix, trim } from "./builtins.js";
import { Brackets, outsideStrings, parseObject } from "./jsontext.js";
import { hasWords, strip } from "./prefix.js";

/** @import { Json } from "./builtins.js" */
/** @import { Record } from "./record.js" */

const OPENS_EVENT = /^[ \t]*(?:data:[ \t]*)?\{[ \t]*"type"[ \t]*:[ \t]*"(\w+)"/;
const ENDS_DATA = /^(?:[ \t]*event:[ \t]*[\w.-]+(?![\w.\\-])|```[ \t]*$)/;
const FIELD_ANYWHERE = /event: ?\w+$|data: ?\{"type"/;
const SPLIT_FIELD = /event: ?(\w+)|data: ?\{/g;
const CLIPPED = /(?:\.\.\.|…|truncated)\W{0,3}$/u;
const BREAKABLE = /[^ >] [^ ]/;
const NOT_ASCII = /[\x80-\uffff]/;
const BLANK = " \t>\xa0";
const MAX_WRAP = 400;
const MAX_BLANK = 4000;
// Widths are counted in bytes, characters or columns, so a wrapped line may look this short.
const NEARLY_FULL = 0.8;

export class Lines {
  at = 0;
  widest = 0;
  #tried = -1;
  #measured = -1;

  /**
   * @param {string[]} lines
   * @param {Json} events
   * @param {number} wrap The width at which the lines were wrapped, or 0.
   */
  constructor(lines, events, wrap) {
    this.lines = lines;
    this.events = events;
    this.wrap = wrap;
  }

  /**
   * @param {number} at
   * @param {string} prefix
   */
  isBlank(at, prefix) {
    return !trim(strip(head(this.lines[at] ?? "", MAX_BLANK), prefix), BLANK);
  }

  /** Joins the next line to this one, if a wrap fell inside `event: name` or `data: {`. */
  mendField() {
    const line = this.lines[this.at];
    if (this.at + 1 === this.lines.length) return;
    const joined = line + this.lines[this.at + 1];
    for (const field of joined.matchAll(SPLIT_FIELD)) {
      const split = field.index < line.length && line.length < field.index + field[0].length;
      if (split && (!field[1] || has(this.events, field[1]))) {
        this.at += 1;
        this.lines[this.at] = joined;
        return;
      }
    }
  }

  /**
   * Fills the record with the object that starts here. Returns where it ends.
   * @param {Record} record
   * @param {number} start
   */
  readObject(record, start) {
    const [first, line] = [this.at, this.lines[this.at]];
    /** @type {number | null} */
    let end = line.length;
    // Most lines end in one whole object. Trying each of a long line's would be quadratic.
    if (this.#tried !== first && line.endsWith("}")) {
      this.#tried = first;
      record.raw = line.slice(start);
      record.data = parseObject(record.raw, record.line);
    }
    if (!record.data) {
      end = this.#gather(record, start);
      record.data = end === null ? null : parseObject(record.raw, record.line);
    }
    if (record.data) {
      record.form = "sse";
      this.#measure(record, first);
    } else if (abbreviated(record.raw)) {
      record.form = "gap";
    } else {
      record.form = end === null ? "unfinished" : "broken";
    }
    return end ?? this.lines[this.at].length;
  }

  /**
   * Only the stream's own lines show a wrap's width, and only those that could be broken.
   * @param {Record} record
   * @param {number} first
   */
  #measure(record, first) {
    if (!has(record.data, "type")) return;
    for (const line of this.lines.slice(Math.max(first, this.#measured + 1), this.at + 1)) {
      if (line.length > this.widest && BREAKABLE.test(head(line, MAX_WRAP))) {
        this.widest = Math.max(this.widest, len(line));
      }
    }
    this.#measured = this.at;
  }

  /**
   * @param {Record} record
   * @param {number} start
   */
  #gather(record, start) {
    const brackets = new Brackets(record.line);
    record.raw = "";
    for (;;) {
      const line = this.lines[this.at];
      const end = brackets.feed(line, start);
      record.raw += line.slice(start, end ?? line.length);
      if (end !== null || this.at + 1 === this.lines.length) return end;
      const following = this.lines[this.at + 1];
      let rest = strip(following, record.prefix, brackets.inString);
      if (this.#endsBefore(rest, record.prefix, brackets.depth > 0)) return null;
      if (brackets.inString) {
        record.rejoined = true;
        const prefix = following.slice(0, following.length - rest.length);
        record.raw += this.#lostAtBreak(line, rest, prefix);
      } else if (rest.startsWith("data:")) {
        record.raw += "\n";
        rest = removePrefix(rest, "data:");
      } else {
        rest = rest.replace(/^[ \t\xa0]+/, "");
      }
      this.at += 1;
      start = following.length - rest.length;
    }
  }

  /**
   * @param {string} rest
   * @param {string} prefix
   * @param {boolean} begun
   */
  #endsBefore(rest, prefix, begun) {
    const [line, following] = [this.lines[this.at], this.lines[this.at + 1]];
    if (!trim(rest, BLANK)) return !(this.wrap && this.wrap === len(following));
    // The model's own text may look like anything.
    if (this.wrap && this.wrap < withNextWord(line, rest)) return false;
    if (prefix && rest === following && FIELD_ANYWHERE.test(rest)) return true;
    const opens = OPENS_EVENT.exec(rest);
    return ENDS_DATA.test(rest) || (begun && has(this.events, opens?.[1] ?? null));
  }

  /**
   * What stood where a string is broken. A newline is the sender's, and is not JSON.
   * @param {string} line
   * @param {string} rest
   * @param {string} prefix
   */
  #lostAtBreak(line, rest, prefix) {
    if (len(line) >= this.wrap) return "";
    if (withNextWord(line, rest) < this.wrap * NEARLY_FULL) return "\n";
    const betweenWords = !/[ -]$/.test(line) && !rest.startsWith(" ");
    return betweenWords && !NOT_ASCII.test(line) && !hasWords(prefix) ? " " : "";
  }
}

/**
 * @param {string} line
 * @param {string} rest
 */
const withNextWord = (line, rest) => len(line) + 1 + len(rest.split(" ", 1)[0]);

/** @param {string} raw */
function abbreviated(raw) {
  return /\.\.\.|…/.test(outsideStrings(raw)) || CLIPPED.test(raw.slice(-20));
}
