// One small parser for values as JSON, Python and JavaScript print them.
//
// A printed object such as `Usage(input_tokens=4)` is read as a dict. Dots, a comment, a
// placeholder such as `[Object]` or any other bare word is a hole: it is left out, and the result
// says so.

import { dict, exec, get, has, trimEnd } from "../stream/builtins.js";
import {
  MAX_DEPTH,
  MAX_DIGITS,
  UnreadableError,
  parseObject,
  stringEnd,
} from "../stream/jsontext.js";
import { MAX_MARGIN, afterMargin } from "./margin.js";
import { DOTS } from "./marks.js";

// A placeholder or a comment has a greatest length, so that an unclosed one costs little.
const TOKENS = {
  mark: String.raw`=>|[{}\[\]():=,+]`,
  quote: "b?[\"'`]",
  number: String.raw`-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`,
  hole: String.raw`${DOTS}[\w .]*|/\*.{0,200}?\*/|(?://|#|<-|←).*|<[^<>]{0,200}>`,
  word: String.raw`[A-Za-z_$\xa1-\uffff][\w$.\xa1-\uffff]*(?:\[[\w~., \[\]]{0,200}\](?=\())?`,
  end: "$",
};
const KINDS = Object.keys(TOKENS);
const TOKEN = new RegExp(String.raw`[ \t\xa0│]*(?:(${Object.values(TOKENS).join(")|(")}))`, "sy");
const ESCAPE = /\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|U(00[01][0-9a-fA-F]{5})|(.))/gs;
const ESCAPES = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", v: "\v" };
const CONSTANTS = {
  ...{ true: true, false: false, True: true, False: false },
  ...{ null: null, None: null, undefined: null, nil: null, NaN: null, Infinity: null },
};
/** @type {Record<string, string>} */
const CLOSERS = { "{": "}", "[": "]", "(": ")" };
/** The SDK adds this to text blocks. It is not on the wire. */
const SDK_ONLY = "parsed_output";
const HOLE = Symbol("hole");
/** Thrown for text that is no value. It is made once, since a stack trace is slow to record. */
const NO_VALUE = new SyntaxError();

/** @param {string} source */
export const unescape = (source) =>
  source.replace(ESCAPE, (_, byte, unit, point, letter) =>
    letter
      ? (get(ESCAPES, letter) ?? letter)
      : String.fromCodePoint(Math.min(parseInt(byte ?? unit ?? point, 16), 0x10ffff)),
  );

/**
 * The value that opens at a `{` or a call's `(`. It is null if the text there is no value.
 *
 * It may go on over further lines, which may repeat the margin of the first. `row` and `column`
 * say where it ends, or where it failed.
 */
export class Literal {
  /** @type {unknown} */
  value = null;
  hasHoles = false;
  /** How many characters were read. */
  cost = 1;
  /** @type {{kind: string, text: string} | null} */
  #ahead = null;
  #texts;
  #line;
  #margin;

  /**
   * @param {{texts: string[], numbers: number[]}} lines
   * @param {number} row
   * @param {number} column
   */
  constructor({ texts, numbers }, row, column) {
    this.#texts = texts;
    this.#line = numbers[row];
    this.#margin = texts[row].slice(0, Math.min(column, MAX_MARGIN));
    this.row = row;
    this.column = column + 1;
    try {
      this.value = this.#container(texts[row][column], 1, true);
    } catch (error) {
      if (error !== NO_VALUE) throw error;
    }
  }

  /** The next token. A mark is its own kind. */
  #peek() {
    while (!this.#ahead) {
      const line = this.#texts[this.row];
      const token = exec(TOKEN, line, this.column);
      if (!token) throw NO_VALUE;
      const group = KINDS.findIndex((_, at) => token[at + 1] !== undefined);
      const [kind, text] = [KINDS[group], token[group + 1]];
      this.column += token[0].length;
      this.cost += token[0].length + 1;
      // A quote that was not escaped, as in "say "hi" now".
      if (kind === "word" && ["'", '"'].includes(line[this.column])) throw NO_VALUE;
      if (kind === "end") this.#nextLine();
      else if (kind === "quote")
        this.#ahead = { kind: "string", text: this.#string(line, text.slice(-1)) };
      else this.#ahead = { kind: kind === "mark" ? text : kind, text };
    }
    return this.#ahead;
  }

  #nextLine() {
    if (this.row + 1 === this.#texts.length) throw NO_VALUE;
    this.row += 1;
    this.column = afterMargin(this.#texts[this.row], this.#margin);
    this.cost += this.column;
  }

  /**
   * @param {string} line
   * @param {string} quote
   */
  #string(line, quote) {
    const [start, end] = [this.column, stringEnd(line, this.column, quote)];
    this.column = Math.min(end + 1, line.length);
    this.cost += end - start;
    // No printer writes two strings with no space between them.
    if (line[end] !== quote || line[end + 1] === quote) throw NO_VALUE;
    return unescape(line.slice(start, end));
  }

  /** @param {...string} kinds */
  #takes(...kinds) {
    const found = kinds.includes(this.#peek().kind);
    if (found) this.#ahead = null;
    return found;
  }

  /**
   * @param {number} depth
   * @returns {unknown}
   */
  #value(depth) {
    const { kind, text } = this.#peek();
    this.#ahead = null;
    if (kind === "string") {
      // Python and Node print a long string in parts.
      let whole = text;
      while (this.#takes("+") || this.#peek().kind === "string") {
        const part = this.#peek().text;
        if (this.#takes("string")) whole += part;
      }
      return whole;
    }
    if (kind === "number") return numberOf(text);
    if (has(CLOSERS, kind)) return this.#container(kind, depth + 1, false);
    if (kind === "word") {
      if (this.#takes("(")) return this.#call(text, depth + 1);
      // The SDK prints `from` as `from_`.
      if ([":", "="].includes(this.#peek().kind)) return trimEnd(text, "_") || text;
      if (has(CONSTANTS, text)) return get(CONSTANTS, text);
    } else if (kind !== "hole") {
      throw NO_VALUE;
    }
    this.hasHoles = true;
    return HOLE;
  }

  /**
   * @param {string} name
   * @param {number} depth
   */
  #call(name, depth) {
    const hadHoles = this.hasHoles;
    if (name !== "datetime.datetime") return this.#container("(", depth, true);
    const parts = this.#members(")", depth).members.filter(Number.isInteger);
    this.hasHoles = hadHoles; // Its time zone is a bare word, such as UTC.
    return timestamp(parts);
  }

  /**
   * @param {string} opener
   * @param {number} depth
   * @param {boolean} isCall
   */
  #container(opener, depth, isCall) {
    const { keyed, members } = this.#members(CLOSERS[opener], depth);
    const listed = members.filter((member) => member !== HOLE);
    if (opener === "{") return keyed;
    if (isCall) {
      delete keyed[SDK_ONLY];
      return listed.length ? [...listed, keyed] : keyed;
    }
    if (Object.keys(keyed).length) throw NO_VALUE;
    if (members.length && !listed.length) return HOLE;
    return opener === "(" && listed.length === 1 ? listed[0] : listed;
  }

  /**
   * @param {string} closer
   * @param {number} depth
   */
  #members(closer, depth) {
    if (depth > MAX_DEPTH) throw new UnreadableError("too-deep", this.#line, { limit: MAX_DEPTH });
    const keyed = dict({});
    /** @type {unknown[]} */
    const members = [];
    let needsComma = false;
    while (!this.#takes(closer)) {
      if (this.#takes(",")) {
        needsComma = false;
        continue;
      }
      const member = this.#value(depth);
      if (member === HOLE) {
        members.push(member);
        continue;
      }
      if (needsComma) throw NO_VALUE;
      needsComma = true;
      if (typeof member === "string" && this.#takes(":", "=", "=>")) {
        const value = this.#value(depth);
        if (value !== HOLE) keyed[member] = value;
      } else if (closer === "}") {
        throw NO_VALUE;
      } else {
        members.push(member);
      }
    }
    return { keyed, members };
  }
}

/** @param {string} text */
function numberOf(text) {
  if (text.length > MAX_DIGITS) throw NO_VALUE;
  // As JSON, a large number stays exact.
  return parseObject(`{"n":${text.replace(/^(-?)0+(?=\d)/, "$1")}}`, 1)?.n;
}

/** @param {unknown[]} parts */
function timestamp(parts) {
  const [year, month, day, hour, minute, second, micro] = [0, 2, 2, 2, 2, 2, 6].map((width, at) =>
    String(parts[at] ?? 0).padStart(width, "0"),
  );
  return `${year}-${month}-${day}T${hour}:${minute}:${second}${Number(micro) ? `.${micro}` : ""}Z`;
}
